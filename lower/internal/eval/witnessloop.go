package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A round takes the state of a loop to the next state. The first value of a state says whether the loop goes on.
// A round may reuse the slice.
type round func(state []value) []value

// A witnessLoop leaves the code for a loop whose number of rounds depends on the witness.
//
// Whatever changes from one round to the next needs a Var node before the loop: the values of the state, and the
// leaves of older objects that a round writes. But only evaluating a round shows what it writes. So the loop is
// emitted with the variables that are known to be needed. If that shows more, the code is dropped, and another
// attempt is made with those too.
type witnessLoop struct {
	basics
	emit    *emitter
	storage *storage
	initial []value
	next    round

	// The plan, which grows from one attempt to the next.
	carried     []carriedValue // one for each value of the state
	leaves      []loopLeaf
	plannedLeaf map[path]bool
	// hasPlanGrown is set if the current attempt has added to the plan, so that its code is wrong.
	hasPlanGrown bool
}

// A loopLeaf is a leaf of an older object that the loop changes.
type loopLeaf struct {
	place    place
	kind     kind
	variable value
}

// attemptsBeforeWidening bounds the search. A round such as a[3] = a[2]; a[2] = a[1]; a[1] = x shows only one more
// leaf in each attempt. After so many attempts, every leaf of a changed object gets a variable.
const attemptsBeforeWidening = 3

// emitWitnessLoop leaves a loop that starts with the given state, and returns its last state.
func emitWitnessLoop(s *storage, initial []value, next round) []value {
	l := &witnessLoop{
		basics:      s.basics,
		emit:        s.emit,
		storage:     s,
		initial:     initial,
		next:        next,
		plannedLeaf: map[path]bool{},
	}
	for _, v := range initial {
		l.carried = append(l.carried, newCarriedValue(v))
	}
	for attempt := 1; ; attempt++ {
		l.makeHomes()
		l.hasPlanGrown = false
		start := l.emit.out.Checkpoint()
		var last []value
		outcome := s.inRegion(bodyOfLoop, initial[0], func() { last = l.attempt() })
		switch {
		case outcome.mustSpill != nil:
			s.startOver(start, outcome.mustSpill)
		case l.hasPlanGrown:
			l.emit.rewind(start)
			if attempt >= attemptsBeforeWidening {
				l.planAllLeavesOf(outcome.after.objects)
			}
		default:
			l.finish(outcome.after)
			return last
		}
		// The cells of a spilled object keep their values from round to round by themselves.
		l.leaves = slices.DeleteFunc(l.leaves, func(leaf loopLeaf) bool { return leaf.place.isSpilled })
	}
}

// attempt emits the loop by the plan so far, and returns the state in terms of the loop's variables.
func (l *witnessLoop) attempt() []value {
	atEntry := l.enterLeaves()
	state := make([]value, len(l.initial))
	for i, initial := range l.initial {
		state[i] = l.emit.tie(l.enterCarried(&l.carried[i], initial), l.storage.causeOfChoice(initial))
	}
	goesOn := state[0]

	l.emit.add(scalar.Node{Op: scalar.Loop, A: l.emit.ref(goesOn)})
	region := l.storage.region
	region.cause = l.emit.tie(goesOn, region.cause)
	metBefore := l.emit.constraintsMet
	following := l.next(slices.Clone(state))
	l.emit.reachIfConstrained(goesOn, metBefore)
	if len(following) != len(state) {
		l.cursor.failf("the loop's state has %d values after a round, not %d", len(following), len(state))
	}

	assignments := l.leaveCarried(following)
	for _, leaf := range l.leaves {
		next := l.emit.as(leaf.kind, l.storage.load(leaf.place))
		assignments = append(assignments, assignment{variable: leaf.variable, next: next})
	}
	l.planChangedLeaves(atEntry)
	l.assignAtOnce(assignments)
	l.emit.add(scalar.Node{Op: scalar.Repeat})

	// An aggregate that is always the same one has no variables for the condition and the guards to flow into.
	for i := range state {
		if !state[i].kind.isScalar() {
			cause := l.emit.join(goesOn, l.storage.causeOfChoice(following[i]))
			state[i] = l.emit.tie(state[i], cause)
		}
	}
	return state
}

func (l *witnessLoop) newVariable(first value) value {
	return l.emit.addValue(first.kind, scalar.Node{Op: scalar.Var, A: l.emit.ref(first)})
}

// enterLeaves puts a new variable into each planned leaf, and returns the objects of those as a round finds them.
func (l *witnessLoop) enterLeaves() (atEntry snapshots) {
	for i := range l.leaves {
		leaf := &l.leaves[i]
		leaf.variable = l.newVariable(l.emit.as(leaf.kind, l.storage.load(leaf.place)))
		l.storage.store(leaf.place, leaf.variable)
	}
	for _, leaf := range l.leaves {
		atEntry.take(leaf.place.object)
	}
	return atEntry
}

// An assignment gives a variable its value for the next round.
type assignment struct{ variable, next value }

// assignAtOnce emits the Set nodes. They run one after another, so a variable that is read by one is copied first.
// Otherwise "a, b = b, a" would give both the old b.
func (l *witnessLoop) assignAtOnce(assignments []assignment) {
	for i, a := range assignments {
		if _, isVariable := l.emit.definition(a.next, scalar.Var); isVariable {
			assignments[i].next = l.emit.addValue(a.next.kind, scalar.Node{Op: scalar.Copy, A: l.emit.ref(a.next)})
		}
	}
	for _, a := range assignments {
		l.emit.add(scalar.Node{Op: scalar.Set, A: l.emit.ref(a.variable), B: l.emit.ref(a.next)})
	}
}

// planChangedLeaves adds to the plan each leaf of an older object that the round has changed.
func (l *witnessLoop) planChangedLeaves(atEntry snapshots) {
	s := l.storage
	for _, o := range s.region.before.objects {
		contents := s.region.before.contents[o]
		if atEntry.has(o) {
			contents = atEntry.contents[o]
		}
		before := s.adopt(contents)
		for i := range contents.Differences(o.root) {
			l.budget.Spend(1)
			leaf := o.whole().leaf(i)
			was := s.load(before.leaf(i))
			is := s.load(leaf)
			if same(l.emit.untiedAny(was), l.emit.untiedAny(is)) {
				continue
			}
			k := commonKind(was, is)
			if !k.isScalar() {
				l.cursor.failf("%s is stored in a loop whose length depends on the witness; "+
					"give the loop a fixed length", k)
			}
			l.planLeaf(leaf, k)
		}
	}
}

func (l *witnessLoop) planAllLeavesOf(objects []*object) {
	for _, o := range objects {
		for p := range o.root.Walk() {
			l.budget.Spend(1)
			if leaf := o.whole().with(p); leaf.kind().isScalar() {
				l.planLeaf(leaf, leaf.kind())
			}
		}
	}
}

func (l *witnessLoop) planLeaf(leaf place, k kind) {
	if !l.plannedLeaf[leaf.path] {
		l.plannedLeaf[leaf.path] = true
		l.leaves = append(l.leaves, loopLeaf{place: leaf, kind: k})
		l.hasPlanGrown = true
	}
}

// finish gives the older objects their contents after the loop. afterRound has them as a round leaves them.
func (l *witnessLoop) finish(afterRound snapshots) {
	s := l.storage
	for _, leaf := range l.leaves {
		last := leaf.variable
		if leaf.place.holdsSignals && leaf.kind == felt {
			last = l.emit.mark(assignments.Assigned, last) // any round may be the last, so the loop as a whole assigns
		}
		s.store(leaf.place, last)
	}
	if !l.emit.hasFallible {
		return
	}
	// A leaf of which a round changes only the ties has no variable, and gets those ties here.
	for _, o := range afterRound.objects {
		after := s.adopt(afterRound.of(o))
		for i := range o.root.Copy().Differences(after.path) {
			if leaf := o.whole().leaf(i); !l.plannedLeaf[leaf.path] {
				s.tieLeaves(leaf, s.causeAt(after.leaf(i)))
			}
		}
	}
}
