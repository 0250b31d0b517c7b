package compiled

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/optimize"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A WitnessFile is a .wtns file.
type WitnessFile struct {
	Name   string // for errors
	Data   []byte
	Likely optimize.Options // those that it was most likely written with, which are tried first
}

// A WitnessFileError says that a .wtns file is malformed, or is not one of the circuit.
type WitnessFileError struct {
	Name string
	Err  error
}

func (e *WitnessFileError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *WitnessFileError) Unwrap() error { return e.Err }

// ReadWitness returns the values of all wires of Source. With check it checks the rows, and returns the
// values even if one fails.
//
// The file may hold the wires that are left at any level of optimization, for either backend. It does not
// say which, so each choice that leaves as many wires is tried until one satisfies the rows.
func (c *Circuit) ReadWitness(
	ctx context.Context, file WitnessFile, trails *TrailCache, check bool,
) (r1cs.Assignment, error) {
	a, err := iden3.ReadWitness(file.Data, c.Source.Pool)
	switch {
	case err != nil:
		return r1cs.Assignment{}, &WitnessFileError{file.Name, err}
	case len(a.Values) > c.Source.Wires || len(a.Values) <= c.Source.Public():
		return r1cs.Assignment{}, c.wrongCount(file.Name, len(a.Values))
	case len(a.Values) == c.Source.Wires && !check:
		return a, nil
	case len(a.Values) == c.Source.Wires:
		return a, c.Check(a)
	}
	extended, err := c.extend(ctx, file, trails, a)
	if _, isFalse := errors.AsType[*FalseError](err); isFalse && !check {
		return extended, nil
	}
	return extended, err
}

// extend computes the wires that the optimizer has removed. If the rows fail for every choice that fits, it
// returns the values and the failure of the first.
func (c *Circuit) extend(
	ctx context.Context, file WitnessFile, trails *TrailCache, optimized r1cs.Assignment,
) (r1cs.Assignment, error) {
	if err := c.LoadRows(); err != nil {
		return r1cs.Assignment{}, err
	}
	progress.Step(ctx, "restoring the wires that were optimized away")
	var first r1cs.Assignment
	var firstFailure error
	for _, opts := range optimizations(file.Likely) {
		trail, err := trails.find(ctx, c.Source, opts, len(optimized.Values))
		if err != nil {
			return r1cs.Assignment{}, err
		}
		if trail == nil {
			continue
		}
		a := trail.Extend(optimized)
		failure := c.Check(a)
		if failure == nil {
			return a, nil
		}
		if firstFailure == nil {
			first, firstFailure = a, failure
		}
	}
	if firstFailure == nil {
		return r1cs.Assignment{}, c.wrongCount(file.Name, len(optimized.Values))
	}
	return first, firstFailure
}

// optimizations lists each choice that gives a .wtns file its own wires, with likely first if it is one.
func optimizations(likely optimize.Options) []optimize.Options {
	all := []optimize.Options{{Level: 2}, {Level: 2, Gates: true}, {Level: 1}}
	likely.Gates = likely.Gates && likely.Level > 1 // level 1 is the same for both backends
	if i := slices.Index(all, likely); i > 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}

func (c *Circuit) wrongCount(name string, values int) error {
	advice := "give every wire of -O 0, in the order that compile -O 0 --sym lists, after the constant 1, " +
		"or a witness that llzkc wrote for this circuit"
	if c.IsImported() {
		advice = "make the witness with the generator that was compiled together with " + c.File
	}
	err := fmt.Errorf("the witness has %d values, but the circuit has %d wires; %s", values, c.Source.Wires, advice)
	return &WitnessFileError{name, err}
}

// A TrailCache spares a circuit that is given many witnesses from running the optimizer for each. Trails
// are large, so it keeps only those that a witness has needed. Its zero value is empty.
type TrailCache struct {
	known sync.Map // from optimize.Options to traced
}

type traced struct {
	wires int
	trail *optimize.Trail // nil if no witness has had so many values
}

// find returns the trail for opts if that leaves so many wires, and else nil.
func (t *TrailCache) find(
	ctx context.Context, source *r1cs.System, opts optimize.Options, wires int,
) (*optimize.Trail, error) {
	if entry, found := t.known.Load(opts); found {
		known := entry.(traced)
		if known.wires != wires {
			return nil, nil
		}
		if known.trail != nil {
			return known.trail, nil
		}
	}
	trail, err := optimize.Trace(ctx, source, opts)
	if _, contradicts := errors.AsType[*optimize.Contradiction](err); contradicts {
		return nil, nil // such a circuit does not compile at this level, so the witness is from another
	}
	if err != nil {
		return nil, err
	}
	if trail.Wires() != wires {
		t.known.LoadOrStore(opts, traced{wires: trail.Wires()})
		return nil, nil
	}
	t.known.Store(opts, traced{wires, trail})
	return trail, nil
}
