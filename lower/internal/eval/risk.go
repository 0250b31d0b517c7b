package eval

// This file judges which nodes can fail. tie.go says what that is for.

import (
	"math"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// indexBits is the length of an index without its sign.
const indexBits = 63

// riskOf judges a node that is about to be added. The risk of a Param or a Result depends on another function, so
// it comes with the node: see token.risk.
func (em *emitter) riskOf(n scalar.Node) scalar.Risk {
	if em.canFail(n) {
		return scalar.CanFail
	}
	if n.Op == scalar.Var || n.Op == scalar.Pick {
		return scalar.FollowsFailure // a later round or an entry of the list may fail, which the slice finds out
	}
	isFallible := func(r scalar.Ref) bool { return !r.IsConstant() && em.out.Node(r).Risk != scalar.Safe }
	if anyOperand(n, isFallible) {
		return scalar.FollowsFailure
	}
	return scalar.Safe
}

// anyOperand reports whether test holds for an operand in n's own fields.
func anyOperand(n scalar.Node, test func(scalar.Ref) bool) bool {
	uses := n.Op.Operands()
	return uses&scalar.UsesA != 0 && test(n.A) ||
		uses&scalar.UsesB != 0 && test(n.B) ||
		uses&scalar.UsesC != 0 && test(n.C)
}

func (em *emitter) canFail(n scalar.Node) bool {
	switch n.Op {
	case scalar.Index:
		return !em.isBelow(n.A, big.NewInt(int64(n.C)))
	case scalar.ToIndexAssert:
		everyFeltFits := em.pool.Bits() <= indexBits
		return !everyFeltFits && !em.isBelow(n.A, new(big.Int).SetUint64(1<<indexBits))
	case scalar.ToFeltAssert:
		return !em.isBelow(n.A, em.pool.Prime())
	}
	// Div is not among the ops that may fail in the witness, but it does in a constraint.
	if n.Op != scalar.Div && !n.Op.MayFail() {
		return false
	}
	if !n.B.IsConstant() {
		return true
	}
	by := em.program.Tables().Constant(n.B)
	switch n.Op {
	case scalar.Div, scalar.UDiv, scalar.UMod, scalar.SDiv, scalar.SMod, scalar.IntUDiv, scalar.IntURem, scalar.IntSRem:
		return by == 0
	case scalar.IntSDiv:
		return by == 0 || by == -1 // the least index, divided by -1, overflows
	case scalar.IntShl, scalar.IntUShr, scalar.IntSShr:
		return by < 0 || by > indexBits
	}
	return true // an op without a rule of its own keeps its restriction, which is the safe side
}

// isBelow reports whether a felt or an index is surely at least 0 and less than limit.
func (em *emitter) isBelow(r scalar.Ref, limit *big.Int) bool {
	const depth = 6 // of the nodes to look at, which keeps the work for each cast small
	bound := em.upperBound(r, depth)
	return bound != nil && bound.Cmp(limit) < 0
}

// upperBound returns a number below 2^63 that a scalar never exceeds, if the scalar is never negative either. It
// returns nil if the nodes down to the given depth do not show that.
func (em *emitter) upperBound(r scalar.Ref, depth int) *big.Int {
	if r.IsConstant() {
		tables := em.program.Tables()
		if tables.IsPooled[^r] || tables.Constant(r) < 0 {
			return nil
		}
		return big.NewInt(int64(tables.Constant(r)))
	}
	if depth == 0 {
		return nil
	}
	combine := func(x, y scalar.Ref, op func(z, x, y *big.Int) *big.Int) *big.Int {
		a := em.upperBound(x, depth-1)
		b := em.upperBound(y, depth-1)
		if a == nil || b == nil {
			return nil
		}
		result := op(new(big.Int), a, b)
		if !result.IsInt64() {
			return nil
		}
		return result
	}
	n := em.out.Node(r)
	switch n.Op {
	case scalar.Bit, scalar.Equal, scalar.Less, scalar.SignedLess, scalar.BoolAnd, scalar.BoolOr, scalar.BoolXor,
		scalar.IntEqual, scalar.IntLess, scalar.IntULess:
		return big.NewInt(1)
	case scalar.Tie, scalar.ToFeltAssert:
		return em.upperBound(n.A, depth-1)
	case scalar.Invalid:
		// circom casts the sizes of branches that are not taken, which have no value. 0 stands in for them.
		return em.upperBound(n.A, depth-1)
	case scalar.ToIndexAssert, scalar.ToIndexSaturate, scalar.ToIndexWrap:
		if bound := em.upperBound(n.A, depth-1); bound != nil {
			return bound
		}
		return em.largestCastToIndex()
	case scalar.Select:
		return combine(n.B, n.C, larger)
	case scalar.Add, scalar.IntAdd:
		return combine(n.A, n.B, (*big.Int).Add)
	case scalar.Mul, scalar.IntMul:
		return combine(n.A, n.B, (*big.Int).Mul)
	}
	return nil
}

// largestCastToIndex returns the largest index that a felt can be cast to.
func (em *emitter) largestCastToIndex() *big.Int {
	if prime := em.pool.Prime(); prime.IsInt64() {
		return big.NewInt(prime.Int64() - 1)
	}
	return big.NewInt(math.MaxInt64)
}

// larger sets z to the larger of x and y, and returns it.
func larger(z, x, y *big.Int) *big.Int {
	if x.Cmp(y) > 0 {
		return z.Set(x)
	}
	return z.Set(y)
}
