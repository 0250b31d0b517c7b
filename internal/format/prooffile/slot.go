package prooffile

import (
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
)

// A point is a pointer to any curve's G1Affine or G2Affine. Its bytes are x and then y, each as
// big-endian coefficients from the highest down.
type point interface {
	Marshal() []byte
	Unmarshal([]byte) error
	IsOnCurve() bool
	IsInfinity() bool
}

// A scalar is a pointer to any curve's fr.Element.
type scalar interface {
	Marshal() []byte
	SetBytesCanonical([]byte) error
}

// A slot ties a member of a file to the place in gnark's key or proof that it stands for.
type slot struct {
	name   string
	point  point // or else
	scalar scalar
}

func pointSlots(points []point, names ...string) []slot {
	slots := make([]slot, len(names))
	for i, name := range names {
		slots[i] = slot{name: name, point: points[i]}
	}
	return slots
}

func readSlots(o object, curve ecc.ID, slots []slot) error {
	for _, s := range slots {
		v, err := o.get(s.name)
		if err != nil {
			return err
		}
		if s.point != nil {
			err = readPoint(v, curve, s.point)
		} else {
			err = readScalar(v, curve, s.scalar)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) slots(curve ecc.ID, slots []slot) {
	for _, s := range slots {
		if s.point != nil {
			w.member(s.name, pointText(curve, s.point))
		} else {
			w.member(s.name, decimal(s.scalar.Marshal()))
		}
	}
}

func decimal(bigEndian []byte) string { return `"` + new(big.Int).SetBytes(bigEndian).String() + `"` }

func readScalar(v value, curve ecc.ID, s scalar) error {
	x, err := v.below(curve.ScalarField())
	if err != nil {
		return err
	}
	return s.SetBytesCanonical(x.FillBytes(make([]byte, len(s.Marshal()))))
}

// coefficientBytes is the width of an element of the curve's base field.
func coefficientBytes(curve ecc.ID) int { return (curve.BaseField().BitLen() + 63) / 64 * 8 }

// constant returns the coordinate 0 or 1 in size bytes.
func constant(x byte, size int) []byte { return append(make([]byte, size-1), x) }

// pointText spells a point as [x, y, 1], and the point at infinity as [0, 1, 0].
func pointText(curve ecc.ID, p point) string {
	raw := p.Marshal()
	size := len(raw) / 2
	coordinates := [][]byte{raw[:size], raw[size:], constant(1, size)}
	if p.IsInfinity() {
		coordinates = [][]byte{constant(0, size), constant(1, size), constant(0, size)}
	}
	var texts []string
	for _, coordinate := range coordinates {
		if width := coefficientBytes(curve); size == width {
			texts = append(texts, decimal(coordinate))
		} else {
			texts = append(texts, list(decimal(coordinate[width:]), decimal(coordinate[:width])))
		}
	}
	return list(texts...)
}

// readPoint sets p, which must be at infinity, as a new point is.
func readPoint(v value, curve ecc.ID, p point) error {
	elements, err := v.elements(3, 3)
	if err != nil {
		return err
	}
	size := len(p.Marshal()) / 2
	var xyz [3][]byte
	for i, element := range elements {
		if xyz[i], err = readCoordinate(element, curve, size); err != nil {
			return err
		}
	}
	zero, one := constant(0, size), constant(1, size)
	if slices.Equal(slices.Concat(xyz[:]...), slices.Concat(zero, one, zero)) {
		return nil
	}
	if !slices.Equal(xyz[2], one) {
		return elements[2].errorf("must be 1, unless the point is [0, 1, 0], the point at infinity")
	}
	// Reduced coordinates leave the bits free that would flag compression. Unmarshal checks the
	// subgroup after it has set p, and takes (0, 0) for infinity.
	err = p.Unmarshal(slices.Concat(xyz[0], xyz[1]))
	switch {
	case p.IsInfinity() || !p.IsOnCurve():
		return v.errorf("is not a point of the curve %s", curveNames[curve])
	case err != nil:
		return v.errorf("is on the curve, but not in its subgroup of prime order")
	}
	return nil
}

func readCoordinate(v value, curve ecc.ID, size int) (_ []byte, err error) {
	width, coefficients := coefficientBytes(curve), []value{v}
	if size > width {
		if coefficients, err = v.elements(2, 2); err != nil {
			return nil, err
		}
	}
	raw := make([]byte, size)
	for i, coefficient := range coefficients {
		x, err := coefficient.below(curve.BaseField())
		if err != nil {
			return nil, err
		}
		x.FillBytes(raw[size-(i+1)*width:][:width])
	}
	return raw, nil
}

type pointerTo[G any] interface {
	*G
	point
}

// pointList returns a function that points at the n points of a list, and first makes them if it is empty.
func pointList[G any, PG pointerTo[G]](list *[]G) func(n int) []point {
	return func(n int) []point {
		if len(*list) == 0 {
			*list = make([]G, n)
		}
		points := make([]point, n)
		for i := range points {
			points[i] = PG(&(*list)[i])
		}
		return points
	}
}
