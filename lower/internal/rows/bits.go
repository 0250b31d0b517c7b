package rows

// This file takes felts apart into bits, and puts them together again. A list of bits starts with the lowest, and
// may leave out high bits that are zero.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// bitAt returns bit i, which is 0 beyond either end of the list.
func bitAt(bits []expr, i int) expr {
	if i < 0 || i >= len(bits) {
		return expr{}
	}
	return bits[i]
}

// addBooleanRow adds x*(1 - x) = 0, whose only roots in a field are 0 and 1.
func (m *rowMaker) addBooleanRow(x expr) { m.addZeroRow(m.mul(x, m.not(x))) }

// hintBits returns new wires that are each 0 or 1. An honest prover makes them the low bits of x, but no row says
// so yet.
func (m *rowMaker) hintBits(x expr, width int) []expr {
	first := m.hintWires(scalar.Bit, width, m.linear(x))
	bits := make([]expr, width)
	for i := range bits {
		bits[i] = m.wire(first + r1cs.Wire(i))
		m.addBooleanRow(bits[i])
		m.markBit(first + r1cs.Wire(i))
	}
	return bits
}

// pack returns bits[0] + 2*bits[1] + 4*bits[2] + ..., modulo the prime.
func (m *rowMaker) pack(bits []expr) expr {
	weight := field.One
	for _, bit := range bits {
		m.addToSum(bit, weight)
		weight = m.pool.Add(weight, weight)
	}
	return m.finishSum()
}

// decompose requires x to be the value of width bits, and returns those. If width is below the length of the prime,
// their value cannot wrap around it. Then they are unique, and x is below 2^width.
func (m *rowMaker) decompose(x expr, width int) []expr {
	bits := m.hintBits(x, width)
	m.require(m.minus(m.pack(bits), x))
	return bits
}

// bitsOf returns the bits of x, read as a number from 0 to p-1. Every felt has those, so its rows restrict nothing.
// They are the bits of x if the current arm is taken, and each is 0 or 1 even if it is not.
func (m *rowMaker) bitsOf(x expr) []expr {
	if c, isConstant := x.constant(); isConstant {
		bits := make([]expr, m.pool.BitLen(c))
		for i := range bits {
			bits[i] = m.constant(m.pool.Bit(c, i))
		}
		return bits
	}
	x = m.flat(x)
	if bits, isKnown := m.recordedBits(x); isKnown {
		return bits
	}
	if m.tracksRanges {
		if bits, isWord := m.bitsOfWord(x); isWord {
			return bits
		}
	}
	bits := m.hintBits(x, m.pool.Bits())
	m.addZeroRow(m.minus(m.pack(bits), x))
	m.keepBelowPrime(bits)
	m.recordBits(x, bits, nil)
	return bits
}

// keepBelowPrime adds rows that keep the number which bits spell at or below p-1. Without them the bits of x + p
// would often do as well as those of x: modulo 11, both 0001 and 1100 pack to 1.
//
// A number exceeds p-1 exactly if, at the highest bit where the two differ, it has a 1 and p-1 has a 0. So for each
// run of zeros in p-1, the bits there must be 0 as long as the number has matched every 1 of p-1 above.
func (m *rowMaker) keepBelowPrime(bits []expr) {
	matchesAbove := m.one() // the product of the bits so far at which p-1 has a 1
	run := expr{}           // the sum of the bits in this run, which is 0 only if each of them is
	for i, bit := range slices.Backward(bits) {
		if m.pool.Bit(field.MinusOne, i) == field.Zero {
			run = m.plus(run, bit)
			continue
		}
		m.addZeroRow(m.mul(matchesAbove, run))
		matchesAbove = m.mul(matchesAbove, bit)
		run = expr{}
	}
	m.addZeroRow(m.mul(matchesAbove, run))
}

// fromBits returns the value of bits, which must be 0 or 1 whichever arms are taken. If they are too few to reach
// the prime, they are that value's own bits, and bitsOf will not take it apart again.
func (m *rowMaker) fromBits(bits []expr) expr {
	for len(bits) > 0 && bits[len(bits)-1].isConstantZero() {
		bits = bits[:len(bits)-1]
	}
	flat := make([]expr, len(bits))
	for i, bit := range bits {
		flat[i] = m.flat(bit)
	}
	x := m.pack(flat)
	if len(flat) < m.pool.Bits() && m.always.bits[m.key(x)] == nil {
		m.recordBits(x, flat, nil)
	}
	return x
}

// bitwise applies an op on truth values to each pair of bits.
func (m *rowMaker) bitwise(x, y expr, op func(x, y expr) expr) expr {
	xs := m.bitsOf(x)
	ys := m.bitsOf(y)
	bits := make([]expr, max(len(xs), len(ys)))
	for i := range bits {
		bits[i] = op(bitAt(xs, i), bitAt(ys, i))
	}
	return m.fromBits(bits)
}
