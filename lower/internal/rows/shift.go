package rows

// This file shifts the bits of a felt by an amount that may depend on wires.

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A direction is the sign of a shift.
type direction int

const (
	left  direction = 1 // towards the high bits
	right direction = -1
)

// shift moves the bits of x. Those that end up below bit 0, or beyond the length of the prime, are lost.
//
// It is a barrel shifter: bit i of the amount chooses whether to move by 2^i. The bits of both operands are
// unique, and all else is choices among them.
func (m *rowMaker) shift(x, amount expr, towards direction) expr {
	xs := m.bitsOf(x)
	width := m.pool.Bits()
	shortMoves := bits.Len(uint(width - 1)) // the number of powers of two that are below width
	losesAll := expr{}                      // whether the amount has a bit for a longer move
	for i, bit := range m.bitsOf(amount) {
		if i < shortMoves {
			xs = m.moveIf(bit, xs, int(towards)<<i)
		} else {
			losesAll = m.or(losesAll, bit)
		}
	}
	return m.fromBits(m.moveIf(losesAll, xs, -width))
}

// moveIf returns the bits xs, moved up by so many places if condition is 1. A negative number moves them down.
func (m *rowMaker) moveIf(condition expr, xs []expr, places int) []expr {
	moved := make([]expr, min(m.pool.Bits(), len(xs)+max(places, 0)))
	for i := range moved {
		moved[i] = m.flat(m.choose(condition, bitAt(xs, i-places), bitAt(xs, i)))
	}
	return moved
}

// circomShift is shift as circom has it, where a negative amount shifts the other way.
func (m *rowMaker) circomShift(x, amount expr, towards direction) expr {
	distance, isNegative := m.magnitude(amount)
	if c, isConstant := isNegative.constant(); isConstant {
		if c == field.One {
			towards = -towards
		}
		return m.shift(x, distance, towards)
	}
	backwards := m.shift(x, distance, -towards)
	forwards := m.shift(x, distance, towards)
	return m.choose(isNegative, backwards, forwards)
}
