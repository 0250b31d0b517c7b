package eval

// This file keeps the restrictions of ops that can fail.
//
// A division, a cast or an index restricts its operands if the source's data flow leads from it to a
// constraint. Only what a constraint depends on is lowered, so folding could lose the restriction:
//
//	%q = felt.div %one, %x          // x must not be 0 ...
//	%c = bool.cmp eq(%q, %one)
//	%r = bool.or %c, %true          // ... although %r folds to true
//	constrain.eq %r, %true
//
// No simplification has to think of that. Each node is marked, as it is emitted, with whether it is
// fallible: whether it can fail, or is computed from a node that can. Whatever an op folds to is then
// tied to the op's fallible operands, in a Tie node. Above, %r becomes "true, tied to %c", and the
// slice for the constraints follows that tie to the division.
//
// What a value is tied to is called its cause. A cause is a scalar of which only the failures matter, and never
// the number. The unset value serves as the cause that has none.
//
// A tie never makes a known value unknown. Whatever decides by a value looks at it untied, and then
// ties what comes of the decision.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// isFallible reports whether v is a scalar that an op which can fail leads to.
func (em *emitter) isFallible(v value) bool {
	return v.isNode() && em.out.Node(v.node()).Risk != scalar.Safe
}

// join returns a cause that stands for both a and b.
func (em *emitter) join(a, b value) value {
	if !em.isFallible(a) {
		return b
	}
	return em.tie(a, b)
}

// tie returns v, such that a constraint which v reaches also restricts the ops that cause comes from.
//
// Only a scalar can be the operand of a Tie node. So an aggregate or a component becomes a choice, perhaps of
// itself alone, whose guards are tied.
func (em *emitter) tie(v, cause value) value {
	switch {
	case !em.isFallible(cause):
		return v
	case v.kind.isScalar():
		return em.tieScalar(v, cause)
	case v.kind == aggregate || v.kind == component:
		return em.tieGuards(v.kind, v.alternatives(), cause)
	}
	return v
}

// tieScalar is tie for a scalar and a cause that is fallible.
func (em *emitter) tieScalar(v, cause value) value {
	if v.isNode() && em.isComputedFrom(v.node(), cause.node()) {
		return v
	}
	n := scalar.Node{Op: scalar.Tie, Integer: v.kind == index, A: em.ref(v), B: cause.node()}
	tied := em.addValue(v.kind, n)
	if em.isTie(v) && em.isTie(em.underTie(v)) {
		// A value that is tied in every round of a loop must not take ever longer to untie. So the chain of three
		// ties becomes the cause of a single one.
		return em.tieScalar(em.untied(v), tied)
	}
	return tied
}

// isComputedFrom reports whether a node is the cause, or has it as an operand. A tie would then add nothing.
func (em *emitter) isComputedFrom(r, cause scalar.Ref) bool {
	return r == cause || anyOperand(em.out.Node(r), func(operand scalar.Ref) bool { return operand == cause })
}

// tieGuards returns a choice with each guard tied that can hold. Every use of a choice goes through those.
func (em *emitter) tieGuards(k kind, alternatives []alternative, cause value) value {
	tied := slices.Clone(alternatives)
	for i, alt := range alternatives {
		if !em.isRuledOut(alt) {
			tied[i].guard = em.tieScalar(alt.guard, cause)
		}
	}
	return choiceOf(k, tied)
}

// isRuledOut reports whether the guard of an alternative is known not to hold.
func (em *emitter) isRuledOut(alt alternative) bool { return em.untied(alt.guard).isFalse() }

func (em *emitter) isTie(v value) bool { return v.isNode() && em.out.Node(v.node()).Op == scalar.Tie }

// underTie takes one tie off a value for which isTie holds.
func (em *emitter) underTie(v value) value { return em.operand(v.kind, em.out.Node(v.node()).A) }

// untied returns the scalar that v is, without its ties. Any other value stays as it is.
func (em *emitter) untied(v value) value {
	if em.hasFallible {
		v = em.underAllTies(v)
	}
	return v
}

func (em *emitter) underAllTies(v value) value {
	for em.isTie(v) {
		v = em.underTie(v)
	}
	return v
}

// untiedAny is untied for a value of any kind.
func (em *emitter) untiedAny(v value) value {
	if certain, found := em.certainAlternative(v); found {
		return certain.value
	}
	return em.untied(v)
}

// certainAlternative returns the alternative of a choice whose guard is known to hold. A tie makes such a choice
// out of an aggregate or a component.
func (em *emitter) certainAlternative(v value) (certain alternative, found bool) {
	if !v.isChoice() || !em.hasFallible {
		return alternative{}, false
	}
	for _, alt := range v.alternatives() {
		if em.untied(alt.guard).isTrue() {
			return alt, true
		}
	}
	return alternative{}, false
}

// reach records that cause leads to a constraint, whether or not any of that constraint is left.
func (em *emitter) reach(cause value) {
	if em.isFallible(cause) {
		em.add(scalar.Node{Op: scalar.Reach, A: cause.node()})
	}
}

// reachIfConstrained is for a condition: it leads to a constraint if the code that it decides on has met one.
// metBefore is constraintsMet from before that code.
func (em *emitter) reachIfConstrained(condition value, metBefore int) {
	if em.constraintsMet > metBefore {
		em.reach(condition)
	}
}
