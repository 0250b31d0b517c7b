package inputs

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// Parse reads an object whose keys are names or paths, or an array with an element for each port. The
// values are in pool. An error is an *ir.Error.
func Parse(filename string, data []byte, form Form, pool *field.Pool) (compiled.Given, error) {
	file := jsonscan.File{Name: filename, Text: data}
	err := CheckSyntax(file)
	if err != nil {
		return compiled.Given{}, err
	}
	r := reader{Scanner: file.ScanFrom(0), sheet: newSheet(form, pool)}
	first := r.Peek()
	start := r.Offset
	switch {
	case first == '{':
		err = r.byName()
	case form.IsOfGenerator:
		err = notAnObject(r.Scanner)
	case first == '[':
		err = r.byPosition()
	default:
		err = r.Errorf(start, "expected an object of inputs by name or an array of inputs by position, "+
			"found %s; %s", r.Kind(), r.ports.signature())
	}
	if err != nil {
		return compiled.Given{}, err
	}
	values, err := r.finish()
	if err != nil {
		return compiled.Given{}, r.at(start, err)
	}
	return values, nil
}

// A reader fills in a sheet from JSON. The shapes of the parts bound its recursion.
type reader struct {
	*jsonscan.Scanner
	*sheet
}

// byName reads an object of inputs. Keys that are paths from main wait until the others are done; see resolve.
func (r *reader) byName() error {
	var postponed []int // the offsets of those keys
	r.Enter()
	for r.More() {
		start := r.Offset
		key := string(r.Literal())
		if r.isSignalPath(key) {
			postponed = append(postponed, start)
			r.Skip()
		} else if err := r.entry(start, key); err != nil {
			return err
		}
	}
	for _, start := range postponed {
		r.Offset = start
		if err := r.entry(start, string(r.Literal())); err != nil {
			return err
		}
	}
	return nil
}

// entry reads the value of the key at start.
func (r *reader) entry(start int, key string) error {
	t, err := r.resolve(key)
	if err != nil && r.IsOfGenerator && r.Peek() == '[' && r.ArrayLength() == 0 {
		r.Skip()
		return nil
	}
	if err != nil {
		return r.at(start, err)
	}
	return r.value(t, t.whole)
}

// byPosition reads an array with an element for each port.
func (r *reader) byPosition() error {
	start := r.Enter()
	for i := range r.ports {
		t := r.port(i)
		if !r.More() {
			return r.at(start, t.fault(missing))
		}
		if err := r.value(t, t.whole); err != nil {
			return err
		}
	}
	if r.More() {
		return r.at(r.Offset, r.ports.tooMany())
	}
	return nil
}

// value reads the value of p, which is the element that t names.
func (r *reader) value(t target, p part) error {
	switch next := r.Peek(); {
	case next == '{' && p.record != nil:
		return r.object(t, p)
	case next == '[' && r.isNested(p):
		return r.nested(t, p)
	case next == '[':
		return r.flat(t, p)
	case p.count() != 1:
		return r.at(r.Offset, t.fault("is "+r.Kind()+", not an array"))
	}
	// A bare integer also serves for an array or a bus that holds just one. So this loop runs once.
	start := r.Offset
	for offset := range p.offsets {
		if problem := r.integer(p.area, offset); problem != "" {
			return r.at(start, t.fault(problem))
		}
	}
	return nil
}

// isNested reports whether the array that comes next holds the rows or records of p, and not its
// integers. The first element decides.
func (r *reader) isNested(p part) bool {
	if p.record.isArray() {
		return r.PeekInside() == '[' || r.PeekInside() == '{'
	}
	isArrayOfRecords := len(p.axes) > 0 && p.record != nil
	switch r.PeekInside() {
	case '[':
		return len(p.axes) > 1 || isArrayOfRecords
	case '{':
		return isArrayOfRecords
	}
	return false
}

// object reads the fields of a record by name. Whether any is missing shows when the sheet is finished.
func (r *reader) object(t target, p part) error {
	r.Enter()
	for r.More() {
		start := r.Offset
		key := string(r.Literal())
		field, found := p.find("." + key)
		if !found {
			return r.at(start, t.fault(fmt.Sprintf("has the unknown field %.64q", key)))
		}
		inner := target{name: t.name + t.element + "." + key, whole: field, isSignal: t.isSignal}
		if err := r.value(inner, field); err != nil {
			return err
		}
	}
	return nil
}

// nested reads an array of arrays or of objects. It may merge several axes: six rows are the first two
// axes of the shape [2][3][4].
func (r *reader) nested(t target, p part) error {
	length := r.ArrayLength()
	depth := mergedAxes(p.axes, length)
	want := elements(p.axes[:depth])
	child := func(i int) part { return p.element(depth, i) }
	if len(p.axes) == 0 {
		// This is an array whose elements differ in shape, and so are the fields of a record.
		want = len(p.record.fields)
		child = p.field
	}
	start := r.Enter()
	for i := 0; i < want && r.More(); i++ {
		if err := r.value(t.at(fmt.Sprintf("[%d]", i)), child(i)); err != nil {
			return err
		}
	}
	if length != want {
		return r.at(start, t.fault(wrongLength(length, want)))
	}
	r.More() // leaves the array
	return nil
}

// mergedAxes returns how many leading axes have length elements together. If no number does, the array is
// taken for a wrong attempt at the first axis.
func mergedAxes(axes []axis, length int) int {
	for depth := 1; depth <= len(axes); depth++ {
		if elements(axes[:depth]) == length {
			return depth
		}
	}
	return min(1, len(axes))
}

// flat reads an array of all the integers of p.
func (r *reader) flat(t target, p part) error {
	start := r.Enter()
	if p.record != nil && p.record.orderUnknown {
		return r.at(start, t.fault(noFlatBus))
	}
	length := 0
	for offset := range p.offsets {
		if r.Peek() == ']' {
			break
		}
		element := r.Offset
		if problem := r.integer(p.area, offset); problem != "" {
			return r.at(element, t.atFlat(p, length).fault(problem))
		}
		length++
	}
	for r.More() { // count any that are too many, for the error
		r.Skip()
		length++
	}
	if length != p.count() {
		return r.at(start, t.fault(wrongLength(length, p.count())))
	}
	return nil
}

// integer reads one integer into its place, or says what is wrong with it.
func (r *reader) integer(in area, offset int) (problem string) {
	v, problem := r.integers.read(r.Scanner)
	if problem == "" && !r.set(in, offset, v) {
		return givenTwice
	}
	return problem
}

// read reads one integer in any of its forms, or says what is wrong with it.
func (p *integerParser) read(s *jsonscan.Scanner) (v field.Value, problem string) {
	switch next := s.Peek(); {
	case next == '"':
		v, problem = p.parseString(s.Literal())
	case startsNumber(next):
		v, problem = p.parseNumber(s.Literal())
	case next == 't': // true
		v = field.One
		s.Skip()
	case next == 'f': // false
		v = field.Zero
		s.Skip()
	default:
		problem = "is " + s.Kind() + ", not an integer"
	}
	return v, problem
}

// at gives an error the position of an offset in the file.
func (r *reader) at(offset int, err error) error { return r.Errorf(offset, "%v", err) }
