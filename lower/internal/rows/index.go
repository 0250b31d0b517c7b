package rows

// This file lowers the ops on indices that come from wires.
//
// An index is a 64-bit integer, but a wire holds a felt, and modulo 7 the indices 1, 8 and -6 are the same felt.
// So each index carries a range, which is worked out here at compile time. Where that range would not tell the
// integers apart, or where 64 bits might overflow, the circuit is refused.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An index says which integer an expr stands for: the one from low to high that is congruent to it. Those two are
// less than the prime apart, so there is only one.
type index struct {
	low, high *big.Int
	// cast is set while no row enforces the range yet; see uncheckedCast.
	cast *uncheckedCast
	// selectors is set in the result of an Index node; see access.go.
	selectors []expr
}

const mayOverflow = "arithmetic on indices that may overflow"

// withRange returns x as an index. The caller knows that it is within the range.
func (m *rowMaker) withRange(x expr, low, high *big.Int) expr {
	m.checkRangeFitsField(low, high)
	x.index = &index{low: low, high: high}
	return x
}

func (m *rowMaker) checkRangeFitsField(low, high *big.Int) {
	if new(big.Int).Sub(high, low).Cmp(m.prime) >= 0 {
		m.refuse("an index that can take more values than the field has")
	}
}

// commonRange returns the least range that holds those of all the indices xs.
func (m *rowMaker) commonRange(xs ...expr) (low, high *big.Int) {
	low = slices.MinFunc(xs, func(a, b expr) int { return a.index.low.Cmp(b.index.low) }).index.low
	high = slices.MaxFunc(xs, func(a, b expr) int { return a.index.high.Cmp(b.index.high) }).index.high
	m.checkRangeFitsField(low, high)
	return low, high
}

// indexOperand returns the value of an index of the current frame. Its range may not be enforced yet, and may
// exceed 64 bits, so whatever relies on the range must use boundedIndex.
func (m *rowMaker) indexOperand(r scalar.Ref) expr {
	if !r.IsConstant() {
		return m.frame.value(r)
	}
	n := big.NewInt(int64(m.program.Constant(r)))
	return m.withRange(m.number(n), n, n)
}

// boundedIndex is indexOperand for an index whose range the rows enforce, and which has not overflowed.
func (m *rowMaker) boundedIndex(r scalar.Ref) expr {
	x := m.indexOperand(r)
	if !x.index.low.IsInt64() || !x.index.high.IsInt64() {
		m.refuse(mayOverflow)
	}
	m.boundCast(x)
	return x
}

// lowerIndexOp lowers a node that takes or gives an index, and refuses any other.
func (m *rowMaker) lowerIndexOp(n *scalar.Node) expr {
	switch n.Op {
	case scalar.ToIndexAssert, scalar.ToIndexSaturate, scalar.ToIndexWrap:
		return m.toIndex(n.Op, m.flat(m.operand(n.A)))
	case scalar.ToFeltAssert, scalar.ToFeltSaturate, scalar.ToFeltWrap, scalar.ToFeltTruncate:
		return m.toFelt(n.Op, m.boundedIndex(n.A))
	case scalar.Copy:
		return m.indexOperand(n.A)
	case scalar.Index:
		return m.access(m.indexOperand(n.A), n.B, int(n.C))
	case scalar.Select:
		x := m.boundedIndex(n.B)
		y := m.boundedIndex(n.C)
		low, high := m.commonRange(x, y)
		return m.withRange(m.choose(m.operand(n.A), x, y), low, high)
	case scalar.Pick:
		return m.pickIndex(n)
	case scalar.IntAdd, scalar.IntSub, scalar.IntMul:
		return m.indexArithmetic(n.Op, m.boundedIndex(n.A), m.boundedIndex(n.B))
	case scalar.IntEqual:
		// A write asks of each element whether it is the one that is accessed. Its selector says just that.
		if x := m.indexOperand(n.A); x.index.selectors != nil && n.B.IsConstant() {
			return bitAt(x.index.selectors, int(m.program.Constant(n.B)))
		}
		return m.compareIndices(n.Op, m.boundedIndex(n.A), m.boundedIndex(n.B))
	case scalar.IntLess, scalar.IntULess:
		return m.compareIndices(n.Op, m.boundedIndex(n.A), m.boundedIndex(n.B))
	}
	m.refuse("this operation on indices that come from wires")
	return expr{}
}

// indexArithmetic adds, subtracts or multiplies. The same op on the felts gives a felt that is congruent to the
// result, so all that is left is to find its range.
func (m *rowMaker) indexArithmetic(op scalar.Op, x, y expr) expr {
	onExprs, onIntegers := m.plus, (*big.Int).Add
	switch op {
	case scalar.IntSub:
		onExprs, onIntegers = m.minus, (*big.Int).Sub
	case scalar.IntMul:
		onExprs, onIntegers = m.mul, (*big.Int).Mul
	}
	low, high := extremes(onIntegers, x.index.low, x.index.high, y.index.low, y.index.high)
	return m.withRange(onExprs(x, y), low, high)
}

// compareIndices returns the truth value of IntEqual, IntLess or IntULess.
func (m *rowMaker) compareIndices(op scalar.Op, x, y expr) expr {
	if op == scalar.IntULess && (x.index.low.Sign() < 0 || y.index.low.Sign() < 0) {
		m.refuse("an unsigned comparison of indices that may be negative")
	}
	isAlwaysLess := x.index.high.Cmp(y.index.low) < 0
	isAlwaysGreater := y.index.high.Cmp(x.index.low) < 0
	if isAlwaysLess || isAlwaysGreater {
		return m.truth(isAlwaysLess && op != scalar.IntEqual)
	}
	// Within one range that fits the field, two indices are equal exactly if their felts are.
	low, high := m.commonRange(x, y)
	if op == scalar.IntEqual {
		return m.isZero(m.minus(x, y))
	}
	width := new(big.Int).Sub(high, low).BitLen()
	if width+1 >= m.pool.Bits() {
		// The field is too small for lessWithin. Less low, both are felts in the order of the indices.
		return m.less(m.minus(x, m.number(low)), m.minus(y, m.number(low)))
	}
	return m.lessWithin(x, y, width)
}
