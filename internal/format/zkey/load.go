package zkey

import (
	"errors"
	"io"
	"math"
)

// Load reads the rest of the key.
//
// It checks the prover's points for the curve only. To check them for the subgroup would cost more than a proof, so
// the prover checks the three sums that it makes of them.
func (f *File) Load() (*Key, error) {
	if err := f.checkAddressable(); err != nil {
		return nil, err
	}
	k := &Key{Header: f.Header, verifier: f.verifier}
	var err error
	if k.history, err = f.readHistory(); err != nil {
		return nil, err
	}
	if k.factors, err = f.readTerms(); err != nil {
		return nil, err
	}
	if err := k.orderRows(); err != nil {
		return nil, err
	}
	if k.rows > f.limits.Rows {
		return nil, tooManyRows(f.limits)
	}
	if err := f.readPoints(k); err != nil {
		return nil, err
	}
	return k, nil
}

func (f *File) readPoints(k *Key) (err error) {
	g1, g2 := f.Curve.G1(), f.Curve.G2()
	if k.points.A, err = g1.ReadWirePoints(f.reader(aSection), 0, f.Wires); err != nil {
		return blame("its points for A", err)
	}
	if k.bInG1, err = g1.ReadWirePoints(f.reader(bInG1Section), 0, f.Wires); err != nil {
		return blame("its points for B in G1", err)
	}
	if k.points.B, err = g2.ReadWirePoints(f.reader(bInG2Section), 0, f.Wires); err != nil {
		return blame("its points for B in G2", err)
	}
	both := io.MultiReader(f.reader(privateSection), f.reader(oddSection))
	k.points.C, err = g1.ReadWirePoints(both, 1+f.Public, f.Wires+f.Domain)
	return blame("its points for C and H", err)
}

func (f *File) checkAddressable() error {
	var size int64
	for kind := uint32(termSection); kind <= historySection; kind++ {
		size += f.sections[kind].Size
	}
	if size > math.MaxInt {
		return errors.New("the key does not fit in the memory of a 32-bit program")
	}
	return nil
}

// readHistory returns nil if the file has no such section.
func (f *File) readHistory() ([]byte, error) {
	if _, found := f.sections[historySection]; !found {
		return nil, nil
	}
	return f.readWhole(historySection)
}

func (f *File) reader(kind uint32) io.Reader {
	return io.NewSectionReader(f.file, f.sections[kind].Offset, f.sections[kind].Size)
}
