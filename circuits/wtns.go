package circuits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/lower"
)

// This file takes a .wtns file as an input.

// readWTNS returns the values of all wires of the source rows. With check it checks the rows, and returns the
// values even if one fails.
func (c *Circuit) readWTNS(ctx context.Context, input Input, check bool) (r1cs.Assignment, error) {
	a, err := c.readOwnWTNS(ctx, input, check)
	// A variant may happen to leave as many wires, so a file that looks false may be one of those too. And a key may
	// have chosen c's revision, so the file may be of a later one.
	if isMiscounted(err) || isFailure(err) {
		for variant := range c.variants(ctx, c.allRevisions()) {
			ofVariant, failure := variant.readOwnWTNS(ctx, input, true)
			if failure == nil || (isFailure(failure) && isMiscounted(err)) {
				a, err = witness.Carry(variant.program, ofVariant, c.program)
			}
			if err == nil {
				break
			}
		}
	}
	if isFailure(err) && !check {
		err = nil
	}
	return a, cmp.Or(ctx.Err(), err)
}

func isMiscounted(err error) bool {
	_, found := errors.AsType[wrongCountError](err)
	return found
}

// readOwnWTNS is readWTNS for a file that was made from the same source rows. If it has to restore wires, it
// checks the rows even without check.
func (c *Circuit) readOwnWTNS(ctx context.Context, input Input, check bool) (r1cs.Assignment, error) {
	source := c.program.Source
	a, err := iden3.ReadWitness(input.data, source.Pool)
	switch {
	case err != nil:
		return r1cs.Assignment{}, &InputError{fmt.Errorf("%s: %w", input.name, err)}
	case len(a.Values) > source.Wires || len(a.Values) <= source.Public(),
		len(a.Values) < source.Wires && c.ownKey != nil: // a .zkey is never optimized
		return r1cs.Assignment{}, c.wrongCount(input.name, len(a.Values))
	case len(a.Values) == source.Wires && !check:
		return a, nil
	case len(a.Values) == source.Wires:
		return a, c.program.Check(a)
	}
	return c.extend(ctx, input.name, a)
}

// extend computes the wires that the optimizer has removed from a witness. The file does not say at which level,
// for which backend or by which revision that was, so each choice that leaves as many wires is tried until one
// satisfies the rows. If none does, it returns the values and the failure of the first.
func (c *Circuit) extend(ctx context.Context, name string, optimized r1cs.Assignment) (r1cs.Assignment, error) {
	if _, err := c.program.Source.Load(); err != nil {
		return r1cs.Assignment{}, err
	}
	progress.Step(c.options.reporting(ctx), "restoring the wires that were optimized away")
	var first r1cs.Assignment
	var firstFailure error
	for _, opts := range c.optimizations() {
		trail := c.trailWith(ctx, opts, len(optimized.Values))
		if err := ctx.Err(); err != nil {
			return r1cs.Assignment{}, err
		}
		if trail == nil {
			continue
		}
		a := trail.Extend(optimized)
		failure := c.program.Check(a)
		if failure == nil {
			return a, nil
		}
		if firstFailure == nil {
			first, firstFailure = a, failure
		}
	}
	if firstFailure == nil {
		return r1cs.Assignment{}, c.wrongCount(name, len(optimized.Values))
	}
	return first, firstFailure
}

// optimizations lists each choice that gives a .wtns file its own wires, with that of c's options first.
func (c *Circuit) optimizations() (all []optimization) {
	choices := []lower.OptimizeOptions{{Level: 2}, {Level: 2, ForGates: true}, {Level: 1}}
	likely := c.options.optimizing()
	likely.ForGates = likely.ForGates && likely.Level > 1 // level 1 leaves the same wires for both backends
	if i := slices.Index(choices, likely); i > 0 {
		choices[0], choices[i] = choices[i], choices[0]
	}
	for _, choice := range choices {
		for _, number := range c.possibleRevisions() {
			all = append(all, optimization{choice, number})
		}
	}
	return all
}

// A wrongCountError says that no way to optimize a circuit leaves as many wires as a .wtns file has.
type wrongCountError struct{ error }

func (c *Circuit) wrongCount(name string, values int) error {
	advice := fmt.Sprintf("give every wire of %s 0, in the order that %s lists, after the constant 1, "+
		"or a witness that llzkc wrote for this circuit", option.Optimization, option.SourceSymbols)
	if c.program.HasSourceNames() {
		advice += fmt.Sprintf("; for a witness from circom's generator, give circom's .sym file with %s", option.Names)
	}
	if c.program.Kind == compiled.FromR1CS {
		advice = fmt.Sprintf("make the witness with the generator that was compiled together with %s, "+
			"and with %s 0 if llzkc writes it for a .r1cs file", c.program.File, option.Optimization)
	}
	return &InputError{wrongCountError{fmt.Errorf("%s: the witness has %d values, but the circuit has %d wires; %s",
		name, values, c.program.Source.Wires, advice)}}
}

// A trailCache spares a circuit that is given many witnesses from running the optimizer for each. Trails
// are large, so it keeps only those that a witness has needed. Its zero value is empty.
type trailCache struct {
	known sync.Map // from optimization to traced
	// tracing lets one witness at a time run the optimizer, so that many which come at once share one run.
	tracing sync.Mutex
}

type traced struct {
	wires int
	trail *r1cs.Trail // nil if no witness has had so many values
}

// lookUp returns what trailWith would, if that is known.
func (cache *trailCache) lookUp(opts optimization, wires int) (_ *r1cs.Trail, isKnown bool) {
	entry, found := cache.known.Load(opts)
	if !found {
		return nil, false
	}
	known := entry.(traced)
	if known.wires != wires {
		return nil, true
	}
	return known.trail, known.trail != nil
}

// trailWith returns the trail for opts if that leaves so many wires, and else nil.
func (c *Circuit) trailWith(ctx context.Context, opts optimization, wires int) *r1cs.Trail {
	if trail, isKnown := c.trails.lookUp(opts, wires); isKnown {
		return trail
	}
	c.trails.tracing.Lock()
	defer c.trails.tracing.Unlock()
	if trail, isKnown := c.trails.lookUp(opts, wires); isKnown {
		return trail
	}
	trail, err := c.trace(ctx, opts)
	if err != nil {
		// Either ctx has ended, which the caller sees, or the optimizer has found that the rows contradict each
		// other. Such a circuit does not compile at this level, so the witness is not from it.
		return nil
	}
	if trail.Wires() != wires {
		c.trails.known.LoadOrStore(opts, traced{wires: trail.Wires()})
		return nil
	}
	c.trails.known.Store(opts, traced{wires, trail})
	return trail
}
