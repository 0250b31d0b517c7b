package rows

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An index says which integer an expr stands for: the one from low to high that is congruent to it.
// The bounds are less than the prime apart, so there is only one.
type index struct {
	low, high *big.Int
	// unchecked marks a felt cast to an index whose bound has not been required. An array access
	// need not pay for that, since it requires a tighter one.
	unchecked bool
	guard     *guard // the arm of that cast, which is where its bound holds
	accessed  bool   // whether an array access has made that bound needless
	// selectors, after a bounds check, has a 1 at the index's value and 0 elsewhere.
	selectors []expr
}

func (l *lowering) withRange(x expr, low, high *big.Int) expr {
	l.checkSpan(low, high)
	x.index = &index{low: low, high: high}
	return x
}

func (l *lowering) checkSpan(low, high *big.Int) {
	if new(big.Int).Sub(high, low).Cmp(l.pool.Prime()) >= 0 {
		l.refuse("an index that can take more values than the field has")
	}
}

func (l *lowering) indexOperand(r scalar.Ref) expr {
	if !r.IsConstant() {
		return l.frame.value(r)
	}
	n := big.NewInt(int64(l.program.Constant(r)))
	return l.withRange(l.number(n), n, n)
}

// integer returns an index whose bounds are enforced and which has not wrapped around 64 bits.
func (l *lowering) integer(r scalar.Ref) expr {
	x := l.indexOperand(r)
	if !x.index.low.IsInt64() || !x.index.high.IsInt64() {
		l.refuse("arithmetic on indices that may overflow")
	}
	l.boundCast(x)
	return x
}

// boundCast requires the bound of an unchecked cast, in the arm of that cast.
func (l *lowering) boundCast(x expr) {
	if !x.index.unchecked {
		return
	}
	user := l.guard
	l.guard = x.index.guard
	l.requireAtMost(x, x.index.high)
	l.guard = user
	x.index.unchecked = false
}

// An uncheckedCast is a cast to an index whose bound was put off.
type uncheckedCast struct {
	result expr
	origin r1cs.Origin
}

// boundRemainingCasts requires the bounds that were put off, and that no array access has covered.
func (l *lowering) boundRemainingCasts() {
	for _, cast := range l.casts {
		if !cast.result.index.accessed {
			l.origin = cast.origin
			l.boundCast(cast.result)
		}
	}
}

// span returns bounds for all of xs.
func (l *lowering) span(xs ...expr) (low, high *big.Int) {
	low = slices.MinFunc(xs, func(a, b expr) int { return a.index.low.Cmp(b.index.low) }).index.low
	high = slices.MaxFunc(xs, func(a, b expr) int { return a.index.high.Cmp(b.index.high) }).index.high
	l.checkSpan(low, high)
	return low, high
}

func (l *lowering) indexGadget(n *scalar.Node) expr {
	switch n.Op {
	case scalar.ToIndexAssert, scalar.ToIndexSaturate, scalar.ToIndexWrap:
		return l.toIndex(n.Op, l.flat(l.operand(n.A)))
	case scalar.ToFeltAssert, scalar.ToFeltSaturate, scalar.ToFeltWrap, scalar.ToFeltTruncate:
		x := l.integer(n.A)
		if n.Op != scalar.ToFeltWrap && (x.index.low.Sign() < 0 || x.index.high.Cmp(l.pool.Prime()) >= 0) {
			l.refuse("the cast of an index that may lie outside the field, in a mode other than wrap")
		}
		x.index = nil
		return x
	case scalar.Copy:
		return l.indexOperand(n.A)
	case scalar.Index:
		return l.checkBounds(l.indexOperand(n.A), n.B, int(n.C))
	case scalar.Select:
		x, y := l.integer(n.B), l.integer(n.C)
		low, high := l.span(x, y)
		return l.withRange(l.choose(l.operand(n.A), x, y), low, high)
	case scalar.Pick:
		return l.pickIndex(n)
	case scalar.IntAdd, scalar.IntSub, scalar.IntMul:
		return l.indexArithmetic(n.Op, l.integer(n.A), l.integer(n.B))
	case scalar.IntEqual:
		if x := l.indexOperand(n.A); x.index.selectors != nil && n.B.IsConstant() {
			return bitAt(x.index.selectors, int(l.program.Constant(n.B)))
		}
		return l.compareIndices(n.Op, l.integer(n.A), l.integer(n.B))
	case scalar.IntLess, scalar.IntULess:
		return l.compareIndices(n.Op, l.integer(n.A), l.integer(n.B))
	}
	l.refuse("this operation on indices that come from wires")
	return expr{}
}

func (l *lowering) toIndex(op scalar.Op, x expr) expr {
	limit := big.NewInt(math.MaxInt64)
	if greatest := l.greatest(x); greatest.Cmp(limit) <= 0 {
		return l.withRange(x, new(big.Int), greatest)
	}
	switch op {
	case scalar.ToIndexSaturate:
		x = l.choose(l.less(x, l.number(limit)), x, l.number(limit))
	case scalar.ToIndexWrap:
		x = l.arithmetic(scalar.And, x, l.number(limit))
	}
	x = l.withRange(x, new(big.Int), limit)
	if op == scalar.ToIndexAssert {
		x.index.unchecked = true
		x.index.guard = l.guard
		l.casts = append(l.casts, uncheckedCast{x, l.origin})
	}
	return x
}

func (l *lowering) indexArithmetic(op scalar.Op, x, y expr) expr {
	result, combine := l.plus, (*big.Int).Add
	switch op {
	case scalar.IntSub:
		result, combine = l.minus, (*big.Int).Sub
	case scalar.IntMul:
		result, combine = l.mul, (*big.Int).Mul
	}
	var corners []*big.Int
	for _, a := range []*big.Int{x.index.low, x.index.high} {
		for _, b := range []*big.Int{y.index.low, y.index.high} {
			corners = append(corners, combine(new(big.Int), a, b))
		}
	}
	return l.withRange(result(x, y), slices.MinFunc(corners, (*big.Int).Cmp), slices.MaxFunc(corners, (*big.Int).Cmp))
}

func (l *lowering) compareIndices(op scalar.Op, x, y expr) expr {
	if op == scalar.IntULess && (x.index.low.Sign() < 0 || y.index.low.Sign() < 0) {
		l.refuse("an unsigned comparison of indices that may be negative")
	}
	if below := x.index.high.Cmp(y.index.low) < 0; below || y.index.high.Cmp(x.index.low) < 0 {
		return l.truth(below && op != scalar.IntEqual)
	}
	low, high := l.span(x, y)
	if op == scalar.IntEqual {
		return l.isZero(l.minus(x, y))
	}
	width := new(big.Int).Sub(high, low).BitLen()
	if width+1 >= l.pool.Bits() {
		return l.less(l.minus(x, l.number(low)), l.minus(y, l.number(low)))
	}
	return l.not(l.decompose(l.plus(l.minus(x, y), l.number(powerOfTwo(width))), width+1)[width])
}

// checkBounds requires x to be an index into a dimension of the given size, which lies within the
// dimensions that the operand outer selects from.
func (l *lowering) checkBounds(x expr, outer scalar.Ref, size int) expr {
	// Within these bounds no other value wraps around to one that is in the dimension.
	if x.index.high.BitLen() > 64 || !x.index.low.IsInt64() {
		l.refuse("arithmetic on indices that may overflow")
	}
	// An access within a further branch bounds the cast only when that branch is taken. The first release
	// overlooked that.
	if x.index.guard == l.guard || l.asFirstReleased {
		x.index.accessed = true
	}
	selectors := l.selectorsOf(x, size)
	if !outer.IsConstant() {
		inner := selectors
		selectors = nil
		for _, a := range l.frame.value(outer).index.selectors {
			for _, b := range inner {
				selectors = append(selectors, l.flat(l.mul(a, b)))
			}
		}
	}
	// Only Pick, IntEqual and the next Index use the result, all through its selectors.
	return expr{index: &index{low: new(big.Int), high: powerOfTwo(64), selectors: selectors}}
}

func (l *lowering) selectorsOf(x expr, size int) []expr {
	key := fmt.Sprint(size, x.index.low, x.index.high, ":", l.key(x))
	if known := l.selectors[key]; known != nil {
		return known
	}
	first, end := int(min(max(x.index.low.Int64(), 0), int64(size))), size
	if x.index.high.IsInt64() {
		end = max(first, int(min(x.index.high.Int64(), int64(size-1))+1))
	}
	var gaps []combination
	for k := first; k < end; k++ {
		gaps = append(gaps, l.linear(l.minus(x, l.constant(l.pool.Int(int64(k))))))
	}
	selectors := make([]expr, size)
	copy(selectors[first:], l.selectZeroGroup(gaps, len(gaps)))
	if l.guard == nil {
		l.selectors[key] = selectors
	}
	return selectors
}

// selectZeroGroup requires one of count equal groups of gaps to be all zero. It returns a selector
// for each group: they add up to 1, and are 0 for a group that is not all zero.
func (l *lowering) selectZeroGroup(gaps []combination, count int) []expr {
	if count == 0 {
		l.never("no element can be the one that it asks for")
		return nil
	}
	first, selectors := l.hintWires(scalar.ConstrainIn, count, gaps...), make([]expr, count)
	for i := range selectors {
		selectors[i] = l.wire(first + r1cs.Wire(i))
		width := len(gaps) / count
		for _, gap := range gaps[i*width:][:width] {
			l.addZeroRow(l.mul(selectors[i], expr{terms: gap}))
		}
	}
	for _, selector := range selectors {
		l.add(selector, field.One)
	}
	l.require(l.not(l.finish()))
	return selectors
}

func (l *lowering) pick(selectors, table []expr) expr {
	products := make([]expr, len(table))
	for k := range table {
		products[k] = l.mul(selectors[k], table[k])
	}
	for _, product := range products {
		l.add(product, field.One)
	}
	return l.finish()
}

func (l *lowering) pickIndex(n *scalar.Node) expr {
	table := make([]expr, n.C)
	for k, r := range l.frame.fn.List(n) {
		table[k] = l.integer(r)
	}
	low, high := l.span(table...)
	return l.withRange(l.pick(l.frame.value(n.A).index.selectors, table), low, high)
}
