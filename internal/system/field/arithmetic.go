package field

// This file has the operations of the field. Each first tries to do without the pool, on small Values.

import (
	"math/bits"
	"slices"
)

// fits reports whether an integer is from -smallMax to smallMax, and so is a small Value. As unsigned, one below that
// range is far above it, so one comparison serves for both ends.
func (f *Field) fits(v Value) bool { return uint64(int64(v)+f.smallMax) <= uint64(2*f.smallMax) }

// Add returns a+b.
func (p *Pool) Add(a, b Value) Value {
	switch {
	case a.IsSmall() && b.IsSmall() && p.fits(a+b):
		return a + b
	case a == Zero:
		return b
	case b == Zero:
		return a
	}
	z := p.room()
	p.add(z, p.native(a, &p.x), p.native(b, &p.y))
	return p.commit(z)
}

// Sub returns a-b.
func (p *Pool) Sub(a, b Value) Value {
	switch {
	case a.IsSmall() && b.IsSmall() && p.fits(a-b):
		return a - b
	case b == Zero:
		return a
	}
	z := p.room()
	p.sub(z, p.native(a, &p.x), p.native(b, &p.y))
	return p.commit(z)
}

// Neg returns -a.
func (p *Pool) Neg(a Value) Value { return p.Sub(Zero, a) }

// Mul returns a*b.
func (p *Pool) Mul(a, b Value) Value {
	switch {
	case a == Zero || b == One:
		return a
	case b == Zero || a == One:
		return b
	case a.IsSmall() && b.IsSmall():
		if hi, lo := bits.Mul64(magnitude(a), magnitude(b)); hi == 0 && lo <= uint64(p.smallMax) {
			return a * b
		}
	}
	z := p.room()
	p.mul(z, p.native(a, &p.x), p.native(b, &p.y))
	return p.commit(z)
}

// Inv returns 1/a, and 0 for 0.
func (p *Pool) Inv(a Value) Value {
	if a == Zero || a == One || a == MinusOne {
		return a
	}
	z := p.invert(p.Native(a))
	return p.put(&z)
}

// Div returns a/b, and 0 if b is 0.
func (p *Pool) Div(a, b Value) Value {
	switch {
	case a == Zero || b == Zero:
		return Zero
	case a == b:
		return One
	case a.IsSmall() && b.IsSmall() && a%b == 0:
		return a / b
	}
	return p.Mul(a, p.Inv(b))
}

// Pow returns a to the power of e's unsigned reading; 0^0 is 1.
func (p *Pool) Pow(a, e Value) Value {
	if a == 2 && e >= 0 && e < smallBits && p.fits(1<<e) {
		return 1 << e
	}
	exponent := p.Unsigned(e)
	base := p.Native(a)
	z := p.Native(One)
	for i := bitLen(exponent) - 1; i >= 0; i-- {
		p.mul(z[:], z[:], z[:])
		if exponent[i/64]>>(i%64)&1 != 0 {
			p.mul(z[:], z[:], base[:])
		}
	}
	return p.put(&z)
}

// Equal reports whether a and b are the same element. Unlike ==, it is right in both kinds of pool.
func (p *Pool) Equal(a, b Value) bool {
	if a == b {
		return true
	}
	if p.isCanonical() || a == Zero || b == Zero || (a.IsSmall() && b.IsSmall()) {
		return false // in these cases, equal elements have equal Values
	}
	var x, y Limbs
	return slices.Equal(p.native(a, &x)[:p.limbs], p.native(b, &y)[:p.limbs])
}

func magnitude(v Value) uint64 { return uint64(max(v, -v)) }
