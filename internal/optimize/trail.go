package optimize

import (
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Trail says how to compute the wires that the optimizer removed from those that it kept. It makes the
// second half of the invariant real: a solution after can be extended to one before.
type Trail struct {
	pool *field.Pool // knows the coefficients of the source and of the removals
	// classes gives each wire of the source its wire in the state, which all its copies share.
	classes  []wire
	states   int    // the number of wires in the state
	kept     []wire // the wire of the source that each optimized wire is
	removals []removal
}

// A removal is a wire that left the system, with the row that gives its value. The wire is only in C. The
// row's other wires are kept, or were removed later, or may hold anything.
type removal struct {
	wire wire
	row  r1cs.Row
}

// Trace optimizes as Run does, and returns the trail in place of the rows.
func Trace(ctx context.Context, source *r1cs.System, opts Options) (*Trail, error) {
	trail := &Trail{}
	s := newTracedState(ctx, source, opts, trail)
	if err := s.run(); err != nil {
		return nil, err
	}
	trail.pool = s.pool
	trail.states = len(s.labels)
	trail.kept = s.finish().Labels
	return trail, nil
}

// noteRemoval must be called for each private wire that a pass solves a row for, or lets satisfy one.
func (s *state) noteRemoval(w wire, row r1cs.Row) {
	if s.trail != nil {
		s.trail.removals = append(s.trail.removals, removal{w, row})
	}
}

// Wires returns the number of wires after optimization.
func (t *Trail) Wires() int { return len(t.kept) }

// Extend returns an assignment of the source's wires that agrees with one of the optimized wires. It
// satisfies the source exactly if the given one satisfies the optimized rows. A removed wire that may
// hold several values gets one of them.
func (t *Trail) Extend(optimized r1cs.Assignment) r1cs.Assignment {
	pool, values := t.pool.Scratch(t.states), make([]field.Value, t.states)
	for w, label := range t.kept {
		values[t.classes[label]] = pool.Import(optimized.Pool, optimized.Values[w])
	}
	for _, r := range slices.Backward(t.removals) {
		// The wire still holds 0, so evaluating C gives the rest of C.
		product := pool.Mul(r.row.A.Eval(pool, values), r.row.B.Eval(pool, values))
		lack := pool.Sub(product, r.row.C.Eval(pool, values))
		values[r.wire] = pool.Div(lack, r.row.C.Coefficient(r.wire))
	}
	source := r1cs.Assignment{Pool: pool, Values: make([]field.Value, len(t.classes))}
	for w, class := range t.classes {
		source.Values[w] = values[class]
	}
	return source
}
