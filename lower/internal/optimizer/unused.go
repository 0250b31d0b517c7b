package optimizer

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A census counts the rows that mention each wire. Where one is left, the xor of their numbers
// names it.
type census []struct {
	rows uint32
	xor  rowID
}

func (s *state) takeCensus() census {
	c := make(census, len(s.labels))
	for id, r := range s.live {
		wiresOf(r.sides(), func(w wire) { c[w].rows, c[w].xor = c[w].rows+1, c[w].xor^id })
	}
	return c
}

// dropUnused drops each row that a private wire, which no other row mentions, can always satisfy.
func (s *state) dropUnused() {
	c := s.takeCensus()
	var lone []wire
	for w := s.fixed; int(w) < len(c); w++ {
		if c[w].rows == 1 {
			lone = append(lone, w)
		}
	}
	repeats := map[rowID][2]bool{}
	for len(lone) > 0 && s.proceed(1) {
		w := lone[len(lone)-1]
		lone = lone[:len(lone)-1]
		id := c[w].xor
		if c[w].rows != 1 {
			continue
		}
		equation, found := s.satisfyingEquation(w, id, repeats)
		if !found {
			continue
		}
		s.noteRemoval(w, equation)
		wiresOf(s.rows[id].sides(), func(other wire) {
			c[other].rows, c[other].xor = c[other].rows-1, c[other].xor^id
			if other >= s.fixed && c[other].rows == 1 {
				lone = append(lone, other)
			}
		})
		s.drop(id)
	}
}

// satisfyingEquation returns an equation with w only in C, whose solution for w satisfies the row whatever
// the row's other wires hold. It notes in repeats which factors C is a multiple of, since a long row may
// be asked about each of its wires.
func (s *state) satisfyingEquation(w wire, id rowID, repeats map[rowID][2]bool) (_ r1cs.Row, found bool) {
	sides := s.rows[id].sides()
	if onlyInC(sides, w) {
		return sides, true
	}
	// In A*B = 0 and in A*B = kA, a wire of A can make A zero.
	repeated := s.repeatedFactors(id, repeats)
	for i, factor := range [...]combination{sides.A, sides.B} {
		if (len(sides.C) == 0 || repeated[i]) && mentions(factor, w) {
			return r1cs.Row{C: factor}, true
		}
	}
	return r1cs.Row{}, false
}

// repeatedFactors says, for A and for B, whether C is a multiple of it.
func (s *state) repeatedFactors(id rowID, repeats map[rowID][2]bool) [2]bool {
	sides := s.rows[id].sides()
	repeated, known := repeats[id]
	if !known {
		for i, factor := range [...]combination{sides.A, sides.B} {
			_, shift, ok := s.affine(factor, sides.C)
			repeated[i] = ok && shift == field.Zero
		}
		if len(sides.C) > maxUnnoted {
			repeats[id] = repeated
		}
	}
	return repeated
}

// maxUnnoted is the length up to which comparing two sides again is cheaper than remembering.
const maxUnnoted = 8
