package gates

// This file saves additions with x*x = x, which holds for a wire that an earlier gate has made a bit.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// lowerOverBits lowers a*b = m.rightSide to one gate if the factors have two wires between them, and every wire that
// is in both is a bit. Multiplied out, such a product has only one term that is not linear: for two bits,
// (x - y)*(x - y) is x + y - 2xy. So the factors need no additions.
func (m *gateMaker) lowerOverBits(a, b r1cs.Combination) (succeeded bool) {
	constantA, termsA := a.Split()
	constantB, termsB := b.Split()
	if len(termsA) < len(termsB) {
		constantA, constantB = constantB, constantA
		termsA, termsB = termsB, termsA
	}
	if len(termsA) != 2 {
		return false
	}
	for _, t := range termsB {
		if !m.wires[t.Wire].isBit || termsA.Coefficient(t.Wire) == field.Zero {
			return false
		}
	}

	p := m.pool
	linear := r1cs.Combination{{Coeff: p.Mul(constantA, constantB), Wire: r1cs.One}, termsA[0], termsA[1]}
	mixed := field.Zero // the coefficient of the product of the two wires
	for i, t := range termsA {
		inA, inB := t.Coeff, termsB.Coefficient(t.Wire)
		otherInA := termsA[1-i].Coeff
		// A wire meets the constant of the other factor, and itself, since x*x = x.
		linear[1+i].Coeff = p.Add(p.Mul(inA, p.Add(constantB, inB)), p.Mul(constantA, inB))
		mixed = p.Add(mixed, p.Mul(inB, otherInA))
	}
	m.rightSide = m.subtract(m.rightSide, field.One, linear)
	m.lowerMonomial(mixed, termsA[0].Wire, termsA[1].Wire)
	return true
}

// withoutBit returns factor less its term j*x, if the other factor is k*x + c for a bit x. The product of that term
// and the other factor is j*(k + c)*x, which moves to m.rightSide. So x*(x + y) = z becomes x*y = z - x.
func (m *gateMaker) withoutBit(factor, other r1cs.Combination) r1cs.Combination {
	c, otherTerms := other.Split()
	if len(otherTerms) != 1 || !m.wires[otherTerms[0].Wire].isBit {
		return factor
	}
	k, x := otherTerms[0].Coeff, otherTerms[0].Wire
	j := factor.Coefficient(x)
	if j == field.Zero {
		return factor
	}
	_, terms := factor.Split()
	if _, isKnown := m.recall(terms); isKnown && len(terms) > 1 {
		return factor // it costs nothing as it is
	}
	bit := r1cs.Alone(x)
	m.rightSide = m.subtract(m.rightSide, m.pool.Mul(j, m.pool.Add(k, c)), bit)
	return m.subtract(slices.Clone(factor), j, bit)
}
