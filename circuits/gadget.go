package circuits

import (
	"context"
	"errors"

	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/prover/gadget"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/lower"
)

// A Gadget applies a [Circuit] inside the Define method of a gnark circuit, on gnark's R1CS builder,
// its PLONK builder or its test engine. Goroutines may share it, and a circuit's struct may hold it
// in a field with no tag.
//
// Proving needs [Gadget.SolverOption]. With Groth16, also call [BindPublic].
type Gadget struct {
	// The tag keeps gnark's search for variables out of the rows.
	gadget *gadget.Gadget `gnark:"-"`
}

// Gadget returns a gadget for the circuit, at the circuit's optimization level and for either
// backend. Make one and reuse it: it optimizes the constraints when a builder first needs them, this
// time keeping every input. A circuit from a .r1cs file, or over a field that gnark cannot prove
// over, has no gadget.
//
// If the circuit has lookups, the gadget hands them to gnark's own range checks and tables, so the gnark circuit gets
// a commitment.
func (c *Circuit) Gadget() (*Gadget, error) {
	// A damaged circuit file should be reported here, and not in the middle of gnark's compiler.
	if _, err := c.program.Source.Load(); err != nil {
		return nil, err
	}
	g, err := gadget.New(c.program, gadget.Options{
		Revision: c.options.revision(),
		Optimize: func(wantsGates bool) (compiled.Systems, error) {
			opts := lower.OptimizeOptions{Level: c.target.Level, ForGates: wantsGates, KeepInputs: true}
			request := handle.Lookups{Wanted: c.HasLookups(), ForHost: true}
			return c.deriveWith(context.Background(), opts, wantsGates, request)
		},
		Report: typed,
	})
	if err != nil {
		return nil, err
	}
	return &Gadget{g}, nil
}

var errNoGadget = errors.New("the gadget is not set; " +
	"get one from Circuit.Gadget, and put it in the circuit that gnark compiles or tests")

// Apply adds the circuit's constraints on the inputs, one for each argument of the main struct, and
// returns its outputs in declaration order, with arrays in row-major order. An input is a variable or
// a constant; for an array, it is a Go array or slice of frontend.Variable, nested to the shape or
// flat. Nothing becomes public that was not.
//
// Define must return the error: the constraints are missing after one. Values that do not satisfy
// the circuit are found later, by gnark's solver, which then returns a [*FalseError].
func (g *Gadget) Apply(api frontend.API, inputs ...frontend.Variable) ([]frontend.Variable, error) {
	if g == nil || g.gadget == nil {
		return nil, errNoGadget
	}
	return g.gadget.Apply(api, inputs)
}

// ApplyNamed is [Gadget.Apply] with the inputs and outputs by name. An output that is no array has
// one element.
//
// As in [InputByName], a key may also name a part of an input, such as "m[1]", or a circom bus, such as "p",
// "p[1]" or "p.x". A bus is a slice of its signals in circom's order. The outputs have one key for each signal of a
// bus, such as "q[1].x".
func (g *Gadget) ApplyNamed(
	api frontend.API, inputs map[string]frontend.Variable,
) (map[string][]frontend.Variable, error) {
	if g == nil || g.gadget == nil {
		return nil, errNoGadget
	}
	return g.gadget.ApplyNamed(api, inputs)
}

// SolverOption returns the option with which gnark's solver computes the gadget's wires. Give those
// of all gadgets of a circuit to Prove, in one call of backend.WithSolverOptions. test.IsSolved needs
// none.
//
// The constraint system may come from another process, if its gadget was made from the same circuit
// with the same options, by the same release of llzkc.
func (g *Gadget) SolverOption() solver.Option {
	if g == nil || g.gadget == nil {
		return func(*solver.Config) error { return errNoGadget }
	}
	return g.gadget.Option()
}

// BindPublic ties a Groth16 proof to the public variables of a gnark circuit, which gnark does not do
// by itself: if one occurs in no constraint, or two occur only as their sum, a proof also verifies
// for other values. Call it once in Define, with every public variable or array of them. It adds a
// constraint for each and one more to an R1CS, and does nothing on other builders.
func BindPublic(api frontend.API, public ...frontend.Variable) error {
	return gadget.BindPublic(api, public)
}
