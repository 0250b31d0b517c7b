package polymorphic

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Function returns the instance of the free function def that a call from caller means.
//
// Template arguments that the call leaves out or gives as "?" are inferred from args, the types of
// the actual arguments, and then from the call's result types. One that neither fixes stays open.
func (m *Monomorphizer) Function(def, call *ir.Op, caller *Instance, args []ir.Type) (*Instance, error) {
	params := parameters(def.Enclosing(ir.PolyTemplate))
	explicit, _ := call.Attrs.Get("templateParams").(ir.ArrayAttr)
	if len(explicit) != 0 && len(explicit) != len(params) {
		return nil, fmt.Errorf("%s takes %d template arguments, not %d", ir.Symbol(def.SymbolName()), len(params), len(explicit))
	}
	given, _, err := rewriteAll(explicit, caller.substitute)
	if err != nil {
		return nil, err
	}
	bound := inference{}
	for i, arg := range given {
		bound.bind(params[i].SymbolName(), arg)
	}
	signature := def.FunctionType()
	for i := range min(len(args), len(signature.Inputs)) {
		bound.match(signature.Inputs[i], args[i])
	}
	for i := range min(len(call.Results), len(signature.Results)) {
		result, err := caller.Type(call.Results[i].Type)
		if err != nil {
			return nil, err
		}
		bound.match(signature.Results[i], result)
	}
	arguments := make([]ir.Attr, len(params))
	for i, param := range params {
		if arguments[i] = bound[param.SymbolName()]; arguments[i] == nil {
			arguments[i] = ir.Wildcard{}
		}
	}
	return m.instance(def, arguments)
}

// An inference holds the first concrete value seen for each name. A later one that differs makes
// the call ill-typed, which shows when its operands are checked against the instance's signature.
type inference map[string]ir.Attr

func (bound inference) bind(name string, value ir.Attr) {
	if bound[name] == nil && allConcrete([]ir.Attr{value}) {
		bound[name] = value
	}
}

func (bound inference) match(pattern, actual ir.Type) {
	switch pattern := pattern.(type) {
	case ir.TypeVar:
		bound.bind(pattern.Name, ir.TypeAttr{Type: actual})
	case *ir.ArrayType:
		if actual, ok := actual.(*ir.ArrayType); ok {
			bound.matchAll(pattern.Dims, actual.Dims)
			if rank := len(pattern.Dims); len(actual.Dims) > rank {
				bound.match(pattern.Elem, &ir.ArrayType{Dims: slices.Clone(actual.Dims[rank:]), Elem: actual.Elem})
			} else {
				bound.match(pattern.Elem, actual.Elem)
			}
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

func (bound inference) matchAll(patterns, actuals []ir.Attr) {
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
