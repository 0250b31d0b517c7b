package eval

// This file folds: it gives the result of an op without a node, where it can. apply and choose take the ties off
// the operands first, and put them on the result afterwards. So a simplification may drop an operand freely.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// apply returns op(a, b), which is of kind k, for an op that scalar.Apply defines.
func (em *emitter) apply(k kind, op scalar.Op, a, b value) value {
	if !em.hasFallible {
		return em.applyUntied(k, op, a, b)
	}
	result := em.applyUntied(k, op, em.untied(a), em.untied(b))
	result = em.tie(result, a)
	return em.tie(result, b)
}

func (em *emitter) applyUntied(k kind, op scalar.Op, a, b value) value {
	if a.isNode() || b.isNode() {
		if simpler, found := em.simplify(op, a, b); found {
			return simpler
		}
	} else {
		em.budget.Spend(op.ExtraSteps(em.pool.Field, a.constant(), b.constant()))
		result, err := scalar.Apply(em.pool, op, a.constant(), b.constant())
		// x/0 is 0 in the witness, but makes a constraint unsatisfiable.
		isUnsatisfiable := op == scalar.Div && b.is(field.Zero) && em.side == constraintSide
		if err == nil && !isUnsatisfiable {
			return known(k, result)
		}
		// An op that fails on constants stays as a node. It is an error only if it runs, or a constraint needs it.
	}
	return em.addValue(k, scalar.Node{Op: op, A: em.ref(a), B: em.ref(b)})
}

// simplify looks for a value that equals op(a, b) and needs less code. At least one operand is a node.
func (em *emitter) simplify(op scalar.Op, a, b value) (simpler value, found bool) {
	switch op {
	case scalar.Add, scalar.BoolXor:
		return otherOperand(a, b, 0)
	case scalar.Mul:
		return otherOperand(a, b, 1)
	case scalar.Sub:
		return a, b.is(0)
	case scalar.BoolOr:
		if a.isTrue() || b.isTrue() {
			return truth(true), true
		}
		return otherOperand(a, b, 0)
	case scalar.BoolAnd:
		if a.isFalse() || b.isFalse() {
			return truth(false), true
		}
		return otherOperand(a, b, 1)
	case scalar.Div: // by a constant, it is a product
		if !b.isNode() && !b.is(field.Zero) {
			return em.apply(felt, scalar.Mul, a, known(felt, em.pool.Inv(b.constant()))), true
		}
	case scalar.CircomShr: // it differs from the plain shift only for a negative amount
		if !b.isNode() && !em.pool.IsNegative(b.constant()) {
			return em.apply(felt, scalar.Shr, a, b), true
		}
	case scalar.And:
		if b.is(1) {
			return em.lowestBitOfShift(a)
		}
	}
	return value{}, false
}

// otherOperand simplifies an op of which one operand is the neutral element, as in x + 0 or 1 * x.
func otherOperand(a, b value, neutral field.Value) (other value, found bool) {
	if a.is(neutral) {
		return b, true
	}
	return a, b.is(neutral)
}

// lowestBitOfShift simplifies (x >> n) & 1 to bit n of x, if shifted is such a shift by a constant.
func (em *emitter) lowestBitOfShift(shifted value) (bit value, found bool) {
	shift, isShift := em.definition(shifted, scalar.Shr)
	if !isShift {
		return value{}, false
	}
	n := em.operand(felt, shift.B)
	if n.isNode() || n.constant() < 0 || n.constant() >= field.MaxBits {
		return value{}, false
	}
	return em.apply(felt, scalar.Bit, em.operand(felt, shift.A), n), true
}

func (em *emitter) not(v value) value    { return em.apply(boolean, scalar.BoolXor, v, truth(true)) }
func (em *emitter) and(a, b value) value { return em.apply(boolean, scalar.BoolAnd, a, b) }
func (em *emitter) or(a, b value) value  { return em.apply(boolean, scalar.BoolOr, a, b) }

// choose returns a if cond holds, and else b. They are scalars of one kind.
func (em *emitter) choose(cond, a, b value) value {
	chosen := em.chooseUntied(em.untied(cond), em.untied(a), em.untied(b))
	for _, operand := range [...]value{cond, a, b} {
		chosen = em.tie(chosen, operand)
	}
	return chosen
}

func (em *emitter) chooseUntied(cond, a, b value) value {
	// "c ? (c ? x : y) : z" is "c ? x : z". An early return selects twice on one flag like this, and y is then a
	// placeholder that no constraint may need.
	if inner, isSelect := em.definition(a, scalar.Select); isSelect && em.operand(boolean, inner.A) == cond {
		a = em.operand(a.kind, inner.B)
	}
	if inner, isSelect := em.definition(b, scalar.Select); isSelect && em.operand(boolean, inner.A) == cond {
		b = em.operand(b.kind, inner.C)
	}
	switch {
	case cond.isTrue() || a == b:
		return a
	case cond.isFalse():
		return b
	case a.kind == boolean && a.isTrue() && b.isFalse():
		return cond
	}
	n := scalar.Node{Op: scalar.Select, Integer: a.kind == index, A: em.ref(cond), B: em.ref(a), C: em.ref(b)}
	return em.addValue(a.kind, n)
}
