package types

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A Replacer is offered each dimension, each struct argument and, as an [ir.TypeAttr], each type
// variable. It returns nil to keep one.
type Replacer func(ir.Attr) (ir.Attr, error)

// Substitute returns t with the replacements made, or t itself if there are none. It goes in the
// order in which t is written, and does not look into what it puts in.
func Substitute(t ir.Type, replace Replacer) (ir.Type, error) {
	switch t := t.(type) {
	case ir.TypeVar:
		a, err := replace(ir.TypeAttr{Type: t})
		if bound, ok := a.(ir.TypeAttr); ok || err != nil {
			return bound.Type, err
		}
	case *ir.ArrayType:
		return substituteArray(t, replace)
	case *ir.StructType:
		args, changed, err := substituteAll(t.Args, replace)
		if changed || err != nil {
			return &ir.StructType{Name: t.Name, Args: args}, err
		}
	case *ir.PodType:
		records := slices.Clone(t.Records)
		for i := range records {
			var err error
			if records[i].Type, err = Substitute(records[i].Type, replace); err != nil {
				return nil, err
			}
		}
		if !slices.Equal(records, t.Records) {
			return &ir.PodType{Records: records}, nil
		}
	}
	return t, nil
}

func substituteArray(t *ir.ArrayType, replace Replacer) (ir.Type, error) {
	dims, changed, err := substituteAll(t.Dims, replace)
	if err != nil {
		return nil, err
	}
	elem, err := Substitute(t.Elem, replace)
	if err != nil || !changed && elem == t.Elem {
		return t, err
	}
	for i, dim := range dims {
		if n := ir.Number(dim); n != nil {
			dims[i] = ir.IntAttr{Value: n, Type: ir.IndexType{}}
		} else if _, isType := dim.(ir.TypeAttr); isType {
			return nil, fmt.Errorf("the size of an array must be a number, not %s", dim)
		}
	}
	// An array never holds arrays, so a type variable that stands for one adds dimensions.
	if inner, isArray := elem.(*ir.ArrayType); isArray {
		dims, elem = append(dims, inner.Dims...), inner.Elem
	}
	return &ir.ArrayType{Dims: dims, Elem: elem}, nil
}

func substituteAll(attrs []ir.Attr, replace Replacer) (out []ir.Attr, changed bool, err error) {
	out = slices.Clone(attrs)
	for i, a := range attrs {
		if arg, isType := a.(ir.TypeAttr); isType {
			t, err := Substitute(arg.Type, replace)
			if err != nil {
				return nil, false, err
			}
			out[i], changed = ir.TypeAttr{Type: t}, changed || t != arg.Type
		} else if replaced, err := replace(a); err != nil {
			return nil, false, err
		} else if replaced != nil {
			out[i], changed = replaced, true
		}
	}
	return out, changed, nil
}

// IsConcrete reports whether t has no symbol, affine map, "?" or type variable in it.
func IsConcrete(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ArrayType:
		return allConcrete(t.Dims) && IsConcrete(t.Elem)
	case *ir.PodType:
		return !slices.ContainsFunc(t.Records, func(r ir.Record) bool { return !IsConcrete(r.Type) })
	case *ir.StructType:
		return allConcrete(t.Args)
	case ir.TypeVar:
		return false
	}
	return true
}

func allConcrete(attrs []ir.Attr) bool {
	return !slices.ContainsFunc(attrs, func(a ir.Attr) bool {
		t, isType := a.(ir.TypeAttr)
		return ir.Number(a) == nil && (!isType || !IsConcrete(t.Type))
	})
}
