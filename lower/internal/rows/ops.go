package rows

// This file lowers the ops on felts and truth values that are no polynomials, or finds the file that does.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// lowerNonPolynomial lowers a node that lowerNode has no case for. An op without rows ends in a refusal.
func (m *rowMaker) lowerNonPolynomial(n *scalar.Node) expr {
	switch {
	case n.Op == scalar.Select && !n.Integer:
		return m.choose(m.operand(n.A), m.operand(n.B), m.operand(n.C))
	case n.Op == scalar.Pick && !n.Integer:
		return m.pick(m.selectorsAt(n.A), m.listOperands(n))
	case m.tracksRanges && m.isWrap(n):
		return m.wrap(n, m.wrappedValue(n))
	case isOnFeltsOrTruthValues(n.Op):
		return m.apply(n.Op, m.operand(n.A), m.operand(n.B))
	}
	return m.lowerIndexOp(n)
}

// isOnFeltsOrTruthValues reports whether op is one for apply.
func isOnFeltsOrTruthValues(op scalar.Op) bool {
	switch op {
	case scalar.Div, scalar.Pow, scalar.UDiv, scalar.UMod, scalar.SDiv, scalar.SMod,
		scalar.Shl, scalar.Shr, scalar.CircomShl, scalar.CircomShr,
		scalar.And, scalar.Or, scalar.Xor, scalar.Not, scalar.Bit,
		scalar.Equal, scalar.Less, scalar.SignedLess, scalar.BoolAnd, scalar.BoolOr, scalar.BoolXor:
		return true
	}
	return false
}

// apply is scalar.Apply for expressions.
func (m *rowMaker) apply(op scalar.Op, x, y expr) expr {
	// The evaluator has folded the constants that it could see, but x - x, say, shows as one only here.
	// Div is left out: scalar.Apply gives 0 for a division by 0, which a constraint must rule out.
	constantX, isConstantX := x.constant()
	constantY, isConstantY := y.constant()
	if isConstantX && isConstantY && op != scalar.Div {
		result, err := scalar.Apply(m.pool, op, constantX, constantY)
		if err != nil {
			m.never(dividesByZero) // the only way in which these ops fail
		}
		return m.constant(result)
	}
	switch op {
	case scalar.Div:
		return m.mul(x, m.inverse(y))
	case scalar.Pow:
		return m.power(x, y)
	case scalar.Shl: // x * 2^y in the field, so no bit is lost
		return m.mul(x, m.power(m.constant(m.pool.Int(2)), y))
	case scalar.Shr:
		return m.shift(x, y, right)
	case scalar.CircomShl:
		return m.circomShift(x, y, left)
	case scalar.CircomShr:
		return m.circomShift(x, y, right)
	case scalar.UDiv, scalar.UMod, scalar.SDiv, scalar.SMod:
		return m.integerDivision(op, x, y)
	case scalar.And:
		return m.bitwise(x, y, m.and)
	case scalar.Or:
		return m.bitwise(x, y, m.or)
	case scalar.Xor:
		return m.bitwise(x, y, m.xor)
	case scalar.Not: // subtracting from 11...1 flips every bit, so this needs no bits
		return m.minus(m.number(allOnes(m.pool.Bits())), x)
	case scalar.Bit: // y is always a constant
		return m.fromBits([]expr{bitAt(m.bitsOf(x), int(constantY))})
	case scalar.Equal:
		return m.isZero(m.minus(x, y))
	case scalar.Less:
		return m.less(x, y)
	case scalar.SignedLess:
		return m.less(m.biased(x), m.biased(y))
	case scalar.BoolAnd:
		return m.and(x, y)
	case scalar.BoolOr:
		return m.or(x, y)
	case scalar.BoolXor:
		return m.xor(x, y)
	}
	m.refuse("this operation on wires")
	return expr{}
}

// inverse returns 1/x, and requires x not to be zero. The row x*inverse = 1 does both.
//
// A division a/b multiplies by this. The shorter way, a wire q with the row q*b = a, would let 0/0 be anything.
func (m *rowMaker) inverse(x expr) expr {
	if c, isConstant := x.constant(); isConstant {
		if c == field.Zero {
			m.never("it needs a value that is always zero to be nonzero")
		}
		return m.constant(m.pool.Inv(c))
	}
	inverse := m.hint(scalar.Div, m.one(), x)
	m.require(m.minus(m.one(), m.mul(x, inverse)))
	return inverse
}

// power returns base^exponent, by squaring and multiplying. The bits of the exponent are unique, and all else is
// products of them and the base.
func (m *rowMaker) power(base, exponent expr) expr {
	result := m.one()
	bits := m.bitsOf(exponent)
	var d demand
	for _, bit := range bits {
		if !bit.isConstantZero() {
			d.addRows(1)
		}
	}
	if d.rows > 1 {
		base = m.shorten(base, d)
	}
	for _, bit := range slices.Backward(bits) {
		square := m.mul(result, result)
		result = m.mul(square, m.choose(bit, base, m.one()))
	}
	return result
}
