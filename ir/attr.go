package ir

import (
	"math/big"
	"strconv"
)

// Attr is constant data on an op or in a type. It is one of [IntAttr], [FeltAttr], [StringAttr],
// [BoolAttr], [UnitAttr], [SymbolRef], [TypeAttr], *[AffineMap], [Wildcard], [ArrayAttr],
// [DictAttr], [DenseI32Attr], [FieldAttr] and [OpaqueAttr]. Do not compare attributes with ==.
type Attr interface {
	// String returns the canonical LLZK spelling.
	String() string
	isAttr()
}

// IntAttr is an integer. Type is nil if none was written and the context gives none.
type IntAttr struct {
	Value *big.Int
	Type  Type
}

// FeltAttr is a field constant. Value is as written: it may be negative or above the prime, and stands
// for its remainder modulo the prime.
type FeltAttr struct {
	Value *big.Int
	Field string
}

// StringAttr is text. It also holds the keyword of an enumeration, such as a predicate.
type StringAttr string

// BoolAttr is an i1 constant.
type BoolAttr bool

// UnitAttr is a flag: only its presence matters.
type UnitAttr struct{}

// TypeAttr is a type used as an attribute.
type TypeAttr struct{ Type Type }

// Wildcard is "?": a dimension or template argument that is to be inferred.
type Wildcard struct{}

// ArrayAttr is a list of attributes.
type ArrayAttr []Attr

// DictAttr is a list of attributes with distinct names.
type DictAttr []NamedAttr

// NamedAttr is an entry of a [DictAttr].
type NamedAttr struct {
	Name  string
	Value Attr
}

// DenseI32Attr is array<i32: ...>.
type DenseI32Attr []int32

// FieldAttr declares a prime field: #felt.field<"name", prime>.
type FieldAttr struct {
	Name  string
	Prime *big.Int
}

// OpaqueAttr is an attribute that this package does not interpret.
type OpaqueAttr struct{ Text string }

func (IntAttr) isAttr()      {}
func (FeltAttr) isAttr()     {}
func (StringAttr) isAttr()   {}
func (BoolAttr) isAttr()     {}
func (UnitAttr) isAttr()     {}
func (SymbolRef) isAttr()    {}
func (TypeAttr) isAttr()     {}
func (*AffineMap) isAttr()   {}
func (Wildcard) isAttr()     {}
func (ArrayAttr) isAttr()    {}
func (DictAttr) isAttr()     {}
func (DenseI32Attr) isAttr() {}
func (FieldAttr) isAttr()    {}
func (OpaqueAttr) isAttr()   {}

func (a IntAttr) String() string {
	if a.Type == nil {
		return a.Value.String()
	}
	return a.Value.String() + " : " + a.Type.String()
}

func (a FeltAttr) String() string {
	if a.Field == "" {
		return "#felt<const " + a.Value.String() + ">"
	}
	return "#felt<const " + a.Value.String() + " : " + FeltType{Field: a.Field}.String() + ">"
}

func (a StringAttr) String() string { return quote(string(a)) }
func (a BoolAttr) String() string   { return strconv.FormatBool(bool(a)) }
func (UnitAttr) String() string     { return "unit" }
func (a TypeAttr) String() string   { return a.Type.String() }
func (Wildcard) String() string     { return "?" }
func (a ArrayAttr) String() string  { return "[" + join(a, ", ", Attr.String) + "]" }
func (a OpaqueAttr) String() string { return a.Text }

func (a FieldAttr) String() string {
	return "#felt.field<" + quote(a.Name) + ", " + a.Prime.String() + ">"
}

func (a DenseI32Attr) String() string {
	if len(a) == 0 {
		return "array<i32>"
	}
	return "array<i32: " + join(a, ", ", func(n int32) string { return strconv.Itoa(int(n)) }) + ">"
}

func (d DictAttr) String() string {
	return "{" + join(d, ", ", func(e NamedAttr) string {
		if _, flag := e.Value.(UnitAttr); flag {
			return identifier(e.Name)
		}
		return identifier(e.Name) + " = " + e.Value.String()
	}) + "}"
}

// Get returns the attribute called name, or nil.
func (d DictAttr) Get(name string) Attr {
	for i := range d {
		if d[i].Name == name {
			return d[i].Value
		}
	}
	return nil
}

// Has reports whether there is an attribute called name. It is the test for a flag such as
// llzk.pub, signal or column.
func (d DictAttr) Has(name string) bool { return d.Get(name) != nil }

// Text returns the content of a [StringAttr] or the name in a one-part [SymbolRef], and "" for
// anything else.
func (d DictAttr) Text(name string) string {
	switch a := d.Get(name).(type) {
	case StringAttr:
		return string(a)
	case SymbolRef:
		if len(a.Path) == 1 {
			return a.Path[0]
		}
	}
	return ""
}

// Number returns the value of an integer, felt or truth value, and nil for anything else.
func Number(a Attr) *big.Int {
	switch a := a.(type) {
	case IntAttr:
		return a.Value
	case FeltAttr:
		return a.Value
	case BoolAttr:
		if a {
			return big.NewInt(1)
		}
		return new(big.Int)
	}
	return nil
}
