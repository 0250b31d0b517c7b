package optimizer

import (
	"context"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Trace optimizes as Run does, and also returns how to compute the wires that it removed. That makes the
// second half of the invariant real: a solution after can be extended to one before.
func Trace(ctx context.Context, source *r1cs.System, opts Options) (*r1cs.System, *r1cs.Trail, error) {
	trail := &r1cs.Trail{}
	s := newTracedState(ctx, source, opts, trail)
	if err := s.run(); err != nil {
		return nil, nil, err
	}
	optimized := s.finish()
	s.completeTrail(optimized)
	return optimized, trail, nil
}

// completeTrail adds what is known only once the rows are finished.
func (s *state) completeTrail(optimized *r1cs.System) {
	s.trail.Pool = s.pool
	s.trail.NumClasses = len(s.labels)
	s.trail.Kept = optimized.Labels
}

// noteRemoval must be called for each wire that a pass removes. row has w only in C, and solving it for w gives a
// value that satisfies the rows which went with w.
func (s *state) noteRemoval(w wire, row r1cs.Row) {
	if s.trail != nil {
		s.trail.Removals = append(s.trail.Removals, r1cs.Removal{Class: w, Row: row})
	}
}
