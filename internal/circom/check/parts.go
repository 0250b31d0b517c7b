package check

import "github.com/llzkc/llzkc/internal/circom/syntax"

// A part is one of the single assignments that an assignment of tuples stands for.
type part struct {
	target *syntax.Access // nil for _
	value  syntax.Expr
	// output is set if value is an anonymous component, and says which of its outputs is assigned.
	output *syntax.Declaration
}

// makesComponent reports whether the target is a component itself, and not one of its signals.
func (p part) makesComponent() bool {
	return p.target != nil && p.target.Symbol.Kind == syntax.Component && firstField(p.target.Steps) < 0
}

// partsOf pairs the targets of an assignment with its values, as far as both go.
func (c *checker) partsOf(s *syntax.Assignment) (parts []part) {
	targets := flatten(s.Target)
	add := func(value syntax.Expr, output *syntax.Declaration) {
		if len(parts) < len(targets) {
			target, _ := targets[len(parts)].(*syntax.Access)
			parts = append(parts, part{target: target, value: value, output: output})
		}
	}
	for _, value := range flatten(s.Value) {
		anonymous, isAnonymous := value.(*syntax.Anonymous)
		if !isAnonymous {
			add(value, nil)
			continue
		}
		outputs := c.outputsOf(anonymous)
		for _, output := range outputs[:min(len(outputs), len(targets))] {
			add(value, output)
		}
	}
	return parts
}

// flatten returns the elements of a tuple and of the tuples within it. Any other expression is its own one element.
func flatten(e syntax.Expr) (elements []syntax.Expr) {
	tuple, isTuple := e.(*syntax.Tuple)
	if !isTuple {
		return []syntax.Expr{e}
	}
	for _, element := range tuple.Elements {
		elements = append(elements, flatten(element)...)
	}
	return elements
}
