package circuits

// This file finds the constraint system that a key or a ceremony was made for, when that was done by a
// release which compiled the source to other rows than this one does.

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/witness"
)

// An anotherCircuitError says that a key or a contribution fits no revision of a circuit.
type anotherCircuitError struct {
	name       string
	want, have container.Digest
}

func (e *anotherCircuitError) Error() string {
	return fmt.Sprintf("%s was made for another circuit (digest %.16s, not %.16s); "+
		"use the circuit file, or the source and options, that it was made with", e.name, e.want, e.have)
}

// withDigest returns the circuit that the file called name was made for: c, or c's source at an earlier
// revision. No other revision is tried if the options ask for one.
func (c *Circuit) withDigest(ctx context.Context, name string, digest container.Digest) (*Circuit, error) {
	if c.digest() == digest {
		return c, nil
	}
	mismatch := &anotherCircuitError{name: name, want: digest, have: c.digest()}
	if c.source == nil || c.options.Revision != 0 {
		return nil, mismatch
	}
	for _, number := range c.possibleRevisions()[1:] {
		earlier, unsound := c.atRevision(ctx, number)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case earlier == nil || earlier.digest() != digest:
		case unsound != nil:
			return nil, fmt.Errorf("%w\n%s was made with that revision", unsound, name)
		default:
			return earlier, nil
		}
	}
	return nil, mismatch
}

// possibleRevisions lists those that may have optimized c's source rows for a file that a user has, the latest first.
func (c *Circuit) possibleRevisions() []revision.Number {
	if c.options.Revision != 0 {
		return []revision.Number{c.options.revision()}
	}
	return c.allRevisions()
}

// allRevisions lists those that take c's kind of source, the latest first.
func (c *Circuit) allRevisions() (numbers []revision.Number) {
	isCircom := c.source != nil && c.source.isCircom
	for number := revision.Latest; number >= revision.First; number-- {
		if !isCircom || number.TakesCircomSource() {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// atRevision returns c as an earlier revision compiles it, or nil if that revision cannot. Rows that
// lack a constraint come with the error that says so, and are only good for their digest.
func (c *Circuit) atRevision(ctx context.Context, number revision.Number) (*Circuit, *compiled.UnsoundError) {
	if c.HasLookups() && !number.HasLookups() {
		return nil, nil
	}
	opts := c.options
	opts.Revision = int(number)
	opts.Lookups = c.HasLookups()
	program, err := c.source.lower(ctx, opts)
	unsound, isUnsound := errors.AsType[*compiled.UnsoundError](err)
	if isUnsound {
		program = unsound.Released
	}
	if program == nil {
		return nil, nil
	}
	earlier := &Circuit{options: opts, program: program, source: c.source}
	if earlier.deriveTarget(ctx) != nil {
		return nil, nil //nolint:nilerr // that revision gives no rows, so no key was made with it
	}
	// The attachments refer to the wires of the source rows.
	if _, _, areEqual := equalSourceRows(c, earlier); areEqual {
		earlier.attached, earlier.generator = c.attached, c.generator
	}
	return earlier, unsound
}

// forRevision returns the witness with w's inputs and signals for c, which is another revision or
// a variant of w's circuit.
func (w *Witness) forRevision(ctx context.Context, c *Circuit) (*Witness, error) {
	if _, _, areEqual := equalSourceRows(c, w.circuit); areEqual {
		return w, nil // the revisions differ only in what they make of these rows
	}
	if w.source.Memory == nil { // it has only wires, and its auxiliary ones are not those of c
		a, err := witness.Carry(w.circuit.program, w.source.Assignment, c.program)
		if err != nil {
			return nil, typed(err)
		}
		return c.newWitness(witness.Solution{Assignment: a}, true), nil
	}
	signals := map[string][]*big.Int{}
	for path, value := range w.Signals() {
		signals[path] = []*big.Int{value}
	}
	return c.Witness(ctx, InputByName(signals), WitnessOptions{})
}
