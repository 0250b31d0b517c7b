package build

// This file takes in the caller's types and attributes.
//
// The simple ones are checked here. Any other is spelled and then read back by the text reader, which is the
// one place that knows which are well formed. That also gives its symbols their root, and gives equal types
// one pointer, by which the compiler remembers what it has worked out about a type.

import (
	"errors"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// Symbol returns a reference to a definition, by its path from the top of the module: Symbol("Main", "compute")
// is @Main::@compute. It resolves once it has been passed to a builder, alone or within a type.
func Symbol(path ...string) ir.SymbolRef { return ir.SymbolRef{Path: path} }

// ArrayOf returns the type of an array of elem with the given sizes. With no sizes it returns elem.
// An array never holds arrays, so if elem is one, its dimensions follow the sizes.
func ArrayOf(elem ir.Type, sizes ...int) ir.Type {
	if len(sizes) == 0 {
		return elem
	}
	array := &ir.ArrayType{Elem: elem}
	for _, size := range sizes {
		array.Dims = append(array.Dims, ir.IntAttr{Value: big.NewInt(int64(size)), Type: ir.IndexType{}})
	}
	if inner, isArray := elem.(*ir.ArrayType); isArray && inner != nil {
		array.Dims = append(array.Dims, inner.Dims...)
		array.Elem = inner.Elem
	}
	return array
}

func isScalar(t ir.Type) bool {
	switch t.(type) {
	case ir.FeltType, ir.IndexType, ir.BoolType:
		return true
	}
	return false
}

// typ returns the builder's own form of a caller's type. For a faulty one it reports why, and returns none.
func (b *Builder) typ(t ir.Type) ir.Type {
	if isScalar(t) {
		return t
	}
	if known := b.types[t]; known != nil {
		return known
	}
	own, err := b.readType(t)
	if err != nil {
		b.failf("a type is not valid: %v", err)
		return ir.NoneType{}
	}
	b.types[t] = own
	b.types[own] = own
	return own
}

func (b *Builder) readType(t ir.Type) (own ir.Type, err error) {
	defer refuseNilParts(&err)
	if err := types.CheckSize(t); err != nil {
		return nil, err
	}
	return b.reader.Type(t.String())
}

// refuseNilParts turns the panic of spelling a type or attribute that has a nil in it into an error.
// It must be deferred.
func refuseNilParts(err *error) {
	if recover() != nil {
		*err = errors.New("it is nil, or a part of it is")
	}
}

// inferredType is like typ, for a type that was put together from types of the builder's own. So it needs no check.
func (b *Builder) inferredType(t ir.Type) ir.Type {
	if isScalar(t) {
		return t
	}
	if known := b.types[t]; known != nil {
		return known
	}
	own := b.reader.Intern(t)
	b.types[own] = own
	return own
}

// attrs returns the builder's own copy of the attributes of an op.
func (b *Builder) attrs(given ir.DictAttr) ir.DictAttr {
	own := slices.Clone(given)
	for i := range own {
		own[i].Value = b.attr(own[i].Name, own[i].Value)
	}
	return own
}

// longNumberBits is the size from which a number is left to the reader, which limits how long one may be.
// The primes in use have far fewer bits.
const longNumberBits = 1024

func isPlainNumber(n *big.Int) bool { return n != nil && n.BitLen() < longNumberBits }

// attr returns the builder's own copy of the attribute called name. For a faulty one it reports why, and
// returns a flag.
func (b *Builder) attr(name string, given ir.Attr) ir.Attr {
	switch a := given.(type) {
	case ir.StringAttr, ir.BoolAttr, ir.UnitAttr:
		return given
	case ir.TypeAttr:
		return ir.TypeAttr{Type: b.typ(a.Type)}
	case ir.SymbolRef:
		if len(a.Path) > 0 {
			return ir.SymbolRef{Path: slices.Clone(a.Path), Root: b.module}
		}
		b.failf("the attribute %s is a symbol with an empty path", name)
		return ir.UnitAttr{}
	case ir.FeltAttr:
		if isPlainNumber(a.Value) {
			return ir.FeltAttr{Value: new(big.Int).Set(a.Value), Field: a.Field}
		}
	case ir.IntAttr:
		if isPlainNumber(a.Value) && (a.Type == nil || a.Type == ir.IndexType{}) {
			return ir.IntAttr{Value: new(big.Int).Set(a.Value), Type: a.Type}
		}
	case ir.ArrayAttr:
		own := make(ir.ArrayAttr, len(a))
		for i, element := range a {
			own[i] = b.attr(name, element)
		}
		return own
	}
	own, err := b.readAttr(given)
	if err != nil {
		b.failf("the attribute %s is not valid: %v", name, err)
		return ir.UnitAttr{}
	}
	return own
}

func (b *Builder) readAttr(a ir.Attr) (own ir.Attr, err error) {
	defer refuseNilParts(&err)
	switch a.(type) {
	case ir.IntAttr, ir.FeltAttr:
		if ir.Number(a) == nil { // which math/big would spell as "<nil>"
			return nil, errors.New("its number is nil")
		}
	}
	return b.reader.Attr(a.String())
}
