package gadget

import (
	"crypto/sha256"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/prover/malleable"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A formKind is stored in gnark's constraint systems, as an input of the hint.
type formKind int

const (
	rowForm formKind = iota
	gateForm
	formKinds
)

// A form is the circuit as one kind of builder takes it.
type form struct {
	rows            *r1cs.System
	gates           *plonk.System // nil for rowForm
	lookups         *lookup.Set   // nil if there are none
	outputs, inputs int           // how many wires of each there are
	id              *big.Int      // tells the hints of different gadgets apart
}

// formWire returns a form's number for a wire of the rows, whose own numbers start with the constant.
func formWire(w r1cs.Wire) int { return int(w) - 1 }

func (g *Gadget) newForm(kind formKind) (*form, error) {
	source, err := g.program.Source.Load()
	if err != nil {
		return nil, err
	}
	systems, err := g.Optimize(kind == gateForm)
	if err != nil {
		return nil, err
	}
	f := &form{rows: systems.Rows, gates: systems.Gates, outputs: source.Outputs, inputs: len(g.program.Wiring.Inputs)}
	f.lookups = systems.Lookups
	if kind == rowForm && g.Revision.KeepsPortsBound() {
		// Optimizing must not loosen what a Groth16 proof fixes. Private inputs count too, since the host may pass a
		// public variable for one.
		f.rows = malleable.Rebind(source, f.rows, r1cs.Wire(f.outputs+f.inputs))
	}
	if kind == gateForm {
		f.copyInputsOfFullGates()
	}
	f.id, err = g.identify(f)
	return f, err
}

func (f *form) isInput(wire int) bool { return wire >= f.outputs && wire < f.outputs+f.inputs }

// hinted returns the number of the hint's outputs: the wires but for the inputs, and then the positions. gnark wants
// one even if all wires are inputs.
func (f *form) hinted() int {
	wires := f.rows.Wires - 1 // without the constant
	if f.gates != nil {
		wires = f.gates.Wires
	}
	return max(wires-f.inputs+f.positions(), 1)
}

// copyInputsOfFullGates deals with the gates that have inputs in all three slots, and so no room for the anchor.
// In a*b = c, for example, c is replaced by a new wire of the hint, and one more gate says that this equals c. Both
// gates move to the end, since gates must define their new wires in the order of the wires' numbers.
func (f *form) copyInputsOfFullGates() {
	s := f.gates
	kept := s.Gates[:0]
	copies := map[plonk.Wire]plonk.Wire{} // the new wire for each input that has one
	var last []plonk.Gate
	for _, g := range s.Gates {
		if !f.isFullOfInputs(g) {
			kept = append(kept, g)
			continue
		}
		if _, copied := copies[g.O]; !copied {
			copies[g.O] = plonk.Wire(s.Wires)
			s.Wires++
			equality := plonk.Gate{QL: field.One, QO: field.MinusOne, L: g.O, O: copies[g.O], Origin: g.Origin}
			last = append(last, equality)
		}
		g.O = copies[g.O]
		last = append(last, g)
	}
	s.Gates = append(kept, last...)
}

func (f *form) isFullOfInputs(g plonk.Gate) bool {
	usesLAndR := g.QM != field.Zero || (g.QL != field.Zero && g.QR != field.Zero)
	usesO := g.QO != field.Zero
	return usesLAndR && usesO && f.isInput(int(g.L)) && f.isInput(int(g.R)) && f.isInput(int(g.O))
}

// identify returns a form's id, which is the hash of a circuit file. That covers the witness program too, since
// circuits with equal constraints may compute different witnesses. Stored constraint systems hold the id, so what
// goes into it must never change.
func (g *Gadget) identify(f *form) (*big.Int, error) {
	// The sites are blanked, since they depend on where a file was read. The remarks among them are left out, since
	// the first release had none. All of this is done to copies.
	tables := *g.program.Compute.Tables
	tables.Sites = make([]scalar.Site, g.program.SitesBeforeRemarks())
	compute := *g.program.Compute
	compute.Tables = &tables
	program := *g.program
	program.Compute = &compute
	// The level and the sizes are left 0, as they were in the first release.
	outline := compiled.TargetOutline{HasGates: f.gates != nil, RowOutline: f.rows.Outline}
	target := compiled.StoredTarget(outline, func() (compiled.Systems, error) {
		return f.systems(), nil
	})
	hash := sha256.New()
	if err := circuitfile.Write(hash, &program, target, circuitfile.Attachments{}); err != nil {
		return nil, err
	}
	const idBytes = 31 // few enough that the id is below the prime of every curve
	return new(big.Int).SetBytes(hash.Sum(nil)[:idBytes]), nil
}

func (f *form) systems() compiled.Systems {
	return compiled.Systems{Rows: f.rows, Gates: f.gates, Lookups: f.lookups}
}

// assign returns the values of the form's wires and then its positions, given the values of the source rows.
func (f *form) assign(source r1cs.Assignment) (*field.Pool, []field.Value) {
	a := f.rows.Select(f.systems().Extend(source))
	positions := f.findPositions(a)
	if f.gates == nil {
		return a.Pool, append(a.Values[1:], positions...) // without the constant
	}
	extended := f.gates.Extend(a)
	return extended.Pool, append(extended.Values, positions...)
}
