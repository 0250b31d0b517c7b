package gates

// This file lowers a row with a product. At every step, the product that is left equals m.rightSide exactly if the
// row holds: whatever is taken out of the one is subtracted from the other.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// lowerProduct lowers A*B = C to one gate, after the additions that bring each side down to one term.
func (m *gateMaker) lowerProduct(row r1cs.Row) {
	m.rightSide = append(m.rightSide[:0], row.C...)
	if m.lowerOverBits(row.A, row.B) {
		return
	}
	row.B = m.withoutBit(row.B, row.A)
	row.A = m.withoutBit(row.A, row.B)
	x := m.reduce(row.A)
	y := m.reduce(row.B)

	// A*B = kA + D is A*(B - k) = D, and D may need fewer additions than C. Then the same with the new B.
	p := m.pool
	multipleOfA := m.extractFactor(row.A, field.Zero)
	y.shift = p.Sub(y.shift, multipleOfA)
	multipleOfB := m.extractFactor(row.B, multipleOfA)
	x.shift = p.Sub(x.shift, multipleOfB)

	// (jx + u)(ky + v) is jk*xy + jv*x + ku*y + uv, and all but the first of those move to the right.
	m.rightSide = m.subtract(m.rightSide, field.One, r1cs.Combination{
		{Coeff: p.Mul(x.shift, y.shift), Wire: r1cs.One},
		{Coeff: p.Mul(x.Coeff, y.shift), Wire: x.Wire},
		{Coeff: p.Mul(y.Coeff, x.shift), Wire: y.Wire},
	})
	m.lowerMonomial(p.Mul(x.Coeff, y.Coeff), x.Wire, y.Wire)
}

// lowerMonomial requires k*x*y to equal m.rightSide. The terms in x and y share the places l and r with the product,
// and the other terms are added up for the place o.
func (m *gateMaker) lowerMonomial(k field.Value, x, y r1cs.Wire) {
	if k == field.Zero {
		m.lowerLinear(m.rightSide)
		return
	}
	l, r := r1cs.Term{Wire: x}, r1cs.Term{Wire: y}
	others := m.rightSide[:0]
	for _, t := range m.rightSide {
		switch t.Wire {
		case x:
			l = t
		case y:
			r = t
		default:
			others = append(others, t)
		}
	}
	o := m.reduce(others)
	m.addGate(places{l, r, o.Term}, m.pool.Neg(k), o.shift)
	if x == y && l.Coeff == k && o == (affine{}) { // the gate is k*x*x = k*x
		m.wires[x].isBit = true
	}
}

// extractFactor subtracts k*(factor - shift) from m.rightSide, for a k that leaves it fewer terms, and returns k. If it
// finds no such k, that is 0. It tries the one that cancels the first wire which the two have in common.
func (m *gateMaker) extractFactor(factor r1cs.Combination, shift field.Value) field.Value {
	_, terms := factor.Split()
	if len(terms) < 2 {
		return field.Zero // its wire has a place in the gate anyway
	}
	var numerator, denominator field.Value // of k; dividing is dear, and waits until k is known to serve
	savedTerms := 0
	for _, t := range terms {
		onRight := m.rightSide.Coefficient(t.Wire)
		switch {
		case onRight == field.Zero:
			savedTerms--
		case numerator == field.Zero || m.sameRatio(onRight, t.Coeff, numerator, denominator):
			numerator, denominator = onRight, t.Coeff
			savedTerms++
		}
	}
	if savedTerms <= 0 {
		return field.Zero
	}
	k := m.pool.Div(numerator, denominator)
	m.rightSide = append(m.rightSide, r1cs.Term{Coeff: m.pool.Mul(k, shift), Wire: r1cs.One})
	m.rightSide = m.subtract(m.rightSide, k, factor)
	return k
}
