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
			substituted, err := Substitute(records[i].Type, replace)
			if err != nil {
				return nil, err
			}
			records[i].Type = substituted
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
	// A size is an index, even if the template's argument was a felt.
	for i, dim := range dims {
		if n := ir.Number(dim); n != nil {
			dims[i] = ir.IntAttr{Value: n, Type: ir.IndexType{}}
		} else if _, isType := dim.(ir.TypeAttr); isType {
			return nil, fmt.Errorf("the size of an array must be a number, not %s", dim)
		}
	}
	// An array never holds arrays, so a type variable that stands for one adds dimensions.
	if inner, isArray := elem.(*ir.ArrayType); isArray {
		dims = append(dims, inner.Dims...)
		elem = inner.Elem
	}
	return &ir.ArrayType{Dims: dims, Elem: elem}, nil
}

// substituteAll substitutes in the dimensions of an array or the arguments of a struct.
func substituteAll(attrs []ir.Attr, replace Replacer) (out []ir.Attr, changed bool, err error) {
	out = slices.Clone(attrs)
	for i, a := range attrs {
		replaced, err := substituteArgument(a, replace)
		if err != nil {
			return nil, false, err
		}
		if replaced != nil {
			out[i] = replaced
			changed = true
		}
	}
	return out, changed, nil
}

// substituteArgument returns nil if a stays as it is.
func substituteArgument(a ir.Attr, replace Replacer) (ir.Attr, error) {
	arg, isType := a.(ir.TypeAttr)
	if !isType {
		return replace(a)
	}
	t, err := Substitute(arg.Type, replace)
	if err != nil || t == arg.Type {
		return nil, err
	}
	return ir.TypeAttr{Type: t}, nil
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
	for _, a := range attrs {
		if !isConcreteArgument(a) {
			return false
		}
	}
	return true
}

// isConcreteArgument reports whether a is a number or a concrete type.
func isConcreteArgument(a ir.Attr) bool {
	if t, isType := a.(ir.TypeAttr); isType {
		return IsConcrete(t.Type)
	}
	return ir.Number(a) != nil
}
