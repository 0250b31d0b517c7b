// Package ptau reads the Powers of Tau files of snarkjs. They reach many gigabytes, so it reads only
// the powers that are asked for, and it checks all that it reads.
package ptau

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
)

const (
	headerSection = 1 + iota
	tauG1Section
	tauG2Section
	alphaSection
	betaSection
	betaG2Section
	lagrangeSection = 12 // in prepared files only
)

const (
	maxSections = 64
	maxPower    = 32
	prefixSize  = 12 // of the file, and of each section
)

// A File is a .ptau file whose header has been read.
type File struct {
	Curve    ecc.ID
	Power    int // it has 2^(Power+1) - 1 powers in G1, and 2^Power of each other kind
	sections map[uint32]*io.SectionReader
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Powers of Tau file is damaged (%w); download it again", fmt.Errorf(format, args...))
}

// Open reads the header of a file of the given size.
func Open(r io.ReaderAt, size int64) (*File, error) {
	whole := io.NewSectionReader(r, 0, size)
	prefix, err := read(whole, 0, min(size, prefixSize))
	if err != nil {
		return nil, err
	}
	if len(prefix) < prefixSize || string(prefix[:4]) != "ptau" {
		return nil, errors.New("not a Powers of Tau (.ptau) file")
	}
	if version := binary.LittleEndian.Uint32(prefix[4:]); version != 1 {
		return nil, fmt.Errorf("the Powers of Tau file has format version %d, but llzkc reads only 1", version)
	}
	count := binary.LittleEndian.Uint32(prefix[8:])
	if count > maxSections {
		return nil, damaged("it claims %d sections", count)
	}
	f, at := &File{sections: map[uint32]*io.SectionReader{}}, int64(prefixSize)
	for range count {
		if prefix, err = read(whole, at, prefixSize); err != nil {
			return nil, err
		}
		at += prefixSize
		id, length := binary.LittleEndian.Uint32(prefix), binary.LittleEndian.Uint64(prefix[4:])
		if length > uint64(size-at) {
			return nil, damaged("it is cut short")
		}
		if f.sections[id] != nil {
			return nil, damaged("it has section %d twice", id)
		}
		f.sections[id] = io.NewSectionReader(r, at, int64(length))
		at += int64(length)
	}
	if err := f.readHeader(); err != nil {
		return nil, err
	}
	return f, nil
}

// readHeader reads the width of the base field's prime, that prime, and the power. The power of the
// ceremony that the file was cut from follows them.
func (f *File) readHeader() error {
	for id := uint32(headerSection); id <= betaG2Section; id++ {
		if f.sections[id] == nil {
			return damaged("it lacks section %d", id)
		}
	}
	const maxHeader = 256
	section := f.sections[headerSection]
	header, err := read(section, 0, min(section.Size(), maxHeader))
	if err != nil {
		return err
	}
	width := section.Size() - 12
	if width < 0 || section.Size() > maxHeader || int64(binary.LittleEndian.Uint32(header)) != width {
		return damaged("its header has the wrong size")
	}
	prime, power := header[4:4+width], binary.LittleEndian.Uint32(header[4+width:])
	slices.Reverse(prime)
	for _, id := range []ecc.ID{ecc.BN254, ecc.BLS12_381} {
		if new(big.Int).SetBytes(prime).Cmp(id.BaseField()) == 0 {
			f.Curve = id
		}
	}
	if f.Curve == ecc.UNKNOWN {
		return errors.New("the Powers of Tau file is for neither BN254 nor BLS12-381")
	}
	if power > maxPower {
		return damaged("it claims power %d", power)
	}
	f.Power = int(power)
	n, g1, g2 := int64(1)<<power, 2*width, 4*width
	for i, size := range []int64{(2*n - 1) * g1, n * g2, n * g1, n * g1, g2} {
		if id := uint32(tauG1Section + i); f.sections[id].Size() != size {
			return damaged("section %d has the wrong size for power %d", id, power)
		}
	}
	return nil
}

func read(r *io.SectionReader, at, length int64) ([]byte, error) {
	if at+length > r.Size() {
		return nil, damaged("it is cut short")
	}
	if length > math.MaxInt {
		return nil, errors.New("the Powers of Tau for this circuit do not fit in the memory of a 32-bit program")
	}
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(r, at, length), data)
	return data, err
}
