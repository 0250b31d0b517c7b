package ir

import "strconv"

// Type is the type of a value. It is one of [FeltType], [IndexType], [BoolType], [StringType],
// [NoneType], [TypeVar], [OpaqueType], *[ArrayType], *[PodType], *[StructType] and *[FunctionType].
//
// Types are comparable. A reader returns one pointer for all spellings of a composite type under
// one root module, so == implies [Equal], though not the reverse.
type Type interface {
	// String returns the canonical LLZK spelling.
	String() string
	isType()
}

// FeltType is a field element. Field is empty if the program leaves the field to the backend.
type FeltType struct{ Field string }

// IndexType is a signed 64-bit integer.
type IndexType struct{}

// BoolType is i1.
type BoolType struct{}

// StringType is !string.type.
type StringType struct{}

// NoneType is none.
type NoneType struct{}

// TypeVar is the type bound to the template parameter Name.
type TypeVar struct{ Name string }

// OpaqueType is a type that is no part of LLZK, such as i64 or !smt.int.
type OpaqueType struct{ Text string }

// ArrayType is a row-major array. Each dimension is an [IntAttr], a [SymbolRef], an *[AffineMap]
// or a [Wildcard].
type ArrayType struct {
	Dims []Attr
	Elem Type
}

// PodType is an anonymous record. The order of the records is part of the type.
type PodType struct{ Records []Record }

// Record is one named part of a [PodType].
type Record struct {
	Name string
	Type Type
}

// StructType is an instance of the struct.def that Name resolves to. Each argument is an
// [IntAttr], a [FeltAttr], a [SymbolRef], a [TypeAttr], an *[AffineMap] or a [Wildcard].
type StructType struct {
	Name SymbolRef
	Args []Attr
}

// FunctionType is the signature of a function.
type FunctionType struct{ Inputs, Results []Type }

func (FeltType) isType()      {}
func (IndexType) isType()     {}
func (BoolType) isType()      {}
func (StringType) isType()    {}
func (NoneType) isType()      {}
func (TypeVar) isType()       {}
func (OpaqueType) isType()    {}
func (*ArrayType) isType()    {}
func (*PodType) isType()      {}
func (*StructType) isType()   {}
func (*FunctionType) isType() {}

func (t FeltType) String() string {
	if t.Field == "" {
		return "!felt.type"
	}
	return "!felt.type<" + quote(t.Field) + ">"
}

func (IndexType) String() string    { return "index" }
func (BoolType) String() string     { return "i1" }
func (StringType) String() string   { return "!string.type" }
func (NoneType) String() string     { return "none" }
func (t TypeVar) String() string    { return "!poly.tvar<" + Symbol(t.Name) + ">" }
func (t OpaqueType) String() string { return t.Text }

func (t *ArrayType) String() string {
	return "!array.type<" + join(t.Dims, ",", argument) + " x " + t.Elem.String() + ">"
}

func (t *PodType) String() string {
	record := func(r Record) string { return Symbol(r.Name) + ": " + r.Type.String() }
	return "!pod.type<[" + join(t.Records, ", ", record) + "]>"
}

func (t *StructType) String() string {
	if len(t.Args) == 0 {
		return "!struct.type<" + t.Name.String() + ">"
	}
	return "!struct.type<" + t.Name.String() + "<[" + join(t.Args, ", ", argument) + "]>>"
}

func (t *FunctionType) String() string {
	results := join(t.Results, ", ", Type.String)
	// A single result stands bare, unless it is a function type itself.
	if len(t.Results) != 1 || results[0] == '(' {
		results = "(" + results + ")"
	}
	return "(" + join(t.Inputs, ", ", Type.String) + ") -> " + results
}

// argument spells a dimension or a template argument, where an integer is an index by default.
func argument(a Attr) string {
	if n, ok := a.(IntAttr); ok && n.Type == (IndexType{}) {
		// strconv is far quicker than math/big, and a type in an error may have a million of these.
		if n.Value != nil && n.Value.IsInt64() {
			return strconv.FormatInt(n.Value.Int64(), 10)
		}
		return n.Value.String()
	}
	return a.String()
}
