package circuits

import (
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/format/flatten"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// WriteFlattened writes the circuit's rank-1 rows as LLZK text: one struct with scalar
// members and arguments, a straight-line @constrain and an empty @compute.
func (c *Circuit) WriteFlattened(w io.Writer) error {
	if err := c.refuseLookups("flattened LLZK"); err != nil {
		return err
	}
	systems, err := c.target.Load()
	if err != nil {
		return err
	}
	return flatten.Write(w, systems.Rows, func(wire r1cs.Wire) string {
		return strings.TrimPrefix(c.program.WireName(systems.Rows.Label(wire)), "main.")
	})
}
