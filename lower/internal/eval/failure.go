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
// A tie never makes a known value unknown. Whatever decides by a value looks at it untied, and then
// ties what comes of the decision.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// tracksFailures reports whether the current function's nodes get a Risk. Witness code needs none,
// since it runs every op that can fail.
func (e *evaluator) tracksFailures() bool { return e.constraining && !e.AsFirstReleased }

// isFallible reports whether v is a scalar that an op which can fail leads to.
func (e *evaluator) isFallible(v value) bool {
	return v.dynamic && e.fn.Nodes[v.bits].Risk != scalar.Safe
}

// join returns a cause that stands for both a and b. A cause is a scalar of which only the failures
// matter, and the unset value is one without any.
func (e *evaluator) join(a, b value) value {
	if !e.isFallible(a) {
		return b
	}
	return e.tie(a, b)
}

// tie returns v, such that a constraint that it reaches also restricts the ops that cause comes from.
// An aggregate or a component becomes a choice, perhaps of itself alone, with a guard that is tied.
func (e *evaluator) tie(v, cause value) value {
	switch {
	case !e.isFallible(cause):
		return v
	case v.kind.isScalar():
		return e.tieScalar(v, cause)
	case v.kind == aggregate || v.kind == component:
		return e.tieChoice(v.kind, alternativesOf(v), cause)
	}
	return v
}

func (e *evaluator) tieScalar(v, cause value) value {
	if v.dynamic && e.computesFrom(scalar.Ref(v.bits), scalar.Ref(cause.bits)) {
		return v
	}
	r := e.emit(scalar.Tie, e.ref(v), e.ref(cause), 0)
	e.fn.Nodes[r].Integer = v.kind == index
	if e.isTie(v) && e.isTie(e.operand(v.kind, e.fn.Nodes[v.bits].A)) {
		// A value that is tied in every round of a loop must not take ever longer to untie.
		return e.tieScalar(e.untied(v), node(v.kind, r))
	}
	return node(v.kind, r)
}

func (e *evaluator) isTie(v value) bool { return v.dynamic && e.fn.Nodes[v.bits].Op == scalar.Tie }

// computesFrom reports whether a node is the cause, or has it as an operand. A tie would add nothing.
func (e *evaluator) computesFrom(r, cause scalar.Ref) bool {
	found := r == cause
	e.fn.Nodes[r].EachOperand(func(operand *scalar.Ref) { found = found || *operand == cause })
	return found
}

// tieChoice ties every guard, since each use of a choice goes through the guards that can hold.
func (e *evaluator) tieChoice(k kind, alternatives []alternative, cause value) value {
	tied := make([]alternative, len(alternatives))
	for i, alt := range alternatives {
		tied[i] = alt
		if !e.isRuledOut(alt) {
			tied[i].guard = e.tieScalar(alt.guard, cause)
		}
	}
	return value{kind: k, at: newChoice(tied)}
}

// tieLeaves ties all that is stored at p.
func (e *evaluator) tieLeaves(p place, cause value) {
	if !e.isFallible(cause) || p.spilled {
		return // a value from a spilled array is fallible already
	}
	e.spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		leaf := p.leaf(i)
		e.store(leaf, e.tie(e.load(leaf), cause))
	}
}

// untied returns the scalar that v is, without its ties. A simplification may look at it freely.
func (e *evaluator) untied(v value) value {
	for e.isTie(v) {
		v = e.operand(v.kind, e.fn.Nodes[v.bits].A)
	}
	return v
}

// soleAlternative returns the one alternative of a choice that is not ruled out, if there is only one.
// That is what a tie makes of an aggregate or a component.
func (e *evaluator) soleAlternative(v value) (sole alternative, found bool) {
	if !v.isChoice() || !e.hasFallible {
		return sole, false
	}
	for _, alt := range v.at.alternatives {
		if e.untied(alt.guard).is(1) {
			return alt, true
		}
	}
	return sole, false
}

// bare is untied for a value of any kind.
func (e *evaluator) bare(v value) value {
	if sole, found := e.soleAlternative(v); found {
		return sole.value
	}
	return e.untied(v)
}

// decidedBy evaluates code that is known to run, although the source computes that from cause. What
// the code yields, writes and constrains is tied to cause.
func (e *evaluator) decidedBy(cause value, code func() []value) []value {
	if !e.isFallible(cause) {
		return code()
	}
	b, outer, constraintsBefore := e.builder, e.decisions, e.constraints
	b.decisions = e.join(outer, cause)
	defer func() { b.decisions = outer }()
	results := code()
	if e.constraints > constraintsBefore {
		e.reach(cause)
	}
	for i := range results {
		results[i] = e.tie(results[i], cause)
	}
	return results
}

// tieWrite ties what has been written at p to the conditions around the write, even if it has stored
// what was there already.
func (e *evaluator) tieWrite(p place) {
	e.tieLeaves(p, e.decisions)
	if e.region != nil && e.region.predates(p.object) {
		e.tieLeaves(p, e.region.cause)
	}
}

// reach records that cause leads to a constraint, whether or not any of that constraint is left.
func (e *evaluator) reach(cause value) {
	if e.isFallible(cause) {
		e.emit(scalar.Reach, e.ref(cause), 0, 0)
	}
}

// followDataFlow runs after every op. However the op was evaluated, its scalar results get tied to its
// operands, and the operands of a constraint have reached one.
func (e *evaluator) followDataFlow(in *instr, env []value) {
	switch in.kind {
	case ir.FunctionCall, ir.ScfIf, ir.ScfIndexSwitch, ir.ScfFor, ir.ScfWhile:
		return // their operands flow through the ops within, and branch sees to the conditions
	case ir.ArrayLen:
		return // a length belongs to the type, and no value flows into it
	}
	isConstraint := in.kind == ir.ConstrainEq || in.kind == ir.ConstrainIn
	follow := func(cause value) {
		if isConstraint {
			e.reach(cause)
		}
		for _, slot := range in.results {
			if env[slot].kind.isScalar() {
				env[slot] = e.tie(env[slot], cause)
			}
		}
	}
	for _, slot := range in.operands {
		operand := env[slot]
		if !operand.isChoice() {
			follow(operand)
			continue
		}
		for _, alt := range operand.at.alternatives {
			follow(alt.guard)
		}
	}
}
