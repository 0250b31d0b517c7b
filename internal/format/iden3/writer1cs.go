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
	out := newWriter(w, r1csFrame())
	wireCounts := [...]int{s.Wires, s.Outputs, s.PublicInputs, s.PrivateInputs}
	// The numbers of labels and of rows follow those of the wires.
	out.startHeader(s.Pool.Field, len(wireCounts)*uint32Bytes+uint64Bytes+uint32Bytes)
	for _, count := range wireCounts {
		out.uint32(count)
	}
	out.uint64(uint64(labels))
	out.uint32(s.Len())

	out.startSection(rowSection, emptyRowBytes*uint64(s.Len())+uint64(termBytes(s.Pool))*uint64(s.Nonzeros()))
	for i := range s.Len() {
		row := s.Row(i)
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			out.uint32(len(side))
			for _, t := range side {
				out.uint32(int(t.Wire))
				out.element(s.Pool, t.Coeff)
			}
		}
	}

	out.startSection(labelSection, uint64Bytes*uint64(s.Wires))
	for wire := range r1cs.Wire(s.Wires) {
		out.uint64(uint64(s.Label(wire)))
	}
	return out.Flush()
}
