package check

import (
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// ports has the inputs and outputs of a template, or the fields of a bus.
//
// Two branches may declare one name. Which of them runs is not known here, so circom lists both, and goes by the last
// for the type.
type ports struct {
	inputs, outputs []*syntax.Declaration
	byName          map[string]*syntax.Declaration
}

func (c *checker) portsOf(def *syntax.Definition) *ports {
	if found := c.ports[def]; found != nil {
		return found
	}
	p := &ports{byName: map[string]*syntax.Declaration{}}
	c.ports[def] = p
	walkStatements(def.Body, func(s syntax.Stmt) {
		d, isDeclaration := s.(*syntax.Declaration)
		switch {
		case !isDeclaration:
		case d.Symbol.Kind == syntax.Input:
			p.inputs = append(p.inputs, d)
		case d.Symbol.Kind == syntax.Output:
			p.outputs = append(p.outputs, d)
		case def.Kind == syntax.Bus:
			p.byName[d.Symbol.Name] = d
		}
	})
	for _, d := range slices.Concat(p.outputs, p.inputs) { // an input wins over an output
		p.byName[d.Symbol.Name] = d
	}
	return p
}

// input returns the input with the given name, or nil.
func (p *ports) input(name string) *syntax.Declaration {
	if d := p.byName[name]; d != nil && d.Symbol.Kind == syntax.Input {
		return d
	}
	return nil
}

func namesOf(declarations []*syntax.Declaration) (names []string) {
	for _, d := range declarations {
		names = append(names, d.Symbol.Name)
	}
	return names
}

// portAt returns the input or output of a template that a step names. It reports a mistake and returns nil if there is
// none.
func (c *checker) portAt(template *syntax.Definition, step syntax.Step) *syntax.Declaration {
	p := c.portsOf(template)
	port := p.byName[step.Field]
	if port != nil || c.faults.IsFull() {
		return port
	}
	var private *syntax.Symbol
	walkStatements(template.Body, func(s syntax.Stmt) {
		if d, isDeclaration := s.(*syntax.Declaration); isDeclaration && d.Symbol.Name == step.Field {
			private = d.Symbol
		}
	})
	if private != nil {
		c.faults.Add(step.Pos, "%s is private to %s; only inputs and outputs can be reached from outside",
			step.Field, template.Name).Note(private.Pos, "it is declared here")
		return nil
	}
	names := slices.Sorted(maps.Keys(p.byName))
	advice := usertext.DidYouMean(step.Field, slices.Values(names), "it has "+list(names))
	c.faults.Add(step.Pos, "%s has no input or output %s; %s", template.Name, step.Field, advice).
		Note(template.Pos, "it is defined here")
	return nil
}

// requireInput reports whether a template has an input of the given name, and is a mistake if it has none.
func (c *checker) requireInput(template *syntax.Definition, name syntax.Name) bool {
	p := c.portsOf(template)
	if p.input(name.Text) != nil {
		return true
	}
	if !c.faults.IsFull() {
		names := namesOf(p.inputs)
		c.faults.Add(name.Pos, "%s has no input %s; %s", template.Name, name.Text,
			usertext.DidYouMean(name.Text, slices.Values(names), "it has "+list(names)))
	}
	return false
}
