package gadget

import (
	"crypto/sha256"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/prover/malleable"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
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
	outputs, inputs int
	id              *big.Int // tells the hints of different gadgets apart
}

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
	if kind == rowForm && g.Revision.KeepsPortsBound() {
		// Private inputs count too, since the caller may pass a public variable for one.
		f.rows = malleable.Rebind(source, f.rows, r1cs.Wire(f.outputs+f.inputs))
	}
	if kind == gateForm {
		f.copyInputsOfFullGates()
	}
	f.id, err = g.identify(f)
	return f, err
}

func (f *form) isInput(wire int) bool { return wire >= f.outputs && wire < f.outputs+f.inputs }

// hinted returns the number of the hint's outputs. gnark wants one even if all wires are inputs.
func (f *form) hinted() int {
	wires := f.rows.Wires - 1
	if f.gates != nil {
		wires = f.gates.Wires
	}
	return max(wires-f.inputs, 1)
}

// copyInputsOfFullGates deals with the gates that have inputs in all three slots, and so no room
// for a wire of the hint. Each gets a copy of its O instead, which costs a gate. Both go last, where
// a new auxiliary wire may be defined.
func (f *form) copyInputsOfFullGates() {
	s := f.gates
	kept, copies := s.Gates[:0], map[plonk.Wire]plonk.Wire{}
	var last []plonk.Gate
	for _, g := range s.Gates {
		usesAll := g.QO != field.Zero && (g.QM != field.Zero || g.QL != field.Zero && g.QR != field.Zero)
		if !usesAll || !f.isInput(int(g.L)) || !f.isInput(int(g.R)) || !f.isInput(int(g.O)) {
			kept = append(kept, g)
			continue
		}
		if _, copied := copies[g.O]; !copied {
			copies[g.O] = plonk.Wire(s.Wires)
			s.Wires++
			last = append(last, plonk.Gate{QL: field.One, QO: field.MinusOne, L: g.O, O: copies[g.O], Origin: g.Origin})
		}
		g.O = copies[g.O]
		last = append(last, g)
	}
	s.Gates = append(kept, last...)
}

// identify hashes the constraints and the witness program, since circuits with equal constraints may
// compute different witnesses. It leaves out the locations, which depend on where a file was read,
// and the remarks among them, which the first release did not have.
func (g *Gadget) identify(f *form) (*big.Int, error) {
	program, compute, tables := *g.program, *g.program.Compute, *g.program.Compute.Tables
	tables.Sites = make([]scalar.Site, g.program.SitesBeforeRemarks())
	compute.Tables, program.Compute = &tables, &compute
	// The level and the sizes are left 0, as they were in the first release. Stored systems hold the result.
	outline := compiled.TargetOutline{HasGates: f.gates != nil, RowOutline: f.rows.Outline}
	target := compiled.StoredTarget(outline, func() (compiled.Systems, error) {
		return compiled.Systems{Rows: f.rows, Gates: f.gates}, nil
	})
	hash := sha256.New()
	if err := circuitfile.Write(hash, &program, target); err != nil {
		return nil, err
	}
	const belowEveryPrime = 31 // bytes
	return new(big.Int).SetBytes(hash.Sum(nil)[:belowEveryPrime]), nil
}

// assign returns the values of the form's wires, given those of the source rows.
func (f *form) assign(source r1cs.Assignment) (*field.Pool, []field.Value) {
	a := f.rows.Select(source)
	if f.gates == nil {
		return a.Pool, a.Values[1:]
	}
	extended := f.gates.Extend(a)
	return extended.Pool, extended.Values
}
