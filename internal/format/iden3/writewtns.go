package iden3

import (
	"io"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// WriteWitness writes an assignment as a .wtns file.
func WriteWitness(w io.Writer, a r1cs.Assignment) error {
	out := newWriter(w, witnessFrame())
	out.startHeader(a.Pool.Field, uint32Bytes)
	out.uint32(len(a.Values))
	out.startSection(valueSection, uint64(a.Pool.Bytes())*uint64(len(a.Values)))
	for _, v := range a.Values {
		out.element(a.Pool, v)
	}
	return out.Flush()
}
