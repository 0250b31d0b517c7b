package zkey

import (
	"errors"
	"io"
	"math"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// Load reads the rest of the key.
//
// It checks the prover's points for the curve only. To check them for the subgroup would cost more than a proof, so
// the prover checks the three sums that it makes of them.
func (f *File) Load() (*Key, error) {
	if err := f.checkAddressable(); err != nil {
		return nil, err
	}
	k := newKey(f.Header, f.verifier)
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
	for _, list := range k.wireLists() {
		*list.points, err = list.group.ReadWirePoints(f.reader(list.section), list.firstWire, f.Wires)
		if err != nil {
			return nil, blame("its points for "+list.name, err)
		}
	}
	if k.points.Odd, err = f.Curve.G1().ReadOnCurve(f.reader(oddSection), f.Domain); err != nil {
		return nil, blame("its points for H", err)
	}
	return k, nil
}

func (f *File) checkAddressable() error {
	var size int64
	for _, section := range f.sections {
		size += section.Size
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

// A wireList is a section with a point for each wire from firstWire on.
type wireList struct {
	section   uint32
	name      string // as in snarkjs
	group     curves.Group
	firstWire int
	points    *curves.WirePoints
}

// wireLists returns those sections in their order. Reading and writing share it, so they agree.
func (k *Key) wireLists() []wireList {
	g1, g2 := k.Curve.G1(), k.Curve.G2()
	return []wireList{
		{aSection, "A", g1, 0, &k.points.A},
		{bInG1Section, "B in G1", g1, 0, &k.bInG1},
		{bInG2Section, "B in G2", g2, 0, &k.points.B},
		{privateSection, "C", g1, 1 + k.Public, &k.points.Private},
	}
}
