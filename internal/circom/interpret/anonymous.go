package interpret

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// onlyOutput makes an anonymous component that stands for one value.
func (f *frame) onlyOutput(e *syntax.Anonymous) value {
	outputs := f.makeAnonymous(e)
	if len(outputs) != 1 {
		f.failAt(e.Pos, "%s has %d outputs, but one value is needed here; assign them to a tuple",
			e.Call.Name, len(outputs))
	}
	return outputs[0]
}

// makeAnonymous makes an anonymous component, gives it its inputs, and returns its outputs.
func (f *frame) makeAnonymous(e *syntax.Anonymous) (outputs []value) {
	f.requireKnownControl("a component")
	declared := f.interfaceOf(e.Call.Definition)
	if len(e.Inputs) != len(declared.inputs) {
		f.failAt(e.Pos, "%s has %d inputs, but %d are given", e.Call.Name, len(declared.inputs), len(e.Inputs))
	}
	// circom names it by its line and its offset in the file and, in a loop, by the rounds so far.
	from := origin{declaration: e, name: fmt.Sprintf("%s_%d_%d", e.Call.Name, e.Position().Line, e.Offset)}
	name := from.name
	if loop := f.control.loop; loop != nil {
		name = fmt.Sprintf("%s[%d]", name, f.template.rounds[loop])
	}
	c := f.makeChild(e.Call, from, name)

	access := &syntax.Access{Pos: e.Pos, Name: name}
	for _, input := range namedInputs(e, declared) {
		v := f.eval(input.Value)
		f.assignInput(c, access, []syntax.Step{{Pos: input.Pos, Field: input.Name}}, input.Op, &v)
	}
	for _, output := range declared.outputs {
		outputs = append(outputs, f.readChild(c, access, []syntax.Step{{Pos: e.Pos, Field: output}}))
	}
	return outputs
}

// namedInputs returns the inputs of an anonymous component, each with its name. They are sorted by that, since it is
// the order in which circom runs them.
func namedInputs(e *syntax.Anonymous, declared *templateInterface) []syntax.AnonymousInput {
	inputs := slices.Clone(e.Inputs)
	for i := range inputs {
		inputs[i].Name = cmp.Or(inputs[i].Name, declared.inputs[i])
	}
	slices.SortFunc(inputs, func(a, b syntax.AnonymousInput) int { return cmp.Compare(a.Name, b.Name) })
	return inputs
}

func hasAnonymous(e syntax.Expr) (isFound bool) {
	syntax.Walk(e, func(n syntax.Node) bool {
		_, isAnonymous := n.(*syntax.Anonymous)
		isFound = isFound || isAnonymous
		return !isFound
	})
	return isFound
}
