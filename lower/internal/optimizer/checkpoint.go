package optimizer

// This file undoes eliminations.

import "errors"

// A checkpoint is the state between two calls of eliminate. It shares the rows' terms, which never change in place.
//
// It leaves out what may be out of date anyway. The occurrences only ever grow, so they still list all that the old
// rows mention. An entry in the index of products is only a lead. Uses, bits and places only steer, and are found anew.
type checkpoint struct {
	rows                []row
	liveRows, liveTerms int
	turns               int // the length of substitutions.definitions
	removals            int // the length of the trail
}

// save overwrites a checkpoint.
func (s *state) save(c *checkpoint) {
	*c = checkpoint{
		rows:      append(c.rows[:0], s.rows...),
		liveRows:  s.liveRows,
		liveTerms: s.liveTerms,
		turns:     len(s.definitions),
	}
	if s.trail != nil {
		c.removals = len(s.trail.Removals)
	}
}

// restore goes back to a checkpoint. Only eliminate may have run since, which adds no rows. A contradiction that it
// found stays, since the rows that showed it follow from these.
func (s *state) restore(c *checkpoint) {
	copy(s.rows, c.rows)
	s.liveRows = c.liveRows
	s.liveTerms = c.liveTerms
	for w, turn := range s.turnOf {
		if int(turn) >= c.turns {
			s.turnOf[w] = stillLive
		}
	}
	s.forgetDefinitions()
	s.definitions = s.definitions[:c.turns]
	if s.trail != nil {
		s.trail.Removals = s.trail.Removals[:c.removals]
	}
	if errors.Is(s.err, errTooManyTerms) {
		s.err = nil
	}
}
