package reference

import (
	"math"
	"math/big"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func mod(x, m *big.Int) *big.Int { return new(big.Int).Mod(x, m) }

// signed reads x modulo m with the upper half negative.
func signed(x, m *big.Int) *big.Int {
	x = mod(x, m)
	if new(big.Int).Lsh(x, 1).Cmp(m) >= 0 {
		x.Sub(x, m)
	}
	return x
}

func divisor(x *big.Int) *big.Int {
	if x.Sign() == 0 {
		stop("integer division by zero")
	}
	return x
}

// feltOp returns a result that is not yet reduced, or nil if kind is no felt arithmetic.
func (m *machine) feltOp(kind ir.Kind, a, b *big.Int) *big.Int {
	p, z := m.Prime, new(big.Int)
	switch kind {
	case ir.FeltAdd:
		return z.Add(a, b)
	case ir.FeltSub:
		return z.Sub(a, b)
	case ir.FeltMul:
		return z.Mul(a, b)
	case ir.FeltNeg:
		return z.Neg(a)
	case ir.FeltInv:
		z.ModInverse(a, p) // leaves 0 if there is none
		return z
	case ir.FeltDiv:
		return z.Mul(a, m.feltOp(ir.FeltInv, b, nil))
	case ir.FeltPow:
		return z.Exp(a, b, p)
	case ir.FeltUIntDiv:
		return z.Quo(a, divisor(b))
	case ir.FeltUMod:
		return z.Rem(a, divisor(b))
	case ir.FeltSIntDiv:
		return z.Quo(signed(a, p), signed(divisor(b), p))
	case ir.FeltSMod:
		return z.Rem(signed(a, p), signed(divisor(b), p))
	case ir.FeltShl, ir.FeltShr:
		return m.shift(kind == ir.FeltShl, a, b)
	case ir.FeltBitAnd:
		return z.And(a, b)
	case ir.FeltBitOr:
		return z.Or(a, b)
	case ir.FeltBitXor:
		return z.Xor(a, b)
	case ir.FeltBitNot:
		return mod(z.Not(a), powerOfTwo(p.BitLen()))
	}
	return nil
}

func (m *machine) shift(left bool, a, by *big.Int) *big.Int {
	p, z := m.Prime, new(big.Int)
	if m.Circom && signed(by, p).Sign() < 0 {
		left, by = !left, new(big.Int).Sub(p, by)
	}
	switch {
	case left && !m.Circom:
		return z.Mul(a, z.Exp(big.NewInt(2), by, p))
	case by.Cmp(big.NewInt(int64(p.BitLen()))) >= 0:
		return z
	case left:
		return mod(z.Lsh(a, uint(by.Int64())), powerOfTwo(p.BitLen()))
	}
	return z.Rsh(a, uint(by.Int64()))
}

func compare(predicate string, a, b *big.Int) *value {
	order := a.Cmp(b)
	return truth(map[string]bool{
		"eq": order == 0, "ne": order != 0, "lt": order < 0, "le": order <= 0, "gt": order > 0, "ge": order >= 0,
	}[predicate[len(predicate)-2:]])
}

func (m *machine) toFelt(overflow string, x *big.Int) *big.Int {
	switch {
	case overflow == "wrap" || x.Sign() >= 0 && x.Cmp(m.Prime) < 0:
		return x
	case overflow == "trunc":
		return mod(x, powerOfTwo(m.Prime.BitLen()))
	case overflow == "assert":
		stop("an index is no felt")
	case x.Sign() < 0:
		return new(big.Int)
	}
	return big.NewInt(-1)
}

func toIndex(overflow string, x *big.Int) *big.Int {
	switch {
	case x.IsInt64():
		return x
	case overflow == "sat":
		return big.NewInt(math.MaxInt64)
	case overflow == "assert":
		stop("a felt is no index")
	}
	return mod(x, powerOfTwo(63))
}

// integerOp evaluates a binary op of arith on indices or i1s. It returns nil for any other op.
func integerOp(op *ir.Op, a, b *big.Int) *value {
	modulus, isBool := powerOfTwo(64), op.Operands[0].Type == ir.BoolType{}
	if isBool {
		modulus = powerOfTwo(1)
	}
	predicate := op.Attrs.Text("predicate")
	if strings.HasSuffix(op.Name(), "si") || strings.HasPrefix(predicate, "s") {
		a, b = signed(a, modulus), signed(b, modulus)
	} else {
		a, b = mod(a, modulus), mod(b, modulus)
	}
	if op.Kind == ir.ArithCmpI {
		return compare(predicate, a, b)
	}
	result := exactIntegerOp(op.Kind, a, b)
	switch {
	case result == nil:
		return nil
	case strings.HasSuffix(op.Name(), "divsi") && !result.IsInt64():
		stop("signed division overflows")
	case isBool:
		return scalar(mod(result, modulus))
	}
	return scalar(signed(result, modulus))
}

func exactIntegerOp(kind ir.Kind, a, b *big.Int) *big.Int {
	z := new(big.Int)
	switch kind {
	case ir.ArithAddI:
		return z.Add(a, b)
	case ir.ArithSubI:
		return z.Sub(a, b)
	case ir.ArithMulI:
		return z.Mul(a, b)
	case ir.ArithDivUI, ir.ArithDivSI:
		return z.Quo(a, divisor(b))
	case ir.ArithRemUI, ir.ArithRemSI:
		return z.Rem(a, divisor(b))
	case ir.ArithFloorDivSI:
		ratio := new(big.Rat).SetFrac(a, divisor(b))
		return z.Div(ratio.Num(), ratio.Denom())
	case ir.ArithCeilDivUI, ir.ArithCeilDivSI:
		return z.Neg(exactIntegerOp(ir.ArithFloorDivSI, new(big.Int).Neg(a), b))
	case ir.ArithAndI, ir.BoolAnd:
		return z.And(a, b)
	case ir.ArithOrI, ir.BoolOr:
		return z.Or(a, b)
	case ir.ArithXOrI, ir.BoolXor:
		return z.Xor(a, b)
	case ir.ArithShLI, ir.ArithShRUI, ir.ArithShRSI:
		if !b.IsUint64() || b.Uint64() >= 64 {
			stop("a shift is too long")
		}
		if kind == ir.ArithShLI {
			return z.Lsh(a, uint(b.Uint64()))
		}
		return z.Rsh(a, uint(b.Uint64()))
	case ir.ArithMinUI, ir.ArithMinSI, ir.ArithMaxUI, ir.ArithMaxSI:
		if (a.Cmp(b) < 0) == (kind == ir.ArithMinUI || kind == ir.ArithMinSI) {
			return a
		}
		return b
	}
	return nil
}
