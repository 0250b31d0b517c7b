package optimize

import (
	"github.com/llzkc/llzkc/internal/field"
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
		if c[w].rows != 1 || !s.canAlwaysSatisfy(w, id, repeats) {
			continue
		}
		wiresOf(s.rows[id].sides(), func(other wire) {
			c[other].rows, c[other].xor = c[other].rows-1, c[other].xor^id
			if other >= s.fixed && c[other].rows == 1 {
				lone = append(lone, other)
			}
		})
		s.drop(id)
	}
}

// canAlwaysSatisfy reports whether some value of w, a wire of the row, satisfies the row whatever
// its other wires hold. It notes in repeats which factors C is a multiple of, since a long row may
// be asked about each of its wires.
func (s *state) canAlwaysSatisfy(w wire, id rowID, repeats map[rowID][2]bool) bool {
	sides := s.rows[id].sides()
	if onlyInC(sides, w) || len(sides.C) == 0 {
		return true // solve for it, or let it make its factor zero
	}
	// In A*B = kA it can make A zero too.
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
	return repeated[0] && mentions(sides.A, w) || repeated[1] && mentions(sides.B, w)
}

// maxUnnoted is the length up to which comparing two sides again is cheaper than remembering.
const maxUnnoted = 8
