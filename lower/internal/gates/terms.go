package gates

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// subtract returns c - k*d, normal, in the storage of c.
func (m *gateMaker) subtract(c r1cs.Combination, k field.Value, d r1cs.Combination) r1cs.Combination {
	minusK := m.pool.Neg(k)
	for _, t := range d {
		c = append(c, r1cs.Term{Coeff: m.pool.Mul(minusK, t.Coeff), Wire: t.Wire})
	}
	return r1cs.Normalize(m.pool, c)
}

// sameRatio reports whether a/b = c/d, where none of them is zero. It compares a*d with b*c, which spares an inverse.
func (m *gateMaker) sameRatio(a, b, c, d field.Value) bool {
	if a == b || c == d { // one ratio is 1, as it mostly is
		return a == b && c == d
	}
	s := m.scratch
	defer s.Release(s.Mark())
	ad := s.Mul(s.Import(m.pool, a), s.Import(m.pool, d))
	bc := s.Mul(s.Import(m.pool, b), s.Import(m.pool, c))
	return s.Equal(ad, bc)
}
