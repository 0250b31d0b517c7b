package gates

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// expandOverBits lowers a*b = l.result if the factors have two wires between them and square only bits.
// Since x*x = x for those, one monomial is left, and the factors need no additions.
func (l *lowering) expandOverBits(a, b r1cs.Combination) bool {
	a0, xs := a.Split()
	b0, ys := b.Split()
	if len(xs) < len(ys) {
		a0, xs, b0, ys = b0, ys, a0, xs
	}
	if len(xs) != 2 || slices.ContainsFunc(ys, func(t r1cs.Term) bool {
		return !l.wires[t.Wire].isBit || xs.Coefficient(t.Wire) == field.Zero
	}) {
		return false
	}
	pool, mixed := l.Pool, field.Zero
	linear := r1cs.Combination{{Coeff: pool.Mul(a0, b0), Wire: r1cs.One}, xs[0], xs[1]}
	for i, t := range xs {
		c := ys.Coefficient(t.Wire)
		linear[1+i].Coeff = pool.Add(pool.Mul(t.Coeff, pool.Add(b0, c)), pool.Mul(a0, c))
		mixed = pool.Add(mixed, pool.Mul(c, xs[1-i].Coeff))
	}
	l.result = l.subtract(l.result, field.One, linear)
	l.monomial(mixed, xs[0].Wire, xs[1].Wire)
	return true
}

// withoutBit returns factor less its term mx, if the other factor is kx+c for a bit x. Their
// product is m(k+c)x, which moves to l.result.
func (l *lowering) withoutBit(factor, other r1cs.Combination) r1cs.Combination {
	c, xs := other.Split()
	if len(xs) != 1 || !l.wires[xs[0].Wire].isBit {
		return factor
	}
	bit := r1cs.Combination{{Coeff: field.One, Wire: xs[0].Wire}}
	m := factor.Coefficient(xs[0].Wire)
	if m == field.Zero {
		return factor
	}
	_, terms := factor.Split()
	if _, known := l.recall(terms); known && len(terms) > 1 {
		return factor // it costs nothing as it is
	}
	l.result = l.subtract(l.result, l.Pool.Mul(m, l.Pool.Add(xs[0].Coeff, c)), bit)
	return l.subtract(slices.Clone(factor), m, bit)
}
