package optimizer

// This file turns the state into the optimized system.

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// finish returns the live rows, in order, over the fixed wires and those that the rows mention. It uses the state up.
func (s *state) finish() *r1cs.System {
	// The result needs room, so free the indices first.
	s.products = products{}
	s.occurrences = occurrences{uses: s.uses}
	s.countUses()

	// A new pool holds only the coefficients that are left, and not all that the passes came across.
	out := r1cs.NewSystem(s.source.Header, s.pool.NewPool())
	renamed := s.keepWires(out)
	out.Reserve(s.liveRows, s.liveTerms)

	orienter := s.newOrienter()
	var buffer row
	for id := range s.rows {
		r := &s.rows[id]
		if r.dead {
			continue
		}
		buffer = row{terms: buffer.terms[:0], endA: r.endA, endB: r.endB}
		for _, t := range r.terms {
			t.Coeff = out.Pool.Import(s.pool, t.Coeff)
			t.Wire = renamed[t.Wire]
			buffer.terms = append(buffer.terms, t)
		}
		sides := buffer.sides()
		if orienter.swaps(r.sides()) {
			sides.A, sides.B = sides.B, sides.A
		}
		out.Append(sides, s.source.Origin(int(r.source)))
		r.terms = nil
	}
	return out
}

// keepWires gives out the wires that stay, in their order, and returns the new number of each of those.
func (s *state) keepWires(out *r1cs.System) (renamed []wire) {
	firstPrivateInput := wire(1 + s.source.Public())
	endOfInputs := firstPrivateInput + wire(s.source.PrivateInputs)
	out.PrivateInputs = 0
	renamed = make([]wire, len(s.labels))
	for w, label := range s.labels {
		if !s.isFixed(wire(w)) && s.uses[w] == 0 {
			continue
		}
		renamed[w] = wire(len(out.Labels))
		out.Labels = append(out.Labels, s.source.Label(label))
		if firstPrivateInput <= label && label < endOfInputs {
			out.PrivateInputs++
		}
	}
	out.Wires = len(out.Labels)
	return renamed
}
