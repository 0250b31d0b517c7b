package gates

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// product lowers A*B = C to one gate, after the additions that bring each side down to one term.
func (l *lowering) product(row r1cs.Row) {
	l.result = append(l.result[:0], row.C...)
	if l.expandOverBits(row.A, row.B) {
		return
	}
	row.B = l.withoutBit(row.B, row.A)
	row.A = l.withoutBit(row.A, row.B)
	x, y := l.sum(row.A), l.sum(row.B)
	// A*B = kA + D is A*(B-k) = D. What remains of C then meets the new B.
	pool := l.Pool
	k := l.extractFactor(row.A, field.Zero)
	y.shift = pool.Sub(y.shift, k)
	x.shift = pool.Sub(x.shift, l.extractFactor(row.B, k))
	l.result = l.subtract(l.result, field.One, r1cs.Combination{
		{Coeff: pool.Mul(x.shift, y.shift), Wire: r1cs.One},
		{Coeff: pool.Mul(x.Coeff, y.shift), Wire: x.Wire},
		{Coeff: pool.Mul(y.Coeff, x.shift), Wire: y.Wire},
	})
	l.monomial(pool.Mul(x.Coeff, y.Coeff), x.Wire, y.Wire)
}

// monomial constrains k*x*y to equal l.result, whose terms in x and y ride in the same slots.
func (l *lowering) monomial(k field.Value, x, y r1cs.Wire) {
	if k == field.Zero {
		l.linear(l.result)
		return
	}
	slots, rest := [3]r1cs.Term{{Wire: x}, {Wire: y}}, l.result[:0]
	for _, t := range l.result {
		switch t.Wire {
		case x:
			slots[0] = t
		case y:
			slots[1] = t
		default:
			rest = append(rest, t)
		}
	}
	out := l.sum(rest)
	slots[2] = out.Term
	l.emit(slots, l.Pool.Neg(k), out.shift)
	if x == y && out == (affine{}) && slots[0].Coeff == k {
		l.wires[x].isBit = true
	}
}

// extractFactor takes k*(factor-shift) out of l.result if that leaves fewer terms, and returns k.
func (l *lowering) extractFactor(factor r1cs.Combination, shift field.Value) field.Value {
	_, terms := factor.Split()
	if len(terms) < 2 {
		return field.Zero // its wire has a slot anyway
	}
	a, b, saved := field.Zero, field.Zero, 0
	for _, t := range terms {
		switch c := l.result.Coefficient(t.Wire); {
		case c == field.Zero:
			saved--
		case a == field.Zero || l.sameRatio(c, t.Coeff, a, b):
			a, b = c, t.Coeff
			saved++
		}
	}
	if saved <= 0 {
		return field.Zero
	}
	k := l.Pool.Div(a, b)
	l.result = l.subtract(append(l.result, r1cs.Term{Coeff: l.Pool.Mul(k, shift), Wire: r1cs.One}), k, factor)
	return k
}
