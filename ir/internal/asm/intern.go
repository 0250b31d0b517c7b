package asm

import (
	"strconv"

	"github.com/llzkc/llzkc/ir"
)

// rootScope holds what depends on the module from which symbols resolve.
type rootScope struct {
	module    *ir.Op
	canonical map[string]ir.Type
	numbers   map[ir.Type]int
	spelled   map[spelling]ir.Type // most types recur letter for letter, and are then not read again
	aliases   map[*alias]aliasValue
}

type spelling struct{ head, body string }

func newRootScope(module *ir.Op) *rootScope {
	return &rootScope{module, map[string]ir.Type{}, map[ir.Type]int{}, map[spelling]ir.Type{}, map[*alias]aliasValue{}}
}

// intern returns the first type seen that is like t, whose parts must be interned already.
func (r *rootScope) intern(t ir.Type) ir.Type {
	// The key has numbers for the parts, since spelling them out at every level is quadratic.
	var key string
	switch t := t.(type) {
	case *ir.ArrayType:
		key = "array " + commas(t.Dims, r.argumentKey) + " " + r.number(t.Elem)
	case *ir.PodType:
		key = "pod " + commas(t.Records, func(record ir.Record) string { return ir.Symbol(record.Name) + r.number(record.Type) })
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

func (r *rootScope) argumentKey(a ir.Attr) string {
	if t, ok := a.(ir.TypeAttr); ok {
		return r.number(t.Type)
	}
	return a.String()
}
