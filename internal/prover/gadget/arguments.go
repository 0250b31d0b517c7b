package gadget

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// inOrder returns named arguments by position.
func (g *Gadget) inOrder(named map[string]frontend.Variable) ([]frontend.Variable, error) {
	ports, unused := g.program.Inputs, maps.Clone(named)
	seen := map[string]bool{"": true}
	for i, port := range ports {
		if seen[port.Name] {
			return nil, fmt.Errorf("input #%d has no name of its own, so give the inputs by position; %s", i+1, g.signature())
		}
		seen[port.Name] = true
		delete(unused, port.Name)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("unknown input %q; %s", slices.Min(slices.Collect(maps.Keys(unused))), g.signature())
	}
	arguments := make([]frontend.Variable, len(ports))
	for i, port := range ports {
		var given bool
		if arguments[i], given = named[port.Name]; !given {
			return nil, fmt.Errorf("input %q is missing; %s", port.Name, g.signature())
		}
	}
	return arguments, nil
}

// leaves checks the arguments against the circuit's, and returns their elements in row-major order.
func (g *Gadget) leaves(arguments []frontend.Variable) ([]frontend.Variable, error) {
	ports := g.program.Inputs
	if len(arguments) != len(ports) {
		return nil, fmt.Errorf("the gadget got %d inputs, not %d; %s", len(arguments), len(ports), g.signature())
	}
	var leaves []frontend.Variable
	for i, port := range ports {
		argument := reflect.ValueOf(arguments[i])
		if !hasShape(argument, port.Dims) && (len(port.Dims) < 2 || !hasShape(argument, []int{port.Len()})) {
			want := "one frontend.Variable that is not nil"
			if len(port.Dims) > 0 {
				want = fmt.Sprintf("an array or slice of frontend.Variable, flat or nested to that shape, with %d in all and none nil", port.Len())
			}
			return nil, fmt.Errorf("input %s must be %s", describe(i, port), want)
		}
		leaves = appendLeaves(leaves, argument)
	}
	return leaves, nil
}

// holdsVariables tells an array or slice of variables from those that are one variable, such as
// gnark's linear expressions, an fr.Element or a []byte.
func holdsVariables(t reflect.Type) bool {
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
		return false
	}
	return t.Elem().Kind() == reflect.Interface || holdsVariables(t.Elem())
}

func element(array reflect.Value, i int) reflect.Value {
	return reflect.ValueOf(array.Index(i).Interface())
}

func hasShape(v reflect.Value, dims []int) bool {
	if !v.IsValid() || holdsVariables(v.Type()) != (len(dims) > 0) {
		return false
	}
	if len(dims) == 0 {
		return true
	}
	for i := range v.Len() {
		if !hasShape(element(v, i), dims[1:]) {
			return false
		}
	}
	return v.Len() == dims[0]
}

func appendLeaves(leaves []frontend.Variable, v reflect.Value) []frontend.Variable {
	if !v.IsValid() {
		return append(leaves, nil)
	}
	if !holdsVariables(v.Type()) {
		return append(leaves, v.Interface())
	}
	for i := range v.Len() {
		leaves = appendLeaves(leaves, element(v, i))
	}
	return leaves
}

func (g *Gadget) signature() string {
	if len(g.program.Inputs) == 0 {
		return "it takes no inputs"
	}
	list := make([]string, len(g.program.Inputs))
	for i, port := range g.program.Inputs {
		list[i] = describe(i, port)
	}
	return "it takes " + strings.Join(list, ", ")
}

// describe returns a port's name or number and its shape, such as "grid"[2][3].
func describe(i int, port r1cs.Port) string {
	text := fmt.Appendf(nil, "%q", port.Name)
	if port.Name == "" {
		text = fmt.Appendf(nil, "#%d", i+1)
	}
	for _, size := range port.Dims {
		text = fmt.Appendf(text, "[%d]", size)
	}
	return string(text)
}
