package gadget

import (
	"fmt"
	"reflect"

	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An argument may be an array or a slice of any depth, such as a [2][3]frontend.Variable, so this file needs
// reflection to look into it.

// leaves checks the arguments against the circuit's, and returns their elements in row-major order.
func (g *Gadget) leaves(arguments []frontend.Variable) ([]frontend.Variable, error) {
	ports := g.program.Inputs
	if len(arguments) != len(ports) {
		return nil, fmt.Errorf("the gadget got %d inputs, not %d; %s", len(arguments), len(ports), g.signature())
	}
	var leaves []frontend.Variable
	for i, port := range ports {
		given, err := leavesOf(reflect.ValueOf(arguments[i]), i, port)
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, given...)
	}
	return leaves, nil
}

// leavesOf is leaves for the argument of port i.
func leavesOf(argument reflect.Value, i int, port r1cs.Port) ([]frontend.Variable, error) {
	isNested := hasShape(argument, port.Dims)
	isFlat := len(port.Dims) > 1 && hasShape(argument, []int{port.Len()})
	if !isNested && !isFlat {
		return nil, fmt.Errorf("input %s must be %s", describe(i, port), expectedValue(port))
	}
	return appendLeaves(nil, argument), nil
}

// expectedValue says what the host must give for a port.
func expectedValue(port r1cs.Port) string {
	if len(port.Dims) == 0 {
		return "one frontend.Variable that is not nil"
	}
	return fmt.Sprintf("an array or slice of frontend.Variable, flat or nested to that shape, "+
		"with %d in all and none nil", port.Len())
}

// holdsVariables tells an array or slice of variables from those that are one variable, such as
// gnark's linear expressions, an fr.Element or a []byte.
func holdsVariables(t reflect.Type) bool {
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
		return false
	}
	return t.Elem().Kind() == reflect.Interface || holdsVariables(t.Elem())
}

// element returns what element i holds, and not the interface around that. For nil the result is not valid.
func element(array reflect.Value, i int) reflect.Value {
	return reflect.ValueOf(array.Index(i).Interface())
}

// hasShape reports whether v is variables nested to exactly these dimensions, none of them nil.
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

// appendLeaves appends the variables in v, in row-major order.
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

// signature lists the inputs that the gadget takes, for an error.
func (g *Gadget) signature() string {
	if len(g.program.Inputs) == 0 {
		return "it takes no inputs"
	}
	list := make([]string, len(g.program.Inputs))
	for i, port := range g.program.Inputs {
		list[i] = describe(i, port)
	}
	return "it takes " + usertext.Abridged(list)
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
