package types

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Unify reports whether a and b can be the same type in some instance. A type variable matches any
// type; a symbol, an affine map or "?" matches any size or argument; and a felt that names no field
// matches any felt. Each is matched on its own, so an instance must be checked again.
func Unify(a, b ir.Type) bool {
	if a == b || isVariable(a) || isVariable(b) {
		return true
	}
	switch a := a.(type) {
	case ir.FeltType:
		b, ok := b.(ir.FeltType)
		return ok && (a.Field == "" || b.Field == "")
	case *ir.ArrayType:
		b, ok := b.(*ir.ArrayType)
		return ok && unifyArrays(a, b)
	case *ir.PodType:
		b, ok := b.(*ir.PodType)
		return ok && slices.EqualFunc(a.Records, b.Records, func(x, y ir.Record) bool {
			return x.Name == y.Name && Unify(x.Type, y.Type)
		})
	case *ir.StructType:
		b, ok := b.(*ir.StructType)
		return ok && ir.Equal(&ir.StructType{Name: a.Name}, &ir.StructType{Name: b.Name}) &&
			slices.EqualFunc(a.Args, b.Args, unifyArguments)
	}
	return ir.Equal(a, b)
}

func isVariable(t ir.Type) bool {
	_, ok := t.(ir.TypeVar)
	return ok
}

// unifyArrays lets a type variable among the elements stand for further dimensions.
func unifyArrays(a, b *ir.ArrayType) bool {
	if len(a.Dims) > len(b.Dims) {
		a, b = b, a
	}
	if !slices.EqualFunc(a.Dims, b.Dims[:len(a.Dims)], unifyArguments) {
		return false
	}
	if isVariable(a.Elem) {
		return true
	}
	return len(a.Dims) == len(b.Dims) && Unify(a.Elem, b.Elem)
}

func unifyArguments(a, b ir.Attr) bool {
	if x, y := ir.Number(a), ir.Number(b); x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	x, xIsType := a.(ir.TypeAttr)
	y, yIsType := b.(ir.TypeAttr)
	if xIsType && yIsType {
		return Unify(x.Type, y.Type)
	}
	if !xIsType && !yIsType { // one of them is a symbol, an affine map or "?"
		return true
	}
	return mayBeEither(a) || mayBeEither(b)
}

// mayBeEither reports whether an argument can stand for a number as well as for a type.
func mayBeEither(a ir.Attr) bool {
	switch a := a.(type) {
	case ir.SymbolRef, ir.Wildcard:
		return true
	case ir.TypeAttr:
		return isVariable(a.Type)
	}
	return false
}
