package witness

// This file computes a witness as a dishonest prover would.

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// NeedsMarks reports whether [Tamper] needs the marked program for some changes.
func NeedsMarks(c *compiled.Circuit, changes compiled.Some) bool {
	return len(changes.Members) > 0 && !c.ComputesNothing()
}

// Tamper is [Solve] with some signals changed, and all that follows from them computed anew. marked may be nil unless
// [NeedsMarks] says otherwise. The changes are in pool too.
//
// Only a row can refute the result, since a prover need not run @compute as it is written. So an assertion that fails
// is passed over, and any other op that fails gives 0. opts.Log is told of the first of those.
func Tamper(
	ctx context.Context, c *compiled.Circuit, marked *assignments.Program, pool *field.Pool,
	given compiled.Given, changes compiled.Some, opts Options,
) (_ Solution, err error) {
	defer recoverMalformed(&err)
	t := &tampering{ctx: ctx, circuit: c, marked: marked, pool: pool, members: changes.Members}
	t.given = compiled.Given{Inputs: slices.Clone(given.Inputs), Members: map[int]field.Value{}}
	maps.Copy(t.given.Members, given.Members)
	for leaf, v := range changes.Inputs {
		t.given.Inputs[leaf] = v
	}
	if !NeedsMarks(c, changes) {
		maps.Copy(t.given.Members, changes.Members)
		return t.run(c.Compute, pool, opts)
	}
	return t.runWith(t.chooseReading(), opts)
}

// A tampering is the state of one call of Tamper.
type tampering struct {
	ctx     context.Context
	circuit *compiled.Circuit
	marked  *assignments.Program
	pool    *field.Pool
	given   compiled.Given
	members map[int]field.Value // the changes to them
}

// chooseReading settles which uses of a changed signal's value follow it, where the LLZK leaves that open. The prover
// may choose, so a reading that satisfies every row wins. Otherwise a wrong guess could pass for a catch.
func (t *tampering) chooseReading() assignments.Reading {
	if !t.marked.Override(t.pool.Scratch(0), t.members, assignments.LikelyReads).IsAmbiguous {
		return assignments.LikelyReads
	}
	for _, reading := range []assignments.Reading{assignments.LikelyReads, assignments.AllReads, assignments.NoReads} {
		if _, err := t.runWith(reading, Options{Check: true}); err == nil {
			return reading
		}
	}
	return assignments.LikelyReads
}

func (t *tampering) runWith(reading assignments.Reading, opts Options) (Solution, error) {
	pool := t.pool.Scratch(2 * t.circuit.Source.Wires) // one of its own, since a run reuses what it has no need of
	return t.run(t.marked.Override(pool, t.members, reading).Code, pool, opts)
}

func (t *tampering) run(code *scalar.Sliced, pool *field.Pool, opts Options) (Solution, error) {
	c := t.circuit
	m := NewMachine(t.ctx, code.Tables, pool, c.Main.Size, t.given.Inputs, c.Limits)
	m.log = opts.Log
	m.passOver = noteFirstStop(code, opts.Log)
	m.Preset(t.given.Members)
	if err := m.Run(code); err != nil {
		return Solution{}, err
	}
	return solutionOf(c, pool, m.Memory(), t.given, opts.Check)
}

// noteFirstStop returns a function for Machine.passOver. log may be nil.
func noteFirstStop(code *scalar.Sliced, log io.Writer) func(*Stop) {
	isNoted := false
	return func(stop *Stop) {
		if log == nil || isNoted {
			return
		}
		isNoted = true
		site := code.Sites[stop.Site]
		note := "note: " + stop.Reason + ", but that is no constraint, and a dishonest prover goes on"
		_, _ = io.WriteString(log, site.Error(note).Error()+"\n") // as with the circuit's own lines, it may be lost
	}
}
