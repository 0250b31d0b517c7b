package circuits

import (
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/iden3"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// WriteR1CS writes the circuit's rank-1 rows as a circom .r1cs file, whatever the backend. It leaves
// out the binding rows, since snarkjs adds its own.
func (c *Circuit) WriteR1CS(w io.Writer) error {
	if err := c.loadSystem(); err != nil {
		return err
	}
	return iden3.WriteR1CS(w, c.rows, c.program.Source.Wires)
}

// WriteSym writes the names of the wires of [Circuit.WriteR1CS] as a circom .sym file.
func (c *Circuit) WriteSym(w io.Writer) error {
	return iden3.WriteSymbols(w, c.rows, c.symbols)
}

// symbols yields the named wires. Those whose paths differ only in the last step share a component.
func (c *Circuit) symbols(yield func(iden3.Symbol) bool) {
	components := map[string]int{}
	for wire := r1cs.One + 1; int(wire) < c.program.Source.Wires; wire++ {
		name := c.program.WireName(wire)
		if name == "" {
			continue
		}
		owner := name[:strings.LastIndexByte(name, '.')+1]
		component, known := components[owner]
		if !known {
			component = len(components)
			components[owner] = component
		}
		if !yield(iden3.Symbol{Label: wire, Component: component, Name: name}) {
			return
		}
	}
}

// WriteWTNS writes the values of the wires of [Circuit.WriteR1CS] as a circom .wtns file. They
// include the private inputs.
func (w *Witness) WriteWTNS(out io.Writer) error {
	return iden3.WriteWitness(out, w.circuit.rows.Select(w.source.Assignment))
}
