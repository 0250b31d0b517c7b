package check

// This file says what each kind of definition may hold.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

func (c *checker) checkForms() {
	for _, def := range c.Definitions {
		switch def.Kind {
		case syntax.Template:
			c.checkTemplateForm(def)
		case syntax.Function:
			c.checkFunctionForm(def)
			c.checkConstantSizes(def)
		case syntax.Bus:
			c.checkBusForm(def)
			c.checkConstantSizes(def)
		}
		c.checkPlaces(def.Body)
	}
	if c.Main != nil {
		c.checkPlaces(c.Main.Call)
	}
}

func (c *checker) checkTemplateForm(def *syntax.Definition) {
	// made has the template that each component was last given, going by the order of the text.
	made := map[*syntax.Symbol]*syntax.Definition{}
	syntax.Walk(def.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Return:
			c.faults.Add(n.Pos, "a template cannot return; give its result to an output, or make it a function")
		case *syntax.Declaration:
			c.checkTagsOfBus(n)
		case *syntax.Assignment:
			for _, p := range c.partsOf(n) {
				if call, isCall := p.value.(*syntax.Call); isCall && p.makesComponent() {
					made[p.target.Symbol] = call.Definition
				}
			}
		case *syntax.Access:
			field := firstField(n.Steps)
			if template := made[n.Symbol]; template != nil && template.Kind == syntax.Template && field >= 0 {
				c.portAt(template, n.Steps[field])
			}
		}
		return true
	})
	syntax.Walk(def.Body, func(n syntax.Node) bool {
		loop, isLoop := n.(*syntax.Loop)
		if isLoop {
			c.refuseDeclarationsIn(loop)
		}
		_, isStatement := n.(syntax.Stmt)
		return isStatement && !isLoop
	})
}

func (c *checker) refuseDeclarationsIn(loop *syntax.Loop) {
	walkStatements(loop, func(s syntax.Stmt) {
		if d, isDeclaration := s.(*syntax.Declaration); isDeclaration && d.Symbol.Kind != syntax.Variable {
			c.faults.Add(d.Pos, "a %s cannot be declared in a loop; declare %s before the loop, "+
				"as an array with an element for each round", nounFor(d.Symbol), d.Symbol.Name)
		}
	})
}

// checkTagsOfBus refuses a tag with the name of a field, since b.x could then mean either.
func (c *checker) checkTagsOfBus(d *syntax.Declaration) {
	if d.Bus == nil {
		return
	}
	for _, tag := range d.Tags {
		if field := c.portsOf(d.Bus.Definition).byName[tag.Text]; field != nil {
			c.faults.Add(tag.Pos, "the tag %s has the name of a field of %s; rename one of them", tag.Text, d.Bus.Name).
				Note(field.Symbol.Pos, "the field is declared here")
		}
	}
}

func (c *checker) checkFunctionForm(def *syntax.Definition) {
	const advice = "a function only computes values, so use a variable and =, or make it a template"
	syntax.Walk(def.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Declaration:
			if n.Symbol.Kind != syntax.Variable {
				c.faults.Add(n.Pos, "a %s cannot be declared in a function; %s", nounFor(n.Symbol), advice)
			}
		case *syntax.Assignment:
			if _, isAnonymous := n.Value.(*syntax.Anonymous); n.Op != syntax.Set && !isAnonymous {
				c.faults.Add(n.Pos, "%s cannot stand in a function; %s", n.Op, advice)
			}
		case *syntax.Constraint:
			c.faults.Add(n.Pos, "a constraint cannot stand in a function; make it a template, or use assert, "+
				"which checks a witness but proves nothing")
		default:
			c.refuseComponentsAndFields(n, def)
		}
		return true
	})
	if !alwaysReturns(def.Body) {
		c.faults.Add(def.Pos, "%s can end without a return; put one at its end, since a return in a loop or in an if "+
			"without else does not count", def.Name)
	}
}

// refuseComponentsAndFields is for each node of a function or a bus.
func (c *checker) refuseComponentsAndFields(n syntax.Node, def *syntax.Definition) {
	switch n := n.(type) {
	case *syntax.Call:
		if n.Definition.Kind == syntax.Template {
			c.faults.Add(n.Pos, "%s is a template, which a %s cannot use; only a template has components",
				n.Name, def.Kind)
		}
	case *syntax.Access:
		if field := firstField(n.Steps); field >= 0 {
			step := n.Steps[field]
			c.faults.Add(step.Pos, "a %s cannot use a field or a tag, such as %s; make that value a parameter",
				def.Kind, step.Field)
		}
	}
}

func alwaysReturns(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.Return:
		return true
	case *syntax.If:
		return alwaysReturns(s.Then) && alwaysReturns(s.Else)
	case *syntax.Block:
		return slices.ContainsFunc(s.Stmts, alwaysReturns)
	}
	return false
}

func (c *checker) checkBusForm(def *syntax.Definition) {
	syntax.Walk(def.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Block:
		case *syntax.Declaration:
			c.checkField(n)
		case syntax.Stmt:
			c.faults.Add(n.Start(), "a bus can only declare its fields, without values; move this into a template")
			return false
		default:
			c.refuseComponentsAndFields(n, def)
		}
		return true
	})
}

func (c *checker) checkField(d *syntax.Declaration) {
	switch d.Symbol.Kind {
	case syntax.Input, syntax.Output:
		c.faults.Add(d.Pos, "a field of a bus is no input or output by itself; delete that word")
	case syntax.Variable, syntax.Component:
		c.faults.Add(d.Pos, "a %s cannot be declared in a bus; its fields are signals and other buses, "+
			"whose sizes may use parameters and functions", nounFor(d.Symbol))
	}
	c.checkTagsOfBus(d)
}

// firstField returns the number of the first step that is no index, or -1.
func firstField(steps []syntax.Step) int {
	return slices.IndexFunc(steps, func(step syntax.Step) bool { return step.Index == nil })
}
