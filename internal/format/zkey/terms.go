package zkey

import (
	"encoding/binary"
	"io"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/grow"
)

// The term section holds the number of terms, and then for each its side (0 for A, 1 for B), its row, its wire and
// its coefficient. A coefficient x is stored as x·R², where R is 2^256.
const (
	coefficientBytes = 32
	termBytes        = 3*numberBytes + coefficientBytes

	termsAtOnce = 1 << 12 // are read in one call
)

func termSectionBytes(terms int64) int64 { return numberBytes + terms*termBytes }

// storedOne returns R², the stored form of the coefficient 1.
func storedOne(prime *big.Int) *big.Int {
	return new(big.Int).Exp(big.NewInt(2), big.NewInt(2*8*coefficientBytes), prime)
}

// residueOf returns the limbs of a number that is below R.
func residueOf(x *big.Int) curves.Residue {
	digits := x.FillBytes(make([]byte, coefficientBytes))
	slices.Reverse(digits)
	return decodeResidue(digits)
}

func decodeResidue(data []byte) curves.Residue {
	limb := binary.LittleEndian.Uint64
	return curves.Residue{limb(data), limb(data[8:]), limb(data[16:]), limb(data[24:])}
}

func appendResidue(data []byte, x curves.Residue) []byte {
	for _, limb := range x {
		data = binary.LittleEndian.AppendUint64(data, limb)
	}
	return data
}

// readTerms returns the terms in the order of the file, and with the file's numbers for their rows.
func (f *File) readTerms() (curves.Factors, error) {
	count, err := f.countTerms()
	if err != nil {
		return curves.Factors{}, err
	}
	terms := grow.Make[[]curves.Term](0, count)
	coefficients := newCoefficientTable(f.Curve.ID().ScalarField())
	r := io.NewSectionReader(f.file, f.sections[termSection].Offset+numberBytes, int64(count)*termBytes)
	buffer := make([]byte, min(count, termsAtOnce)*termBytes)
	for len(terms) < count {
		part := buffer[:min(count-len(terms), termsAtOnce)*termBytes]
		if _, err := io.ReadFull(r, part); err != nil {
			return curves.Factors{}, err
		}
		for ; len(part) > 0; part = part[termBytes:] {
			term, err := f.decodeTerm((*[termBytes]byte)(part), coefficients)
			if err != nil {
				return curves.Factors{}, err
			}
			terms = append(terms, term)
		}
	}
	return curves.Factors{Terms: terms, Coefficients: coefficients.list}, nil
}

func (f *File) countTerms() (int, error) {
	section := f.sections[termSection]
	if section.Size < numberBytes {
		return 0, damaged("section %d has the wrong size", termSection)
	}
	data, err := section.ReadPart(0, numberBytes)
	if err != nil {
		return 0, err
	}
	count := int64(binary.LittleEndian.Uint32(data))
	if section.Size != termSectionBytes(count) {
		return 0, damaged("section %d has %d bytes, but counts %d terms", termSection, section.Size, count)
	}
	return int(count), nil
}

func (f *File) decodeTerm(data *[termBytes]byte, coefficients *coefficientTable) (curves.Term, error) {
	side := binary.LittleEndian.Uint32(data[0:])
	row := binary.LittleEndian.Uint32(data[numberBytes:])
	wire := binary.LittleEndian.Uint32(data[2*numberBytes:])
	coefficient, isReduced := coefficients.indexOf(decodeResidue(data[3*numberBytes:]))
	switch {
	case side > 1:
		return curves.Term{}, damaged("a term is in matrix %d, which is neither A nor B", side)
	case row >= uint32(f.Domain):
		return curves.Term{}, damaged("a term is in row %d, but the domain has only %d", row, f.Domain)
	case wire >= uint32(f.Wires):
		return curves.Term{}, damaged("row %d uses wire %d, but there are only %d wires", row, wire, f.Wires)
	case !isReduced:
		return curves.Term{}, damaged("a coefficient in row %d is not below the field's prime", row)
	}
	return curves.Term{Factor: 2*row + side, Wire: wire, Coefficient: coefficient}, nil
}

func (k *Key) writeTerms(w io.Writer) error {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(k.factors.Terms)))
	toFile := k.numberingOfFile()
	for _, t := range k.factors.Terms { // there is at least the binding row of the constant
		data = binary.LittleEndian.AppendUint32(data, t.Side())
		data = binary.LittleEndian.AppendUint32(data, toFile.of(t.Row()))
		data = binary.LittleEndian.AppendUint32(data, t.Wire)
		data = appendResidue(data, k.factors.Coefficients[t.Coefficient])
		if _, err := w.Write(data); err != nil {
			return err
		}
		data = data[:0]
	}
	return nil
}

// A coefficientTable lists the coefficients of a key. Millions of terms share a few thousand, so most are listed only
// once. It finds them through a cache and not a map, which is faster, and takes no more time or memory for a file
// that is made to collide: a coefficient that has left the cache is just listed again.
type coefficientTable struct {
	list   []curves.Residue
	prime  curves.Residue
	recent [1 << 16]uint32 // an index into list, by 16 bits of the coefficient, which R² has scrambled
}

func newCoefficientTable(prime *big.Int) *coefficientTable {
	// An empty entry of the cache leads to the first of the list, so there must be one.
	return &coefficientTable{list: []curves.Residue{{}}, prime: residueOf(prime)}
}

// indexOf returns a place in the list that holds x. It refuses the prime and anything greater.
func (t *coefficientTable) indexOf(x curves.Residue) (index uint32, isReduced bool) {
	entry := &t.recent[uint16(x[0]>>32)]
	if t.list[*entry] != x {
		if !x.IsBelow(t.prime) {
			return 0, false
		}
		*entry = uint32(len(t.list))
		t.list = append(grow.By(t.list, 1), x)
	}
	return *entry, true
}
