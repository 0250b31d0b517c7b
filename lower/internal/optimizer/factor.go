package optimizer

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxFactored bounds the rows that factorProducts rewrites, since it may do so once for each term.
const maxFactored = 512

// factorProducts joins two rows that share a factor and are tied by a private wire that nothing else
// uses: x*y = t and x*z = u - t become x*(y+z) = u.
func (s *state) factorProducts() {
	c := s.takeCensus()
	for id, r := range s.live {
		if r.isLinear() {
			continue
		}
		for _, t := range r.sides().C {
			if t.Wire < s.fixed || c[t.Wire].rows != 2 {
				continue
			}
			otherID := c[t.Wire].xor ^ id
			other := &s.rows[otherID]
			if len(r.terms)+len(other.terms) > maxFactored {
				continue
			}
			joined, ok := s.join(other.sides(), r.sides(), t.Wire)
			if !ok {
				continue
			}
			leave := func(id rowID) {
				wiresOf(s.rows[id].sides(), func(w wire) { c[w].rows, c[w].xor = c[w].rows-1, c[w].xor^id })
			}
			leave(id)
			leave(otherID)
			s.noteRemoval(t.Wire, r.sides())
			s.drop(id)
			s.replace(otherID, joined)
			wiresOf(other.sides(), func(w wire) { c[w].rows, c[w].xor = c[w].rows+1, c[w].xor^otherID })
			break
		}
	}
}

// join eliminates w from A*B = C and (mA + u)*D = E. With k such that w cancels in C + kE, that
// leaves A*(B + kmD) = C + kE - kuD.
func (s *state) join(first, second r1cs.Row, w wire) (r1cs.Row, bool) {
	if !onlyInC(first, w) || !onlyInC(second, w) {
		return r1cs.Row{}, false
	}
	for range 2 {
		first.A, first.B = first.B, first.A
		for range 2 {
			second.A, second.B = second.B, second.A
			if m, u, ok := s.affine(first.A, second.A); ok {
				p := s.pool
				k := p.Neg(p.Div(first.C.Coefficient(w), second.C.Coefficient(w)))
				return r1cs.Row{
					A: first.A,
					B: s.sum(scaled{first.B, field.One}, scaled{second.B, p.Mul(k, m)}),
					C: s.sum(scaled{first.C, field.One}, scaled{second.C, k}, scaled{second.B, p.Neg(p.Mul(k, u))}),
				}, true
			}
		}
	}
	return r1cs.Row{}, false
}
