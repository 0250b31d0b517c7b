package types

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Part returns the type of what op reads or writes, as its container declares it: an element, a
// sub-array, a record, a member or a global.
func Part(op *ir.Op) (ir.Type, error) {
	switch op.Kind {
	case ir.ArrayRead, ir.ArrayExtract:
		return arrayPart(operand(op, 0), len(op.Operands)-1, op.Kind == ir.ArrayRead)
	case ir.ArrayWrite, ir.ArrayInsert:
		return arrayPart(operand(op, 0), max(len(op.Operands)-2, 0), op.Kind == ir.ArrayWrite)
	case ir.PodRead, ir.PodWrite:
		return Record(operand(op, 0), op.Attrs.Text("record_name"))
	case ir.StructReadM, ir.StructWriteM:
		return memberType(operand(op, 0), op.Attrs.Text("member_name"))
	case ir.GlobalRead, ir.GlobalWrite:
		ref, _ := op.Attrs.Get("name_ref").(ir.SymbolRef)
		def, err := ref.ResolveAs(ir.GlobalDef)
		if err != nil {
			return nil, err
		}
		return def.DeclaredType(), nil
	}
	return nil, fmt.Errorf("%s has no container", op.Name())
}

// arrayPart returns what so many indices select in the array type t: an element, or else a sub-array.
func arrayPart(t ir.Type, indices int, element bool) (ir.Type, error) {
	array, ok := t.(*ir.ArrayType)
	switch {
	case !ok:
		return nil, fmt.Errorf("%.200v is not an array", t)
	case element && indices != len(array.Dims):
		return nil, fmt.Errorf("an element of %.200s takes one index for each dimension: %d, not %d",
			t, len(array.Dims), indices)
	case element:
		return array.Elem, nil
	case indices >= len(array.Dims):
		return nil, fmt.Errorf("a sub-array of %.200s takes fewer indices than dimensions; "+
			"use array.read or array.write for an element", t)
	}
	return &ir.ArrayType{Dims: array.Dims[indices:], Elem: array.Elem}, nil
}

// Record returns the type of the record called name in the POD type t.
func Record(t ir.Type, name string) (ir.Type, error) {
	if pod, ok := t.(*ir.PodType); ok {
		if i := slices.IndexFunc(pod.Records, func(r ir.Record) bool { return r.Name == name }); i >= 0 {
			return pod.Records[i].Type, nil
		}
	}
	return nil, fmt.Errorf("%.200v has no record %s", t, ir.Symbol(name))
}

func memberType(t ir.Type, name string) (ir.Type, error) {
	instance, ok := t.(*ir.StructType)
	if !ok {
		return nil, fmt.Errorf("%.200v is not a struct", t)
	}
	def, err := instance.Name.ResolveAs(ir.StructDef)
	if err != nil {
		return nil, err
	}
	member := def.Child(name)
	if member == nil || member.Kind != ir.StructMember {
		return nil, fmt.Errorf("%s has no member %s", instance.Name, ir.Symbol(name))
	}
	if len(instance.Args) == 0 {
		return member.DeclaredType(), nil
	}
	bound, err := BindCall(def, instance.Args, nil, nil)
	if err != nil {
		return nil, err
	}
	return bound.Apply(member.DeclaredType())
}

// Callee returns the function.def that a function.call names. It is nil for a call through a
// template parameter, such as @T::@compute, whose target only an instance knows.
func Callee(call *ir.Op) (*ir.Op, error) {
	ref, _ := call.Attrs.Get("callee").(ir.SymbolRef)
	if template := call.Enclosing(ir.PolyTemplate); template != nil && len(ref.Path) == 2 {
		if param := template.Child(ref.Path[0]); param != nil && param.Kind == ir.PolyParam {
			return nil, nil
		}
	}
	def, err := ref.ResolveAs(ir.FunctionDef)
	if err == nil && def.FunctionType() == nil {
		return nil, fmt.Errorf("%s has no signature", ref)
	}
	return def, err
}
