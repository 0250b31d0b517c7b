package rows

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// gadget lowers an op that is not polynomial. For each value of its operands, exactly the op's
// result can be completed to satisfy the rows, and none where the op is undefined.
func (l *lowering) gadget(n *scalar.Node) expr {
	switch {
	case n.Op == scalar.Select && !n.Integer:
		return l.choose(l.operand(n.A), l.operand(n.B), l.operand(n.C))
	case n.Op == scalar.Pick && !n.Integer:
		return l.pick(l.frame.value(n.A).index.selectors, l.operands(n))
	case n.Op <= scalar.BoolXor:
		return l.arithmetic(n.Op, l.operand(n.A), l.operand(n.B))
	}
	return l.indexGadget(n)
}

func (l *lowering) arithmetic(op scalar.Op, x, y expr) expr {
	a, knownA := x.constant()
	b, knownB := y.constant()
	if knownA && knownB && op != scalar.Div {
		result, err := scalar.Apply(l.pool, op, a, b)
		if err != nil {
			l.never(dividesByZero)
		}
		return l.constant(result)
	}
	switch op {
	case scalar.Div:
		return l.mul(x, l.inverse(y))
	case scalar.Pow:
		return l.power(x, y)
	case scalar.Shl:
		return l.mul(x, l.power(l.constant(l.pool.Int(2)), y))
	case scalar.Shr:
		return l.shift(x, y, -1)
	case scalar.CircomShl:
		return l.circomShift(x, y, 1)
	case scalar.CircomShr:
		return l.circomShift(x, y, -1)
	case scalar.UDiv, scalar.UMod, scalar.SDiv, scalar.SMod:
		return l.integerDivision(op, x, y)
	case scalar.And:
		return l.bitwise(x, y, l.mul)
	case scalar.Or:
		return l.bitwise(x, y, l.or)
	case scalar.Xor:
		return l.bitwise(x, y, l.xor)
	case scalar.Not:
		return l.minus(l.number(offset(powerOfTwo(l.pool.Bits()), -1)), x)
	case scalar.Bit:
		return l.fromBits([]expr{bitAt(l.bitsOf(x), int(b))})
	case scalar.Equal:
		return l.isZero(l.minus(x, y))
	case scalar.Less:
		return l.less(x, y)
	case scalar.SignedLess:
		return l.less(l.biased(x), l.biased(y))
	case scalar.BoolAnd:
		return l.mul(x, y)
	case scalar.BoolOr:
		return l.or(x, y)
	case scalar.BoolXor:
		return l.xor(x, y)
	}
	l.refuse("this operation on wires")
	return expr{}
}

// inverse requires x not to be zero. Constraining only q*b = a would leave 0/0 free.
func (l *lowering) inverse(x expr) expr {
	if c, known := x.constant(); known {
		if c == field.Zero {
			l.never("it needs a value that is always zero to be nonzero")
		}
		return l.constant(l.pool.Inv(c))
	}
	inverse := l.hint(scalar.Div, l.one(), x)
	l.require(l.not(l.mul(x, inverse)))
	return inverse
}

func (l *lowering) isZero(x expr) expr {
	if c, known := x.constant(); known {
		return l.truth(c == field.Zero)
	}
	zero := l.flat(l.not(l.mul(x, l.hint(scalar.Div, l.one(), x))))
	l.addZeroRow(l.mul(x, zero))
	return zero
}

func (l *lowering) truth(holds bool) expr {
	if holds {
		return l.one()
	}
	return expr{}
}

func (l *lowering) power(base, exponent expr) expr {
	result := l.one()
	for _, bit := range slices.Backward(l.bitsOf(exponent)) {
		result = l.mul(l.mul(result, result), l.choose(bit, base, l.one()))
	}
	return result
}

// magnitude returns the absolute value of x's signed reading, and whether that is negative.
func (l *lowering) magnitude(x expr) (absolute, negative expr) {
	negative = l.arithmetic(scalar.Less, l.biased(expr{}), x)
	return l.negateIf(negative, x), negative
}

func (l *lowering) negateIf(condition, x expr) expr {
	return l.choose(condition, l.scaled(x, field.MinusOne), x)
}

// circomShift shifts the other way by a negative amount.
func (l *lowering) circomShift(x, amount expr, direction int) expr {
	amount, negative := l.magnitude(amount)
	if c, known := negative.constant(); known {
		return l.shift(x, amount, direction*(1-2*int(c)))
	}
	return l.choose(negative, l.shift(x, amount, -direction), l.shift(x, amount, direction))
}
