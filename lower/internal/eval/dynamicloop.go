package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A loopPlan lists what changes from one round of a loop to the next. It is found by evaluating the
// body until nothing new turns up.
type loopPlan struct {
	carried []carried
	leaves  []loopLeaf
	planned map[path]bool
	stable  bool
}

// loopLeaf is a leaf of an older object that the loop changes.
type loopLeaf struct {
	at       place
	kind     kind
	variable value
}

// attemptsBeforeWidening bounds the search where each round moves a change on to the next leaf.
const attemptsBeforeWidening = 3

// dynamicLoop leaves a loop whose number of rounds depends on the witness, and returns its last state.
func (e *evaluator) dynamicLoop(initial []value, next round) []value {
	plan := &loopPlan{carried: make([]carried, len(initial)), planned: map[path]bool{}}
	for i, v := range initial {
		if plan.carried[i].kind = v.kind; !v.kind.isScalar() {
			for _, alt := range alternativesOf(v) {
				plan.carried[i].outer = append(plan.carried[i].outer, alt.value)
			}
		}
	}
	for attempt := 1; ; attempt++ {
		for i := range plan.carried {
			if c := &plan.carried[i]; c.own == nil && c.ownShape != nil {
				c.own = e.newLocal(c.ownShape).valueOf(aggregate).at
			}
		}
		start := e.checkpoint()
		var state []value
		plan.stable = true
		changes, mustSpill := e.inRegion(true, initial[0], func() { state = e.emitLoop(plan, initial, next) })
		if mustSpill == nil && plan.stable {
			for _, leaf := range plan.leaves {
				e.store(leaf.at, leaf.variable)
			}
			e.keepTies(plan, changes)
			return state
		}
		e.rewind(start)
		if mustSpill != nil {
			e.spill(mustSpill)
		} else if attempt >= attemptsBeforeWidening {
			e.widenPlan(plan, changes.objects)
		}
		plan.leaves = slices.DeleteFunc(plan.leaves, func(l loopLeaf) bool { return l.at.spilled })
	}
}

// keepTies sees to the leaves that a round leaves as they are, but for their ties. They get no variable.
func (e *evaluator) keepTies(plan *loopPlan, changes snapshots) {
	if !e.hasFallible {
		return
	}
	for _, o := range changes.objects {
		after := e.adopt(changes.of(o))
		for i := range o.root.Copy().Differences(after.path) {
			if leaf := o.whole().leaf(i); !plan.planned[leaf.path] {
				e.tieLeaves(leaf, e.causeAt(after.leaf(i)))
			}
		}
	}
}

func (e *evaluator) widenPlan(plan *loopPlan, objects []*object) {
	for _, o := range objects {
		for p := range o.root.Walk() {
			e.spend(1)
			if k := kindOf(p.Shape().Type()); k.isScalar() {
				plan.addLeaf(o.whole().with(p), k)
			}
		}
	}
}

func (plan *loopPlan) addLeaf(at place, k kind) {
	if !plan.planned[at.path] {
		plan.planned[at.path], plan.stable = true, false
		plan.leaves = append(plan.leaves, loopLeaf{at: at, kind: k})
	}
}

func (e *evaluator) variable(first value) value {
	return node(first.kind, e.emit(scalar.Var, e.ref(first), 0, 0))
}

// emitLoop returns the state in terms of the loop's variables. The code is only right if the plan
// is still stable afterwards.
func (e *evaluator) emitLoop(plan *loopPlan, initial []value, next round) []value {
	var entry snapshots
	for i := range plan.leaves {
		leaf := &plan.leaves[i]
		leaf.variable = e.variable(e.as(leaf.kind, e.load(leaf.at)))
		e.store(leaf.at, leaf.variable)
	}
	for _, leaf := range plan.leaves {
		entry.take(leaf.at.object)
	}
	state := make([]value, len(initial))
	for i := range state {
		state[i] = e.tie(e.enterCarried(plan, i, initial[i]), e.causeOfChoice(initial[i]))
	}

	e.emit(scalar.Loop, e.ref(state[0]), 0, 0)
	e.region.cause = e.tie(state[0], e.region.cause)
	constraintsBefore := e.constraints
	following := next(slices.Clone(state))
	if e.constraints > constraintsBefore {
		e.reach(state[0])
	}
	if len(following) != len(state) {
		e.failf("the loop's state has %d values after a round, not %d", len(following), len(state))
	}
	variables, updates := e.leaveCarried(plan, following)
	for _, leaf := range plan.leaves {
		variables, updates = append(variables, leaf.variable), append(updates, e.as(leaf.kind, e.load(leaf.at)))
	}
	e.findChangedLeaves(plan, entry)

	// All variables change at once, so one that is read here must be copied first.
	for i, update := range updates {
		if e.definition(update, scalar.Var) != nil {
			updates[i] = node(update.kind, e.emit(scalar.Copy, e.ref(update), 0, 0))
		}
	}
	for i, variable := range variables {
		e.emit(scalar.Set, e.ref(variable), e.ref(updates[i]), 0)
	}
	e.emit(scalar.Repeat, 0, 0, 0)
	// An aggregate that is always the same one has no variables for the condition and the guards to flow into.
	for i := range state {
		if !state[i].kind.isScalar() {
			state[i] = e.tie(state[i], e.join(state[0], e.causeOfChoice(following[i])))
		}
	}
	return state
}

func (e *evaluator) findChangedLeaves(plan *loopPlan, entry snapshots) {
	for _, o := range e.region.saved.objects {
		first, known := entry.contents[o]
		if !known {
			first = e.region.saved.contents[o]
		}
		before := e.adopt(first)
		for i := range first.Differences(o.root) {
			e.spend(1)
			at := o.whole().leaf(i)
			if a, b := e.load(before.leaf(i)), e.load(at); !same(e.bare(a), e.bare(b)) {
				k := max(a.kind, b.kind)
				if !k.isScalar() {
					e.failf("%s is stored in a loop whose length depends on the witness; give the loop a fixed length", k)
				}
				plan.addLeaf(at, k)
			}
		}
	}
}
