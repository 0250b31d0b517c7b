package optimizer

import (
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

type (
	wire        = r1cs.Wire
	combination = r1cs.Combination
	rowID       = uint32
)

// A row holds A, B and C one after the other. Its terms are never changed in place.
type row struct {
	terms  combination
	a, b   uint32 // where A and B end
	source uint32 // the row of the source that it comes from
	dead   bool
	queued bool // it may mention eliminated wires, or has not been looked at since it changed
	pinned bool // it is the one row left that mentions the public wire it defines
}

func (r *row) sides() r1cs.Row {
	return r1cs.Row{A: r.terms[:r.a:r.a], B: r.terms[r.a:r.b:r.b], C: slices.Clip(r.terms[r.b:])}
}

func (r *row) set(sides r1cs.Row) {
	r.terms, r.a, r.b = slices.Concat(sides.A, sides.B, sides.C), uint32(len(sides.A)), uint32(len(sides.A)+len(sides.B))
}

func (r *row) isLinear() bool { return r.b == 0 }

// state is a system being optimized. Between passes no live row mentions an eliminated wire.
type state struct {
	ctx    context.Context
	opts   Options
	source *r1cs.System
	pool   *field.Pool
	rows   []row
	labels []wire      // what each wire is in the source
	fixed  wire        // the wires below it must stay
	trail  *r1cs.Trail // nil unless the removed wires will have to be computed

	substitutions
	occurrences
	products
	mergesProducts bool
	isBit          []bool // a hint for the order of elimination; no pass relies on it

	changes int
	work    int
	err     error
}

func newState(ctx context.Context, source *r1cs.System, opts Options) *state {
	return newTracedState(ctx, source, opts, nil)
}

func newTracedState(ctx context.Context, source *r1cs.System, opts Options, trail *r1cs.Trail) *state {
	s := &state{ctx: ctx, opts: opts, source: source, pool: source.Pool.Clone(), fixed: wire(1 + source.Public())}
	s.trail = trail
	if opts.KeepInputs {
		s.fixed += wire(source.PrivateInputs)
	}
	s.loadWithoutCopies()
	s.substitutions = newSubstitutions(len(s.labels))
	s.indexOccurrences()
	return s
}

// proceed counts work and reports whether to go on.
func (s *state) proceed(work int) bool {
	if s.work += work; s.work > 1<<16 && s.err == nil {
		s.work, s.err = 0, s.ctx.Err()
	}
	return s.err == nil
}

func (s *state) contradict(id rowID) {
	if s.err == nil {
		s.err = &Contradiction{s.source.Origin(int(s.rows[id].source))}
	}
}

// live visits the rows that have not been dropped.
func (s *state) live(yield func(rowID, *row) bool) {
	for id := range s.rows {
		if r := &s.rows[id]; !r.dead && (!s.proceed(len(r.terms)) || !yield(rowID(id), r)) {
			return
		}
	}
}

func (s *state) drop(id rowID) {
	s.rows[id] = row{source: s.rows[id].source, dead: true}
	s.changes++
}

// settled turns a product with a constant factor into a linear row.
func (s *state) settled(sides r1cs.Row) r1cs.Row {
	if _, constant := sides.B.Constant(); constant {
		sides.A, sides.B = sides.B, sides.A
	}
	if k, constant := sides.A.Constant(); constant && len(sides.A)+len(sides.B) > 0 {
		return r1cs.Row{C: s.sum(scaled{sides.C, field.One}, scaled{sides.B, s.pool.Neg(k)})}
	}
	return sides
}

// replace gives a row new, normal sides.
func (s *state) replace(id rowID, sides r1cs.Row) {
	r := &s.rows[id]
	sides = s.settled(sides)
	s.recordOccurrences(id, r.sides(), sides)
	r.set(sides)
	r.queued = true
	s.changes++
}

// addLinear adds the row c = 0, which follows from the row like and others.
func (s *state) addLinear(like rowID, c combination) {
	s.rows = append(s.rows, row{source: s.rows[like].source})
	s.replace(rowID(len(s.rows)-1), r1cs.Row{C: c})
}

type scaled struct {
	terms combination
	by    field.Value
}

// sum returns a new normal combination.
func (s *state) sum(parts ...scaled) (total combination) {
	for _, part := range parts {
		total = s.appendScaled(total, part.terms, part.by)
	}
	return r1cs.Normalize(s.pool, total)
}

func (s *state) appendScaled(to, terms combination, by field.Value) combination {
	for _, t := range terms {
		to = append(to, r1cs.Term{Coeff: s.pool.Mul(t.Coeff, by), Wire: t.Wire})
	}
	return to
}

func constantTerm(k field.Value) combination { return combination{{Coeff: k, Wire: r1cs.One}} }

func mentions(c combination, w wire) bool { return c.Coefficient(w) != field.Zero }

func onlyInC(sides r1cs.Row, w wire) bool { return !mentions(sides.A, w) && !mentions(sides.B, w) }

// wiresOf visits each wire of a row but One, once.
func wiresOf(sides r1cs.Row, visit func(wire)) {
	a, b, c := sides.A, sides.B, sides.C
	head := func(side combination) wire {
		if len(side) == 0 {
			return ^wire(0)
		}
		return side[0].Wire
	}
	for len(a)+len(b)+len(c) > 0 {
		w := min(head(a), head(b), head(c))
		if head(a) == w {
			a = a[1:]
		}
		if head(b) == w {
			b = b[1:]
		}
		if head(c) == w {
			c = c[1:]
		}
		if w != r1cs.One {
			visit(w)
		}
	}
}
