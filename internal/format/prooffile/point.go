package prooffile

import (
	"slices"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// A file spells a point as [x, y, 1], and the point at infinity as [0, 1, 0].
//
// A coordinate is one coefficient, which is an element of the curve's base field, or in G2 mostly two. Files have
// the lower of two first, as [c0, c1]. gnark's bytes have the higher first.

// coefficientBytes is the size of a coefficient in gnark's bytes, which is a whole number of 64-bit words.
func coefficientBytes(curve ecc.ID) int {
	words := (curve.BaseField().BitLen() + 63) / 64
	return 8 * words
}

// coordinatesOf returns gnark's bytes for x and for y.
func coordinatesOf(p curves.Point) (x, y []byte) {
	both := p.Marshal()
	return both[:len(both)/2], both[len(both)/2:]
}

// zeroAndOne returns gnark's bytes for the coordinates 0 and 1.
func zeroAndOne(size int) (zero, one []byte) {
	one = make([]byte, size)
	one[size-1] = 1
	return make([]byte, size), one
}

func pointText(curve ecc.ID, p curves.Point) string {
	x, y := coordinatesOf(p)
	zero, one := zeroAndOne(len(x))
	if p.IsInfinity() {
		return list(coordinateText(curve, zero), coordinateText(curve, one), coordinateText(curve, zero))
	}
	return list(coordinateText(curve, x), coordinateText(curve, y), coordinateText(curve, one))
}

func coordinateText(curve ecc.ID, coordinate []byte) string {
	width := coefficientBytes(curve)
	if len(coordinate) == width {
		return decimal(coordinate)
	}
	higher, lower := coordinate[:width], coordinate[width:]
	return list(decimal(lower), decimal(higher))
}

// readPoint sets p, which must be at infinity, as a new point is.
func readPoint(v value, curve ecc.ID, p curves.Point) error {
	var coordinates [3][]byte
	elements, err := v.elements(len(coordinates), len(coordinates))
	if err != nil {
		return err
	}
	size := len(p.Marshal()) / 2
	for i, element := range elements {
		coordinates[i], err = readCoordinate(element, curve, size)
		if err != nil {
			return err
		}
	}
	zero, one := zeroAndOne(size)
	if slices.Equal(slices.Concat(coordinates[:]...), slices.Concat(zero, one, zero)) {
		return nil
	}
	if !slices.Equal(coordinates[2], one) {
		return elements[2].errorf("must be 1, unless the point is [0, 1, 0], the point at infinity")
	}
	// gnark would take the highest bits of x as flags for a compressed point, but in a number below the prime they
	// are 0. It sets p before it checks the subgroup, so p tells the two faults apart. It reads (0, 0), which is on
	// no curve, as the point at infinity.
	err = p.Unmarshal(slices.Concat(coordinates[0], coordinates[1]))
	switch {
	case p.IsInfinity() || !p.IsOnCurve():
		return v.errorf("is not a point of the curve %s", curveName(curve))
	case err != nil:
		return v.errorf("is on the curve, but not in its subgroup of prime order")
	}
	return nil
}

// readCoordinate returns gnark's bytes for a coordinate of the given size.
func readCoordinate(v value, curve ecc.ID, size int) ([]byte, error) {
	if size == coefficientBytes(curve) {
		return readCoefficient(v, curve)
	}
	pair, err := v.elements(2, 2)
	if err != nil {
		return nil, err
	}
	lower, err := readCoefficient(pair[0], curve)
	if err != nil {
		return nil, err
	}
	higher, err := readCoefficient(pair[1], curve)
	if err != nil {
		return nil, err
	}
	return slices.Concat(higher, lower), nil
}

func readCoefficient(v value, curve ecc.ID) ([]byte, error) {
	x, err := v.below(curve.BaseField())
	if err != nil {
		return nil, err
	}
	return x.FillBytes(make([]byte, coefficientBytes(curve))), nil
}
