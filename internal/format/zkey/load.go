package zkey

import (
	"errors"
	"io"
	"math"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// mostBytesPerRow is several times what the keys of real circuits take for each row of their domain.
const mostBytesPerRow = 4 << 10

// Load reads the rest of the key.
//
// It checks the prover's points for the curve only. To check them for the subgroup would cost more than a proof, so
// the prover checks the three sums that it makes of them.
func (f *File) Load() (*Key, error) {
	if err := f.checkRoom(); err != nil {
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

// checkRoom refuses a file that would take more memory than its rows explain, before any of that is allocated.
//
// A key is too large for the usual limit on a file, and is bound by the limit on rows instead. But its wires, terms
// and history do not follow from its rows, and a file with holes can hold a terabyte of those in a few blocks.
func (f *File) checkRoom() error {
	var size int64
	for kind := uint32(termSection); kind <= historySection; kind++ {
		size += f.sections[kind].Size
	}
	limit := int64(f.limits.FileSize)
	if limit == 0 {
		limit = limits.DefaultFileSize + int64(f.Domain)*mostBytesPerRow
	}
	switch {
	case size > math.MaxInt:
		return errors.New("the key does not fit in the memory of a 32-bit program")
	case size > limit:
		return errors.New(limits.Exceeded("the key has too many bytes for its rows", int(limit), option.FileSize))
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
