package circuits

import (
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
)

// A Witness gives a value to every wire of a circuit. It is as secret as the private inputs.
type Witness struct {
	circuit *Circuit
	source  witness.Solution // of the source rows
	checked bool
}

// WitnessOptions say how to compute a witness. The zero value checks every constraint.
type WitnessOptions struct {
	// NoCheck saves the time of checking the constraints. The outputs of such a witness mean
	// nothing until it is proved; proving always checks.
	NoCheck bool
	// ShowValues puts the values of a failing constraint's signals into the error. They are secrets.
	ShowValues bool
	// Reduce takes the integers of an input modulo the prime, as circom does. Without it, one whose
	// magnitude is not below the prime is an error. It does not apply to a .wtns file.
	Reduce bool
	// Log gets the lines that the circuit prints, as with circom's log, or nil drops them. Each comes in one
	// Write as soon as it is reached, so also before a failure. The lines may hold secrets and control characters.
	// An error of Write is ignored.
	Log io.Writer
}

// Witness runs the circuit's @compute on an input, unless that gives all wires already, and checks
// the constraints. The error is a [*FalseError] if a constraint or an assertion fails, and an
// [*InputError] if the input does not fit the circuit.
func (c *Circuit) Witness(ctx context.Context, input Input, opts WitnessOptions) (*Witness, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	assignment, err := c.assign(ctx, input, opts)
	if failure, failed := errors.AsType[*compiled.FalseError](err); failed && opts.ShowValues {
		c.program.ShowValues(failure, assignment.Assignment)
	}
	if err != nil {
		return nil, typed(err)
	}
	return &Witness{circuit: c, source: assignment, checked: !opts.NoCheck}, nil
}

// typed makes a failed constraint or assertion a *FalseError.
func typed(err error) error {
	if _, isFalse := errors.AsType[*compiled.FalseError](err); isFalse {
		return &FalseError{err}
	}
	return err
}

// check checks the source rows, unless that has been done. The optimized rows may hold for inputs
// that the source rejects, if they have been removed.
func (w *Witness) check() error {
	if w.checked {
		return nil
	}
	// Checking computes in the pool, and other goroutines may be using the witness.
	return typed(w.circuit.program.Check(r1cs.Assignment{Pool: w.source.Pool.Clone(), Values: w.source.Values}))
}

func (c *Circuit) assign(ctx context.Context, input Input, opts WitnessOptions) (witness.Solution, error) {
	if err := readfile.CheckSize(input.name, len(input.data), c.options.Limits.FileSize); err != nil {
		return witness.Solution{}, &InputError{err}
	}
	if input.allWires {
		a, err := c.readWTNS(ctx, input, !opts.NoCheck)
		return witness.Solution{Assignment: a}, err
	}
	source := c.program.Source
	pool := source.Pool.Scratch(2 * source.Wires) // room that is not used costs no memory
	given, err := input.read(c.program, pool, opts.Reduce)
	if err != nil {
		return witness.Solution{}, &InputError{err}
	}
	if c.program.Kind == compiled.FromR1CS || len(given.Auxiliary) > 0 {
		return c.assignAll(input, pool, given, !opts.NoCheck)
	}
	solution, err := witness.Solve(ctx, c.program, pool, given, witness.Options{Check: !opts.NoCheck, Log: opts.Log})
	if _, conflicts := errors.AsType[*witness.ConflictError](err); conflicts {
		return witness.Solution{}, input.misfit(err)
	}
	return solution, err
}

// assignAll is for an input that gives every wire by name.
func (c *Circuit) assignAll(input Input, pool *field.Pool, given compiled.Given, check bool) (witness.Solution, error) {
	a, err := witness.AssignAll(c.program, pool, given)
	if err != nil {
		return witness.Solution{}, input.misfit(err)
	}
	if check {
		err = c.program.Check(a)
	}
	return witness.Solution{Assignment: a}, err
}

// Public returns what a verifier needs beside the proof: the outputs in declaration order and then
// the public inputs in argument order, with arrays in row-major order.
func (w *Witness) Public() []*big.Int {
	return w.integers(r1cs.One+1, w.circuit.program.Source.Public())
}

func (w *Witness) integers(first r1cs.Wire, count int) []*big.Int {
	integers := make([]*big.Int, count)
	for i := range integers {
		integers[i] = w.source.Pool.Big(w.source.Values[int(first)+i])
	}
	return integers
}
