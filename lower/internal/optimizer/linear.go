package optimizer

import (
	"math"
	"math/bits"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A pivot is the wire that a linear row would be solved for.
type pivot struct {
	r1cs.Term
	row combination
	// fill is Markowitz's bound on the terms that substituting it writes.
	fill int64
}

// A policy says whether to eliminate a pivot.
type policy func(pivot) bool

// width returns the number of wires in the row.
func (p pivot) width() int {
	_, rest := p.row.Split()
	return len(rest)
}

func (s *state) isConstantOrCopy(p pivot) bool {
	return p.Wire >= s.fixed && (p.width() == 1 || len(p.row) == 2 && s.pool.Add(p.row[0].Coeff, p.row[1].Coeff) == field.Zero)
}

const (
	// maxFill is the most terms that one saved row is worth.
	maxFill = 1 << 14
	// fewUses lets a sum of any length move to the few places that use it.
	fewUses = 4
	// maxMovedSum stops merging sums for PLONK, which saves no gate once they are longer than any value's bits.
	maxMovedSum = 512
)

func (s *state) isWorthwhile(p pivot) bool {
	switch uses := s.uses[p.Wire]; {
	case p.width() <= 2:
		return true
	case s.opts.Gates:
		// A sum that is used once costs the same gates wherever it stands.
		return p.Wire >= s.fixed && uses <= 2 && p.width() <= maxMovedSum
	case p.Wire < s.fixed:
		// The row stays, so this only serves to find rows among public wires that repeat others.
		return p.width() <= 4 && uses <= fewUses
	default:
		return p.fill <= maxFill || uses <= fewUses
	}
}

func (s *state) isCheapOrWithoutBits(p pivot) bool {
	return p.width() <= 2 || s.isWorthwhile(p) && !slices.ContainsFunc(p.row, func(t r1cs.Term) bool { return s.isBit[t.Wire] })
}

// choosePivot takes a fixed wire only from a row that has no other kind, whatever the costs are,
// because that row is never rewritten again. It prefers the fewest uses, then a coefficient that
// needs no inverse.
func (s *state) choosePivot(c combination) pivot {
	_, candidates := c.Split()
	if first := slices.IndexFunc(candidates, func(t r1cs.Term) bool { return t.Wire >= s.fixed }); first >= 0 {
		candidates = candidates[first:]
	}
	best, lowest := pivot{row: c}, int64(math.MaxInt64)
	for _, t := range candidates {
		cost := 4 * int64(s.uses[t.Wire])
		if t.Coeff != field.One && t.Coeff != field.MinusOne {
			cost++
		}
		if s.isBit[t.Wire] && len(c) <= 3 {
			cost += 1 << 33 // a bit that is replaced by a multiple of another wire no longer shows as one
		}
		if cost <= lowest {
			best.Term, lowest = t, cost
		}
	}
	best.fill = int64(len(c)-1) * max(int64(s.uses[best.Wire])-1, 0)
	return best
}

// An agenda holds rows by the logarithm of what it costs to look at them, first in, first out.
type agenda struct {
	levels [64][]rowID
	filled uint64
}

func (a *agenda) push(id rowID, level int) {
	a.levels[level] = append(grow.By(a.levels[level], 1), id)
	a.filled |= 1 << level
}

func (a *agenda) pop() (id rowID, level int) {
	level = bits.TrailingZeros64(a.filled)
	id, a.levels[level] = a.levels[level][0], a.levels[level][1:]
	if len(a.levels[level]) == 0 {
		a.filled &^= 1 << level
	}
	return id, level
}

// levelOf puts a long row, and a product, off until the short linear rows have been substituted.
func levelOf(r *row) int {
	if r.isLinear() {
		return bits.Len(uint(len(r.terms)))
	}
	return bits.Len(uint(len(r.terms))) + 3
}

// eliminate solves linear rows for one wire each and substitutes it, cheapest first, until accept
// declines all that are left. Products that turn out linear or equal on the way feed it.
func (s *state) eliminate(accept policy) {
	s.countUses()
	s.isBit = s.explicitBits(nil)
	var todo agenda
	for id, r := range s.live {
		if r.queued = !r.pinned && (r.queued || r.isLinear() || s.mergesProducts && !s.indexed); r.queued {
			todo.push(id, levelOf(r))
		}
	}
	s.indexed = s.mergesProducts
	for todo.filled != 0 {
		id, level := todo.pop()
		r := &s.rows[id]
		if !s.proceed(len(r.terms)) {
			return
		}
		s.refresh(id)
		if !r.isLinear() && s.mergesProducts {
			s.mergeProduct(id)
		}
		if r.queued = false; !r.isLinear() {
			continue
		}
		if k, constant := r.terms.Constant(); constant {
			if k != field.Zero {
				s.contradict(id)
			}
			s.drop(id)
			continue
		}
		p := s.choosePivot(r.terms)
		switch due := bits.Len64(uint64(max(p.fill, int64(len(p.row))))); {
		case !accept(p):
		case due > level && p.width() > 2:
			r.queued = true
			todo.push(id, due)
		default:
			s.substitute(id, p, &todo)
		}
	}
	s.forgetDefinitions()
}

func (s *state) substitute(id rowID, p pivot, todo *agenda) {
	value, scale := make(combination, 0, len(p.row)-1), s.pool.Div(field.MinusOne, p.Coeff)
	for _, t := range p.row {
		if t.Wire != p.Wire {
			value = append(value, r1cs.Term{Coeff: s.pool.Mul(t.Coeff, scale), Wire: t.Wire})
			s.uses[t.Wire] = int32(min(max(int64(s.uses[t.Wire])+int64(s.uses[p.Wire])-2, 0), math.MaxInt32))
		}
	}
	s.define(p.Wire, value)
	if len(p.row) == 2 && s.isBit[p.Wire] {
		s.isBit[value[0].Wire] = value[0].Wire != r1cs.One
	}
	if p.Wire < s.fixed {
		s.rows[id].pinned = true // choosePivot took a fixed wire, so the row has no other kind
	} else {
		s.noteRemoval(p.Wire, r1cs.Row{C: p.row})
		s.drop(id)
	}
	s.rowsWith(p.Wire, func(user rowID) {
		if r := &s.rows[user]; !r.dead && !r.pinned && !r.queued {
			r.queued = true
			todo.push(user, levelOf(r))
		}
	})
}
