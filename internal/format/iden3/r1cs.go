package iden3

import (
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// WriteR1CS writes a system as a .r1cs file. labels is the number of wires before any optimization,
// with the constant.
func WriteR1CS(w io.Writer, s *r1cs.System, labels int) error {
	for wire := range r1cs.Wire(s.Wires) {
		if int(s.Label(wire)) >= labels {
			return fmt.Errorf("wire %d has label %d, but there are only %d labels", wire, s.Label(wire), labels)
		}
	}
	c := newContainer(w, r1csMagic, r1csVersion, 3)
	c.header(s.Pool.Field, 4*4+8+4)
	for _, count := range [...]int{s.Wires, s.Outputs, s.PublicInputs, s.PrivateInputs} {
		c.uint32(count)
	}
	c.uint64(uint64(labels))
	c.uint32(s.Len())

	c.section(rowSection, 3*4*uint64(s.Len())+uint64(4+s.Pool.Bytes())*uint64(s.Nonzeros()))
	for i := range s.Len() {
		row := s.Row(i)
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			c.uint32(len(side))
			for _, t := range side {
				c.uint32(int(t.Wire))
				c.element(s.Pool, t.Coeff)
			}
		}
	}

	c.section(labelSection, 8*uint64(s.Wires))
	for wire := range r1cs.Wire(s.Wires) {
		c.uint64(uint64(s.Label(wire)))
	}
	return c.Flush()
}
