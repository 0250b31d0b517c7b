// Package compiled holds a compiled circuit as data: its rows, the program that computes its witness, and the
// names of its signals. Package lower makes one, and the file formats store and restore one.
//
// The source rows of a circuit are those before any optimization. They are always kept, because witnesses
// are checked against them: a failure then names the constraint that the author wrote.
package compiled

import (
	"cmp"
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Kind says what a circuit was made from, and so which fields of a [Circuit] it has.
type Kind uint8

// The kinds of circuit.
const (
	// FromLLZK has a program that computes its witness, and names and places for its signals and rows.
	FromLLZK Kind = iota
	// FromR1CS is only the rows of a .r1cs file. Its witness must come from elsewhere.
	FromR1CS
)

// A Circuit does not change once compiled, so goroutines may share it.
type Circuit struct {
	Kind    Kind
	Source  *Rows
	Inputs  []r1cs.Port // in the order of the arguments; set them with SetInputs
	Outputs []r1cs.Port
	// inputsByWire has the numbers of the inputs that are not empty, in the order of their wires. An array of buses
	// can make a hundred thousand inputs, which are too many to go through for the name of each wire.
	inputsByWire []int

	// File names the .r1cs file of a circuit FromR1CS.
	File string
	// Declared is what that file says about the signals before circom optimized them. It may be zero.
	Declared r1cs.Declared
	// Names are those of its .sym file, or nil. They leave Inputs and Outputs as they are; see OutputPorts.
	Names *Names

	// The rest is only in a circuit FromLLZK.

	Main   *scalar.Layout
	Wiring *Wiring
	// Compute makes the witness. Assertions checks the assertions that stand in @constrain.
	Compute, Assertions *scalar.Sliced
	// MarkAssignments makes Compute anew, so that it shows where each signal is assigned. That takes the source, so it
	// is nil in a circuit from a circuit file.
	MarkAssignments func(context.Context) (*assignments.Program, error)
	// Limits bound the work of computing a witness.
	Limits limits.Limits
}

// SetInputs sets the inputs, which must have their wires. It is only for a circuit that is still being made.
func (c *Circuit) SetInputs(inputs []r1cs.Port) {
	c.Inputs = inputs
	for i, port := range inputs {
		if port.Len() > 0 {
			c.inputsByWire = append(c.inputsByWire, i)
		}
	}
	slices.SortFunc(c.inputsByWire, func(a, b int) int { return cmp.Compare(inputs[a].Wire, inputs[b].Wire) })
}

// FromRows makes a circuit of the rows of the .r1cs file with the given name. Such a file has no names, so
// each group of wires becomes one array.
func FromRows(name string, rows *r1cs.System) *Circuit {
	firstPublicInput := r1cs.Wire(1 + rows.Outputs)
	firstPrivateInput := r1cs.Wire(1 + rows.Public())
	c := &Circuit{
		Kind:     FromR1CS,
		Source:   InMemory(rows),
		File:     name,
		Declared: rows.Declared,
		Outputs:  []r1cs.Port{{Name: "outputs", Dims: []int{rows.Outputs}, Public: true, Wire: 1}},
	}
	c.SetInputs([]r1cs.Port{
		{Name: "public_inputs", Dims: []int{rows.PublicInputs}, Public: true, Wire: firstPublicInput},
		{Name: "private_inputs", Dims: []int{rows.PrivateInputs}, Wire: firstPrivateInput},
	})
	return c
}
