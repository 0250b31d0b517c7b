package optimizer

// This file makes a row linear if another row has the same product, up to scale and a constant shift:
//
//	a * b = c    and    (a + 1) * b = d    become    a * b = c    and    c + b = d
//
// It is sound because the first row stays, and given that, the second says the same in either form. It runs within
// eliminate, since products often become equal only as wires are replaced.

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// products is an index of the rows with a product. An entry is only a lead: keys may collide, and the row may have
// changed since. The rows are compared as they are now.
type products struct {
	byWires map[uint64]rowID // by wiresKey
	// byRatios holds the rows that have the wires of another, but not its product. Their key tells more, but takes
	// inverses to compute, so most rows do without.
	byRatios  map[uint64]rowID
	isIndexed bool // whether every product has been through mergeProduct
}

// mergeProduct makes a row linear if its product is a square that is zero, or is in another row.
func (s *state) mergeProduct(id rowID) {
	sides := s.rows[id].sides()
	if len(sides.C) == 0 && s.isMultiple(sides.A, sides.B) {
		s.replace(id, r1cs.Row{C: sides.A}) // in a field, A * kA = 0 means A = 0
		return
	}
	if s.byWires == nil {
		s.byWires = make(map[uint64]rowID, len(s.rows))
		s.byRatios = map[uint64]rowID{}
	}

	key := wiresKey(sides)
	other, isSeen := s.byWires[key]
	isLead := isSeen && other != id && !s.rows[other].isLinear() && wiresKey(s.rows[other].sides()) == key
	if !isLead {
		s.byWires[key] = id
		return
	}
	if s.subtractProduct(id, other) {
		return
	}

	key = s.ratiosKey(sides.A) + s.ratiosKey(sides.B)
	other, isSeen = s.byRatios[key]
	if isSeen && other != id && s.subtractProduct(id, other) {
		return
	}
	s.byRatios[key] = id
}

// wiresKey hashes the wires of both factors, without their coefficients. It is a sum, so A*B and B*A get the same.
func wiresKey(sides r1cs.Row) (key uint64) {
	for _, factor := range [...]combination{sides.A, sides.B} {
		hash := uint64(1)
		for _, t := range factor {
			if t.Wire != r1cs.One {
				hash = mix(hash, uint64(t.Wire))
				hash = mix(hash, 0) // a second round, so that wires with close numbers differ in all bits
			}
		}
		key += hash
	}
	return key
}

// subtractProduct uses the row known, A*B = C, to make the row id linear if that is (mA + u)(nB + v) = D, with its
// factors in either order. Multiplied out, it then says mnC + mvA + nuB + uv = D.
func (s *state) subtractProduct(id, known rowID) (succeeded bool) {
	mine, theirs := s.rows[id].sides(), s.rows[known].sides()
	for range 2 {
		mine.A, mine.B = mine.B, mine.A
		m, u, matchesA := s.affine(theirs.A, mine.A)
		if !matchesA {
			continue
		}
		n, v, matchesB := s.affine(theirs.B, mine.B)
		if !matchesB {
			continue
		}
		linear := s.sum(
			scaled{theirs.C, s.pool.Mul(m, n)},
			scaled{theirs.A, s.pool.Mul(m, v)},
			scaled{theirs.B, s.pool.Mul(n, u)},
			scaled{constantTerm(u), v},
			scaled{mine.C, field.MinusOne},
		)
		if !s.paysAsLinear(mine, linear, sharedFactors) {
			return false
		}
		s.recountUses(id, linear)
		s.replace(id, r1cs.Row{C: linear})
		s.refresh(id) // the known row may still mention eliminated wires, and now this one does
		return true
	}
	return false
}

// recountUses keeps the uses up to date for a row that is about to get other terms. The first revision did not, and so
// could take a wire with many uses for one with few.
func (s *state) recountUses(id rowID, terms combination) {
	if !s.opts.Revision.WeighsProvingTime() {
		return
	}
	for _, t := range terms {
		s.uses[t.Wire] = min(s.uses[t.Wire], math.MaxInt32-1) + 1
	}
	for _, t := range s.rows[id].terms {
		s.uses[t.Wire] = max(s.uses[t.Wire]-1, 0)
	}
}
