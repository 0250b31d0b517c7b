package iden3

import (
	"io"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// WriteWitness writes an assignment as a .wtns file.
func WriteWitness(w io.Writer, a r1cs.Assignment) error {
	c := newContainer(w, witnessMagic, witnessVersion, 2)
	c.header(a.Pool.Field, 4)
	c.uint32(len(a.Values))
	c.section(valueSection, uint64(a.Pool.Bytes())*uint64(len(a.Values)))
	for _, v := range a.Values {
		c.element(a.Pool, v)
	}
	return c.Flush()
}
