package inputs

import (
	"fmt"
	"strings"
)

// A Port is one input of a circuit.
type Port struct {
	Name string // "" if the argument has none
	Dims []int  // empty for a single integer
}

// A portList words the errors that JSON and Go values share.
type portList []Port

const missing = "it is missing"

// index returns the position of each port by name, or an error if some port has no name of its own.
func (ports portList) index() (map[string]int, error) {
	index := make(map[string]int, len(ports))
	for i, port := range ports {
		if _, taken := index[port.Name]; taken || port.Name == "" {
			return nil, fmt.Errorf("%s has no name of its own, so give the inputs as an array, by position; %s", ports.label(i), ports.signature())
		}
		index[port.Name] = i
	}
	return index, nil
}

func (ports portList) unknown(name string) error {
	return fmt.Errorf("unknown input %.64q; %s", name, ports.signature())
}

func (ports portList) tooMany() error { return fmt.Errorf("too many inputs; %s", ports.signature()) }

func (ports portList) fault(port int, problem string) error {
	return fmt.Errorf("%s must be %s, but %s", ports.label(port), describe(ports[port].Dims), problem)
}

// subject names the part of an input at a path such as "[1][0]".
func subject(path string) string {
	if path == "" {
		return "it"
	}
	return "element " + path
}

func wrongLength(got, want int) string { return fmt.Sprintf("has length %d, not %d", got, want) }

func (ports portList) label(port int) string {
	if name := ports[port].Name; name != "" {
		return fmt.Sprintf("input %q", name)
	}
	return fmt.Sprintf("input #%d", port+1)
}

// signature lists the inputs that the circuit takes, or the first of very many.
func (ports portList) signature() string {
	const most = 12
	if len(ports) == 0 {
		return "the circuit takes no inputs"
	}
	var list []string
	for i, port := range ports[:min(len(ports), most)] {
		name := port.Name
		if name == "" {
			name = fmt.Sprintf("#%d", i+1)
		}
		list = append(list, name+brackets(port.Dims))
	}
	if len(ports) > most {
		list = append(list, fmt.Sprintf("and %d more", len(ports)-most))
	}
	return "the circuit takes " + strings.Join(list, ", ")
}

func describe(dims []int) string {
	switch len(dims) {
	case 0:
		return "one integer"
	case 1:
		return "an array of shape " + brackets(dims)
	}
	return fmt.Sprintf("an array of shape %s (or flat, [%d])", brackets(dims), Leaves(dims))
}

func brackets(dims []int) string {
	var b strings.Builder
	for _, d := range dims {
		fmt.Fprintf(&b, "[%d]", d)
	}
	return b.String()
}

// Leaves returns the number of field elements in a value of the given shape.
func Leaves(dims []int) int {
	n := 1
	for _, d := range dims {
		n *= d
	}
	return n
}
