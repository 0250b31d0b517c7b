package optimizer

// This file has the system that is being optimized, and the three ways to change its rows: replace, drop and
// addLinear.

import (
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

type (
	wire        = r1cs.Wire
	combination = r1cs.Combination
	rowID       = uint32 // a position in state.rows
)

// A row holds A, B and C one after the other. Once it is loaded its terms are never changed in place, so what sides
// has returned stays as it was.
type row struct {
	terms      combination
	endA, endB uint32 // where A and B end in terms
	source     uint32 // the row of the source that it comes from
	dead       bool   // it has been dropped
	queued     bool   // it may mention eliminated wires, or has not been looked at since it changed
	// pinned marks a row that was solved for a fixed wire. That wire is replaced in all other rows, so this one
	// alone still ties it to the system, and must stay as it is.
	pinned bool
}

func (r *row) sides() r1cs.Row {
	return r1cs.Row{
		A: r.terms[:r.endA:r.endA],
		B: r.terms[r.endA:r.endB:r.endB],
		C: slices.Clip(r.terms[r.endB:]),
	}
}

func (r *row) set(sides r1cs.Row) {
	r.terms = slices.Concat(sides.A, sides.B, sides.C)
	r.endA = uint32(len(sides.A))
	r.endB = uint32(len(sides.A) + len(sides.B))
}

func (r *row) isLinear() bool { return r.endB == 0 }

// state is a system that is being optimized. Its wires are those of the source, renumbered once the copies are
// merged. Between passes, no live row that is not pinned mentions an eliminated wire.
type state struct {
	ctx    context.Context
	opts   Options
	source *r1cs.System
	pool   *field.Pool // canonical, so coefficients can be compared with ==
	rows   []row
	labels []wire      // what each wire is in the source
	fixed  wire        // the number of fixed wires, which come first
	trail  *r1cs.Trail // nil unless the removed wires will have to be computed

	multiplier multiplier

	substitutions
	occurrences
	products
	pricing
	mergesProducts bool   // whether eliminate also looks for equal products
	isBit          []bool // steers the order of elimination, and may be wrong; no pass relies on it

	liveRows, liveTerms int // kept up to date by replace, drop and addLinear

	changes int   // counts the rows that were replaced or dropped
	work    int   // the terms read since the context was last looked at
	err     error // once it is set, every pass stops
}

func newState(ctx context.Context, source *r1cs.System, opts Options) *state {
	return newTracedState(ctx, source, opts, nil)
}

func newTracedState(ctx context.Context, source *r1cs.System, opts Options, trail *r1cs.Trail) *state {
	s := &state{ctx: ctx, opts: opts, source: source, pool: source.Pool.Clone(), trail: trail}
	s.fixed = wire(1 + source.Public())
	if opts.KeepInputs {
		s.fixed += wire(source.PrivateInputs)
	}
	s.loadWithoutCopies()
	s.substitutions = newSubstitutions(len(s.labels))
	s.indexOccurrences()
	s.liveRows = len(s.rows)
	for id := range s.rows {
		s.liveTerms += len(s.rows[id].terms)
	}
	s.startPricing()
	return s
}

func (s *state) isFixed(w wire) bool { return w < s.fixed }

// pollInterval is the work between two looks at the context.
const pollInterval = 1 << 16

// proceed counts work and reports whether to go on.
func (s *state) proceed(work int) bool {
	s.work += work
	if s.work > pollInterval && s.err == nil {
		s.work = 0
		s.err = s.ctx.Err()
	}
	return s.err == nil
}

// contradict ends the run, because a row cannot hold together with the others.
func (s *state) contradict(id rowID) {
	if s.err == nil {
		s.err = &Contradiction{Origin: s.source.Origin(int(s.rows[id].source))}
	}
}

// live visits the rows that have not been dropped. It stops early once there is an error.
func (s *state) live(yield func(rowID, *row) bool) {
	for id := range s.rows {
		r := &s.rows[id]
		if r.dead {
			continue
		}
		if !s.proceed(len(r.terms)) || !yield(rowID(id), r) {
			return
		}
	}
}

// liveSides visits the sides of the rows that have not been dropped.
func (s *state) liveSides(yield func(r1cs.Row) bool) {
	for id := range s.rows {
		if r := &s.rows[id]; !r.dead && !yield(r.sides()) {
			return
		}
	}
}

// drop removes a row. The caller must know that this keeps the invariant.
func (s *state) drop(id rowID) {
	r := &s.rows[id]
	if !r.dead {
		s.liveRows--
		s.liveTerms -= len(r.terms)
	}
	*r = row{source: r.source, dead: true}
	s.changes++
}

// replace gives a row new sides, which are normal and say the same as the old ones, given the other rows.
func (s *state) replace(id rowID, sides r1cs.Row) {
	r := &s.rows[id]
	sides = s.withoutConstantFactor(sides)
	s.recordOccurrences(id, r.sides(), sides)
	s.liveTerms -= len(r.terms)
	r.set(sides)
	s.liveTerms += len(r.terms)
	r.queued = true
	s.changes++
	if s.liveTerms > s.maxTerms && s.err == nil {
		s.err = errTooManyTerms
	}
}

// addLinear adds the row c = 0, which follows from the row from and others, and has the origin of that one.
func (s *state) addLinear(from rowID, c combination) rowID {
	id := rowID(len(s.rows))
	s.rows = append(s.rows, row{source: s.rows[from].source})
	s.liveRows++
	s.replace(id, r1cs.Row{C: c})
	return id
}

// withoutConstantFactor turns k*B = C into the linear row C - k*B = 0. It leaves any other row as it is.
func (s *state) withoutConstantFactor(sides r1cs.Row) r1cs.Row {
	if len(sides.A)+len(sides.B) == 0 {
		return sides
	}
	other := sides.A
	k, isConstant := sides.B.Constant()
	if !isConstant {
		other = sides.B
		k, isConstant = sides.A.Constant()
	}
	if !isConstant {
		return sides
	}
	return r1cs.Row{C: s.sum(scaled{sides.C, field.One}, scaled{other, s.pool.Neg(k)})}
}
