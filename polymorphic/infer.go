package polymorphic

import (
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// Function returns the instance of the free function def that a call from caller means.
//
// Template arguments that the call leaves out or gives as "?" are inferred from args, the types of
// the actual arguments, and then from the call's result types. One that neither fixes stays open.
func (m *Monomorphizer) Function(def, call *ir.Op, caller *Instance, args []ir.Type) (*Instance, error) {
	written, _ := call.Attrs.Get("templateParams").(ir.ArrayAttr)
	// The written arguments may name the caller's own parameters. Substitute takes only types, so wrap them in one.
	explicit, err := types.Substitute(&ir.StructType{Args: written}, caller.substitute)
	if err != nil {
		return nil, err
	}
	results := make([]ir.Type, len(call.Results))
	for i, result := range call.Results {
		results[i], err = caller.Type(result.Type)
		if err != nil {
			return nil, err
		}
	}
	bound, err := types.BindCall(def, explicit.(*ir.StructType).Args, args, results)
	if err != nil {
		return nil, err
	}
	params := def.TemplateParams()
	arguments := make([]ir.Attr, len(params))
	for i, param := range params {
		arguments[i] = bound[param.SymbolName()]
		if arguments[i] == nil {
			arguments[i] = ir.Wildcard{}
		}
	}
	return m.instance(def, arguments)
}
