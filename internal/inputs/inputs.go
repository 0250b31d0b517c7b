// Package inputs reads the values of a circuit's inputs from JSON.
//
// Inputs are secrets, so an error gives a position, a name and a shape, and never a value.
package inputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/field"
)

// A Port is one input of a circuit.
type Port struct {
	Name string // "" if the argument has none
	Dims []int  // empty for a single integer
}

// Parse reads an object with a key for each port, or an array with an element for each port. It
// returns the leaves of all ports, in order and row-major, as values of pool. An error is an
// *ir.Error.
func Parse(filename string, data []byte, ports []Port, pool *field.Pool) ([]field.Value, error) {
	s, err := newScanner(filename, data)
	if err != nil {
		return nil, err
	}
	r := reader{scanner: s, ports: ports, integers: newIntegerParser(pool), starts: make([]int, len(ports)+1)}
	for i, port := range ports {
		r.starts[i+1] = r.starts[i] + Leaves(port.Dims)
	}
	r.values = make([]field.Value, r.starts[len(ports)])
	switch r.peek() {
	case '{':
		err = r.byName()
	case '[':
		err = r.byPosition()
	default:
		err = r.errorf(r.offset, "expected an object of inputs by name or an array of inputs by position, found %s; %s", r.kind(), r.signature())
	}
	if err != nil {
		return nil, err
	}
	return r.values, nil
}

type reader struct {
	*scanner
	ports    []Port
	integers *integerParser
	starts   []int // of each port in values, and the end of the last
	values   []field.Value
}

func (r *reader) byName() error {
	open := r.enter()
	index := make(map[string]int, len(r.ports))
	for i, port := range r.ports {
		if _, taken := index[port.Name]; taken || port.Name == "" {
			return r.errorf(open, "%s has no name of its own, so give the inputs as an array, by position; %s", r.label(i), r.signature())
		}
		index[port.Name] = i
	}
	seen := make([]bool, len(r.ports))
	for r.more() {
		at := r.offset
		name := string(r.literal())
		i, known := index[name]
		if !known {
			return r.errorf(at, "unknown input %.64q; %s", name, r.signature())
		}
		if seen[i] {
			return r.fault(at, i, "it is given twice")
		}
		seen[i] = true
		if err := r.port(i); err != nil {
			return err
		}
	}
	if i := slices.Index(seen, false); i >= 0 {
		return r.fault(open, i, "it is missing")
	}
	return nil
}

func (r *reader) byPosition() error {
	open := r.enter()
	for i := range r.ports {
		if !r.more() {
			return r.fault(open, i, "it is missing")
		}
		if err := r.port(i); err != nil {
			return err
		}
	}
	if r.more() {
		return r.errorf(r.offset, "too many inputs; %s", r.signature())
	}
	return nil
}

// port reads the value of input i. Its first element tells a flat array from a nested one.
func (r *reader) port(i int) error {
	dims, leaves := r.ports[i].Dims, r.values[r.starts[i]:r.starts[i+1]]
	if len(dims) > 1 && r.peek() == '[' && r.peekInside() != '[' {
		dims = []int{len(leaves)}
	}
	if m := r.value(dims, leaves); m != nil {
		subject := "it"
		if m.path != "" {
			subject = "element " + m.path
		}
		return r.fault(m.offset, i, subject+" "+m.problem)
	}
	return nil
}

// A mismatch is a part of an input that is not what its shape calls for.
type mismatch struct {
	offset  int
	path    string // "[1][0]"
	problem string // completes a sentence about that part
}

// value reads a value of the given shape into leaves. The shape bounds the recursion.
func (r *reader) value(dims []int, leaves []field.Value) *mismatch {
	next := r.peek()
	at := r.offset
	if len(dims) == 0 {
		if next != '"' && !startsNumber(next) {
			return &mismatch{offset: at, problem: "is " + r.kind() + ", not an integer"}
		}
		v, problem := r.integers.parse(r.literal())
		if problem != "" {
			return &mismatch{offset: at, problem: problem}
		}
		leaves[0] = v
		return nil
	}
	if next != '[' {
		return &mismatch{offset: at, problem: "is " + r.kind() + ", not an array"}
	}
	r.enter()
	count, stride := 0, Leaves(dims[1:])
	for ; r.more(); count++ {
		if count >= dims[0] {
			r.skip()
		} else if m := r.value(dims[1:], leaves[count*stride:]); m != nil {
			m.path = fmt.Sprintf("[%d]%s", count, m.path)
			return m
		}
	}
	if count != dims[0] {
		return &mismatch{offset: at, problem: fmt.Sprintf("has length %d, not %d", count, dims[0])}
	}
	return nil
}

func (r *reader) fault(offset, port int, problem string) error {
	return r.errorf(offset, "%s must be %s, but %s", r.label(port), describe(r.ports[port].Dims), problem)
}

func (r *reader) label(port int) string {
	if name := r.ports[port].Name; name != "" {
		return fmt.Sprintf("input %q", name)
	}
	return fmt.Sprintf("input #%d", port+1)
}

// signature lists the inputs that the circuit takes, or the first of very many.
func (r *reader) signature() string {
	const most = 12
	if len(r.ports) == 0 {
		return "the circuit takes no inputs"
	}
	var list []string
	for i, port := range r.ports[:min(len(r.ports), most)] {
		name := port.Name
		if name == "" {
			name = fmt.Sprintf("#%d", i+1)
		}
		list = append(list, name+brackets(port.Dims))
	}
	if len(r.ports) > most {
		list = append(list, fmt.Sprintf("and %d more", len(r.ports)-most))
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
