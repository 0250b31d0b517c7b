package prooffile

import (
	"math/bits"
	"strconv"

	"github.com/consensys/gnark-crypto/ecc"
)

// maxPower is the largest two-adicity among the curves' scalar fields.
const maxPower = 47

// A plonkKey points into gnark's verifying key of any curve. A file holds nothing that follows from
// the rest: with wrong pairing lines, for one, gnark accepts any opening.
type plonkKey struct {
	size, public *uint64
	points       []point // in the order of slots
	deriveDomain func(size uint64) error
	deriveKZG    func() (generator point)
}

func (k plonkKey) slots() []slot {
	return pointSlots(k.points, "Ql", "Qr", "Qm", "Qo", "Qk", "S1", "S2", "S3", "X_2")
}

func (k plonkKey) write(w *writer, curve ecc.ID) {
	w.member("power", strconv.Itoa(bits.TrailingZeros64(*k.size)))
	w.slots(curve, k.slots())
}

func (k plonkKey) read(o object, curve ecc.ID, public int) error {
	power, err := o.count("power", 1, maxPower)
	if err != nil {
		return err
	}
	*k.size, *k.public = 1<<power, uint64(public)
	if k.deriveDomain(*k.size) != nil {
		return o.members["power"].errorf("is too large for the curve %s", curveNames[curve])
	}
	if *k.public > *k.size {
		return o.members["nPublic"].errorf(`is more than the %d rows that "power" gives`, *k.size)
	}
	if err := readSlots(o, curve, k.slots()); err != nil {
		return err
	}
	seen := unrelated{abscissa(k.deriveKZG()): "the generator"}
	for _, s := range k.slots() {
		// A selector may be zero in every row, but Ql is what ties the public values to their rows.
		switch {
		case s.name == "Ql" && public > 0:
			err = unrelated{}.add(o.members[s.name], s.point)
		case s.name[0] != 'Q':
			err = seen.add(o.members[s.name], s.point)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func deriveDomain[F any, PF interface {
	*F
	SetUint64(uint64) *F
	Inverse(*F) *F
}](sizeInverse, root, cosetShift PF, rootOfUnity func(uint64) (F, error), generator func() F) func(uint64) error {
	return func(size uint64) (err error) {
		sizeInverse.Inverse(sizeInverse.SetUint64(size))
		*cosetShift = generator()
		*root, err = rootOfUnity(size)
		return err
	}
}

func deriveKZG[G1, G2, Jacobian1, Jacobian2, Lines any, PG2 pointerTo[G2]](
	g1 *G1, g2 *[2]G2, lines *[2]Lines, generators func() (Jacobian1, Jacobian2, G1, G2), precompute func(G2) Lines,
) func() point {
	return func() point {
		_, _, *g1, g2[0] = generators()
		*lines = [2]Lines{precompute(g2[0]), precompute(g2[1])}
		return PG2(&g2[0])
	}
}
