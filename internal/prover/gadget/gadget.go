// Package gadget adds the constraints of a compiled circuit to a circuit of gnark's frontend, which is the host.
//
// Take a circuit with the input x, the output y, and the rows x*x = t and t*x = y. When the host applies it to one
// of its variables, the gadget asks gnark for one hint. A hint is a function that gnark's solver calls to get the
// values of new wires, here y and t. The gadget then adds both rows over those wires and the host's variable, and
// returns y.
//
// A builder is what gnark compiles the host with. One takes rows and one takes gates, so a gadget has two forms,
// each made when it is first needed. A form numbers its wires from 0, without the constant: the outputs, then the
// inputs, then the rest. The inputs are the host's variables, and all others come from the hint.
//
// gnark's solver prints the values of a constraint that fails, and those are secret. The hint checks the constraints
// first, and prints none. But the solver reaches a constraint as soon as its wires are known, so one over inputs
// alone could fail before the hint has run. Such a constraint also gets the anchor, which is the hint's first wire,
// with the coefficient 0.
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
		return nil, fmt.Errorf("%s has no program to compute a witness, which a gadget needs; "+
			"compile the circuit from LLZK or from circom source", program.File)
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
	source := program.Source
	leaves := 0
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
		return nil, fmt.Errorf("the gadget is over the scalar field of %s, but gnark's circuit is over the prime %s; "+
			"compile both for one curve", g.program.Source.Pool.Curve(), compiler.Field())
	}
	leaves, err := g.leaves(arguments)
	if err != nil {
		return nil, err
	}
	kind, addConstraints := formForBuilder(compiler)
	f, err := g.forms[kind]()
	if err != nil {
		return nil, err
	}
	hintInputs := slices.Concat([]frontend.Variable{int(kind), f.id}, leaves)
	hinted, err := compiler.NewHint(g.hint(), f.hinted(), hintInputs...)
	if err != nil {
		return nil, err
	}
	firstPosition := len(hinted) - f.positions()
	wires := slices.Concat(hinted[:f.outputs], leaves, hinted[f.outputs:firstPosition])
	// The leaves are in the order of the arguments, but among the wires the public ones come first.
	for leaf, w := range g.program.Wiring.Inputs {
		wires[formWire(w)] = leaves[leaf]
	}
	anchor := hinted[0]
	if err := addConstraints(api, f, wires, anchor); err != nil {
		return nil, err
	}
	if err := addLookups(api, f, wires, hinted[firstPosition:]); err != nil {
		return nil, err
	}
	return slices.Clone(hinted[:f.outputs]), nil
}

// A constraintAdder adds a form's constraints to the host, given the host's variable for each of the form's wires.
type constraintAdder func(api frontend.API, f *form, wires []frontend.Variable, anchor frontend.Variable) error

// formForBuilder returns the kind of form that a builder takes, and the way to add it. gnark does not say which
// builder is at work, but each has its own way to spell a constant.
func formForBuilder(compiler frontend.Compiler) (formKind, constraintAdder) {
	switch compiler.ToCanonicalVariable(0).(type) {
	case constraint.LinearExpression:
		return rowForm, addRows
	case constraint.Term:
		return gateForm, addGates
	}
	return rowForm, assertRows // gnark's test engine
}

// ApplyNamed is Apply with the arguments and the outputs by name.
func (g *Gadget) ApplyNamed(
	api frontend.API, named map[string]frontend.Variable,
) (map[string][]frontend.Variable, error) {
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
		outputs[port.Name] = slices.Clip(leaves[:port.Len()])
		leaves = leaves[port.Len():]
	}
	return outputs, nil
}
