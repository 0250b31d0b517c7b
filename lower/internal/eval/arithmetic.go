package eval

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

var feltOps = [...]scalar.Op{
	ir.FeltAdd: scalar.Add, ir.FeltSub: scalar.Sub, ir.FeltMul: scalar.Mul, ir.FeltDiv: scalar.Div, ir.FeltPow: scalar.Pow,
	ir.FeltUIntDiv: scalar.UDiv, ir.FeltUMod: scalar.UMod, ir.FeltSIntDiv: scalar.SDiv, ir.FeltSMod: scalar.SMod,
	ir.FeltShl: scalar.Shl, ir.FeltShr: scalar.Shr,
	ir.FeltBitAnd: scalar.And, ir.FeltBitOr: scalar.Or, ir.FeltBitXor: scalar.Xor,
}

func feltOp(k ir.Kind, circom bool) scalar.Op {
	switch {
	case circom && k == ir.FeltShl:
		return scalar.CircomShl
	case circom && k == ir.FeltShr:
		return scalar.CircomShr
	}
	return feltOps[k]
}

// literal returns a number as a scalar of kind k or, if k is unset, of the kind it is written as.
func (e *evaluator) literal(a ir.Attr, k kind) value {
	var n *big.Int
	written := felt
	switch a := a.(type) {
	case ir.FeltAttr:
		n = a.Value
	case ir.IntAttr:
		if n = a.Value; a.Type != nil {
			written = kindOf(a.Type)
		}
	case ir.BoolAttr:
		n, written = big.NewInt(int64(truth(bool(a)).bits)), boolean
	case ir.StringAttr:
		return value{kind: text}
	default:
		e.failf("%s is not a number", a)
	}
	if k == unset {
		k = written
	}
	switch {
	case k == felt:
		return known(felt, e.pool.FromBig(n))
	case k == boolean:
		return truth(n.Sign() != 0)
	case k != index:
		e.failf("a constant must be a felt, an index or an i1")
	case !n.IsInt64():
		e.failf("%s is too large for an index", n)
	}
	return known(index, field.Value(n.Int64()))
}

func (e *evaluator) compareFelts(predicate string, a, b value) value {
	if e.frame.function.circom {
		return e.compare(predicate, scalar.Equal, scalar.SignedLess, a, b)
	}
	return e.compare(predicate, scalar.Equal, scalar.Less, a, b)
}

func (e *evaluator) compareInts(predicate string, a, b value) value {
	less, signed := scalar.IntLess, true
	if len(predicate) == 3 {
		if signed, predicate = predicate[0] == 's', predicate[1:]; !signed {
			less = scalar.IntULess
		}
	}
	if a.kind != boolean {
		return e.compare(predicate, scalar.IntEqual, less, e.as(index, a), e.as(index, b))
	}
	// As a signed number, true is -1.
	if b = e.as(boolean, b); signed {
		a, b = b, a
	}
	return e.compare(predicate, scalar.Equal, scalar.Less, e.toFelt("", a), e.toFelt("", b))
}

func (e *evaluator) compare(predicate string, equal, less scalar.Op, a, b value) value {
	switch predicate {
	case "eq":
		return e.apply(boolean, equal, a, b)
	case "ne":
		return e.not(e.apply(boolean, equal, a, b))
	case "lt":
		return e.apply(boolean, less, a, b)
	case "gt":
		return e.apply(boolean, less, b, a)
	case "le":
		return e.not(e.apply(boolean, less, b, a))
	case "ge":
		return e.not(e.apply(boolean, less, a, b))
	}
	e.failf("unknown predicate %q", predicate)
	return value{}
}

func (e *evaluator) toFelt(overflow string, v value) value {
	if v.kind == boolean || v.kind == felt {
		v.kind = felt
		return v
	}
	op := scalar.ToFeltAssert
	switch overflow {
	case "sat":
		op = scalar.ToFeltSaturate
	case "wrap":
		op = scalar.ToFeltWrap
	case "trunc":
		op = scalar.ToFeltTruncate
	}
	return e.apply(felt, op, e.as(index, v), integer(0))
}

func (e *evaluator) toIndex(overflow string, v value) value {
	switch v.kind {
	case index:
		return v
	case boolean:
		return e.choose(v, integer(1), integer(0))
	}
	op := scalar.ToIndexAssert
	switch overflow {
	case "sat":
		op = scalar.ToIndexSaturate
	case "wrap", "trunc":
		op = scalar.ToIndexWrap
	}
	return e.apply(index, op, e.as(felt, v), integer(0))
}

func isIntegerOp(k ir.Kind) bool { return k >= ir.ArithAddI && k <= ir.ArithMulSIExtended }

// integerOp evaluates an arith op on indices or i1s.
func (e *evaluator) integerOp(in *instr, a, b value) value {
	to := kindOf(e.resultType(0))
	if to != index && to != boolean {
		e.failf("the only integer types are index and i1")
	}
	if a.kind == boolean && to == boolean {
		switch in.kind {
		case ir.ArithAndI, ir.ArithMulI:
			return e.apply(boolean, scalar.BoolAnd, a, e.as(boolean, b))
		case ir.ArithOrI:
			return e.apply(boolean, scalar.BoolOr, a, e.as(boolean, b))
		case ir.ArithXOrI, ir.ArithAddI, ir.ArithSubI:
			return e.apply(boolean, scalar.BoolXor, a, e.as(boolean, b))
		}
	}
	result := e.widen(in.kind, a)
	if len(in.operands) == 2 {
		result = e.indexOp(in.kind, result, e.widen(in.kind, b))
	}
	if to == boolean {
		return e.apply(boolean, scalar.IntEqual, e.apply(index, scalar.IntAnd, result, integer(1)), integer(1))
	}
	return result
}

// widen extends an i1 to an index, with its sign if op reads it as signed.
func (e *evaluator) widen(op ir.Kind, v value) value {
	if v.kind != boolean {
		return e.as(index, v)
	}
	switch op {
	case ir.ArithDivSI, ir.ArithRemSI, ir.ArithCeilDivSI, ir.ArithFloorDivSI, ir.ArithShRSI, ir.ArithMinSI, ir.ArithMaxSI,
		ir.ArithIndexCast, ir.ArithExtSI:
		return e.choose(v, integer(-1), integer(0))
	}
	return e.toIndex("", v)
}

var intOps = [...]scalar.Op{
	ir.ArithAddI: scalar.IntAdd, ir.ArithSubI: scalar.IntSub, ir.ArithMulI: scalar.IntMul,
	ir.ArithDivUI: scalar.IntUDiv, ir.ArithDivSI: scalar.IntSDiv, ir.ArithRemUI: scalar.IntURem, ir.ArithRemSI: scalar.IntSRem,
	ir.ArithAndI: scalar.IntAnd, ir.ArithOrI: scalar.IntOr, ir.ArithXOrI: scalar.IntXor,
	ir.ArithShLI: scalar.IntShl, ir.ArithShRUI: scalar.IntUShr, ir.ArithShRSI: scalar.IntSShr,
}

func (e *evaluator) indexOp(op ir.Kind, a, b value) value {
	zero := integer(0)
	switch op {
	case ir.ArithMinUI:
		return e.choose(e.compareInts("ult", a, b), a, b)
	case ir.ArithMinSI:
		return e.choose(e.compareInts("slt", a, b), a, b)
	case ir.ArithMaxUI:
		return e.choose(e.compareInts("ult", a, b), b, a)
	case ir.ArithMaxSI:
		return e.choose(e.compareInts("slt", a, b), b, a)
	case ir.ArithCeilDivUI:
		inexact := e.compareInts("ne", e.indexOp(ir.ArithRemUI, a, b), zero)
		return e.indexOp(ir.ArithAddI, e.indexOp(ir.ArithDivUI, a, b), e.toIndex("", inexact))
	case ir.ArithCeilDivSI, ir.ArithFloorDivSI:
		inexact := e.compareInts("ne", e.indexOp(ir.ArithRemSI, a, b), zero)
		negative := e.compareInts("slt", e.indexOp(ir.ArithXOrI, a, b), zero)
		correction := e.choose(negative, zero, integer(1))
		if op == ir.ArithFloorDivSI {
			correction = e.choose(negative, integer(-1), zero)
		}
		return e.indexOp(ir.ArithAddI, e.indexOp(ir.ArithDivSI, a, b), e.choose(inexact, correction, zero))
	}
	return e.apply(index, intOps[op], a, b)
}

func (e *evaluator) extendedOp(op ir.Kind, a, b value) []value {
	if op == ir.ArithAddUIExtended {
		sum := e.indexOp(ir.ArithAddI, a, b)
		return []value{sum, e.compareInts("ult", sum, a)}
	}
	high, zero := e.apply(index, scalar.IntMulHigh, a, b), integer(0)
	if op == ir.ArithMulSIExtended {
		high = e.indexOp(ir.ArithSubI, high, e.choose(e.compareInts("slt", a, zero), b, zero))
		high = e.indexOp(ir.ArithSubI, high, e.choose(e.compareInts("slt", b, zero), a, zero))
	}
	return []value{e.indexOp(ir.ArithMulI, a, b), high}
}
