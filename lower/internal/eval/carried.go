package eval

// This file carries the state of a witnessLoop from one round to the next.
//
// A scalar is carried in a variable. An aggregate is harder, because its identity matters, and no variable can
// hold that:
//
//	scf.for %i = %i0 to %wire step %i1 iter_args(%p = %a) -> (!A) {
//	  %new = array.new ...
//	  scf.yield %new
//	}
//
// In the first round %p is %a, and in the others it is an array that the round before has made. So each value of
// the state may get a home: an object from before the loop, into which a new aggregate is copied at the end of the
// round. %p is then the choice of %a and its home, and a variable holds each guard.
//
// If a round passes one new aggregate on under two names, both must still be one object in the next round. So it
// goes only to the home of the first, and the second value may be that home too.

import "slices"

// A carriedValue is the plan for one value of the state.
type carriedValue struct {
	kind kind
	// variables has the variable of a scalar. For any other value it has one guard for each of older and then for
	// each of homesOf, unless there is only one of those in all.
	variables []value

	// older lists the aggregates or components from before the loop that the value may be.
	older []value
	// homesOf lists the values of the state whose home this one may be.
	homesOf []int
	// home is unset until an attempt has found that it is needed, and has set homeShape.
	home      value
	homeShape *shape
}

func newCarriedValue(initial value) carriedValue {
	c := carriedValue{kind: initial.kind}
	if !initial.kind.isScalar() {
		for _, alt := range initial.alternatives() {
			c.older = append(c.older, alt.value)
		}
	}
	return c
}

// makeHomes makes the homes that the last attempt has asked for. It runs before the loop's region begins.
func (l *witnessLoop) makeHomes() {
	for i := range l.carried {
		if c := &l.carried[i]; !c.home.hasPlace() && c.homeShape != nil {
			c.home = aggregateAt(l.storage.newLocal(c.homeShape))
		}
	}
}

// enterCarried makes the variables of one value of the state, and returns the value as it is within and after
// the loop.
func (l *witnessLoop) enterCarried(c *carriedValue, initial value) value {
	c.variables = nil
	if c.kind.isScalar() {
		variable := l.newVariable(l.emit.as(c.kind, initial))
		c.variables = append(c.variables, variable)
		return variable
	}
	candidates := slices.Clone(c.older)
	for _, owner := range c.homesOf {
		candidates = append(candidates, l.carried[owner].home)
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	var alternatives []alternative
	for _, candidate := range candidates {
		guard := l.newVariable(guardFor(initial, candidate))
		c.variables = append(c.variables, guard)
		alternatives = append(alternatives, alternative{guard: guard, value: candidate})
	}
	return choiceOf(c.kind, alternatives)
}

// A move says that, if guard holds, an aggregate that the round has made goes to the home of a value of the state.
type move struct {
	guard     value
	aggregate value
	owner     int
}

// leaveCarried ends a round that has given the following state. It moves new aggregates to their homes, and returns
// what the variables of the state must be set to.
func (l *witnessLoop) leaveCarried(following []value) (assignments []assignment) {
	var moves []move
	for i, v := range following {
		c := &l.carried[i]
		switch {
		case c.kind == unset && v.kind != unset:
			c.kind = v.kind
			l.hasPlanGrown = true
		case c.kind.isScalar():
			assignments = append(assignments, assignment{variable: c.variables[0], next: l.emit.as(c.kind, v)})
		default:
			var isInHomeOf []value
			moves, isInHomeOf = l.planCandidates(i, v, moves)
			assignments = append(assignments, c.nextGuards(v, isInHomeOf)...)
		}
	}
	l.moveHome(moves)
	return assignments
}

// planCandidates adds to the plan all that v, which is value i of the following state, may be. It returns the moves
// so far, and for each value of the state the condition under which v is in the home of that.
func (l *witnessLoop) planCandidates(i int, v value, moves []move) (_ []move, isInHomeOf []value) {
	c := &l.carried[i]
	isInHomeOf = slices.Repeat([]value{truth(false)}, len(l.carried))
	for _, alt := range v.alternatives() {
		switch {
		case l.needsHome(alt.value):
			moves = l.addMove(moves, move{guard: alt.guard, aggregate: alt.value, owner: i}, isInHomeOf)
		case !slices.ContainsFunc(c.older, func(older value) bool { return same(older, alt.value) }):
			c.older = append(c.older, alt.value)
			l.hasPlanGrown = true
		}
	}
	for owner, guard := range isInHomeOf {
		if !l.emit.untied(guard).isFalse() && !slices.Contains(c.homesOf, owner) {
			c.homesOf = append(c.homesOf, owner)
			l.hasPlanGrown = true
		}
	}
	return moves, isInHomeOf
}

// nextGuards returns the assignments that make the choice of c stand for v in the next round. If the plan has just
// grown, it has more candidates than variables, but this attempt is then thrown away.
func (c *carriedValue) nextGuards(v value, isInHomeOf []value) (assignments []assignment) {
	for n, variable := range c.variables {
		var next value
		if n < len(c.older) {
			next = guardFor(v, c.older[n])
		} else {
			next = isInHomeOf[c.homesOf[n-len(c.older)]]
		}
		assignments = append(assignments, assignment{variable: variable, next: next})
	}
	return assignments
}

// needsHome reports whether v was made in this round, or lies in a home, which this round may overwrite.
func (l *witnessLoop) needsHome(v value) bool {
	if !v.hasPlace() {
		return false
	}
	o := v.place().object
	isHome := func(c carriedValue) bool { return c.home.hasPlace() && c.home.place().object == o }
	return !l.storage.region.isYoungerThan(o) || slices.ContainsFunc(l.carried, isHome)
}

// addMove adds the wanted move, for the case that no earlier one takes the same aggregate to another home. It
// records in isInHomeOf where the aggregate ends up.
func (l *witnessLoop) addMove(moves []move, wanted move, isInHomeOf []value) []move {
	if wanted.aggregate.kind == component {
		l.cursor.failf("a loop whose length depends on the witness cannot pass a new component to its next round")
	}
	l.budget.Spend(len(moves))
	for _, earlier := range moves {
		switch {
		case earlier.owner == wanted.owner: // they are alternatives of one value, so at most one happens
		case same(earlier.aggregate, wanted.aggregate):
			both := l.emit.and(wanted.guard, earlier.guard)
			isInHomeOf[earlier.owner] = l.emit.or(isInHomeOf[earlier.owner], both)
			wanted.guard = l.emit.and(wanted.guard, l.emit.not(earlier.guard))
		case overlap(earlier.aggregate.place(), wanted.aggregate.place()):
			l.cursor.failf("a loop whose length depends on the witness cannot pass a new array to its next round " +
				"together with one of its elements")
		}
	}
	if l.emit.untied(wanted.guard).isFalse() {
		return moves
	}
	if c := &l.carried[wanted.owner]; !c.home.hasPlace() {
		c.homeShape = l.storage.sized(wanted.aggregate.place(), nil).shape()
		l.hasPlanGrown = true
	}
	isInHomeOf[wanted.owner] = l.emit.or(isInHomeOf[wanted.owner], wanted.guard)
	return append(moves, wanted)
}

// overlap reports whether two places have a leaf in common.
func overlap(a, b place) bool {
	end := func(p place) int { return p.path.Offset() + p.shape().Leaves() }
	return a.object == b.object && a.path.Offset() < end(b) && b.path.Offset() < end(a)
}

// moveHome does the moves. It copies all aggregates before it stores any, since one may lie in the home of another.
func (l *witnessLoop) moveHome(moves []move) {
	s := l.storage
	moves = slices.DeleteFunc(moves, func(m move) bool {
		home := l.carried[m.owner].home
		return !home.hasPlace() || home.place().path == m.aggregate.place().path
	})
	for i := range moves {
		moves[i].aggregate = s.copyOf(moves[i].aggregate)
	}
	for _, m := range moves {
		home := l.carried[m.owner].home.place()
		s.when(m.guard, func() { s.assign(home, m.aggregate) })
	}
}
