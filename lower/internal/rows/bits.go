package rows

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// Lists of bits start with the lowest, and may leave out high bits that are zero.

func bitAt(bits []expr, i int) expr {
	if i < 0 || i >= len(bits) {
		return expr{}
	}
	return bits[i]
}

func (l *lowering) addBooleanRow(x expr) { l.addZeroRow(l.mul(x, l.not(x))) }

func (l *lowering) hintBits(x expr, width int) []expr {
	first, bits := l.hintWires(scalar.Bit, width, l.linear(x)), make([]expr, width)
	for i := range bits {
		bits[i] = l.wire(first + r1cs.Wire(i))
		l.addBooleanRow(bits[i])
	}
	return bits
}

// pack returns the value of bits, modulo the prime.
func (l *lowering) pack(bits []expr) expr {
	weight := field.One
	for _, bit := range bits {
		l.add(bit, weight)
		weight = l.pool.Add(weight, weight)
	}
	return l.finish()
}

// decompose requires x to be the value of width bits. They are unique if width is below the prime's.
func (l *lowering) decompose(x expr, width int) []expr {
	bits := l.hintBits(x, width)
	l.require(l.minus(l.pack(bits), x))
	return bits
}

// bitsOf returns the bits of x's unsigned reading, and of no other integer that is congruent to it.
func (l *lowering) bitsOf(x expr) []expr {
	if c, known := x.constant(); known {
		bits := make([]expr, l.pool.BitLen(c))
		for i := range bits {
			bits[i] = l.constant(l.pool.Bit(c, i))
		}
		return bits
	}
	x = l.flat(x)
	key := l.key(x)
	if bits, known := l.bits[key]; known {
		return bits
	}
	bits := l.hintBits(x, l.pool.Bits())
	l.addZeroRow(l.minus(l.pack(bits), x))
	// While the high bits equal those of p-1, a bit must be 0 wherever p-1 has a 0.
	tied, zeros := l.one(), expr{}
	for i, bit := range slices.Backward(bits) {
		if l.pool.Bit(field.MinusOne, i) == field.Zero {
			zeros = l.plus(zeros, bit)
			continue
		}
		l.addZeroRow(l.mul(tied, zeros))
		tied, zeros = l.mul(tied, bit), expr{}
	}
	l.addZeroRow(l.mul(tied, zeros))
	l.bits[key] = bits
	return bits
}

// fromBits packs bits that are 0 or 1 in every branch, and remembers them if they cannot overflow.
func (l *lowering) fromBits(bits []expr) expr {
	for len(bits) > 0 && bits[len(bits)-1].product == nil && len(bits[len(bits)-1].terms) == 0 {
		bits = bits[:len(bits)-1]
	}
	flat := make([]expr, len(bits))
	for i, bit := range bits {
		flat[i] = l.flat(bit)
	}
	x := l.pack(flat)
	if key := l.key(x); len(flat) < l.pool.Bits() && l.bits[key] == nil {
		l.bits[key] = flat
	}
	return x
}

// greatest returns a bound on x's unsigned reading that the rows so far enforce.
func (l *lowering) greatest(x expr) *big.Int {
	if bits, known := l.bits[l.key(x)]; known && len(bits) < l.pool.Bits() {
		return offset(powerOfTwo(len(bits)), -1)
	}
	return offset(l.pool.Prime(), -1)
}

func (l *lowering) bitwise(x, y expr, op func(x, y expr) expr) expr {
	xs, ys := l.bitsOf(x), l.bitsOf(y)
	bits := make([]expr, max(len(xs), len(ys)))
	for i := range bits {
		bits[i] = op(bitAt(xs, i), bitAt(ys, i))
	}
	return l.fromBits(bits)
}

func (l *lowering) less(x, y expr) expr { return l.lessBits(l.bitsOf(x), l.bitsOf(y)) }

// lessBits lets the highest bit in which the two differ decide.
func (l *lowering) lessBits(xs, ys []expr) (less expr) {
	for i := range max(len(xs), len(ys)) {
		x, y := bitAt(xs, i), bitAt(ys, i)
		less = l.choose(l.xor(x, y), y, l.flat(less))
	}
	return less
}

// biased adds (p-1)/2, which turns the signed order into the unsigned one.
func (l *lowering) biased(x expr) expr {
	half := l.pool.Prime()
	return l.plus(x, l.number(half.Rsh(half, 1)))
}

// shift moves the bits of x by amount, towards the high end if direction is 1 and the low end if it
// is -1. Bits beyond the prime's length are lost.
func (l *lowering) shift(x, amount expr, direction int) expr {
	bits, width, beyond := l.bitsOf(x), l.pool.Bits(), expr{}
	move := func(condition expr, by int) {
		moved := make([]expr, min(width, len(bits)+max(by, 0)))
		for i := range moved {
			moved[i] = l.flat(l.choose(condition, bitAt(bits, i-by), bitAt(bits, i)))
		}
		bits = moved
	}
	for i, bit := range l.bitsOf(amount) {
		if i < 16 && 1<<i < width {
			move(bit, direction<<i)
		} else {
			beyond = l.or(beyond, bit)
		}
	}
	move(beyond, -width)
	return l.fromBits(bits)
}
