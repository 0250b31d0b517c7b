package field

// This file reads elements as integers: unsigned in [0, p), or signed with the upper half negative.

// isNatural reports whether v is its own unsigned reading.
func isNatural(v Value) bool { return uint64(v) < uint64(firstRef) }

// Less compares the unsigned readings.
func (p *Pool) Less(a, b Value) bool {
	if a.IsSmall() && b.IsSmall() {
		return uint64(a) < uint64(b) // a negative Value reads as p less a little, and so sorts last as a uint64 does
	}
	return less(p.Unsigned(a), p.Unsigned(b))
}

// SignedLess compares the signed readings.
func (p *Pool) SignedLess(a, b Value) bool {
	if a.IsSmall() && b.IsSmall() {
		return a < b
	}
	x, y := p.Unsigned(a), p.Unsigned(b)
	isNegativeX, isNegativeY := less(p.half, x), less(p.half, y)
	if isNegativeX != isNegativeY {
		return isNegativeX
	}
	return less(x, y)
}

// IsNegative reports whether the signed reading is below zero.
func (p *Pool) IsNegative(a Value) bool { return p.SignedLess(a, Zero) }

// BitLen returns the length of the unsigned reading.
func (p *Pool) BitLen(a Value) int { return bitLen(p.Unsigned(a)) }

// Quotient divides the unsigned readings, rounding down. The divisor must not be zero.
func (p *Pool) Quotient(a, b Value) Value {
	if isNatural(a) && isNatural(b) {
		return a / b
	}
	quotient, _ := divide(p.recall(&p.lastOperand, a), p.recall(&p.lastDivisor, b))
	return p.fromUnsigned(quotient)
}

// Remainder returns what Quotient leaves over.
func (p *Pool) Remainder(a, b Value) Value {
	if isNatural(a) && isNatural(b) {
		return a % b
	}
	_, remainder := divide(p.recall(&p.lastOperand, a), p.recall(&p.lastDivisor, b))
	return p.fromUnsigned(remainder)
}

// SignedDivMod divides the signed readings, towards zero. The divisor must not be zero.
func (p *Pool) SignedDivMod(a, b Value) (quotient, remainder Value) {
	sign := func(v Value) Value {
		if p.IsNegative(v) {
			return MinusOne
		}
		return One
	}
	signA, signB := sign(a), sign(b)
	a, b = p.Mul(a, signA), p.Mul(b, signB)
	return p.Mul(p.Quotient(a, b), signA*signB), p.Mul(p.Remainder(a, b), signA)
}

// ShiftRight returns the floor of a/2^k.
func (p *Pool) ShiftRight(a, k Value) Value {
	by := p.shiftAmount(k)
	if isNatural(a) {
		return a >> by
	}
	return p.fromUnsigned(shiftRight(p.recall(&p.lastOperand, a), by))
}

// ShiftLeft returns a*2^k modulo the prime.
func (p *Pool) ShiftLeft(a, k Value) Value {
	two := p.Int(2)
	return p.Mul(a, p.Pow(two, k))
}

// ShiftLeftCut shifts left and drops the bits beyond the prime's length before it reduces.
func (p *Pool) ShiftLeftCut(a, k Value) Value {
	by := p.shiftAmount(k)
	if isNatural(a) && by < smallBits && int64(a) <= p.smallMax>>by {
		return a << by
	}
	return p.fromUnsigned(lowBits(shiftLeft(p.recall(&p.lastOperand, a), by), p.bits))
}

// shiftAmount caps k at the prime's length, where every bit has been shifted out.
func (p *Pool) shiftAmount(k Value) int {
	if isNatural(k) {
		return int(min(k, Value(p.bits)))
	}
	if x := p.Unsigned(k); isWord(&x) {
		return int(min(x[0], uint64(p.bits)))
	}
	return p.bits
}

// Bit returns bit i of the unsigned reading.
func (p *Pool) Bit(a Value, i int) Value {
	switch {
	case isNatural(a):
		return a >> i & 1
	case i >= p.bits:
		return Zero
	case a != p.lastOperand.value:
		p.recall(&p.lastOperand, a)
	}
	return Value(p.lastOperand.unsigned[i/64] >> (i % 64) & 1)
}

// And returns the bitwise and of the unsigned readings.
func (p *Pool) And(a, b Value) Value {
	if isNatural(a) && isNatural(b) {
		return a & b
	}
	return p.bitwise(a, b, func(x, y uint64) uint64 { return x & y })
}

// Or returns the bitwise or of the unsigned readings, reduced.
func (p *Pool) Or(a, b Value) Value {
	if isNatural(a) && isNatural(b) && p.fits(a|b) {
		return a | b
	}
	return p.bitwise(a, b, func(x, y uint64) uint64 { return x | y })
}

// Xor returns the bitwise exclusive or of the unsigned readings, reduced.
func (p *Pool) Xor(a, b Value) Value {
	if isNatural(a) && isNatural(b) && p.fits(a^b) {
		return a ^ b
	}
	return p.bitwise(a, b, func(x, y uint64) uint64 { return x ^ y })
}

// Not flips as many bits as the prime has, and reduces.
func (p *Pool) Not(a Value) Value {
	return p.bitwise(a, Zero, func(x, _ uint64) uint64 { return ^x })
}

// bitwise applies op to each limb of the unsigned readings, cuts the result to the length of the prime, and reduces it.
func (p *Pool) bitwise(a, b Value, op func(x, y uint64) uint64) Value {
	x, y := p.recall(&p.lastOperand, a), p.Unsigned(b)
	for i := range x {
		x[i] = op(x[i], y[i])
	}
	return p.fromUnsigned(lowBits(x, p.bits))
}

// A reading is a large element along with its unsigned reading, which takes a multiplication to find.
type reading struct {
	value    Value // Zero for none
	unsigned Limbs
}

// recall is Unsigned with a memory of the last element.
func (p *Pool) recall(last *reading, a Value) Limbs {
	if isNatural(a) {
		return Limbs{uint64(a)}
	}
	if a != last.value {
		last.value = a
		last.unsigned = p.Unsigned(a)
	}
	return last.unsigned
}

// forgetReadings is for when a Value may come to mean another element.
func (p *Pool) forgetReadings() {
	p.lastOperand.value = Zero
	p.lastDivisor.value = Zero
}

// fromUnsigned returns the Value of an integer that is below twice the prime.
func (p *Pool) fromUnsigned(x Limbs) Value {
	if !less(x, p.modulus) {
		x, _ = subtract(x, p.modulus)
	}
	if v, ok := p.asSmall(x); ok {
		return v
	}
	x = p.encode(x)
	return p.put(&x)
}
