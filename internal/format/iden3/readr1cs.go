package iden3

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A row is stored as its three sides. A side is the number of its terms, and then each term's wire and coefficient.
const emptyRowBytes = 3 * uint32Bytes

func termBytes(pool *field.Pool) int { return uint32Bytes + pool.Bytes() }

// ReadR1CS reads a .r1cs file, in memory proportional to its size. Rows and wires keep their
// numbers, and row i has site i.
func ReadR1CS(data []byte) (*r1cs.System, error) {
	sections, err := r1csFrame().split(data)
	if err != nil {
		return nil, err
	}
	for _, kind := range [...]uint32{gateListSection, gateUseSection} {
		// "pragma custom_templates" alone makes circom write both lists, with a count of zero.
		const emptyList = "\x00\x00\x00\x00"
		if list, found := sections[kind]; found && string(list) != emptyList {
			return nil, errors.New("the circuit has custom gates, whose constraints are not in the file; " +
				"compile it without custom templates")
		}
	}
	s, rows, err := readHeader(sections[headerSection], len(sections[labelSection]))
	if err != nil {
		return nil, err
	}
	if err := readRows(s, rows, sections[rowSection]); err != nil {
		return nil, err
	}
	s.Declared.Labels = readLabels(sections[labelSection])
	return s, nil
}

// readLabels returns the label of each wire, or nil if each is its own. Labels that no .sym file can have are cut down.
func readLabels(section []byte) []r1cs.Wire {
	labels := make([]r1cs.Wire, len(section)/uint64Bytes)
	anyDiffers := false
	for wire := range labels {
		label := binary.LittleEndian.Uint64(section[wire*uint64Bytes:])
		labels[wire] = r1cs.Wire(min(label, math.MaxUint32))
		anyDiffers = anyDiffers || label != uint64(wire)
	}
	if !anyDiffers {
		return nil
	}
	return labels
}

// readHeader returns a system that is still empty, and the number of rows that it is to get.
func readHeader(section []byte, labelBytes int) (_ *r1cs.System, rows uint64, _ error) {
	c := cursor{rest: section}
	prime, width, err := c.prime()
	if err != nil {
		return nil, 0, err
	}
	wires := c.uint32()
	outputs := c.uint32()
	public := c.uint32()
	private := c.uint32()
	c.uint64() // the number of labels
	rows = c.uint32()
	if err := c.endHeader(); err != nil {
		return nil, 0, err
	}
	f, err := field.New(prime)
	if err != nil {
		return nil, 0, err
	}
	if err := checkWidth(f, width); err != nil {
		return nil, 0, err
	}
	// Only the labels tie the number of wires to the size of the file, and so bound the memory that they take.
	if uint64Bytes*wires != uint64(labelBytes) {
		return nil, 0, fmt.Errorf("the header counts %d wires, but their labels take %d bytes, not 8 each",
			wires, labelBytes)
	}
	if 1+outputs+public > wires {
		return nil, 0, fmt.Errorf("%d wires cannot hold the constant, %d outputs and %d public inputs",
			wires, outputs, public)
	}
	header := r1cs.Header{
		Wires:        int(wires),
		Outputs:      int(outputs),
		PublicInputs: int(public),
		// circom still counts the private inputs that it has optimized away.
		PrivateInputs: int(min(private, wires-1-outputs-public)),
	}
	s := r1cs.NewSystem(header, f.NewPool())
	s.Declared.PrivateInputs = int(min(private, math.MaxInt32))
	return s, rows, nil
}

func readRows(s *r1cs.System, rows uint64, section []byte) error {
	size := uint64(len(section))
	if rows*emptyRowBytes > size {
		return fmt.Errorf("the header counts %d rows, but %d bytes cannot hold them", rows, size)
	}
	terms := (size - rows*emptyRowBytes) / uint64(termBytes(s.Pool))
	if terms > math.MaxUint32 {
		return fmt.Errorf("the rows have %d terms; fewer than 2^32 are supported", terms)
	}
	s.Reserve(int(rows), int(terms))
	c := cursor{rest: section}
	var sides [3]r1cs.Combination
	for row := range uint32(rows) {
		for i := range sides {
			side, err := readCombination(&c, s, sides[i][:0])
			if err != nil {
				return fmt.Errorf("row %d: %w", row, err)
			}
			sides[i] = side
		}
		s.Append(r1cs.Row{A: sides[0], B: sides[1], C: sides[2]}, r1cs.Origin{Site: row})
	}
	if len(c.rest) > 0 {
		return fmt.Errorf("%d bytes follow the %d rows that the header counts", len(c.rest), rows)
	}
	return nil
}

// readCombination reads one side of a row into the memory of terms. It sorts the terms, and adds up those of one wire.
func readCombination(c *cursor, s *r1cs.System, terms r1cs.Combination) (r1cs.Combination, error) {
	size := termBytes(s.Pool)
	body := c.take(c.uint32() * uint64(size))
	if c.isShort {
		return nil, errors.New("its terms run past the end of the section")
	}
	for len(body) > 0 {
		wire := binary.LittleEndian.Uint32(body)
		if uint64(wire) >= uint64(s.Wires) {
			return nil, fmt.Errorf("it uses wire %d, but there are only %d wires", wire, s.Wires)
		}
		coeff, ok := s.Pool.FromBytes(body[uint32Bytes:])
		if !ok {
			return nil, fmt.Errorf("the coefficient of wire %d is not below the field's prime", wire)
		}
		terms = append(terms, r1cs.Term{Coeff: coeff, Wire: r1cs.Wire(wire)})
		body = body[size:]
	}
	return r1cs.Normalize(s.Pool, terms), nil
}
