package gates

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// subtract returns c - k*d, normal, in the storage of c.
func (l *lowering) subtract(c r1cs.Combination, k field.Value, d r1cs.Combination) r1cs.Combination {
	k = l.Pool.Neg(k)
	for _, t := range d {
		c = append(c, r1cs.Term{Coeff: l.Pool.Mul(k, t.Coeff), Wire: t.Wire})
	}
	return r1cs.Normalize(l.Pool, c)
}

// sameRatio reports whether a/b = c/d, without the cost of an inverse.
func (l *lowering) sameRatio(a, b, c, d field.Value) bool {
	if a == b || c == d {
		return a == b && c == d
	}
	s := l.scratch
	defer s.Release(s.Mark())
	return s.Equal(s.Mul(s.Import(l.Pool, a), s.Import(l.Pool, d)), s.Mul(s.Import(l.Pool, b), s.Import(l.Pool, c)))
}
