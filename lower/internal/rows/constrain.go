package rows

// This file lowers the two constraints: that two values are equal, and that a table holds a value.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// constrain requires the two operands of n to be equal.
func (m *rowMaker) constrain(n *scalar.Node) {
	if constant, other, hasConstant := splitConstant(n); hasConstant && m.isAsserted(other) {
		switch m.program.Constant(constant) {
		case field.One:
			m.requireClaim(claim{ref: other, holds: true})
		case field.Zero:
			m.requireClaim(claim{ref: other, holds: false})
		default:
			m.never("a truth value is 0 or 1")
		}
		return
	}
	m.addNodeToSum(n.A, field.One)
	m.addNodeToSum(n.B, field.MinusOne)
	if m.arm == nil && !m.tracksRanges {
		m.addZeroRow(m.finishSumInPlace()) // what requireZero would do, less a copy; most rows come this way
	} else {
		m.requireZero(m.finishSum())
	}
}

// isAsserted reports whether an operand is an asserted node, which is the third kind that a plan defers.
func (m *rowMaker) isAsserted(r scalar.Ref) bool {
	if !m.frame.plan.defers(r) {
		return false
	}
	n := &m.frame.fn.Nodes[r]
	return n.Op != scalar.Load && !isLinear(n) && !m.frame.plan.isInnerWrap[r]
}

// A claim says that a truth value is true, or that it is false.
type claim struct {
	ref   scalar.Ref
	holds bool
}

// requireClaim requires a claim without computing its truth value, as far as it can. Each case replaces a claim
// with others, or with rows, that say exactly the same.
func (m *rowMaker) requireClaim(root claim) {
	claims := []claim{root}
	for len(claims) > 0 {
		c := claims[len(claims)-1]
		claims = claims[:len(claims)-1]
		if !m.isAsserted(c.ref) {
			m.requireValue(m.operand(c.ref), c.holds)
			continue
		}
		n := &m.frame.fn.Nodes[c.ref]
		constant, other, hasConstant := splitConstant(n)
		switch {
		case n.Op == scalar.BoolXor && hasConstant:
			// "x xor true" is "not x", and "x xor false" is x.
			negates := m.program.Constant(constant) != field.Zero
			claims = append(claims, claim{ref: other, holds: c.holds != negates})
		case n.Op == scalar.BoolAnd && c.holds, n.Op == scalar.BoolOr && !c.holds:
			// Both operands are true, or both are false. A goes on top, to be lowered first.
			claims = append(claims, claim{ref: n.B, holds: c.holds}, claim{ref: n.A, holds: c.holds})
		case n.Op == scalar.Equal && c.holds:
			m.requireZero(m.minus(m.operand(n.A), m.operand(n.B)))
		case n.Op == scalar.Equal:
			// Two values differ exactly if their difference has an inverse.
			m.inverse(m.minus(m.operand(n.A), m.operand(n.B)))
		case n.Op == scalar.Less:
			m.requireLess(m.operand(n.A), m.operand(n.B), c.holds)
		case n.Op == scalar.SignedLess:
			m.requireLess(m.biased(m.operand(n.A)), m.biased(m.operand(n.B)), c.holds)
		default:
			// A claim such as "x or y is true" says nothing of x or y alone.
			m.requireValue(m.computeAsserted(c.ref), c.holds)
		}
	}
}

// computeAsserted computes the truth value of an asserted node after all, with those of the asserted nodes below it.
func (m *rowMaker) computeAsserted(root scalar.Ref) expr {
	// Each has one use, so they form a tree. This lists every node before its operands.
	tree := []scalar.Ref{root}
	for i := 0; i < len(tree); i++ {
		m.frame.fn.Nodes[tree[i]].EachOperand(func(r *scalar.Ref) {
			if m.isAsserted(*r) {
				tree = append(tree, *r)
			}
		})
	}
	values := map[scalar.Ref]expr{}
	valueOf := func(r scalar.Ref) expr {
		if m.isAsserted(r) {
			return values[r]
		}
		return m.operand(r)
	}
	for _, r := range slices.Backward(tree) {
		n := &m.frame.fn.Nodes[r]
		values[r] = m.apply(n.Op, valueOf(n.A), valueOf(n.B))
	}
	return values[root]
}

// constrainIn requires a table to hold an entry. values is the entry and then the table, and each entry of the table
// has width felts.
func (m *rowMaker) constrainIn(values []expr, width int) {
	wanted, table := values[:width], values[width:]
	differences := make([]combination, len(table))
	for i := range table {
		differences[i] = m.linear(m.minus(wanted[i%width], table[i]))
	}
	if width > 1 {
		m.selectZeroGroup(differences, len(table)/width)
		return
	}
	// In a field, (x - t0)(x - t1)... is zero exactly if one of its factors is.
	product := m.one()
	for _, difference := range differences {
		product = m.mul(product, expr{terms: difference})
	}
	m.require(product)
	if wanted[0].product == nil {
		m.learnRange(wanted[0], m.rangeOfAny(table...).restingOn(m.arm))
	}
}
