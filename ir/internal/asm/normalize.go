package asm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// set adds an attribute to op, or replaces it.
func set(op *ir.Op, name string, value ir.Attr) {
	for i := range op.Attrs {
		if op.Attrs[i].Name == name {
			op.Attrs[i].Value = value
			return
		}
	}
	op.Attrs = append(op.Attrs, ir.NamedAttr{Name: name, Value: value})
}

func remove(op *ir.Op, names ...string) {
	op.Attrs = slices.DeleteFunc(op.Attrs, func(a ir.NamedAttr) bool { return slices.Contains(names, a.Name) })
}

// enum returns a function that turns the attribute called name into one of the keywords. A file may have it
// as the keyword, as the keyword's place in the list, or as a dialect's attribute such as #bool<cmp lt>.
func enum(name string, keywords ...string) func(*ir.Op) error {
	return func(op *ir.Op) error {
		var word string
		attr := op.Attrs.Get(name)
		switch a := attr.(type) {
		case nil:
			return nil
		case ir.StringAttr:
			word = string(a)
		case ir.IntAttr:
			if n := a.Value; n.IsUint64() && n.Uint64() < uint64(len(keywords)) {
				word = keywords[n.Uint64()]
			}
		case ir.OpaqueAttr:
			word = strings.TrimRight(a.Text, "> ")
			word = word[strings.LastIndexAny(word, "< ")+1:]
		}
		if !slices.Contains(keywords, word) {
			return fmt.Errorf("the %s must be one of %s, not %.60s", name, strings.Join(keywords, ", "), attr)
		}
		if !is[ir.StringAttr](attr) {
			set(op, name, ir.StringAttr(word))
		}
		return nil
	}
}

// canonicalArgument gives a dimension or a template argument its one form.
func canonicalArgument(a ir.Attr) ir.Attr {
	switch a := a.(type) {
	case ir.BoolAttr:
		return bitArgument(bool(a))
	case ir.IntAttr:
		if a.Type == (ir.BoolType{}) {
			return bitArgument(a.Value.Sign() != 0)
		}
		if a.Value.IsInt64() && a.Value.Int64() == math.MinInt64 { // how MLIR stores "?"
			return ir.Wildcard{}
		}
		return ir.IntAttr{Value: a.Value, Type: ir.IndexType{}}
	}
	return a
}

// bitArgument returns a truth value as the integer 0 or 1 of type i1.
func bitArgument(value bool) ir.Attr {
	return ir.IntAttr{Value: ir.Number(ir.BoolAttr(value)), Type: ir.BoolType{}}
}

// constantOf returns the constant that a stands for as a value of type t. It leaves a as it is if
// the two do not go together.
func constantOf(a ir.Attr, t ir.Type) (ir.Attr, error) {
	if felt, ok := a.(ir.FeltAttr); ok && felt.Field == "" {
		if t, ok := t.(ir.FeltType); ok {
			return ir.FeltAttr{Value: felt.Value, Field: t.Field}, nil
		}
	}
	n, ok := a.(ir.IntAttr)
	if !ok {
		return a, nil
	}
	switch t := t.(type) {
	case ir.FeltType:
		return ir.FeltAttr{Value: n.Value, Field: t.Field}, nil
	case ir.BoolType:
		if n.Value.BitLen() > 1 {
			return nil, fmt.Errorf("%.80s does not fit in i1", n.Value.String())
		}
		return ir.BoolAttr(n.Value.Sign() != 0), nil
	case ir.IndexType:
		if !n.Value.IsInt64() {
			return nil, fmt.Errorf("%.80s does not fit in an index, which is a signed 64-bit integer", n.Value.String())
		}
		return ir.IntAttr{Value: n.Value, Type: t}, nil
	}
	return a, nil
}
