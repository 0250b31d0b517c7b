package check

// This file checks the inputs of the main component.

import "github.com/llzkc/llzkc/internal/circom/syntax"

func (c *checker) checkMainPorts() {
	template := c.Main.Call.Definition
	p := c.portsOf(template)
	for _, name := range c.Main.Public {
		if port := p.byName[name.Text]; port != nil && port.Symbol.Kind == syntax.Output {
			c.faults.Add(name.Pos, "%s is an output, and so is public already; list only inputs", name.Text)
		} else {
			c.requireInput(template, name)
		}
	}
	isSeen := map[*syntax.Definition]bool{}
	for _, d := range p.inputs {
		if p.input(d.Symbol.Name) != d {
			continue
		}
		if tag := c.firstTagIn(d, isSeen); tag != nil {
			c.faults.Add(d.Symbol.Pos, "the input %s of main has the tag %s, which nothing vouches for; "+
				"wrap the template in one that checks the input and adds the tag", d.Symbol.Name, tag.Text).
				Note(c.Main.Pos, "%s is made the main component here", template.Name)
		}
	}
}

// firstTagIn returns a tag of a signal, or of any field within it. It passes over the buses that have been seen.
func (c *checker) firstTagIn(signal *syntax.Declaration, isSeen map[*syntax.Definition]bool) *syntax.Name {
	pending := []*syntax.Declaration{signal}
	for i := 0; i < len(pending); i++ { // a bus adds to the list
		d := pending[i]
		if len(d.Tags) > 0 {
			return &d.Tags[0]
		}
		if d.Bus == nil || isSeen[d.Bus.Definition] {
			continue
		}
		isSeen[d.Bus.Definition] = true
		walkStatements(d.Bus.Definition.Body, func(s syntax.Stmt) {
			if field, isDeclaration := s.(*syntax.Declaration); isDeclaration {
				pending = append(pending, field)
			}
		})
	}
	return nil
}
