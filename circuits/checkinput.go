package circuits

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/system/field"
)

// CheckInput returns the [*InputError] that [Circuit.Witness] would, as far as the form of an input tells. It runs no
// witness code and checks no constraint, so a service can refuse a malformed input before it queues the work. Of opts,
// only Reduce matters.
func (c *Circuit) CheckInput(ctx context.Context, input Input, opts WitnessOptions) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if input.kind == wtnsFile { // which is a witness already, so there is no code to run
		_, err := c.Witness(ctx, input, WitnessOptions{NoCheck: true})
		if _, isFalse := errors.AsType[*FalseError](err); isFalse {
			return nil
		}
		return err
	}
	if err := c.admit(input); err != nil {
		return err
	}
	pool := c.program.Source.Pool.Scratch(0)
	var generatorErr error
	if c.generator != nil {
		if _, generatorErr = c.generator.read(input, pool, opts.Reduce); generatorErr == nil {
			return nil
		}
	}
	// Beside what its generator takes, such a circuit takes the values of all wires.
	err := c.checkOwnInput(input, pool, opts.Reduce)
	if err != nil && generatorErr != nil {
		return &InputError{generatorErr}
	}
	return err
}

// checkOwnInput is the part of assign that comes before any witness code.
func (c *Circuit) checkOwnInput(input Input, pool *field.Pool, reduce bool) error {
	given, err := input.read(c.program, pool, reduce)
	if err != nil {
		return &InputError{err}
	}
	if c.needsAllWires(given) {
		_, err = c.assignAll(input, pool, given, false)
	}
	return err
}
