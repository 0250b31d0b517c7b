package optimizer

// This file joins two rows that share a factor, and that are linked by a private wire which no other row has:
//
//	a * b = t    and    a * c = d - t    become    a * (b + c) = d
//
// The new row is the sum of the two. It is sound because t can be set to a*b, which satisfies the first row, and then
// the second says the same as the sum.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxFactored bounds the terms of two rows that are joined, since a row may be rewritten once for each of its terms.
const maxFactored = 512

func (s *state) factorProducts() {
	c := s.takeCensus()
	for id, r := range s.live {
		if r.isLinear() {
			continue
		}
		for _, t := range r.sides().C {
			if s.joinThrough(t.Wire, id, c) {
				break
			}
		}
	}
}

// joinThrough tries to join a row into the one other row that has the wire link. It keeps the census exact.
func (s *state) joinThrough(link wire, id rowID, c census) (succeeded bool) {
	otherID, isInTwoRows := c.otherRow(link, id)
	if s.isFixed(link) || !isInTwoRows {
		return false
	}
	r, other := &s.rows[id], &s.rows[otherID]
	if len(r.terms)+len(other.terms) > maxFactored {
		return false
	}
	joined, sharesFactor := s.join(other.sides(), r.sides(), link)
	if !sharesFactor {
		return false
	}
	c.removeRow(id, r.sides())
	c.removeRow(otherID, other.sides())
	s.noteRemoval(link, r.sides())
	s.drop(id)
	s.replace(otherID, joined)
	c.addRow(otherID, other.sides())
	return true
}

// join eliminates link from the rows A*B = C and (mA + u)*D = E, whose factors may stand in any order. It adds k times
// the second to the first, with k such that link cancels in C + kE. That leaves A*(B + kmD) = C + kE - kuD.
func (s *state) join(first, second r1cs.Row, link wire) (_ r1cs.Row, succeeded bool) {
	if !onlyInC(first, link) || !onlyInC(second, link) {
		return r1cs.Row{}, false
	}
	p := s.pool
	for range 2 {
		first.A, first.B = first.B, first.A
		for range 2 {
			second.A, second.B = second.B, second.A
			m, u, isShared := s.affine(first.A, second.A)
			if !isShared {
				continue
			}
			k := p.Neg(p.Div(first.C.Coefficient(link), second.C.Coefficient(link)))
			return r1cs.Row{
				A: first.A,
				B: s.sum(scaled{first.B, field.One}, scaled{second.B, p.Mul(k, m)}),
				C: s.sum(scaled{first.C, field.One}, scaled{second.C, k}, scaled{second.B, p.Neg(p.Mul(k, u))}),
			}, true
		}
	}
	return r1cs.Row{}, false
}
