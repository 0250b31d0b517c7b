package types

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Bindings hold the concrete values of template parameters, by name.
type Bindings map[string]ir.Attr

// BindCall finds the template arguments with which def is used.
//
// explicit are the arguments that the call lists: one for each parameter, or none. The rest come from
// matching def's signature with the types of the call's arguments and results.
//
// The first concrete value for a parameter wins. A later one that differs is no error here. It shows
// when the call's types are compared with the signature, once the bindings have been applied to that.
func BindCall(def *ir.Op, explicit []ir.Attr, arguments, results []ir.Type) (Bindings, error) {
	params := def.TemplateParams()
	if len(explicit) != 0 && len(explicit) != len(params) {
		return nil, fmt.Errorf("%s takes %d template arguments, not %d",
			ir.Symbol(def.SymbolName()), len(params), len(explicit))
	}
	if len(params) == 0 {
		return nil, nil
	}
	bound := Bindings{}
	for i, arg := range explicit {
		bound.bind(params[i].SymbolName(), arg)
	}
	if signature := def.FunctionType(); signature != nil {
		for i := range min(len(arguments), len(signature.Inputs)) {
			bound.match(signature.Inputs[i], arguments[i])
		}
		for i := range min(len(results), len(signature.Results)) {
			bound.match(signature.Results[i], results[i])
		}
	}
	// Expressions and globals in the signature follow from the parameters, not from the call.
	found := make(Bindings, len(params))
	for _, param := range params {
		if value := bound[param.SymbolName()]; value != nil {
			found[param.SymbolName()] = value
		}
	}
	return found, nil
}

// Apply returns t with the bound parameters put in.
func (bound Bindings) Apply(t ir.Type) (ir.Type, error) {
	if len(bound) == 0 {
		return t, nil
	}
	applied, err := Substitute(t, func(a ir.Attr) (ir.Attr, error) {
		if ref, ok := a.(ir.SymbolRef); ok && len(ref.Path) == 1 {
			return bound[ref.Path[0]], nil
		}
		attr, _ := a.(ir.TypeAttr)
		if variable, ok := attr.Type.(ir.TypeVar); ok {
			return bound[variable.Name], nil
		}
		return nil, nil
	})
	if err == nil {
		err = CheckSize(applied)
	}
	if err != nil {
		return nil, err
	}
	return applied, nil
}

// bind gives a parameter its value, unless it has one or the value is not concrete.
func (bound Bindings) bind(name string, value ir.Attr) {
	if bound[name] == nil && isConcreteArgument(value) {
		bound[name] = value
	}
}

// match binds each parameter in pattern to what actual has in its place.
func (bound Bindings) match(pattern, actual ir.Type) {
	switch pattern := pattern.(type) {
	case ir.TypeVar:
		if actual != nil {
			bound.bind(pattern.Name, ir.TypeAttr{Type: actual})
		}
	case *ir.ArrayType:
		if actual, ok := actual.(*ir.ArrayType); ok {
			bound.matchAll(pattern.Dims, actual.Dims)
			// Further dimensions belong to the element: <2 x @T> matches <2,3 x i1> if @T is <3 x i1>.
			elem := actual.Elem
			if rank := len(pattern.Dims); len(actual.Dims) > rank {
				elem = &ir.ArrayType{Dims: slices.Clone(actual.Dims[rank:]), Elem: actual.Elem}
			}
			bound.match(pattern.Elem, elem)
		}
	case *ir.StructType:
		if actual, ok := actual.(*ir.StructType); ok {
			bound.matchAll(pattern.Args, actual.Args)
		}
	case *ir.PodType:
		if actual, ok := actual.(*ir.PodType); ok {
			for i := range min(len(pattern.Records), len(actual.Records)) {
				bound.match(pattern.Records[i].Type, actual.Records[i].Type)
			}
		}
	}
}

func (bound Bindings) matchAll(patterns, actuals []ir.Attr) {
	for i := range min(len(patterns), len(actuals)) {
		switch pattern := patterns[i].(type) {
		case ir.SymbolRef:
			if len(pattern.Path) == 1 {
				bound.bind(pattern.Path[0], actuals[i])
			}
		case ir.TypeAttr:
			if actual, ok := actuals[i].(ir.TypeAttr); ok {
				bound.match(pattern.Type, actual.Type)
			}
		}
	}
}
