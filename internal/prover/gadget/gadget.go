// Package gadget adds the constraints of a compiled circuit to a circuit of gnark's frontend.
//
// Wires are numbered as in package plonk, without the constant: the outputs, the inputs, and the
// rest. The inputs are the caller's variables, and all others come from one hint.
//
// gnark's solver prints the values of a constraint that fails. The hint checks the constraints
// first and prints none, so every constraint must name one of its wires to be solved after it.
package gadget

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// A Gadget applies one compiled circuit. Goroutines may share it.
type Gadget struct {
	program *compiled.Circuit
	Options
	forms [formKinds]func() (*form, error)
}

// Options are what a gadget needs from its caller.
type Options struct {
	Revision revision.Number
	// Optimize returns the circuit's constraints with all its inputs kept, and with gates if those are wanted.
	// It is called when a builder first needs them.
	Optimize func(wantsGates bool) (compiled.Systems, error)
	// Report turns an error of the witness program into what the caller of gnark's solver sees.
	Report func(error) error
}

// New returns the gadget of a circuit.
func New(program *compiled.Circuit, opts Options) (*Gadget, error) {
	if program.Kind == compiled.FromR1CS {
		return nil, fmt.Errorf("%s has no program to compute a witness, which a gadget needs; compile the circuit from LLZK", program.File)
	}
	source := program.Source
	if err := backend.CheckField(source.Pool.Field); err != nil {
		return nil, err
	}
	if !inputsFollowOutputs(program) {
		return nil, errors.New("the circuit's inputs are not wired as its header says; compile it again")
	}
	g := &Gadget{program: program, Options: opts}
	for kind := range formKinds {
		g.forms[kind] = sync.OnceValues(func() (*form, error) { return g.newForm(kind) })
	}
	return g, nil
}

// inputsFollowOutputs reports whether each input wire belongs to exactly one leaf of the arguments.
// Any other would be left to the hint, and so to the prover.
func inputsFollowOutputs(program *compiled.Circuit) bool {
	source, leaves := program.Source, 0
	for _, port := range program.Inputs {
		leaves += port.Len()
	}
	for i, w := range slices.Sorted(slices.Values(program.Wiring.Inputs)) {
		if int(w) != 1+source.Outputs+i {
			return false
		}
	}
	return leaves == len(program.Wiring.Inputs) && leaves == source.PublicInputs+source.PrivateInputs
}

// Apply takes one value for each argument, and returns the leaves of all outputs.
func (g *Gadget) Apply(api frontend.API, arguments []frontend.Variable) ([]frontend.Variable, error) {
	compiler := api.Compiler()
	if prime := g.program.Source.Pool.Prime(); prime.Cmp(compiler.Field()) != 0 {
		return nil, fmt.Errorf("the gadget is over the scalar field of %s, but gnark's circuit is over the prime %s; compile both for one curve",
			g.program.Source.Pool.Curve(), compiler.Field())
	}
	leaves, err := g.leaves(arguments)
	if err != nil {
		return nil, err
	}
	kind, emit := rowForm, assertRows
	switch compiler.ToCanonicalVariable(0).(type) {
	case constraint.LinearExpression:
		emit = addRows
	case constraint.Term:
		kind, emit = gateForm, addGates
	}
	f, err := g.forms[kind]()
	if err != nil {
		return nil, err
	}
	hinted, err := compiler.NewHint(g.hint(), f.hinted(), append([]frontend.Variable{int(kind), f.id}, leaves...)...)
	if err != nil {
		return nil, err
	}
	wires := slices.Concat(hinted[:f.outputs], leaves, hinted[f.outputs:])
	for leaf, w := range g.program.Wiring.Inputs {
		wires[w-1] = leaves[leaf]
	}
	if err := emit(api, f, wires, hinted[0]); err != nil {
		return nil, err
	}
	return slices.Clone(hinted[:f.outputs]), nil
}

// ApplyNamed is Apply with the arguments and the outputs by name.
func (g *Gadget) ApplyNamed(api frontend.API, named map[string]frontend.Variable) (map[string][]frontend.Variable, error) {
	arguments, err := g.inOrder(named)
	if err != nil {
		return nil, err
	}
	leaves, err := g.Apply(api, arguments)
	if err != nil {
		return nil, err
	}
	outputs := make(map[string][]frontend.Variable, len(g.program.Outputs))
	for _, port := range g.program.Outputs {
		outputs[port.Name], leaves = slices.Clip(leaves[:port.Len()]), leaves[port.Len():]
	}
	return outputs, nil
}
