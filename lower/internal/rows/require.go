package rows

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A guard is an arm of a branch on a wire.
//
// Rows that every input can satisfy, such as those that define a product or a bit, are added as
// they are. Rows that restrict the inputs go through require, and hold only if the arm is taken.
// In an arm that is not taken values may be anything, and the Select after it ignores them.
type guard struct {
	outer     *guard
	condition expr
	taken     *expr // the product of this condition and the outer ones, once it is needed
}

func (l *lowering) taken(g *guard) expr {
	if g.taken == nil {
		taken := g.condition
		if g.outer != nil {
			taken = l.mul(l.taken(g.outer), taken)
		}
		g.taken = &taken
	}
	return *g.taken
}

// require makes x zero in the current branch.
func (l *lowering) require(x expr) {
	if c, known := x.constant(); known && c == field.Zero {
		return
	}
	if l.guard != nil {
		x = l.mul(l.taken(l.guard), x)
	}
	l.addZeroRow(x)
}

// never rules out the current branch. Outside all branches that is an error.
func (l *lowering) never(reason string) {
	if l.guard == nil {
		l.failf("this constraint can never hold: %s", reason)
	}
	l.require(l.one())
}

func (l *lowering) constrain(n *scalar.Node) {
	constant, other := min(n.A, n.B), max(n.A, n.B)
	if constant.IsConstant() && l.isAsserted(other) {
		if want := l.program.Constant(constant); want == field.Zero || want == field.One {
			l.requireTruth(other, want == field.One)
		} else {
			l.never("a truth value is 0 or 1")
		}
		return
	}
	l.addNode(n.A, field.One)
	l.addNode(n.B, field.MinusOne)
	if l.guard == nil {
		l.addZeroRow(l.collect())
	} else {
		l.require(l.finish())
	}
}

// isAsserted reports whether the plan has left a truth value to requireTruth.
func (l *lowering) isAsserted(r scalar.Ref) bool {
	if r.IsConstant() || l.frame.plan.slot[r] != deferred {
		return false
	}
	n := &l.frame.fn.Nodes[r]
	return n.Op != scalar.Load && !isLinear(n)
}

func (l *lowering) requireTruth(r scalar.Ref, holds bool) {
	type claim struct {
		ref   scalar.Ref
		holds bool
	}
	for claims := []claim{{r, holds}}; len(claims) > 0; {
		c := claims[len(claims)-1]
		claims = claims[:len(claims)-1]
		if !l.isAsserted(c.ref) {
			l.requireValue(l.operand(c.ref), c.holds)
			continue
		}
		switch n := &l.frame.fn.Nodes[c.ref]; {
		case n.Op == scalar.BoolXor && min(n.A, n.B).IsConstant():
			claims = append(claims, claim{max(n.A, n.B), c.holds == (l.program.Constant(min(n.A, n.B)) == field.Zero)})
		case n.Op == scalar.BoolAnd && c.holds, n.Op == scalar.BoolOr && !c.holds:
			claims = append(claims, claim{n.B, c.holds}, claim{n.A, c.holds})
		case n.Op == scalar.Equal && c.holds:
			l.require(l.minus(l.operand(n.A), l.operand(n.B)))
		case n.Op == scalar.Equal:
			l.inverse(l.minus(l.operand(n.A), l.operand(n.B)))
		case n.Op == scalar.Less:
			l.requireLess(l.operand(n.A), l.operand(n.B), c.holds)
		case n.Op == scalar.SignedLess:
			l.requireLess(l.biased(l.operand(n.A)), l.biased(l.operand(n.B)), c.holds)
		default:
			l.requireValue(l.truthValue(c.ref), c.holds)
		}
	}
}

// truthValue computes an asserted node after all, where only its value can settle the claim.
func (l *lowering) truthValue(root scalar.Ref) expr {
	order := []scalar.Ref{root}
	for i := 0; i < len(order); i++ {
		l.frame.fn.Nodes[order[i]].EachOperand(func(r *scalar.Ref) {
			if l.isAsserted(*r) {
				order = append(order, *r)
			}
		})
	}
	values := map[scalar.Ref]expr{}
	value := func(r scalar.Ref) expr {
		if l.isAsserted(r) {
			return values[r]
		}
		return l.operand(r)
	}
	for i := len(order) - 1; i >= 0; i-- {
		n := &l.frame.fn.Nodes[order[i]]
		values[order[i]] = l.arithmetic(n.Op, value(n.A), value(n.B))
	}
	return values[root]
}

func (l *lowering) requireValue(truth expr, holds bool) {
	if holds {
		truth = l.not(truth)
	}
	l.require(truth)
}

// requireLess makes x < y true or false. Against a constant that is a range check.
func (l *lowering) requireLess(x, y expr, holds bool) {
	low, high := new(big.Int), offset(l.pool.Prime(), -1)
	if c, known := y.constant(); known {
		if holds {
			high = offset(l.pool.Big(c), -1)
		} else {
			low = l.pool.Big(c)
		}
	} else if c, known := x.constant(); known {
		if x = y; holds {
			low = offset(l.pool.Big(c), 1)
		} else {
			high = l.pool.Big(c)
		}
	} else {
		l.requireValue(l.less(x, y), holds)
		return
	}
	l.requireAtMost(l.minus(x, l.number(low)), high.Sub(high, low))
}

// requireAtMost costs one row for each bit of bound. The top bit weighs just enough for the sum to
// reach the bound, so every value up to it has a decomposition and no other has.
func (l *lowering) requireAtMost(x expr, bound *big.Int) {
	width := bound.BitLen()
	if c, known := x.constant(); known || bound.Sign() < 0 {
		if l.pool.Big(c).Cmp(bound) > 0 {
			l.never("no value is in its range")
		}
		return
	}
	x = l.flat(x)
	if offset(bound, 1).Cmp(l.pool.Prime()) >= 0 || l.greatest(x).Cmp(bound) <= 0 {
		return
	}
	if offset(bound, 1).Cmp(powerOfTwo(width)) == 0 {
		if bits := l.decompose(x, width); l.guard == nil {
			l.bits[l.key(x)] = bits
		}
		return
	}
	below := offset(powerOfTwo(width-1), -1)
	top := l.hint(scalar.Less, l.number(below), x)
	l.addBooleanRow(top)
	l.decompose(l.minus(x, l.mul(top, l.number(below.Sub(bound, below)))), width-1)
}

// constrainIn takes the wanted row and then the rows of the table.
func (l *lowering) constrainIn(values []expr, width int) {
	gaps := make([]combination, len(values)-width)
	for i := range gaps {
		gaps[i] = l.linear(l.minus(values[i%width], values[width+i]))
	}
	if width == 1 {
		product := l.one()
		for _, gap := range gaps {
			product = l.mul(product, expr{terms: gap})
		}
		l.require(product)
		return
	}
	l.selectZeroGroup(gaps, len(gaps)/width)
}
