package rows

// This file compares felts. It can compute the truth value of a comparison, or require one, which is cheaper.
// A felt is read as a number from 0 to p-1 unless it says otherwise.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// isZero returns the truth value of x = 0. With a hinted inverse, the two defining rows are
//
//	result = 1 - x*inverse
//	x*result = 0
//
// If x is 0, the first makes the result 1, whatever the hint is. If x is not, the second makes the result 0.
func (m *rowMaker) isZero(x expr) expr {
	if c, isConstant := x.constant(); isConstant {
		return m.truth(c == field.Zero)
	}
	inverse := m.hint(scalar.Div, m.one(), x)
	result := m.flat(m.minus(m.one(), m.mul(x, inverse)))
	m.addZeroRow(m.mul(x, result))
	m.learnRange(result, m.spanUpTo(big.NewInt(1), nil))
	return result
}

// less returns the truth value of x < y. The bits of both are unique, and the rest is a polynomial in them.
func (m *rowMaker) less(x, y expr) expr {
	if m.tracksRanges {
		if isLess, isShorter := m.lessByRanges(m.flat(x), m.flat(y)); isShorter {
			return isLess
		}
	}
	return m.lessBits(m.bitsOf(x), m.bitsOf(y))
}

// lessByRanges is less for flat values, if their ranges allow a shorter way than to compare their bits.
func (m *rowMaker) lessByRanges(x, y expr) (isLess expr, isShorter bool) {
	leastX, greatestX := m.bounds(x)
	leastY, greatestY := m.bounds(y)
	if isAlwaysLess := greatestX.Cmp(leastY) < 0; isAlwaysLess || leastX.Cmp(greatestY) >= 0 {
		return m.truth(isAlwaysLess), true
	}
	width := new(big.Int).Sub(greater(greatestX, greatestY), lesser(leastX, leastY)).BitLen()
	if width+1 >= m.pool.Bits() || m.isConstantAndBits(x, y) || m.isConstantAndBits(y, x) {
		return expr{}, false
	}
	return m.lessWithin(x, y, width), true
}

// isConstantAndBits reports whether x is a constant and the bits of y are at hand. To compare those takes less than a
// row for each bit.
func (m *rowMaker) isConstantAndBits(x, y expr) bool {
	if _, isConstant := x.constant(); !isConstant {
		return false
	}
	_, found := m.bitsAtHand(y)
	return found
}

// lessWithin is less for two integers that are known to differ by less than 2^width, where width+1 is below the
// length of the prime. x - y + 2^width is then positive and has width+1 bits. Its top bit is set exactly if x >= y.
func (m *rowMaker) lessWithin(x, y expr, width int) expr {
	raised := m.plus(m.minus(x, y), m.number(powerOfTwo(width)))
	return m.not(m.decompose(raised, width+1)[width])
}

// lessBits is less for two lists of bits. It goes upwards, and each bit in which the two differ overrules the lower
// ones: there, the number that has the 1 is the greater.
func (m *rowMaker) lessBits(xs, ys []expr) expr {
	isLess := expr{}
	for i := range max(len(xs), len(ys)) {
		x, y := bitAt(xs, i), bitAt(ys, i)
		differ := m.xor(x, y)
		isLess = m.choose(differ, y, m.flat(isLess))
	}
	return isLess
}

// biased returns x + (p-1)/2. That takes the signed readings, from -(p-1)/2 to (p-1)/2, to the numbers from 0 to
// p-1 in the same order. So a signed comparison is the unsigned one of the biased values.
func (m *rowMaker) biased(x expr) expr {
	half := new(big.Int).Rsh(m.prime, 1)
	return m.plus(x, m.number(half))
}

// magnitude returns the absolute value of x's signed reading, and whether that reading is negative.
func (m *rowMaker) magnitude(x expr) (absolute, isNegative expr) {
	greatestPositive := m.biased(expr{}) // (p-1)/2
	isNegative = m.apply(scalar.Less, greatestPositive, x)
	return m.negateIf(isNegative, x), isNegative
}

// requireLess requires x < y if holds is set, and else x >= y. If one side is a constant, that only says in which
// range the other lies.
func (m *rowMaker) requireLess(x, y expr, holds bool) {
	constantX, isConstantX := x.constant()
	constantY, isConstantY := y.constant()
	zero := new(big.Int)
	switch {
	case isConstantY && holds:
		m.requireBetween(x, zero, offset(m.pool.Big(constantY), -1))
	case isConstantY:
		m.requireBetween(x, m.pool.Big(constantY), m.greatestFelt())
	case isConstantX && holds:
		m.requireBetween(y, offset(m.pool.Big(constantX), 1), m.greatestFelt())
	case isConstantX:
		m.requireBetween(y, zero, m.pool.Big(constantX))
	default:
		m.requireValue(m.less(x, y), holds)
	}
}

// requireBetween requires low <= x <= high, where high is below the prime. If x is below low, then x - low wraps
// around to more than high - low, so one check serves for both ends.
//
// If x is known to lie in some range, it is enough to require the part that the two ranges share. In circom, "x >= 0"
// leaves half of the field, and so does "x < 256". But after the first, the second needs only 8 bits.
func (m *rowMaker) requireBetween(x expr, low, high *big.Int) {
	if known := m.rangeOf(x); known.isNatural() {
		if low.Cmp(known.low) <= 0 && known.high.Cmp(high) <= 0 {
			return
		}
		shared := span{low: greater(low, known.low), high: lesser(high, known.high)}
		// With as many bits, the range as it is written is the likelier to give bits that later ops can use.
		if width := shared.width(); width.Sign() >= 0 && width.BitLen() < new(big.Int).Sub(high, low).BitLen() {
			low, high = shared.low, shared.high
		}
	}
	m.requireAtMost(m.minus(x, m.number(low)), new(big.Int).Sub(high, low))
}

// requireAtMost requires x <= bound. It costs a row for each bit of the bound, and one for their sum.
func (m *rowMaker) requireAtMost(x expr, bound *big.Int) {
	c, isConstant := x.constant()
	if bound.Sign() < 0 || (isConstant && m.pool.Big(c).Cmp(bound) > 0) {
		m.never("no value is in its range")
		return
	}
	if isConstant {
		return
	}
	x = m.flat(x)
	if m.greatest(x).Cmp(bound) <= 0 {
		return // every felt is within the bound, or earlier rows keep x within it
	}
	m.splitUpTo(x, bound)
	m.learnRange(x, m.spanUpTo(bound, m.arm))
}

// splitUpTo requires the flat x to be a weighted sum of bits that can reach bound, and no more.
func (m *rowMaker) splitUpTo(x expr, bound *big.Int) {
	width := bound.BitLen()
	if bound.Cmp(allOnes(width)) == 0 {
		bits := m.decompose(x, width)
		if m.arm == nil || m.tracksRanges {
			m.recordBits(x, bits, m.arm)
		}
		return
	}
	// The top bit weighs just so much that all bits together make the bound. For the bound 5 the weights are 1, 2
	// and 2. No sum of them exceeds the bound, and every number up to it is such a sum.
	lowerBits := allOnes(width - 1)
	topWeight := new(big.Int).Sub(bound, lowerBits)
	top := m.hint(scalar.Less, m.number(lowerBits), x)
	m.addBooleanRow(top)
	m.decompose(m.minus(x, m.mul(top, m.number(topWeight))), width-1)
}
