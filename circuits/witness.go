package circuits

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"
	"sync"

	"github.com/llzkc/llzkc/internal/format/filekind"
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
	// verdict returns nil if the witness satisfies the source rows, a *compiled.FalseError if it does not, and an
	// undecidedError if the circuit cannot tell. It looks at the rows at most once.
	verdict func() error
	// isGenerated says that circom's generator computed the witness, and so found no fault in the input.
	isGenerated bool
	// fromCircom holds the values of a .wtns file in circom's order. source may then lack some wires.
	fromCircom []field.Value
	// reduces is the Reduce of the options that it was made with.
	reduces bool
}

// An undecidedError says that the constraints at hand cannot tell whether a witness is true. A proof with a .zkey can.
type undecidedError string

func (e undecidedError) Error() string { return string(e) }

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
//
// In two cases the circuit knows too little to check everything, and that is left to the proof or to
// [Witness.Check]: if it is a .zkey file, and if a source gets a .wtns file of circom's by [Options].Names.
func (c *Circuit) Witness(ctx context.Context, input Input, opts WitnessOptions) (*Witness, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w, err := c.solve(ctx, input, opts)
	return c.deliver(w, err, opts)
}

// deliver turns what solving gave into what the caller gets. w may be nil.
func (c *Circuit) deliver(w *Witness, err error, opts WitnessOptions) (*Witness, error) {
	if failure, failed := errors.AsType[*compiled.FalseError](err); failed && opts.ShowValues && w != nil {
		c.program.ShowValues(failure, w.source.Assignment)
	}
	if err != nil {
		return nil, typed(err)
	}
	w.reduces = opts.Reduce
	return w, nil
}

// solve is Witness, but also returns the values if a row fails.
func (c *Circuit) solve(ctx context.Context, input Input, opts WitnessOptions) (*Witness, error) {
	if err := c.admit(input); err != nil {
		return nil, err
	}
	switch {
	case input.kind == wtnsFile && c.attached.Placement != nil:
		return c.readCircomWTNS(input, opts)
	case input.kind != wtnsFile && c.generator != nil:
		return c.generate(ctx, input, opts)
	}
	solution, err := c.assign(ctx, input, opts)
	return c.newWitness(solution, c.checksAtOnce(opts)), err
}

// admit refuses an input that is too large, or is another kind of file.
func (c *Circuit) admit(input Input) error {
	err := readfile.CheckSize(input.name, len(input.data), c.options.Limits.FileSize)
	if err == nil && input.kind == jsonFile {
		err = filekind.Refuse(input.name, input.data, filekind.AsInput)
	}
	if err != nil {
		return &InputError{err}
	}
	return nil
}

// checksAtOnce reports whether Witness checks the rows. A .zkey has none.
func (c *Circuit) checksAtOnce(opts WitnessOptions) bool { return !opts.NoCheck && c.ownKey == nil }

// newWitness returns the witness of a value for every wire. isChecked says that they are known to satisfy the rows.
func (c *Circuit) newWitness(source witness.Solution, isChecked bool) *Witness {
	verdict := sync.OnceValue(func() error {
		switch {
		case isChecked:
			return nil
		case c.ownKey != nil:
			return undecidedError(c.ownKey.name + " can check a witness only by proving it")
		}
		// Checking computes in the pool, and other goroutines may be using the witness.
		return c.program.Check(r1cs.Assignment{Pool: source.Pool.Clone(), Values: source.Values})
	})
	return &Witness{circuit: c, source: source, verdict: verdict}
}

// Check checks every constraint, unless [Circuit.Witness] has done so. The error is a [*FalseError] if one fails.
// For a circuit that is a .zkey file, this takes a proof.
func (w *Witness) Check(ctx context.Context) error {
	key, err := w.circuit.ProvingKey()
	if err != nil {
		return cmp.Or(ctx.Err(), w.check())
	}
	_, err = key.Prove(ctx, w)
	return err
}

// isFailure reports whether err is a failed constraint or assertion.
func isFailure(err error) bool {
	_, found := errors.AsType[*compiled.FalseError](err)
	return found
}

// typed makes a failed constraint or assertion a *FalseError.
func typed(err error) error {
	if isFailure(err) {
		return &FalseError{err}
	}
	return err
}

// check checks the source rows, unless that has been done. The optimized rows may hold for inputs
// that the source rejects, if they have been removed.
func (w *Witness) check() error {
	err := w.verdict()
	if failure, isFalse := errors.AsType[*compiled.FalseError](err); isFalse && w.isGenerated {
		return w.circuit.explainOtherGenerator(failure.Error())
	}
	return typed(err)
}

func (c *Circuit) assign(ctx context.Context, input Input, opts WitnessOptions) (witness.Solution, error) {
	check := c.checksAtOnce(opts)
	if input.kind == wtnsFile {
		a, err := c.readWTNS(ctx, input, check)
		return witness.Solution{Assignment: a}, err
	}
	source := c.program.Source
	pool := source.Pool.Scratch(2 * source.Wires) // room that is not used costs no memory
	given, err := input.read(c.program, pool, opts.Reduce)
	if err != nil {
		return witness.Solution{}, &InputError{err}
	}
	if c.needsAllWires(given) {
		return c.assignAll(input, pool, given, check)
	}
	solution, err := witness.Solve(ctx, c.program, pool, given, witness.Options{Check: check, Log: opts.Log})
	if _, conflicts := errors.AsType[*witness.ConflictError](err); conflicts {
		return witness.Solution{}, input.misfit(err)
	}
	return solution, err
}

// needsAllWires reports whether an input must give every wire, since no witness code will run.
func (c *Circuit) needsAllWires(given compiled.Given) bool {
	return c.program.Kind == compiled.FromR1CS || len(given.Auxiliary) > 0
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
