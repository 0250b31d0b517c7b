package bindings

import (
	"fmt"
	"math"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A Shape is a type with the positions of its leaves worked out. Arrays of static size and PODs
// have parts; any other type, an array of unknown size too, is a leaf. A Shape is immutable.
type Shape struct {
	typ    ir.Type
	leaves int

	dims    []int  // of an array
	element *Shape // what one index selects in an array
	span    int    // how many elements each slot of an array's top node covers

	records []record // of a POD
}

type record struct {
	name   string
	shape  *Shape
	offset int // how many leaves of the POD come before it
}

// maxLeaves keeps offsets far from overflow. A span may be up to fanout times the size that it covers, and
// the 4 leaves room for sums of such numbers.
const maxLeaves = math.MaxInt / (4 * fanout)

// NewShape returns the shape of t. It fails if an array has no dimension or a negative size, or if
// the leaves cannot be counted.
func NewShape(t ir.Type) (*Shape, error) {
	switch t := t.(type) {
	case *ir.ArrayType:
		return arrayShape(t)
	case *ir.PodType:
		s := &Shape{typ: t, records: make([]record, len(t.Records))}
		for i, r := range t.Records {
			part, err := NewShape(r.Type)
			if err != nil {
				return nil, err
			}
			s.records[i] = record{name: r.Name, shape: part, offset: s.leaves}
			s.leaves += part.leaves
			if s.leaves > maxLeaves {
				return nil, fmt.Errorf("%s has too many elements", t)
			}
		}
		return s, nil
	}
	return &Shape{typ: t, leaves: 1}, nil
}

func arrayShape(t *ir.ArrayType) (*Shape, error) {
	if len(t.Dims) == 0 {
		return nil, fmt.Errorf("%s has no dimension", t)
	}
	dims := make([]int, 0, len(t.Dims))
	for _, dim := range t.Dims {
		size, static := dim.(ir.IntAttr)
		switch {
		case !static:
			continue
		case size.Value.Sign() < 0:
			return nil, fmt.Errorf("%s has a negative size", t)
		case !size.Value.IsInt64() || size.Value.Int64() > maxLeaves:
			return nil, fmt.Errorf("%s has too many elements", t)
		}
		dims = append(dims, int(size.Value.Int64()))
	}
	if len(dims) < len(t.Dims) { // some size is not known
		return &Shape{typ: t, leaves: 1}, nil
	}
	s, err := NewShape(t.Elem)
	if err != nil {
		return nil, err
	}
	// Wrap the element in one shape for each dimension, from the innermost out.
	for i, size := range slices.Backward(dims) {
		if size > 0 && s.leaves > maxLeaves/size {
			return nil, fmt.Errorf("%s has too many elements", t)
		}
		s = &Shape{typ: t, leaves: size * s.leaves, dims: dims[i:], element: s, span: 1}
		if i > 0 {
			s.typ = &ir.ArrayType{Dims: t.Dims[i:], Elem: t.Elem}
		}
		for s.span*fanout < size {
			s.span *= fanout
		}
	}
	return s, nil
}

// Type returns the type that s describes.
func (s *Shape) Type() ir.Type { return s.typ }

// Leaves returns the number of leaves.
func (s *Shape) Leaves() int { return s.leaves }

// IsLeaf reports whether s has no parts.
func (s *Shape) IsLeaf() bool { return s.element == nil && s.records == nil }

// Dims returns the sizes of a static array, and nil for anything else. Do not change them.
func (s *Shape) Dims() []int { return s.dims }

// Element returns the shape that one index selects in a static array, and nil for anything else.
func (s *Shape) Element() *Shape { return s.element }

// Records returns the number of records of a POD, and 0 for anything else.
func (s *Shape) Records() int { return len(s.records) }

// Record returns the name and shape of record i of a POD.
func (s *Shape) Record(i int) (string, *Shape) { return s.records[i].name, s.records[i].shape }

// Matches reports whether the shapes have the same sizes and records. Leaf types are not compared.
func (s *Shape) Matches(other *Shape) bool {
	switch {
	case s == other:
		return true
	case s.element != nil:
		return slices.Equal(s.dims, other.dims) && s.element.Matches(other.element)
	case s.records != nil:
		return other.records != nil && slices.EqualFunc(s.records, other.records, func(a, b record) bool {
			return a.name == b.name && a.shape.Matches(b.shape)
		})
	}
	return other.IsLeaf()
}
