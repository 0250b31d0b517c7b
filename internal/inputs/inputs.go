// Package inputs reads the values of a circuit's inputs from JSON or from Go integers.
//
// Inputs are secrets, so an error gives a position, a name and a shape, and never a value.
package inputs

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/field"
)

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
		err = r.errorf(r.offset, "expected an object of inputs by name or an array of inputs by position, found %s; %s", r.kind(), r.ports.signature())
	}
	if err != nil {
		return nil, err
	}
	return r.values, nil
}

type reader struct {
	*scanner
	ports    portList
	integers *integerParser
	starts   []int // of each port in values, and the end of the last
	values   []field.Value
}

func (r *reader) byName() error {
	open := r.enter()
	index, err := r.ports.index()
	if err != nil {
		return r.at(open, err)
	}
	seen := make([]bool, len(r.ports))
	for r.more() {
		at := r.offset
		name := string(r.literal())
		i, known := index[name]
		if !known {
			return r.at(at, r.ports.unknown(name))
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
		return r.fault(open, i, missing)
	}
	return nil
}

func (r *reader) byPosition() error {
	open := r.enter()
	for i := range r.ports {
		if !r.more() {
			return r.fault(open, i, missing)
		}
		if err := r.port(i); err != nil {
			return err
		}
	}
	if r.more() {
		return r.at(r.offset, r.ports.tooMany())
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
		return r.fault(m.offset, i, subject(m.path)+" "+m.problem)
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
		return &mismatch{offset: at, problem: wrongLength(count, dims[0])}
	}
	return nil
}

func (r *reader) fault(offset, port int, problem string) error {
	return r.at(offset, r.ports.fault(port, problem))
}

func (r *reader) at(offset int, err error) error { return r.errorf(offset, "%v", err) }
