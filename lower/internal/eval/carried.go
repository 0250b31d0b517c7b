package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// carried is one value of the state of a loop whose length depends on the witness.
type carried struct {
	kind kind
	// An aggregate or component is one of the older ones in outer. If a round makes it, it is copied
	// to own of the first value of the state that names it, so that its names stay aliases. holders
	// lists the values whose own this one may be. There is a guard variable for each of both lists.
	outer     []value
	holders   []int
	own       *place
	ownShape  *shape
	variables []value
}

// enterCarried makes the variables of value i of the state, and returns it as it is within and
// after the loop.
func (e *evaluator) enterCarried(plan *loopPlan, i int, initial value) value {
	c := &plan.carried[i]
	c.variables = nil
	if c.kind.isScalar() {
		c.variables = append(c.variables, e.variable(e.as(c.kind, initial)))
		return c.variables[0]
	}
	options := slices.Clone(c.outer)
	for _, holder := range c.holders {
		options = append(options, value{kind: aggregate, at: plan.carried[holder].own})
	}
	if len(options) == 1 {
		return options[0]
	}
	choice := newChoice(nil)
	for _, option := range options {
		guard := e.variable(guardOf(alternativesOf(initial), option))
		c.variables, choice.alternatives = append(c.variables, guard), append(choice.alternatives, alternative{guard: guard, value: option})
	}
	return value{kind: c.kind, at: choice}
}

// A claim says that, under a guard, an aggregate made in the loop goes to own of a value of the state.
type claim struct {
	alternative
	holder int
}

// leaveCarried returns the variables of the state with their values for the next round.
func (e *evaluator) leaveCarried(plan *loopPlan, following []value) (variables, updates []value) {
	var claims []claim
	for i, v := range following {
		c := &plan.carried[i]
		if c.kind == unset && v.kind != unset {
			c.kind, plan.stable = v.kind, false
			continue
		}
		variables = append(variables, c.variables...)
		if c.kind.isScalar() {
			updates = append(updates, e.as(c.kind, v))
			continue
		}
		held := slices.Repeat([]value{truth(false)}, len(following))
		for _, alt := range alternativesOf(v) {
			if e.isMadeInLoop(plan, alt.value) {
				claims = e.hold(plan, claims, claim{alt, i}, held)
			} else if !slices.ContainsFunc(c.outer, func(known value) bool { return same(known, alt.value) }) {
				c.outer, plan.stable = append(c.outer, alt.value), false
			}
		}
		for holder, guard := range held {
			if !e.untied(guard).is(0) && !slices.Contains(c.holders, holder) {
				c.holders, plan.stable = append(c.holders, holder), false
			}
		}
		// The lists are only longer than the variables in an attempt that is thrown away.
		for n := range c.variables {
			if n < len(c.outer) {
				updates = append(updates, guardOf(alternativesOf(v), c.outer[n]))
			} else {
				updates = append(updates, held[c.holders[n-len(c.outer)]])
			}
		}
	}
	e.moveClaimed(plan, claims)
	return variables, updates
}

// hold finds who holds the aggregate that wanted asks for: an earlier claim or, failing that, wanted
// itself. It adds the guards to held, by holder, and returns the claims.
func (e *evaluator) hold(plan *loopPlan, claims []claim, wanted claim, held []value) []claim {
	if wanted.value.kind == component {
		e.failf("a loop whose length depends on the witness cannot pass a new component to its next round")
	}
	e.spend(len(claims))
	for _, earlier := range claims {
		switch {
		case earlier.holder == wanted.holder:
		case same(earlier.value, wanted.value):
			both := e.apply(boolean, scalar.BoolAnd, wanted.guard, earlier.guard)
			held[earlier.holder] = e.apply(boolean, scalar.BoolOr, held[earlier.holder], both)
			wanted.guard = e.apply(boolean, scalar.BoolAnd, wanted.guard, e.not(earlier.guard))
		case overlap(*earlier.value.at, *wanted.value.at):
			e.failf("a loop whose length depends on the witness cannot pass a new array to its next round together with one of its elements")
		}
	}
	if e.isRuledOut(wanted.alternative) {
		return claims
	}
	if c := &plan.carried[wanted.holder]; c.own == nil {
		c.ownShape, plan.stable = e.sized(*wanted.value.at, nil).shape(), false
	}
	held[wanted.holder] = e.apply(boolean, scalar.BoolOr, held[wanted.holder], wanted.guard)
	return append(claims, wanted)
}

func overlap(a, b place) bool {
	return a.object == b.object &&
		a.path.Offset() < b.path.Offset()+b.shape().Leaves() && b.path.Offset() < a.path.Offset()+a.shape().Leaves()
}

// moveClaimed copies all sources before it stores any, since one may be own of another value.
func (e *evaluator) moveClaimed(plan *loopPlan, claims []claim) {
	claims = slices.DeleteFunc(claims, func(c claim) bool {
		own := plan.carried[c.holder].own
		return own == nil || own.path == c.value.at.path
	})
	for i := range claims {
		claims[i].value = e.copyOf(claims[i].value)
	}
	for _, c := range claims {
		e.branch(c.guard, func() []value { e.assign(*plan.carried[c.holder].own, c.value); return nil }, func() []value { return nil })
	}
}

func (e *evaluator) isMadeInLoop(plan *loopPlan, v value) bool {
	if v.at == nil {
		return false
	}
	return !e.region.predates(v.at.object) ||
		slices.ContainsFunc(plan.carried, func(c carried) bool { return c.own != nil && c.own.object == v.at.object })
}
