package eval

// This file judges which nodes can fail. failure.go says what that is for.

import (
	"cmp"
	"math"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// riskOf judges a node that is about to be emitted. That of a Param or a Result depends on another
// function, and is set by markFallible.
func (e *evaluator) riskOf(n scalar.Node) scalar.Risk {
	if e.canFail(n) {
		return scalar.CanFail
	}
	if n.Op == scalar.Var || n.Op == scalar.Pick {
		return scalar.FollowsFailure // a later round or an entry of the list may fail, which the slice finds out
	}
	risk := scalar.Safe
	n.EachOperand(func(r *scalar.Ref) {
		if !r.IsConstant() && e.fn.Nodes[*r].Risk != scalar.Safe {
			risk = scalar.FollowsFailure
		}
	})
	return risk
}

func (e *evaluator) canFail(n scalar.Node) bool {
	switch n.Op {
	case scalar.Index:
		return !e.isBelow(n.A, big.NewInt(int64(n.C)))
	case scalar.ToIndexAssert:
		everyFeltFits := e.pool.Bits() <= 63
		return !everyFeltFits && !e.isBelow(n.A, new(big.Int).SetUint64(math.MaxInt64+1))
	case scalar.ToFeltAssert:
		return !e.isBelow(n.A, e.pool.Prime())
	}
	if n.Op != scalar.Div && !n.Op.MayFail() {
		return false
	}
	// What is left divides or shifts by B.
	if !n.B.IsConstant() {
		return true
	}
	by := e.tables.Constant(n.B)
	switch n.Op {
	case scalar.IntShl, scalar.IntUShr, scalar.IntSShr:
		return by < 0 || by > 63
	case scalar.IntSDiv:
		return by == 0 || by == -1
	}
	return by == 0
}

// isBelow reports whether a felt or an index is surely at least 0 and less than limit.
func (e *evaluator) isBelow(r scalar.Ref, limit *big.Int) bool {
	const depth = 6 // of the nodes to look at, which keeps the work for each cast small
	greatest := e.greatest(r, depth)
	return greatest != nil && greatest.Cmp(limit) < 0
}

// greatest returns an upper bound, below 2^63, for a scalar that is never negative. It returns nil if
// the nodes down to the given depth show none.
func (e *evaluator) greatest(r scalar.Ref, depth int) *big.Int {
	if r.IsConstant() {
		if e.tables.IsPooled[^r] || e.tables.Constant(r) < 0 {
			return nil
		}
		return big.NewInt(int64(e.tables.Constant(r)))
	}
	if depth == 0 {
		return nil
	}
	combine := func(x, y scalar.Ref, op func(z, x, y *big.Int) *big.Int) *big.Int {
		a, b := e.greatest(x, depth-1), e.greatest(y, depth-1)
		if a == nil || b == nil {
			return nil
		}
		result := op(new(big.Int), a, b)
		if !result.IsInt64() {
			return nil
		}
		return result
	}
	switch n := e.fn.Nodes[r]; n.Op {
	case scalar.Bit, scalar.Equal, scalar.Less, scalar.SignedLess, scalar.BoolAnd, scalar.BoolOr, scalar.BoolXor,
		scalar.IntEqual, scalar.IntLess, scalar.IntULess:
		return big.NewInt(1)
	case scalar.Tie, scalar.ToFeltAssert:
		return e.greatest(n.A, depth-1)
	case scalar.Invalid:
		// circom casts the sizes of branches that are not taken, which have no value. 0 stands in for them.
		return e.greatest(n.A, depth-1)
	case scalar.ToIndexAssert, scalar.ToIndexSaturate, scalar.ToIndexWrap:
		return cmp.Or(e.greatest(n.A, depth-1), e.greatestCastToIndex())
	case scalar.Select:
		return combine(n.B, n.C, larger)
	case scalar.Add, scalar.IntAdd:
		return combine(n.A, n.B, (*big.Int).Add)
	case scalar.Mul, scalar.IntMul:
		return combine(n.A, n.B, (*big.Int).Mul)
	}
	return nil
}

func (e *evaluator) greatestCastToIndex() *big.Int {
	if prime := e.pool.Prime(); prime.IsInt64() {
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

// markFallible records that a Param or Result node stands for a fallible value of another function.
func (e *evaluator) markFallible(r scalar.Ref) {
	e.fn.Nodes[r].Risk = scalar.FollowsFailure
	e.hasFallible = true
}
