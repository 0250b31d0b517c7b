package ir

import "slices"

// Equal reports whether a and b are the same type. Struct types are compared by their definitions,
// so the spellings of one struct inside and outside an included file are equal. Names that do not
// resolve are compared as written.
func Equal(a, b Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *ArrayType:
		b, ok := b.(*ArrayType)
		return ok && slices.EqualFunc(a.Dims, b.Dims, equalArgument) && Equal(a.Elem, b.Elem)
	case *PodType:
		b, ok := b.(*PodType)
		return ok && slices.EqualFunc(a.Records, b.Records, func(x, y Record) bool {
			return x.Name == y.Name && Equal(x.Type, y.Type)
		})
	case *StructType:
		b, ok := b.(*StructType)
		return ok && sameTarget(a.Name, b.Name) && slices.EqualFunc(a.Args, b.Args, equalArgument)
	case *FunctionType:
		b, ok := b.(*FunctionType)
		return ok && slices.EqualFunc(a.Inputs, b.Inputs, Equal) && slices.EqualFunc(a.Results, b.Results, Equal)
	}
	return false
}

// sameTarget reports whether two references name one definition or, if both name none, are spelled alike.
func sameTarget(a, b SymbolRef) bool {
	x, y := a.Resolve(), b.Resolve()
	if x == nil && y == nil {
		return slices.Equal(a.Path, b.Path)
	}
	return x == y
}

// equalArgument compares dimensions of arrays, or arguments of templates.
func equalArgument(a, b Attr) bool {
	switch a := a.(type) {
	case IntAttr:
		b, ok := b.(IntAttr)
		return ok && a.Value.Cmp(b.Value) == 0
	case TypeAttr:
		b, ok := b.(TypeAttr)
		return ok && Equal(a.Type, b.Type)
	case SymbolRef:
		b, ok := b.(SymbolRef)
		return ok && sameTarget(a, b)
	}
	return a.String() == b.String()
}
