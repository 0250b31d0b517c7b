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
	out.Reserve(s.liveSize())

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

func (s *state) liveSize() (rows, terms int) {
	for id := range s.rows {
		if r := &s.rows[id]; !r.dead {
			rows++
			terms += len(r.terms)
		}
	}
	return rows, terms
}

// An orienter chooses which factor of each product is B. Either says the same. But in Groth16 each wire that is in
// the B of any row costs a multiplication in G2, the dearer group, so it keeps those wires few.
type orienter struct {
	isInB      []bool  // the wires that are paid for already
	factorUses []int32 // the number of factors that each wire is in
}

func (s *state) newOrienter() *orienter {
	o := &orienter{isInB: make([]bool, len(s.labels)), factorUses: make([]int32, len(s.labels))}
	for id := range s.rows {
		sides := s.rows[id].sides()
		for _, t := range sides.A {
			o.factorUses[t.Wire]++
			if mentions(sides.B, t.Wire) { // it is in B either way
				o.isInB[t.Wire] = true
			}
		}
		for _, t := range sides.B {
			o.factorUses[t.Wire]++
		}
	}
	return o
}

// swaps reports whether A had better be B, and takes note of the choice.
func (o *orienter) swaps(sides r1cs.Row) bool {
	swaps := o.costAsB(sides.A) < o.costAsB(sides.B)
	chosen := sides.B
	if swaps {
		chosen = sides.A
	}
	for _, t := range chosen {
		o.isInB[t.Wire] = true
	}
	return swaps
}

// wireCost is the cost of one more wire in B. It is large so that shares of it are whole numbers.
const wireCost = 1 << 20

// costAsB shares the cost of each new wire among all the factors that could then use it for nothing.
func (o *orienter) costAsB(factor combination) (cost int) {
	for _, t := range factor {
		if !o.isInB[t.Wire] && t.Wire != r1cs.One {
			cost += wireCost / int(o.factorUses[t.Wire])
		}
	}
	return cost
}
