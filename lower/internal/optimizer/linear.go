package optimizer

// This file is linear elimination, the main pass. With x private,
//
//	x = a + 2b    and    x * x = c    become    (a + 2b) * (a + 2b) = c
//
// It is sound because the row that goes has exactly one solution for x, whatever a and b are, and all other rows
// now say of that solution what they said of x.

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// eliminate solves linear rows for one wire each, cheapest first, until accept declines all that are left. A product
// that turns out to be linear on the way, or to equal another, gives it one more row to solve.
func (s *state) eliminate(accept policy) {
	s.countUses()
	s.isBit = s.explicitBits(nil)
	todo := s.newAgenda()
	for !todo.isEmpty() {
		id, tier := todo.pop()
		r := &s.rows[id]
		if !s.proceed(len(r.terms)) {
			return
		}
		s.refresh(id)
		if !r.isLinear() && s.mergesProducts {
			s.mergeProduct(id)
		}
		r.queued = false
		if r.isLinear() {
			s.solveLinear(id, tier, accept, todo)
		}
	}
	s.forgetDefinitions()
}

// newAgenda queues the rows that have changed, and the linear ones, since an earlier policy may have declined those.
// The first time that products are merged it queues all rows, so that every product gets into the index.
func (s *state) newAgenda() *agenda {
	todo := &agenda{}
	wantsAll := s.mergesProducts && !s.isIndexed
	for id, r := range s.live {
		r.queued = !r.pinned && (r.queued || r.isLinear() || wantsAll)
		if r.queued {
			todo.push(id, tierOfRow(r))
		}
	}
	s.isIndexed = s.mergesProducts
	return todo
}

// solveLinear deals with a linear row, which mentions only live wires and has come off the given tier of todo.
func (s *state) solveLinear(id rowID, tier int, accept policy, todo *agenda) {
	r := &s.rows[id]
	if k, isConstant := r.terms.Constant(); isConstant {
		if k != field.Zero {
			s.contradict(id)
		}
		s.drop(id) // 0 = 0 says nothing
		return
	}
	p := s.choosePivot(r.terms)
	if !accept(p) {
		return
	}
	if due := tierOfPivot(p); due > tier && !p.isFree() {
		// It costs more than its length suggested, so it waits for the cheaper rows.
		r.queued = true
		todo.push(id, due)
		return
	}
	s.eliminatePivot(id, p, todo)
}

// eliminatePivot defines the pivot's wire by its row, and queues the other rows that mention it to be rewritten.
func (s *state) eliminatePivot(id rowID, p pivot, todo *agenda) {
	// k*x + rest = 0 gives x = rest * (-1/k).
	scale := s.pool.Div(field.MinusOne, p.Coeff)
	definition := make(combination, 0, len(p.row)-1)
	for _, t := range p.row {
		if t.Wire != p.Wire {
			definition = append(definition, r1cs.Term{Coeff: s.pool.Mul(t.Coeff, scale), Wire: t.Wire})
			s.inheritUses(t.Wire, p.Wire)
			s.inheritPlaces(t.Wire, p.Wire)
		}
	}
	s.define(p.Wire, definition)
	if len(definition) == 1 && s.isBit[p.Wire] {
		heir := definition[0].Wire // most likely a copy of the bit
		s.isBit[heir] = heir != r1cs.One
	}

	if s.isFixed(p.Wire) {
		s.rows[id].pinned = true
	} else {
		s.noteRemoval(p.Wire, r1cs.Row{C: p.row})
		s.drop(id)
	}
	s.rowsWith(p.Wire, func(user rowID) {
		if r := &s.rows[user]; !r.dead && !r.pinned && !r.queued {
			r.queued = true
			todo.push(user, tierOfRow(r))
		}
	})
}

// inheritUses estimates the uses of a wire that is in the definition of another. It gains those of the other, and
// both lose the one in the row that defines it.
func (s *state) inheritUses(heir, eliminated wire) {
	uses := int64(s.uses[heir]-1) + int64(s.uses[eliminated]-1)
	s.uses[heir] = int32(min(max(uses, 0), math.MaxInt32))
}
