package scalar

import (
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/llzkc/llzkc/internal/system/field"
)

// The ways in which Apply fails. None shows a value, since values may be secret.
var (
	errDivision = errors.New("integer division by zero")
	errOverflow = errors.New("signed division overflows an index")
	errToFelt   = errors.New("the index is not a field element; cast.tofelt has the modes wrap and sat for that")
	errToIndex  = errors.New("the field element is too large for an index")
	errShift    = errors.New("an index is shifted by 64 bits or more")
)

// MayFail reports whether Apply fails for some operands. Div does not: it gives 0 for a division by 0, and only in a
// constraint does it rule that out.
func (op Op) MayFail() bool {
	switch op {
	case UDiv, UMod, SDiv, SMod, ToFeltAssert, ToIndexAssert,
		IntUDiv, IntURem, IntSDiv, IntSRem, IntShl, IntUShr, IntSShr:
		return true
	}
	return false
}

// Divides reports whether op is a division or a remainder, of felts or of indices.
func (op Op) Divides() bool {
	switch op {
	case Div, UDiv, UMod, SDiv, SMod, IntUDiv, IntURem, IntSDiv, IntSRem:
		return true
	}
	return false
}

// Apply is the one definition of each arithmetic op, for constant folding, the witness program and
// the values of auxiliary wires alike.
func Apply(p *field.Pool, op Op, a, b field.Value) (field.Value, error) {
	switch op {
	case Add:
		return p.Add(a, b), nil
	case Sub:
		return p.Sub(a, b), nil
	case Mul:
		return p.Mul(a, b), nil
	case Div:
		return p.Div(a, b), nil
	case Pow:
		return p.Pow(a, b), nil
	case UDiv, UMod, SDiv, SMod:
		return divide(p, op, a, b)
	case Shl:
		return p.ShiftLeft(a, b), nil
	case Shr:
		return p.ShiftRight(a, b), nil
	case CircomShl, CircomShr:
		left := op == CircomShl
		if p.IsNegative(b) {
			left = !left
			b = p.Neg(b)
		}
		if left {
			return p.ShiftLeftCut(a, b), nil
		}
		return p.ShiftRight(a, b), nil
	case And:
		return p.And(a, b), nil
	case Or:
		return p.Or(a, b), nil
	case Xor:
		return p.Xor(a, b), nil
	case Not:
		return p.Not(a), nil
	case Bit:
		return p.Bit(a, int(b)), nil
	case Equal:
		return truth(p.Equal(a, b)), nil
	case Less:
		return truth(p.Less(a, b)), nil
	case SignedLess:
		return truth(p.SignedLess(a, b)), nil
	case ToFeltAssert, ToFeltSaturate, ToFeltWrap, ToFeltTruncate:
		return toFelt(p, op, int64(a))
	case ToIndexAssert, ToIndexSaturate, ToIndexWrap:
		return toIndex(p, op, a)
	}
	return applyInt(op, a, b)
}

func truth(holds bool) field.Value {
	if holds {
		return field.One
	}
	return field.Zero
}

func divide(p *field.Pool, op Op, a, b field.Value) (field.Value, error) {
	if b == field.Zero {
		return 0, errDivision
	}
	switch op {
	case UDiv:
		return p.Quotient(a, b), nil
	case UMod:
		return p.Remainder(a, b), nil
	case SDiv:
		quotient, _ := p.SignedDivMod(a, b)
		return quotient, nil
	default:
		_, remainder := p.SignedDivMod(a, b)
		return remainder, nil
	}
}

func toFelt(p *field.Pool, op Op, x int64) (field.Value, error) {
	v := p.Int(x)
	low, _ := p.Uint64(v)
	fits := x >= 0 && low == uint64(x) // reducing it changed nothing
	if fits || op == ToFeltWrap {
		return v, nil
	}
	switch {
	case op == ToFeltAssert:
		return 0, errToFelt
	case op == ToFeltTruncate: // to as many bits as the prime has
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(p.Bits()))
		return p.FromBig(new(big.Int).Mod(big.NewInt(x), modulus)), nil
	case x < 0: // ToFeltSaturate gives the nearer of 0 and p-1
		return field.Zero, nil
	}
	return field.MinusOne, nil
}

func toIndex(p *field.Pool, op Op, v field.Value) (field.Value, error) {
	low, exact := p.Uint64(v)
	fits := exact && low <= math.MaxInt64
	switch {
	case fits || op == ToIndexWrap:
		return field.Value(low & math.MaxInt64), nil
	case op == ToIndexSaturate:
		return math.MaxInt64, nil
	}
	return 0, errToIndex
}

// applyInt takes a and b as plain 64-bit integers.
func applyInt(op Op, a, b field.Value) (field.Value, error) {
	shifts := op == IntShl || op == IntUShr || op == IntSShr
	switch {
	case b == 0 && op.Divides():
		return 0, errDivision
	case op == IntSDiv && a == math.MinInt64 && b == -1:
		return 0, errOverflow
	case uint64(b) >= 64 && shifts:
		return 0, errShift
	}
	switch op {
	case IntAdd:
		return a + b, nil
	case IntSub:
		return a - b, nil
	case IntMul:
		return a * b, nil
	case IntMulHigh:
		high, _ := bits.Mul64(uint64(a), uint64(b))
		return field.Value(high), nil
	case IntUDiv:
		return field.Value(uint64(a) / uint64(b)), nil
	case IntURem:
		return field.Value(uint64(a) % uint64(b)), nil
	case IntSDiv:
		return a / b, nil
	case IntSRem:
		return a % b, nil
	case IntAnd, BoolAnd:
		return a & b, nil
	case IntOr, BoolOr:
		return a | b, nil
	case IntXor, BoolXor:
		return a ^ b, nil
	case IntShl:
		return a << b, nil
	case IntUShr:
		return field.Value(uint64(a) >> b), nil
	case IntSShr:
		return a >> b, nil
	case IntEqual:
		return truth(a == b), nil
	case IntLess:
		return truth(a < b), nil
	case IntULess:
		return truth(uint64(a) < uint64(b)), nil
	}
	return 0, errors.New("not an arithmetic op")
}
