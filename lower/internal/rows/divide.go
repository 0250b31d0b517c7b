package rows

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

const dividesByZero = "it divides by zero"

func (l *lowering) integerDivision(op scalar.Op, x, y expr) expr {
	var negativeX, negativeY expr
	if op == scalar.SDiv || op == scalar.SMod {
		x, negativeX = l.magnitude(x)
		y, negativeY = l.magnitude(y)
	}
	var quotient, remainder expr
	if c, known := y.constant(); known {
		quotient, remainder = l.divideByConstant(l.flat(x), c)
	} else {
		quotient, remainder = l.divideByWire(l.flat(x), l.flat(y))
	}
	if op == scalar.UDiv || op == scalar.SDiv {
		return l.negateIf(l.xor(negativeX, negativeY), quotient)
	}
	return l.negateIf(negativeX, remainder)
}

// divideByConstant bounds q and r so that q*c + r = x cannot wrap around the prime.
func (l *lowering) divideByConstant(x expr, c field.Value) (q, r expr) {
	divisor := l.pool.Big(c)
	if c == field.Zero {
		l.never(dividesByZero)
		return expr{}, expr{}
	}
	if shift := divisor.BitLen() - 1; divisor.Cmp(powerOfTwo(shift)) == 0 {
		bits := l.bitsOf(x)
		shift = min(shift, len(bits))
		return l.fromBits(bits[shift:]), l.fromBits(bits[:shift])
	}
	q = l.hint(scalar.UDiv, x, l.constant(c))
	r = l.minus(x, l.scaled(q, c))
	lastQ, lastR := new(big.Int).QuoRem(l.greatest(x), divisor, new(big.Int))
	l.requireAtMost(q, lastQ)
	l.requireAtMost(r, offset(divisor, -1))
	if end := offset(lastQ, 1); end.Mul(end, divisor).Cmp(l.pool.Prime()) > 0 {
		l.requireAtMost(l.mul(l.isZero(l.minus(q, l.number(lastQ))), r), lastR)
	}
	return q, r
}

// divideByWire requires x = q*y + r and r < y as integers, not only in the field.
//
// With b the prime's length, it keeps the lengths of q and y to b+1 bits together. Then q*y + r is
// below 2^(b+1) < 4p, so it is x plus at most three times p; and it is x itself if the two also
// agree modulo 4.
func (l *lowering) divideByWire(x, y expr) (q, r expr) {
	xs, ys := l.bitsOf(x), l.bitsOf(y)
	q, r = l.hint(scalar.UDiv, x, y), l.hint(scalar.UMod, x, y)
	qs, rs := l.decompose(q, len(xs)), l.decompose(r, len(ys))
	l.require(l.minus(l.plus(l.mul(q, y), r), x))
	l.requireValue(l.lessBits(rs, ys), true)
	width := l.pool.Bits()
	if len(qs)+len(ys) < width {
		return q, r
	}
	long := expr{} // whether y has a bit from width-i on
	for i := 1; i < len(qs); i++ {
		long = l.or(long, bitAt(ys, width-i))
		l.require(l.mul(qs[i], long))
	}
	bit := bitAt
	low := l.mul(bit(qs, 0), bit(ys, 0))
	second := l.xor(l.mul(bit(qs, 0), bit(ys, 1)), l.mul(bit(qs, 1), bit(ys, 0)))
	carry := l.mul(low, bit(rs, 0))
	l.require(l.minus(l.xor(low, bit(rs, 0)), bit(xs, 0)))
	l.require(l.minus(l.xor(l.xor(second, bit(rs, 1)), carry), bit(xs, 1)))
	return q, r
}
