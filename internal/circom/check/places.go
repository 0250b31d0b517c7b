package check

// This file says where an anonymous component, a tuple or _ may stand, and counts the values that they give.
//
// All three belong to assignments. An anonymous component may be the whole right side, an element of a tuple or an
// array there, or an input of another one.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// checkPlaces checks the assignments within n, and refuses the three anywhere else.
func (c *checker) checkPlaces(n syntax.Node) {
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assignment:
			c.checkAssignmentPlaces(n)
		case *syntax.Anonymous:
			c.faults.Add(n.Pos, "an anonymous component cannot stand here; assign its output to a signal first, "+
				"as in signal s <== %s(...)(...);", n.Call.Name)
		case *syntax.Tuple:
			c.refuseTuple(n)
		case *syntax.Underscore:
			c.faults.Add(n.Pos, "_ has no value; it can only be assigned, which throws the value away")
		default:
			return true
		}
		return false
	})
}

func (c *checker) refuseTuple(e *syntax.Tuple) {
	c.faults.Add(e.Pos, "a tuple cannot stand here; it can only be assigned to a tuple, and an array is written [a, b]")
}

func (c *checker) checkAssignmentPlaces(s *syntax.Assignment) {
	targets := flatten(s.Target)
	for _, target := range targets {
		if access, isAccess := target.(*syntax.Access); isAccess {
			c.checkPlaces(access)
		}
	}
	if _, isTuple := s.Target.(*syntax.Tuple); !isTuple {
		c.checkOneValue(s.Value, s.Op)
		return
	}
	values := 0
	for _, e := range flatten(s.Value) {
		if anonymous, isAnonymous := e.(*syntax.Anonymous); isAnonymous {
			c.checkAnonymous(anonymous, s.Op)
			values += len(c.outputsOf(anonymous))
		} else {
			c.checkOneValue(e, s.Op)
			values++
		}
	}
	if values == len(targets) {
		return
	}
	if anonymous, isAnonymous := s.Value.(*syntax.Anonymous); isAnonymous {
		c.refuseOutputCount(anonymous, len(targets))
		return
	}
	c.faults.Add(s.Pos, "the left side takes %s, but the right side gives %d",
		usertext.Count(len(targets), "value"), values)
}

// checkOneValue checks a part of the right side of an assignment that must give exactly one value.
func (c *checker) checkOneValue(e syntax.Expr, op syntax.AssignOp) {
	switch e := e.(type) {
	case *syntax.Number:
	case *syntax.Array:
		for _, element := range e.Elements {
			c.checkOneValue(element, op)
		}
	case *syntax.Anonymous:
		c.checkAnonymous(e, op)
		if len(c.outputsOf(e)) != 1 {
			c.refuseOutputCount(e, 1)
		}
	default:
		c.checkPlaces(e)
	}
}

func (c *checker) outputsOf(e *syntax.Anonymous) []*syntax.Declaration {
	return c.portsOf(e.Call.Definition).outputs
}

func (c *checker) refuseOutputCount(e *syntax.Anonymous, taken int) {
	outputs := namesOf(c.outputsOf(e))
	if len(outputs) == 0 {
		c.faults.Add(e.Pos, "%s has no output to assign; write it as a statement by itself", e.Call.Name)
		return
	}
	advice := "assign each, and write _ for one that is not needed"
	if hasRepeats(outputs) {
		advice = "a name counts once for each branch that declares it, so use a component with a name"
	}
	c.faults.Add(e.Pos, "%s has %s (%s), but this takes %d; %s",
		e.Call.Name, usertext.Count(len(outputs), "output"), list(outputs), taken, advice)
}

func hasRepeats(names []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

// checkAnonymous checks one whose outputs are assigned with op.
func (c *checker) checkAnonymous(e *syntax.Anonymous, op syntax.AssignOp) {
	if op == syntax.Hint {
		c.faults.Add(e.Pos, "the output of an anonymous component cannot be assigned with <--, "+
			"since no constraint could name it later; use <==")
	}
	c.checkPlaces(e.Call)
	for _, input := range e.Inputs {
		c.checkOneValue(input.Value, input.Op)
	}
	if len(e.Inputs) > 0 && e.Inputs[0].Name != "" {
		c.checkNamedInputs(e)
		return
	}
	inputs := c.portsOf(e.Call.Definition).inputs
	if len(e.Inputs) == len(inputs) {
		return
	}
	names := namesOf(inputs)
	advice := "give a value for each, in that order"
	if hasRepeats(names) {
		advice = "a name counts once for each branch that declares it, so give the inputs by name"
	}
	c.faults.Add(e.Pos, "%s has %s (%s), but gets %d; %s",
		e.Call.Name, usertext.Count(len(names), "input"), list(names), len(e.Inputs), advice)
}

func (c *checker) checkNamedInputs(e *syntax.Anonymous) {
	isGiven := map[string]bool{}
	for _, input := range e.Inputs {
		if !c.requireInput(e.Call.Definition, syntax.Name{Pos: input.Pos, Text: input.Name}) {
			return
		}
		if isGiven[input.Name] {
			c.faults.Add(input.Pos, "the input %s is given twice; give each once", input.Name)
			return
		}
		isGiven[input.Name] = true
	}
	for _, d := range c.portsOf(e.Call.Definition).inputs {
		if !isGiven[d.Symbol.Name] {
			c.faults.Add(e.Pos, "%s does not get its input %s; add %[2]s <== ...", e.Call.Name, d.Symbol.Name)
			return
		}
	}
}
