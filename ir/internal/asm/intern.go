package asm

import (
	"strconv"

	"github.com/llzkc/llzkc/ir"
)

// rootScope holds what depends on the module from which symbols resolve. !struct.type<@S> may be another
// type under each root, so types and aliases cannot be shared between roots.
type rootScope struct {
	module    *ir.Op
	canonical map[string]ir.Type   // the interned types, by the key that intern makes
	numbers   map[ir.Type]int      // a number for each type that is part of such a key
	spelled   map[spelling]ir.Type // most types recur letter for letter, and are then not read again
	aliases   map[*alias]aliasValue
}

// spelling is the text of a type, such as "!array.type" and "<2 x i1>".
type spelling struct{ head, body string }

func newRootScope(module *ir.Op) *rootScope {
	return &rootScope{
		module:    module,
		canonical: map[string]ir.Type{},
		numbers:   map[ir.Type]int{},
		spelled:   map[spelling]ir.Type{},
		aliases:   map[*alias]aliasValue{},
	}
}

// intern returns the first type seen that is like t, whose parts must be interned already.
func (r *rootScope) intern(t ir.Type) ir.Type {
	// The key has numbers for the parts, since spelling them out at every level is quadratic.
	var key string
	switch t := t.(type) {
	case *ir.ArrayType:
		key = "array " + commas(t.Dims, r.argumentKey) + " " + r.number(t.Elem)
	case *ir.PodType:
		key = "pod " + commas(t.Records, r.recordKey)
	case *ir.StructType:
		key = "struct " + t.Name.String() + " " + commas(t.Args, r.argumentKey)
	case *ir.FunctionType:
		key = "function " + commas(t.Inputs, r.number) + " -> " + commas(t.Results, r.number)
	default:
		return t
	}
	if first, ok := r.canonical[key]; ok {
		return first
	}
	r.canonical[key] = t
	return t
}

func (r *rootScope) number(t ir.Type) string {
	if r.numbers[t] == 0 {
		r.numbers[t] = len(r.numbers) + 1
	}
	return "!" + strconv.Itoa(r.numbers[t])
}

func (r *rootScope) recordKey(record ir.Record) string {
	return ir.Symbol(record.Name) + r.number(record.Type)
}

func (r *rootScope) argumentKey(a ir.Attr) string {
	if t, ok := a.(ir.TypeAttr); ok {
		return r.number(t.Type)
	}
	return a.String()
}
