package inputs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An area is one of the three kinds of thing that can be given a value.
type area uint8

const (
	inputArea area = iota
	memberArea
	auxiliaryArea
)

// A part is anything that a path can name: an integer, a record, or an array of either. It says where
// in its area each of its integers goes.
type part struct {
	area   area
	offset int     // of its first integer: a cell of the inputs, a slot of a member, or the number of a wire
	axes   []axis  // the dimensions of an array, outermost first
	record *record // nil if the part, or each of its elements, is an integer
}

// An axis is one dimension of an array. Neighbouring elements are stride apart.
type axis struct{ length, stride int }

// A record is a bus, a component or a POD. An array whose elements differ in shape is a record too, whose
// steps are "[0]", "[1]" and so on.
type record struct {
	steps  []string // of the fields, in the order of declaration and as they stand in a path: ".x"
	fields []part   // with offsets from the start of the record
	count  int      // of the integers in all fields
	// orderUnknown is set for a bus that cannot be given as a flat list. See [r1cs.Port.BusRanks].
	orderUnknown bool

	byStep      map[string]int // the number of each field
	longestStep int            // in bytes, which bounds the search in firstStep
}

func newRecord() *record { return &record{byStep: map[string]int{}} }

func (r *record) add(step string, field part) {
	r.byStep[step] = len(r.fields)
	r.longestStep = max(r.longestStep, len(step))
	r.steps = append(r.steps, step)
	r.fields = append(r.fields, field)
	r.count += field.count()
}

// isArray reports whether the record stands for an array whose elements differ.
func (r *record) isArray() bool {
	if r == nil || len(r.steps) == 0 || r.steps[0] != "[0]" {
		return false
	}
	last := len(r.steps) - 1
	return r.steps[last] == "["+strconv.Itoa(last)+"]" // an array of components may have gaps
}

// arrayOf returns an array of elements that lie size apart.
func arrayOf(element part, dims []int, size int) part {
	axes := make([]axis, len(dims))
	for i, length := range slices.Backward(dims) {
		axes[i] = axis{length: length, stride: size}
		size *= length
	}
	element.axes = append(axes, element.axes...)
	return element
}

func (p part) isInteger() bool { return len(p.axes) == 0 && p.record == nil }

// count returns the number of integers in p.
func (p part) count() int {
	if p.record == nil {
		return elements(p.axes)
	}
	return elements(p.axes) * p.record.count
}

// elements returns how many elements an array with these axes has.
func elements(axes []axis) int {
	n := 1
	for _, a := range axes {
		n *= a.length
	}
	return n
}

// element returns element i of an array whose first depth axes are read as one.
func (p part) element(depth, i int) part {
	for _, a := range slices.Backward(p.axes[:depth]) {
		p.offset += i % a.length * a.stride
		i /= a.length
	}
	p.axes = p.axes[depth:]
	return p
}

// field returns field i of a record. For an array of records it returns the array of those fields.
func (p part) field(i int) part {
	f := p.record.fields[i]
	if len(p.axes) > 0 {
		f.axes = slices.Concat(p.axes, f.axes)
	}
	f.offset += p.offset
	return f
}

// offsets visits the places of p's integers in flat order, which is circom's: arrays are row-major,
// and a record has its fields in the order of their declaration.
func (p part) offsets(yield func(int) bool) { p.visit(yield) }

// visit is offsets, and reports false if yield has asked to stop.
func (p part) visit(yield func(int) bool) (more bool) {
	switch {
	case p.isInteger():
		return yield(p.offset)
	case p.count() == 0:
		// There is nothing to visit, however long the other axes are.
	case len(p.axes) > 0:
		element := p.element(1, 0)
		for range p.axes[0].length {
			if !element.visit(yield) {
				return false
			}
			element.offset += p.axes[0].stride
		}
	default:
		for i := range p.record.fields {
			if !p.field(i).visit(yield) {
				return false
			}
		}
	}
	return true
}

// find follows a path such as ".points[1].x" from p.
func (p part) find(path string) (_ part, found bool) {
	if reached, rest := p.follow(path); rest == "" {
		return reached, true
	}
	return part{}, false
}

// follow goes along a path for as long as it leads somewhere, and returns what is left of it.
func (p part) follow(path string) (reached part, rest string) {
	for path != "" {
		if path[0] == '[' && len(p.axes) > 0 {
			digits, rest, closed := strings.Cut(path[1:], "]")
			const indexBits = 31 // what every int holds
			i, err := strconv.ParseUint(digits, 10, indexBits)
			if !closed || err != nil || int(i) >= p.axes[0].length {
				return p, path
			}
			p = p.element(1, int(i))
			path = rest
			continue
		}
		i, found := p.record.firstStep(path)
		if !found {
			return p, path
		}
		path = path[len(p.record.steps[i]):]
		p = p.field(i)
	}
	return p, ""
}

// firstStep returns the field that path starts with. Names may hold dots and brackets themselves, so it
// takes the longest that fits.
func (r *record) firstStep(path string) (field int, found bool) {
	if r == nil {
		return 0, false
	}
	for end := min(len(path), r.longestStep); end > 0; end-- {
		endsAtStep := end == len(path) || path[end] == '.' || path[end] == '['
		if !endsAtStep {
			continue
		}
		if field, found := r.byStep[path[:end]]; found {
			return field, true
		}
	}
	return 0, false
}

// indices spells the place of element i of an array with these axes, as in "[1][0]".
func indices(axes []axis, i int) (path string) {
	for _, a := range slices.Backward(axes) {
		path = fmt.Sprintf("[%d]%s", i%a.length, path)
		i /= a.length
	}
	return path
}
