package circuits

import (
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness"
)

// Tamper is [Circuit.Witness] for a dishonest prover: it overrides some signals, computes what follows from them, and
// checks the constraints. The error is a [*FalseError] only if a constraint catches that. Such a prover skips
// assertions, and takes 0 where an integer division or an index fails. opts.Log gets a note on the first of those.
//
// changes is from [InputJSON] or [InputByName]. Its keys are paths as [Witness.Signals] gives them, with or without
// "main.", or paths of whole arrays, buses and components. input must not be a .wtns file.
//
// The first call that overrides more than inputs evaluates the source once more. So a circuit from a circuit file
// takes only changes to its inputs, and one from a .r1cs or a .zkey file takes none.
func (c *Circuit) Tamper(ctx context.Context, input, changes Input, opts WitnessOptions) (*Witness, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	solution, err := c.tamper(ctx, input, changes, opts)
	return c.deliver(c.newWitness(solution, !opts.NoCheck), err, opts)
}

func (c *Circuit) tamper(ctx context.Context, input, changes Input, opts WitnessOptions) (witness.Solution, error) {
	if c.program.Kind != compiled.FromLLZK {
		return witness.Solution{}, errors.New("a .r1cs or a .zkey file does not say what follows from a signal, " +
			"so none can be overridden; give the circom source as the circuit")
	}
	pool := c.program.Source.Pool.Scratch(0)
	given, err := c.readToCompute(input, pool, opts.Reduce)
	if err != nil {
		return witness.Solution{}, err
	}
	form := inputs.FormOf(c.program)
	form.Reduce = opts.Reduce
	changed, err := c.readSome(changes, form, pool)
	if err != nil {
		return witness.Solution{}, err
	}
	var marked *assignments.Program
	if witness.NeedsMarks(c.program, changed) {
		if marked, err = c.markedProgram(ctx); err != nil {
			return witness.Solution{}, explainUnmarked(err)
		}
	}
	solving := witness.Options{Check: !opts.NoCheck, Log: opts.Log}
	return witness.Tamper(ctx, c.program, marked, pool, given, changed, solving)
}

func explainUnmarked(err error) error {
	if errors.Is(err, errNoAssignments) {
		return fmt.Errorf("%w, so only its inputs can be overridden; give the source as the circuit", err)
	}
	return fmt.Errorf("%w\nthis came up in finding where the signals are assigned, which overriding one needs", err)
}

// readToCompute reads an input that @compute is to run on.
func (c *Circuit) readToCompute(input Input, pool *field.Pool, reduce bool) (compiled.Given, error) {
	if err := c.admit(input); err != nil {
		return compiled.Given{}, err
	}
	isWhole := &InputError{fmt.Errorf("%s: this is a finished witness, from which nothing is computed, "+
		"so no signal can be overridden; give the inputs as JSON", input.name)}
	if input.kind == wtnsFile {
		return compiled.Given{}, isWhole
	}
	given, err := input.read(c.program, pool, reduce)
	if err != nil {
		return compiled.Given{}, &InputError{err}
	}
	if len(given.Auxiliary) > 0 {
		return compiled.Given{}, isWhole
	}
	return given, nil
}

// readSome reads an Input that gives values to any few signals.
func (c *Circuit) readSome(values Input, form inputs.Form, pool *field.Pool) (compiled.Some, error) {
	if err := c.admit(values); err != nil {
		return compiled.Some{}, err
	}
	some, err := values.fillSome(form, pool)
	if err != nil {
		return compiled.Some{}, &InputError{err}
	}
	return some, nil
}

func (in Input) fillSome(form inputs.Form, pool *field.Pool) (compiled.Some, error) {
	switch in.kind {
	case valuesByName:
		return inputs.SomeByName(in.byName, form, pool)
	case valuesByPosition, wtnsFile:
		return compiled.Some{}, errors.New("these signals must be given by their paths; use InputJSON or InputByName")
	}
	text, err := usertext.Decode(in.name, in.data)
	if err != nil {
		return compiled.Some{}, err
	}
	return inputs.ParseSome(in.name, text, form, pool)
}
