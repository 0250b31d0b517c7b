package prooffile

import (
	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// An entry ties a member of a file to the place in gnark's key or proof that it stands for. That place is a point
// or a scalar, and the other field is nil.
type entry struct {
	name   string
	point  curves.Point
	scalar curves.Scalar
}

func writeEntries(w *writer, curve ecc.ID, entries []entry) {
	for _, e := range entries {
		if e.point != nil {
			w.member(e.name, pointText(curve, e.point))
		} else {
			w.member(e.name, decimal(e.scalar.Marshal()))
		}
	}
}

// readEntries fills the place of each entry from a file.
func readEntries(file object, curve ecc.ID, entries []entry) error {
	for _, e := range entries {
		member, err := file.get(e.name)
		if err != nil {
			return err
		}
		if e.point != nil {
			err = readPoint(member, curve, e.point)
		} else {
			err = readScalar(member, curve, e.scalar)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readScalar(v value, curve ecc.ID, scalar curves.Scalar) error {
	x, err := v.below(curve.ScalarField())
	if err != nil {
		return err
	}
	size := len(scalar.Marshal())
	return scalar.SetBytesCanonical(x.FillBytes(make([]byte, size)))
}
