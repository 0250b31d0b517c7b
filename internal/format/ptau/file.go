// Package ptau reads the Powers of Tau files of snarkjs.
//
// Such a file is the result of a public ceremony that serves every circuit up to some size. It holds points that
// are multiples of a generator by 1, τ, τ², and so on, for a secret τ that nobody knows. A file of power k serves
// a domain of up to 2^k rows. A prepared file also has the Lagrange form of those points, which both proof systems
// need and which is slow to compute.
//
// Files reach many gigabytes, so [Open] reads only the header. [File.ReadPowers] and [File.ReadLagrange], for
// Groth16, and [File.ReadSRS], for PLONK, read only what one domain needs, and they check all that they read.
package ptau

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// The types of the sections that are read. [curves.Powers] says what the points are.
const (
	headerSection = 1 + iota
	tauG1Section
	tauG2Section
	alphaSection
	betaSection
	betaG2Section

	// In a prepared file, the Lagrange form of each of the four lists is in the section of so much higher a type.
	preparedOffset = 10
)

// These are well above what any real file has.
const (
	maxSections    = 64
	maxPower       = 32
	maxHeaderBytes = 256
)

// A File is a .ptau file whose header has been read.
type File struct {
	Curve    curves.PtauCurve
	Power    int // it has 2^(Power+1) - 1 powers in G1, and 2^Power of each other kind
	sections iden3.Sections
}

var errNotPtau = errors.New("not a Powers of Tau (.ptau) file")

// Open reads the header of a file of the given size.
func Open(r io.ReaderAt, size int64) (*File, error) {
	if size < iden3.FileStartBytes {
		return nil, errNotPtau
	}
	frame := iden3.Frame{
		Magic:        "ptau",
		Version:      1,
		LastRequired: betaG2Section,
		MaxSections:  maxSections,
		AllowsExtras: true, // such as the history of the ceremony
	}
	sections, err := frame.Read(r, size)
	if err != nil {
		return nil, reword(err)
	}
	f := &File{sections: sections}
	if err := f.readHeader(); err != nil {
		return nil, err
	}
	return f, nil
}

// Prepared reports whether the file has the Lagrange form of its powers.
func (f *File) Prepared() bool {
	for section := uint32(tauG1Section); section <= betaSection; section++ {
		if _, found := f.sections[section+preparedOffset]; !found {
			return false
		}
	}
	return true
}

// readHeader sets the curve and the power. The header holds the width of the base field's prime, that prime, the
// power, and the power of the ceremony that the file was cut from.
func (f *File) readHeader() error {
	const numberBytes = 4 // of the width and of each power
	section := f.sections[headerSection]
	width := section.Size - 3*numberBytes
	if width < 0 || section.Size > maxHeaderBytes {
		return damaged("its header has the wrong size")
	}
	header, err := section.ReadPart(0, section.Size)
	if err != nil {
		return reword(err)
	}
	if int64(binary.LittleEndian.Uint32(header)) != width {
		return damaged("its header has the wrong size")
	}
	f.Curve, err = curveOver(header[numberBytes:][:width])
	if err != nil {
		return err
	}
	power := binary.LittleEndian.Uint32(header[numberBytes+width:])
	if power > maxPower {
		return damaged("it claims power %d", power)
	}
	f.Power = int(power)
	return f.checkSizes(width)
}

// curveOver returns the curve whose base field has a prime, which is given in little-endian bytes.
func curveOver(prime []byte) (curves.PtauCurve, error) {
	bigEndian := slices.Clone(prime)
	slices.Reverse(bigEndian)
	for _, curve := range curves.AllWithPtau() {
		if new(big.Int).SetBytes(bigEndian).Cmp(curve.ID().BaseField()) == 0 {
			return curve, nil
		}
	}
	return nil, errors.New("the Powers of Tau file is for neither BN254 nor BLS12-381")
}

// checkSizes compares the sections with the power. width is the size of an element of the base field.
func (f *File) checkSizes(width int64) error {
	domain := int64(1) << f.Power
	inG1 := 2 * width // x and y
	inG2 := 2 * inG1  // each coordinate is a pair
	sizes := [...]int64{
		tauG1Section:  (2*domain - 1) * inG1,
		tauG2Section:  domain * inG2,
		alphaSection:  domain * inG1,
		betaSection:   domain * inG1,
		betaG2Section: inG2,
	}
	for section := uint32(tauG1Section); section <= betaG2Section; section++ {
		if f.sections[section].Size != sizes[section] {
			return damaged("section %d has the wrong size for power %d", section, f.Power)
		}
	}
	return nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Powers of Tau file is damaged (%w); download it again", fmt.Errorf(format, args...))
}

// reword puts an error of package iden3 into words that suit a file that was downloaded.
func reword(err error) error {
	frameError, isFrameError := errors.AsType[*iden3.FrameError](err)
	if !isFrameError {
		return err
	}
	switch number := frameError.Number; frameError.Fault {
	case iden3.WrongMagic:
		return errNotPtau
	case iden3.WrongVersion:
		return fmt.Errorf("the Powers of Tau file has format version %d, but llzkc reads only 1", number)
	case iden3.TooManySections:
		return damaged("it claims %d sections", number)
	case iden3.CutShort:
		return damaged("it is cut short")
	case iden3.RepeatedSection:
		return damaged("it has section %d twice", number)
	case iden3.MissingSection:
		return damaged("it lacks section %d", number)
	case iden3.TooLargeForMemory:
		return errors.New("the Powers of Tau for this circuit do not fit in the memory of a 32-bit program")
	}
	return err
}
