package eval

// This file evaluates the branches and loops of the scf dialect. It puts them into the forms that storage.branch
// and witnessLoop take.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// The regions of an scf.if, and those of an scf.index_switch.
const (
	thenRegion = 0
	elseRegion = 1

	defaultRegion   = 0
	firstCaseRegion = 1
)

// execBranch evaluates an scf.if or an scf.index_switch, whose operand is selector.
func (e *evaluator) execBranch(in *instr, selector value) []value {
	var skipped []skippedArm
	// A condition that is tied, as "1/x == 1 or true" is, depends on signals. circom does not decide that.
	isDecidedByCircom := e.uses(NoFlowThroughSkippedArms) && !selector.isNode()
	if e.emit.tracksFailures && !isDecidedByCircom {
		if plain := e.emit.untied(selector); !plain.isNode() {
			skipped = e.skipped.beforeBranch(in.op, e.takenRegion(in, plain), selector)
		}
	}
	var results []value
	if in.kind == ir.ScfIf {
		results = e.execIf(in, selector)
	} else {
		results = e.execSwitch(in, selector)
	}
	return e.skipped.afterBranch(skipped, results)
}

// takenRegion returns the region of a branch that a known selector leads to.
func (e *evaluator) takenRegion(in *instr, selector value) int {
	if in.kind == ir.ScfIf {
		if selector.isTrue() {
			return thenRegion
		}
		return elseRegion
	}
	matches := func(label ir.Attr) bool { return e.emit.literal(label, index) == selector }
	if i := slices.IndexFunc(labelsOf(in), matches); i >= 0 {
		return firstCaseRegion + i
	}
	return defaultRegion
}

// labelsOf returns the numbers of the cases of an scf.index_switch.
func labelsOf(in *instr) ir.ArrayAttr {
	labels, _ := in.op.Attrs.Get("cases").(ir.ArrayAttr)
	return labels
}

// runRegion evaluates one arm of a branch. An scf.if may lack its second.
func (e *evaluator) runRegion(in *instr, region int) []value {
	if region >= len(in.blocks) {
		return nil
	}
	return e.run(in.blocks[region], nil, nil)
}

func (e *evaluator) execIf(in *instr, cond value) []value {
	return e.storage.branch(cond,
		func() []value { return e.runRegion(in, thenRegion) },
		func() []value { return e.runRegion(in, elseRegion) })
}

func (e *evaluator) execSwitch(in *instr, selector value) []value {
	if len(labelsOf(in)) > 0 {
		return e.execCasesFrom(0, in, selector)
	}
	// The default always runs, but the selector flows into it as into any arm.
	always := e.emit.tie(truth(true), selector)
	return e.storage.decidedBy(always, func() []value { return e.runRegion(in, defaultRegion) })
}

// execCasesFrom evaluates an scf.index_switch, from case i on, as a chain of "if, else if, else".
func (e *evaluator) execCasesFrom(i int, in *instr, selector value) []value {
	labels := labelsOf(in)
	if i == len(labels) {
		return e.runRegion(in, defaultRegion)
	}
	e.budget.Enter()
	defer e.budget.Leave()
	matches := e.emit.compareInts("eq", selector, e.emit.literal(labels[i], index))
	return e.storage.branch(matches,
		func() []value { return e.runRegion(in, firstCaseRegion+i) },
		func() []value { return e.execCasesFrom(i+1, in, selector) })
}

// iterate unrolls the current loop for as long as it is known to go on, and leaves the rest to the witness. It
// returns the last state, without the first value that says whether to go on.
func (e *evaluator) iterate(state []value, next round) []value {
	em := e.emit
	var conditions value // the cause of all that have been known so far
	e.cursor.inLoop(func(loop *unrolledLoop) {
		for em.untied(em.as(boolean, state[0])).isTrue() {
			conditions = em.join(conditions, state[0])
			state = next(state)
			loop.rounds++
		}
	})
	if em.untied(state[0]).isNode() {
		state = emitWitnessLoop(e.storage, state, next)
	} else {
		conditions = em.join(conditions, state[0])
	}
	return e.skipped.afterLoop(e.cursor.op(), conditions, state[1:])
}

// execWhile evaluates an scf.while. Its state is what the first region yields: the condition, and then the
// arguments of the second region.
func (e *evaluator) execWhile(in *instr) []value {
	before, after := in.blocks[0], in.blocks[1]
	first := e.run(before, e.valuesOf(in.operands), nil)
	return e.iterate(first, func(state []value) []value {
		yielded := e.run(after, state[1:], state[:0])
		return e.run(before, yielded, yielded[:0])
	})
}

// execFor evaluates an scf.for. Its state is whether to go on, and then the arguments of the body: the counter and
// the loop's own values.
func (e *evaluator) execFor(in *instr) []value {
	const (
		goesOnAt        = 0
		counterAt       = 1
		ownValuesAt     = 2
		stepsForCounter = 3 // its three ops at the end of each round
	)
	em := e.emit
	env := e.cursor.frame.env
	lower := em.as(index, env[in.operands[0]])
	upper := em.as(index, env[in.operands[1]])
	step := em.as(index, env[in.operands[2]])
	ownValues := in.operands[3:]
	less := scalar.IntLess
	if in.op.Attrs.Has("unsignedCmp") {
		less = scalar.IntULess
	}
	isPositive := em.apply(boolean, less, knownIndex(0), step)
	if em.untied(isPositive).isFalse() {
		e.cursor.failf("the step of scf.for must be positive")
	}
	e.assert(isPositive)

	first := make([]value, ownValuesAt+len(ownValues))
	first[goesOnAt] = em.apply(boolean, less, lower, upper)
	first[counterAt] = lower
	for i, own := range ownValues {
		first[ownValuesAt+i] = env[own]
	}
	last := e.iterate(first, func(state []value) []value {
		counter := state[counterAt]
		e.budget.Spend(stepsForCounter)
		state = e.run(in.blocks[0], state[counterAt:], state[:ownValuesAt])
		// "counter + step < upper" could overflow. Comparing the step with what is left cannot.
		left := em.apply(index, scalar.IntSub, upper, counter)
		state[goesOnAt] = em.apply(boolean, scalar.IntULess, step, left)
		state[counterAt] = em.apply(index, scalar.IntAdd, counter, step)
		return state
	})
	return last[1:] // without the counter
}
