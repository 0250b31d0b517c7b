package rows

// This file lowers a wrap, which keeps the low bits of a value: "x and 255", or "x mod 256".
//
// A wrapping sum of three words is often written as (((a + b) and 255) + c) and 255. The inner wrap takes a row for
// each bit, and only removes a multiple of 256, which the outer one would remove anyway. So it is left out, provided
// that the sum cannot reach the prime without it.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// maxInnerWraps is how deep inner wraps may be nested. In a longer chain the next one is kept, so sums stay short.
const maxInnerWraps = 32

// splitWrap returns the operand of a node that is a wrap, its constant, and how many bits it keeps. That is 0 for any
// other node.
func (m *rowMaker) splitWrap(n *scalar.Node) (operand, constant scalar.Ref, width int) {
	var modulus field.Value
	switch constant, operand, _ = splitConstant(n); {
	case n.Op == scalar.And && constant.IsConstant():
		modulus = m.pool.Add(m.program.Constant(constant), field.One)
	case n.Op == scalar.UMod && n.B.IsConstant():
		operand, constant = n.A, n.B
		modulus = m.program.Constant(constant)
	}
	if width = m.pool.BitLen(modulus) - 1; width < 0 || m.pool.Big(modulus).Cmp(powerOfTwo(width)) != 0 {
		width = 0
	}
	return operand, constant, width
}

func (m *rowMaker) isWrap(n *scalar.Node) bool {
	_, _, width := m.splitWrap(n)
	return width > 0
}

// findInnerWraps marks the wraps whose one use leads, through additions with one use, into a wrap that keeps no more
// bits. It goes backwards, so that it has seen the user of a node before the node.
func (m *rowMaker) findInnerWraps(f *scalar.Func, uses []useCount) map[scalar.Ref]bool {
	type outerWrap struct{ width, depth int }
	outerOf := map[scalar.Ref]outerWrap{}
	leadsInto := func(r scalar.Ref, outer outerWrap) {
		if !r.IsConstant() && uses[r] == usedOnce {
			outerOf[r] = outer
		}
	}
	isInner := map[scalar.Ref]bool{}
	for i, n := range slices.Backward(f.Nodes) {
		outer, hasOuter := outerOf[scalar.Ref(i)]
		if n.Op == scalar.Add && hasOuter {
			leadsInto(n.A, outer)
			leadsInto(n.B, outer)
		}
		operand, _, width := m.splitWrap(&n)
		switch {
		case width == 0:
		case hasOuter && outer.width <= width && outer.depth < maxInnerWraps:
			isInner[scalar.Ref(i)] = true
			leadsInto(operand, outerWrap{width: width, depth: outer.depth + 1})
		default:
			leadsInto(operand, outerWrap{width: width})
		}
	}
	return isInner
}

// wrap applies the wrap n to x, in place of its operand.
func (m *rowMaker) wrap(n *scalar.Node, x expr) expr {
	_, constant, _ := m.splitWrap(n)
	return m.apply(n.Op, x, m.operand(constant))
}

// wrappedValue returns a value to which the wrap n gives the same result as to its operand. That is the operand
// itself, or else the operand without some of its inner wraps.
func (m *rowMaker) wrappedValue(n *scalar.Node) expr {
	operand, _, _ := m.splitWrap(n)
	summands := m.summandsOf(operand)
	values := make([]expr, len(summands))
	var leftOut []int // the summands that are inner wraps, and have not been applied
	for i, r := range summands {
		if !m.frame.plan.isInnerWrap[r] {
			values[i] = m.operand(r)
			continue
		}
		inner := &m.frame.fn.Nodes[r]
		values[i] = m.flat(m.wrappedValue(inner))
		if _, isFree := m.bitsAtHand(values[i]); isFree { // as in a rotation, where it makes the sum much narrower
			values[i] = m.wrap(inner, values[i])
		} else {
			leftOut = append(leftOut, i)
		}
	}
	// A wrap makes no value greater. So if the sum stays below the prime without the wraps, it does so with them, and
	// the two differ by multiples of powers of two that n drops.
	if len(leftOut) > 0 && !m.addUpToWord(values) {
		for _, i := range leftOut {
			values[i] = m.wrap(&m.frame.fn.Nodes[summands[i]], values[i])
		}
	}
	return m.total(values)
}

// summandsOf returns the operands that root adds up, by way of deferred additions.
func (m *rowMaker) summandsOf(root scalar.Ref) (summands []scalar.Ref) {
	for pending := []scalar.Ref{root}; len(pending) > 0; {
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if m.frame.plan.defers(r) && m.frame.fn.Nodes[r].Op == scalar.Add {
			pending = append(pending, m.frame.fn.Nodes[r].B, m.frame.fn.Nodes[r].A)
		} else {
			summands = append(summands, r)
		}
	}
	return summands
}

// addUpToWord reports whether the sum of xs, each read as a number from 0 to p-1, has fewer bits than the prime.
func (m *rowMaker) addUpToWord(xs []expr) bool {
	sum := new(big.Int)
	for _, x := range xs {
		sum.Add(sum, m.greatest(x))
	}
	return sum.BitLen() < m.pool.Bits()
}
