package polymorphic

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Type returns t with the instance's parameters and expressions put in. Affine maps, "?" and type
// variables that the call left open stay as they are. The same t gives the same result, by ==.
func (in *Instance) Type(t ir.Type) (ir.Type, error) {
	if known := in.types[t]; known != nil {
		return known, nil
	}
	concrete, err := rewrite(t, in.substitute)
	if err != nil {
		return nil, err
	}
	in.types[t] = concrete
	return concrete, nil
}

func (in *Instance) substitute(a ir.Attr) (ir.Attr, error) {
	switch a := a.(type) {
	case ir.SymbolRef:
		return in.Constant(a)
	case ir.TypeAttr:
		if v, isVariable := a.Type.(ir.TypeVar); isVariable {
			switch bound := in.constants[v.Name].(type) {
			case ir.TypeAttr:
				return bound, nil
			case ir.IntAttr, ir.FeltAttr:
				return nil, fmt.Errorf("%s must be a type, not %s", ir.Symbol(v.Name), bound)
			}
		}
	}
	return nil, nil
}

// ApplyMaps replaces the affine maps of t, in the order in which they are written, by their results.
// operands gives the dimensions and symbols for map i, or ok = false to leave it in place.
func ApplyMaps(t ir.Type, operands func(i int, m *ir.AffineMap) (dims, syms []int64, ok bool)) (ir.Type, error) {
	next := 0
	return rewrite(t, func(a ir.Attr) (ir.Attr, error) {
		m, isMap := a.(*ir.AffineMap)
		if !isMap {
			return nil, nil
		}
		next++
		dims, syms, ok := operands(next-1, m)
		if !ok {
			return nil, nil
		}
		results, err := m.Eval(dims, syms)
		if err != nil {
			return nil, err
		}
		if len(results) != 1 {
			return nil, fmt.Errorf("%s must have one result", m)
		}
		return ir.IntAttr{Value: big.NewInt(results[0]), Type: ir.IndexType{}}, nil
	})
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
		return number(a) == nil && (!isType || !IsConcrete(t.Type))
	})
}

// number returns the value of an integer, felt or truth value, and nil for anything else.
func number(a ir.Attr) *big.Int {
	switch a := a.(type) {
	case ir.IntAttr:
		return a.Value
	case ir.FeltAttr:
		return a.Value
	case ir.BoolAttr:
		if a {
			return big.NewInt(1)
		}
		return new(big.Int)
	}
	return nil
}

// A replacer is offered each dimension, each struct argument and, as an ir.TypeAttr, each type
// variable. It returns nil to keep one.
type replacer func(ir.Attr) (ir.Attr, error)

// rewrite returns t itself if nothing in it is replaced.
func rewrite(t ir.Type, replace replacer) (ir.Type, error) {
	switch t := t.(type) {
	case ir.TypeVar:
		a, err := replace(ir.TypeAttr{Type: t})
		if bound, ok := a.(ir.TypeAttr); ok || err != nil {
			return bound.Type, err
		}
	case *ir.ArrayType:
		return rewriteArray(t, replace)
	case *ir.StructType:
		args, changed, err := rewriteAll(t.Args, replace)
		if changed || err != nil {
			return &ir.StructType{Name: t.Name, Args: args}, err
		}
	case *ir.PodType:
		records := slices.Clone(t.Records)
		for i := range records {
			var err error
			if records[i].Type, err = rewrite(records[i].Type, replace); err != nil {
				return nil, err
			}
		}
		if !slices.Equal(records, t.Records) {
			return &ir.PodType{Records: records}, nil
		}
	}
	return t, nil
}

func rewriteArray(t *ir.ArrayType, replace replacer) (ir.Type, error) {
	dims, changed, err := rewriteAll(t.Dims, replace)
	if err != nil {
		return nil, err
	}
	elem, err := rewrite(t.Elem, replace)
	if err != nil || !changed && elem == t.Elem {
		return t, err
	}
	for i, dim := range dims {
		if n := number(dim); n != nil {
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

func rewriteAll(attrs []ir.Attr, replace replacer) (out []ir.Attr, changed bool, err error) {
	out = slices.Clone(attrs)
	for i, a := range attrs {
		if arg, isType := a.(ir.TypeAttr); isType {
			t, err := rewrite(arg.Type, replace)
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
