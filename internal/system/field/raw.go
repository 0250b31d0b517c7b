package field

// This file does arithmetic on limbs, for elements that lie in another program's memory and so in no pool. The operands
// must be reduced.

// IsReduced reports whether x is below the prime.
func (f *Field) IsReduced(x *Limbs) bool { return less(*x, f.modulus) }

// MulNative sets z to the product of two elements in their native form.
func (f *Field) MulNative(z, x, y *Limbs) { f.mul(z[:], x[:], y[:]) }

// InvertUnsigned returns 1/x, and 0 for 0. Both are unsigned readings.
func (f *Field) InvertUnsigned(x Limbs) Limbs {
	inverse := f.invert(f.encode(x))
	return f.decode(inverse[:])
}
