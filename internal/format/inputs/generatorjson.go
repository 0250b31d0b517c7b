package inputs

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// ParseForGenerator is [Parse] for a witness generator whose inputs cannot be listed. It takes only an object, and
// takes an array in any shape that is not ragged and has the right number of integers.
func ParseForGenerator(
	filename string, data []byte, form GeneratorForm, pool *field.Pool,
) ([]compiled.NamedInput, error) {
	file := jsonscan.File{Name: filename, Text: data}
	if err := CheckSyntax(file); err != nil {
		return nil, err
	}
	r := collector{Scanner: file.ScanFrom(0), collection: newCollection(form, pool)}
	first := r.Peek()
	start := r.Offset
	if first != '{' {
		return nil, notAnObject(r.Scanner)
	}
	if err := r.fields(""); err != nil {
		return nil, err
	}
	inputs, err := r.finish()
	return inputs, r.at(start, err)
}

// NoOrder says why a generator takes no inputs by position. To guess the order could make a secret public.
const NoOrder = "only the circom source says in which order the inputs are declared"

// notAnObject is the error for the value that comes next, which is all of a generator's input.
func notAnObject(s *jsonscan.Scanner) error {
	return s.Errorf(s.Offset, "expected an object of inputs by name, found %s; %s", s.Kind(), NoOrder)
}

// With no shape to bound its recursion, a collector has these bounds. No circuit comes near them.
const (
	maxRank       = 64      // the dimensions of an array
	maxPathLength = 1 << 12 // in bytes; each level of buses adds to it
)

// A collector adds to a collection from JSON.
type collector struct {
	*jsonscan.Scanner
	*collection
}

// fields reads an object. Each key, after the prefix, is the path of its value.
func (r *collector) fields(prefix string) error {
	r.Enter()
	for r.More() {
		start := r.Offset
		if err := r.value(start, prefix+string(r.Literal())); err != nil {
			return err
		}
	}
	return nil
}

// value reads the value of a path, whose key or element is at start.
func (r *collector) value(start int, path string) error {
	switch {
	case len(path) > maxPathLength:
		return r.at(start, unknownToGenerator(path))
	case r.Peek() == '{':
		return r.fields(path + ".")
	case r.innermost() == '{':
		return r.buses(path)
	}
	t, found := r.resolve(path)
	valueStart := r.Offset
	var values []field.Value
	err := r.array(t, r.shape(), &values)
	switch {
	case !found && err == nil && len(values) == 0:
		return nil // A generator does not tell an input of size 0 from an unknown one.
	case !found:
		return r.at(start, unknownToGenerator(path))
	case err != nil:
		return err
	}
	return r.at(valueStart, r.add(t, values))
}

// buses reads an array of buses, or of such arrays.
func (r *collector) buses(path string) error {
	r.Enter()
	for i := 0; r.More(); i++ {
		if err := r.value(r.Offset, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

// innermost returns the first byte of what comes next, after any opening brackets.
func (r *collector) innermost() byte {
	ahead := *r.Scanner
	for rank := 0; ahead.Peek() == '[' && rank < maxRank; rank++ {
		ahead.Enter()
	}
	return ahead.Peek()
}

// shape returns the dimensions of the value that comes next, going by the first element of each array.
func (r *collector) shape() (dims []int) {
	for ahead := *r.Scanner; ahead.Peek() == '[' && len(dims) < maxRank; ahead.Enter() {
		dims = append(dims, ahead.ArrayLength())
	}
	return dims
}

// array appends the integers of the element t, which must have the given dimensions.
func (r *collector) array(t sizedTarget, dims []int, values *[]field.Value) error {
	next := r.Peek()
	start := r.Offset
	switch {
	case len(dims) == 0:
		v, problem := r.integers.read(r.Scanner)
		if problem != "" {
			return r.at(start, t.fault(problem))
		}
		*values = append(*values, v)
		return nil
	case next != '[':
		return r.at(start, t.fault("is "+r.Kind()+", not an array like those before it"))
	case r.ArrayLength() != dims[0]:
		return r.at(start, t.fault(wrongLength(r.ArrayLength(), dims[0])+" like those before it"))
	}
	*values = slices.Grow(*values, dims[0])
	r.Enter()
	for i := 0; r.More(); i++ {
		if err := r.array(t.at(fmt.Sprintf("[%d]", i)), dims[1:], values); err != nil {
			return err
		}
	}
	return nil
}

// at gives an error, if there is one, the position of an offset in the file.
func (r *collector) at(offset int, err error) error {
	if err == nil {
		return nil
	}
	return r.Errorf(offset, "%v", err)
}
