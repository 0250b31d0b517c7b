package circuits

import (
	"cmp"
	"io"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/prover/malleable"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// WriteR1CS writes the circuit's rank-1 rows as a circom .r1cs file, whatever the backend. It leaves
// out the binding rows, since snarkjs adds its own. Other provers add none, so a public value that the
// source's rows tie to a Groth16 proof, and the optimized rows do not, gets a row x*1 = x at the end.
// A circuit that has lookups is refused.
func (c *Circuit) WriteR1CS(w io.Writer) error {
	if err := cmp.Or(c.refuseLookups("a .r1cs file"), c.refusePlaced(".r1cs")); err != nil {
		return err
	}
	source, err := c.program.Source.Load()
	if err != nil {
		return err
	}
	systems, err := c.target.Load()
	if err != nil {
		return err
	}
	rows := c.withoutFalseInputs(c.exportedRows(source, systems.Rows))
	return iden3.WriteR1CS(w, c.relabeled(rows), c.labels())
}

// withoutFalseInputs corrects the count of private inputs in rows from a .r1cs file without names. circom still counts
// those that it has removed, which only its labels show, and the new file has other labels.
func (c *Circuit) withoutFalseInputs(rows *r1cs.System) *r1cs.System {
	program := c.program
	if program.Declared.Labels == nil || program.Names != nil || !c.options.revision().KeepsPortsBound() {
		return rows
	}
	count, _ := program.CertainPrivateInputs()
	corrected := *rows
	for corrected.PrivateInputs > 0 {
		last := r1cs.Wire(rows.Public() + corrected.PrivateInputs)
		if int(rows.Label(last)) <= rows.Public()+count {
			break
		}
		corrected.PrivateInputs--
	}
	return &corrected
}

func (c *Circuit) exportedRows(source, optimized *r1cs.System) *r1cs.System {
	lastPublic := r1cs.Wire(source.Public())
	switch {
	case !c.options.revision().KeepsPortsBound():
		return optimized
	case c.program.Kind == compiled.FromR1CS && (source.LostFactor || hasEmptyRow(source)):
		// Some tools write binding rows x*0 = 0. They are read as 0 = 0, which no longer says which x it was.
		// The same goes for x*0 = y, but a circuit file does not record that it had such a row.
		return malleable.BindAll(optimized, lastPublic)
	}
	return malleable.Rebind(source, optimized, lastPublic)
}

func hasEmptyRow(s *r1cs.System) bool {
	for i := range s.Len() {
		if row := s.Row(i); row.IsLinear() && len(row.C) == 0 {
			return true
		}
	}
	return false
}

// WriteWTNS writes the values of the wires of [Circuit.WriteR1CS] as a circom .wtns file. They
// include the private inputs. For a source with [Options].Names, they are circom's wires instead. For a circuit
// with lookups they are those before optimization, as are the wires of [Circuit.WriteSym].
func (w *Witness) WriteWTNS(out io.Writer) error {
	if w.circuit.attached.Placement != nil {
		return iden3.WriteWitness(out, w.circomWires())
	}
	return iden3.WriteWitness(out, w.circuit.listedWires().Select(w.source.Assignment))
}
