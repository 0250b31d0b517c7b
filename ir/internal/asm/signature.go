package asm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

func verifyFunction(v *verifier, op *ir.Op) error {
	signature := op.FunctionType()
	for _, t := range slices.Concat(signature.Inputs, signature.Results) {
		if err := v.typeIn(aValue, "an argument or result", t); err != nil {
			return err
		}
	}
	if op.Attrs.Has("function.arg_name") || op.Attrs.Has("function.res_name") {
		return errors.New("function.arg_name and function.res_name belong on an argument and a result")
	}
	return cmp.Or(
		verifyStructFunction(op),
		verifyNames("function.arg_name", "function.res_name", len(signature.Inputs), op.ArgAttrs),
		verifyNames("function.res_name", "function.arg_name", len(signature.Results), op.ResultAttrs),
	)
}

// verifyNames checks the names of a function's arguments or of its results. key is the attribute that holds
// them, and misplaced is the one that belongs on the other side.
func verifyNames(key, misplaced string, count int, attrs func(int) ir.DictAttr) error {
	var names []string
	for i := range count {
		name, _ := attrs(i).Get(key).(ir.StringAttr)
		switch {
		case attrs(i).Has(misplaced):
			return fmt.Errorf("%s stands where %s belongs", misplaced, key)
		case name != "":
			names = append(names, string(name))
		case attrs(i).Has(key):
			return fmt.Errorf("%s must be a string that is not empty", key)
		}
	}
	if name, twice := repeated(names, func(s string) string { return s }); twice {
		return fmt.Errorf("the %s %.60q is given twice", key, name)
	}
	return nil
}

func verifyReturn(v *verifier, op *ir.Op) error {
	signature := op.Parent().FunctionType()
	if signature == nil {
		return errReported
	}
	for _, t := range signature.Results {
		if err := v.typ(t); err != nil {
			return err
		}
	}
	return unifying("returned value", op.Operands, signature.Results)
}

func verifyCall(v *verifier, op *ir.Op) error {
	callee, err := types.Callee(op)
	if err != nil {
		return err
	}
	ref := op.Attrs.Get("callee").(ir.SymbolRef)
	if callee == nil {
		return cmp.Or(verifyCallThroughParameter(v, op, ref), verifyCallMaps(op, ref.Path[1]))
	}
	// Test first, since spelling the callee for every call would be slow.
	if needs := permissionsOf(callee); needs&^v.granted != 0 {
		if err := v.permitted(needs, "a call of "+ref.String()); err != nil {
			return err
		}
	}
	if err := types.CheckSize(callee.FunctionType()); err != nil {
		return err
	}
	inputs, err := calleeInputs(v, op, callee)
	if err != nil {
		return err
	}
	arguments, _ := op.SplitOperands()
	if err := unifying("argument", arguments, inputs); err != nil {
		fault := locate(op, err)
		fault.Notes = []ir.Note{{Pos: callee.Pos, Msg: ref.String() + " is defined here"}}
		return fault
	}
	return verifyCallMaps(op, roleOf(callee))
}

// calleeInputs returns the types of callee's arguments under the call's explicit template arguments.
func calleeInputs(v *verifier, call, callee *ir.Op) ([]ir.Type, error) {
	explicit, _ := call.Attrs.Get("templateParams").(ir.ArrayAttr)
	inputs := callee.FunctionType().Inputs
	switch {
	case len(explicit) == 0 && roleOf(callee) == "":
		return inputs, verifyInferable(callee)
	case len(explicit) == 0:
		return inputs, nil
	case roleOf(callee) != "":
		return nil, errors.New("a struct's function takes its template arguments from the struct's type, " +
			"not from a list")
	}
	if err := v.templateArguments(callee, explicit); err != nil {
		return nil, err
	}
	bound, err := types.BindCall(callee, explicit, nil, nil)
	if err != nil {
		return nil, err
	}
	applied := make([]ir.Type, len(inputs))
	for i, input := range inputs {
		applied[i], err = bound.Apply(input)
		if err != nil {
			return nil, err
		}
	}
	return applied, nil
}

// verifyInferable demands that the signature of a free function names all its template's parameters.
func verifyInferable(callee *ir.Op) error {
	params := callee.TemplateParams()
	if len(params) == 0 {
		return nil
	}
	named := map[string]bool{}
	for _, t := range slices.Concat(callee.FunctionType().Inputs, callee.FunctionType().Results) {
		_, _ = types.Substitute(t, func(a ir.Attr) (ir.Attr, error) { // keeping every part cannot fail
			named[parameterNamed(a)] = true
			return nil, nil
		})
	}
	for _, param := range params {
		if name := param.SymbolName(); !named[name] {
			return fmt.Errorf("the template arguments must be listed, as the signature does not fix %s",
				ir.Symbol(name))
		}
	}
	return nil
}

// verifyCallMaps demands operands for the affine maps of the struct that a call makes, and no others.
func verifyCallMaps(call *ir.Op, role string) error {
	_, groups := call.SplitOperands()
	if role != constrainName && role != "" && len(call.Results) == 1 {
		if made, ok := call.Results[0].Type.(*ir.StructType); ok {
			return verifyMapOperands(groups, affineMaps(made.Args))
		}
	}
	return verifyMapOperands(groups, nil)
}

// verifyCallThroughParameter checks a call such as @T::@compute, where the parameter @T stands for a struct.
func verifyCallThroughParameter(v *verifier, call *ir.Op, ref ir.SymbolRef) error {
	self := ir.Type(ir.TypeVar{Name: ref.Path[0]})
	switch ref.Path[1] {
	case constrainName:
		if len(call.Results) != 0 || len(call.Operands) == 0 || call.Operands[0].Type != self {
			return fmt.Errorf("%s takes %s first and returns nothing", ref, self)
		}
	case computeName, productName:
		if len(call.Results) != 1 || call.Results[0].Type != self {
			return fmt.Errorf("%s returns %s", ref, self)
		}
	default:
		return fmt.Errorf("only @compute, @constrain and @product can be called through a parameter, not %s", ref)
	}
	return v.permitted(permissionThroughParameter(ref), "a call of "+ref.String())
}
