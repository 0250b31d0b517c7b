package eval

// This file spells LLZK's constants, its ops on felts, its comparisons and its casts as scalar ops.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// An arithmetic has the scalar ops for the three ops on felts that circom and LLZK define differently.
type arithmetic struct{ less, shiftLeft, shiftRight scalar.Op }

var (
	llzkArithmetic = arithmetic{less: scalar.Less, shiftLeft: scalar.Shl, shiftRight: scalar.Shr}
	// circom takes the upper half of the field for negative numbers: p-1 < 0 holds, and a shift by p-1 is one by 1
	// the other way.
	circomArithmetic = arithmetic{less: scalar.SignedLess, shiftLeft: scalar.CircomShl, shiftRight: scalar.CircomShr}
)

// feltOps has the ops on two felts that are the same in every arithmetic.
var feltOps = [...]scalar.Op{
	ir.FeltAdd:     scalar.Add,
	ir.FeltSub:     scalar.Sub,
	ir.FeltMul:     scalar.Mul,
	ir.FeltDiv:     scalar.Div,
	ir.FeltPow:     scalar.Pow,
	ir.FeltUIntDiv: scalar.UDiv,
	ir.FeltUMod:    scalar.UMod,
	ir.FeltSIntDiv: scalar.SDiv,
	ir.FeltSMod:    scalar.SMod,
	ir.FeltBitAnd:  scalar.And,
	ir.FeltBitOr:   scalar.Or,
	ir.FeltBitXor:  scalar.Xor,
}

// literal returns a number as a scalar of kind k or, if k is unset, of the kind that it is written as.
func (em *emitter) literal(attr ir.Attr, k kind) value {
	if _, isString := attr.(ir.StringAttr); isString {
		return value{kind: text}
	}
	n, writtenKind := em.numberIn(attr)
	if k == unset {
		k = writtenKind
	}
	switch {
	case k == felt:
		return known(felt, em.pool.FromBig(n))
	case k == boolean:
		return truth(n.Sign() != 0)
	case k != index:
		em.cursor.failf("a constant must be a felt, an index or an i1")
	case !n.IsInt64():
		em.cursor.failf("%s is too large for an index", n)
	}
	return known(index, field.Value(n.Int64()))
}

func (em *emitter) numberIn(attr ir.Attr) (n *big.Int, writtenKind kind) {
	switch attr := attr.(type) {
	case ir.FeltAttr:
		return attr.Value, felt
	case ir.IntAttr:
		if attr.Type == nil {
			return attr.Value, felt
		}
		return attr.Value, kindOf(attr.Type)
	case ir.BoolAttr:
		if attr {
			return big.NewInt(1), boolean
		}
		return big.NewInt(0), boolean
	}
	em.cursor.failf("%s is not a number", attr)
	return nil, unset
}

// compareFelts evaluates a bool.cmp.
func (em *emitter) compareFelts(rules arithmetic, predicate string, a, b value) value {
	return em.compare(predicate, scalar.Equal, rules.less, a, b)
}

// compareInts evaluates an arith.cmpi on indices or i1s.
func (em *emitter) compareInts(predicate string, a, b value) value {
	less := scalar.IntLess
	switch predicate {
	case "slt", "sle", "sgt", "sge":
		predicate = predicate[1:]
	case "ult", "ule", "ugt", "uge":
		predicate = predicate[1:]
		less = scalar.IntULess
	}
	if a.kind != boolean {
		return em.compare(predicate, scalar.IntEqual, less, em.as(index, a), em.as(index, b))
	}
	b = em.as(boolean, b)
	if less == scalar.IntLess {
		a, b = b, a // as a signed number, true is -1, and so less than false
	}
	return em.compare(predicate, scalar.Equal, scalar.Less, em.toFelt(mustFit, a), em.toFelt(mustFit, b))
}

// compare spells each of the six predicates with the given ops for == and <.
func (em *emitter) compare(predicate string, equal, less scalar.Op, a, b value) value {
	switch predicate {
	case "eq":
		return em.apply(boolean, equal, a, b)
	case "ne":
		return em.not(em.apply(boolean, equal, a, b))
	case "lt":
		return em.apply(boolean, less, a, b)
	case "gt":
		return em.apply(boolean, less, b, a)
	case "le":
		return em.not(em.apply(boolean, less, b, a))
	case "ge":
		return em.not(em.apply(boolean, less, a, b))
	}
	em.cursor.failf("unknown predicate %q", predicate)
	return value{}
}

// mustFit is the overflow mode of a cast that fails for a value which does not fit. A cast that names no mode
// has this one.
const mustFit = "assert"

// toFelt casts a scalar to a felt. overflow is the mode of a cast.tofelt.
func (em *emitter) toFelt(overflow string, v value) value {
	if v.kind == boolean || v.kind == felt {
		v.kind = felt // 0 and 1 are held alike in both kinds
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
	return em.apply(felt, op, em.as(index, v), noOperand)
}

// toIndex casts a scalar to an index. overflow is the mode of a cast.toindex.
func (em *emitter) toIndex(overflow string, v value) value {
	switch v.kind {
	case index:
		return v
	case boolean:
		return em.choose(v, knownIndex(1), knownIndex(0))
	}
	op := scalar.ToIndexAssert
	switch overflow {
	case "sat":
		op = scalar.ToIndexSaturate
	case "wrap", "trunc":
		op = scalar.ToIndexWrap
	}
	return em.apply(index, op, em.as(felt, v), noOperand)
}

// noOperand is the second operand of a scalar op that takes only one.
var noOperand = knownIndex(0)
