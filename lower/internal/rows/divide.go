package rows

// This file divides felts as integers.
//
// The quotient q and the remainder r are the only numbers with x = q*y + r and r < y. But a row says x = q*y + r
// only modulo the prime: modulo 13, 0 is also 4*3 + 1. Most rows here keep q*y + r from wrapping around like that.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

const dividesByZero = "it divides by zero"

// integerDivision lowers UDiv, UMod, SDiv and SMod. The signed two divide the magnitudes, and so round towards zero.
func (m *rowMaker) integerDivision(op scalar.Op, x, y expr) expr {
	var isNegativeX, isNegativeY expr // the constant 0 for the unsigned ops
	if op == scalar.SDiv || op == scalar.SMod {
		x, isNegativeX = m.magnitude(x)
		y, isNegativeY = m.magnitude(y)
	}
	var quotient, remainder expr
	if c, isConstant := y.constant(); isConstant {
		quotient, remainder = m.divideByConstant(m.flat(x), c)
	} else {
		quotient, remainder = m.divideByWire(m.flat(x), m.flat(y))
	}
	if op == scalar.UDiv || op == scalar.SDiv {
		return m.negateIf(m.xor(isNegativeX, isNegativeY), quotient)
	}
	return m.negateIf(isNegativeX, remainder)
}

// divideByConstant hints q, and takes x - q*c as r. It bounds both so that q*c + r stays below the prime.
func (m *rowMaker) divideByConstant(x expr, c field.Value) (q, r expr) {
	if c == field.Zero {
		m.never(dividesByZero)
		return expr{}, expr{}
	}
	divisor := m.pool.Big(c)
	if exponent := divisor.BitLen() - 1; divisor.Cmp(powerOfTwo(exponent)) == 0 {
		// The remainder is the low bits, and the quotient the others.
		bits := m.bitsOf(x)
		cut := min(exponent, len(bits))
		return m.fromBits(bits[cut:]), m.fromBits(bits[:cut])
	}
	q = m.hint(scalar.UDiv, x, m.constant(c))
	r = m.minus(x, m.scaled(q, c))
	if m.tracksRanges {
		r = m.wire(m.define(r)) // so that a sum with the remainder has a range too
	}
	lastQ, lastR := new(big.Int).QuoRem(m.greatest(x), divisor, new(big.Int))
	m.requireAtMost(q, lastQ)
	m.requireAtMost(r, offset(divisor, -1))

	// Now q*c + r is below (lastQ+1)*c. If that is beyond the prime, it can still wrap around, but only for
	// q = lastQ. With that quotient the remainder must not exceed that of the greatest x.
	end := new(big.Int).Mul(offset(lastQ, 1), divisor)
	if end.Cmp(m.prime) > 0 {
		isLast := m.isZero(m.minus(q, m.number(lastQ)))
		m.requireAtMost(m.mul(isLast, r), lastR)
	}
	return q, r
}

// divideByWire hints q and r, and requires x = q*y + r and r < y as integers. The second also rules out y = 0.
//
// Let the prime have b bits. If q and y have fewer than b together, q*y + r cannot reach the prime. Otherwise
// further rows keep them to b+1 bits together. Then q*y + r is below 2^(b+1), which is below 4p, so it is x plus
// 0, p, 2p or 3p. Since p is odd, those four differ modulo 4, and comparing the two lowest bits leaves only x.
func (m *rowMaker) divideByWire(x, y expr) (q, r expr) {
	xs := m.bitsOf(x)
	ys := m.bitsOf(y)
	q = m.hint(scalar.UDiv, x, y)
	r = m.hint(scalar.UMod, x, y)
	qs := m.decompose(q, len(xs))
	rs := m.decompose(r, len(ys))
	m.require(m.minus(m.plus(m.mul(q, y), r), x))
	m.requireValue(m.lessBits(rs, ys), true)
	m.learnBits(q, qs)
	m.learnBits(r, rs)
	if len(qs)+len(ys) >= m.pool.Bits() {
		m.requireShortProduct(qs, ys)
		m.requireEqualModuloFour(qs, ys, rs, xs)
	}
	return q, r
}

// requireShortProduct requires two numbers to have at most one bit more than the prime, together. With a prime of b
// bits: if q has bit i, then y has no bit from b-i on.
func (m *rowMaker) requireShortProduct(qs, ys []expr) {
	hasHighBit := expr{} // whether y has a bit from b-i on
	for i := 1; i < len(qs); i++ {
		hasHighBit = m.or(hasHighBit, bitAt(ys, m.pool.Bits()-i))
		m.require(m.mul(qs[i], hasHighBit))
	}
}

// requireEqualModuloFour requires q*y + r and x to have the same two lowest bits. It multiplies and adds as on paper.
func (m *rowMaker) requireEqualModuloFour(qs, ys, rs, xs []expr) {
	q0, q1 := bitAt(qs, 0), bitAt(qs, 1)
	y0, y1 := bitAt(ys, 0), bitAt(ys, 1)
	r0, r1 := bitAt(rs, 0), bitAt(rs, 1)
	product0 := m.mul(q0, y0)
	product1 := m.xor(m.mul(q0, y1), m.mul(q1, y0))
	carry := m.mul(product0, r0)

	sum0 := m.xor(product0, r0)
	m.require(m.minus(sum0, bitAt(xs, 0)))
	sum1 := m.xor(m.xor(product1, r1), carry)
	m.require(m.minus(sum1, bitAt(xs, 1)))
}
