package optimizer

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// loadWithoutCopies fills the state from the source, less the rows x = y. They are most rows of a
// circom circuit, and union-find removes them far more cheaply than substitution would.
func (s *state) loadWithoutCopies() {
	classes := make([]wire, s.source.Wires)
	for w := range classes {
		classes[w] = wire(w)
	}
	find := func(w wire) wire {
		for classes[w] != w {
			classes[w] = classes[classes[w]]
			w = classes[w]
		}
		return w
	}
	var kept []uint32
	for i := range s.source.Len() {
		sides := s.source.Row(i)
		if c := sides.C; sides.IsLinear() && len(c) == 2 && c[0].Wire != r1cs.One && c[0].Coeff.IsSmall() && c[0].Coeff == -c[1].Coeff {
			// The lowest wire stands for its class, so one that must stay always does.
			if x, y := find(c[0].Wire), find(c[1].Wire); max(x, y) >= s.fixed {
				classes[max(x, y)] = min(x, y)
				continue
			}
		}
		kept = append(kept, uint32(i))
	}
	for w, parent := range classes {
		if parent == wire(w) {
			classes[w], s.labels = wire(len(s.labels)), append(s.labels, wire(w))
		} else {
			classes[w] = classes[parent]
		}
	}
	if s.trail != nil {
		s.trail.Classes = classes
	}

	s.rows = grow.Make[[]row](len(kept), len(kept)+len(kept)/16+16)
	repeats := make([]bool, len(kept))
	inParallel(len(kept), func(first, end int) {
		for id := first; id < end; id++ {
			repeats[id] = s.loadRow(&s.rows[id], kept[id], classes)
		}
	})
	// Adding coefficients changes the pool, so it waits until here.
	for id := range s.rows {
		if r := &s.rows[id]; repeats[id] {
			sides := r.sides()
			for _, side := range []*combination{&sides.A, &sides.B, &sides.C} {
				*side = r1cs.Normalize(s.pool, *side)
			}
			r.set(s.settled(sides))
		}
	}
}

// loadRow reports whether the row needs more than sorting to be normal.
func (s *state) loadRow(r *row, source uint32, renamed []wire) (irregular bool) {
	*r = row{source: source, queued: true}
	r.set(s.source.Row(int(source)))
	for i, t := range r.terms {
		r.terms[i].Wire = renamed[t.Wire]
	}
	sides := r.sides()
	for n, side := range [...]combination{sides.A, sides.B, sides.C} {
		slices.SortFunc(side, func(x, y r1cs.Term) int { return int(x.Wire) - int(y.Wire) })
		for i, t := range side {
			irregular = irregular || t.Coeff == field.Zero || i > 0 && side[i-1].Wire == t.Wire || n < 2 && len(side) == 1 && t.Wire == r1cs.One
		}
	}
	return irregular
}
