package types

import "github.com/llzkc/llzkc/ir"

func feltRule(op *ir.Op) ([]ir.Type, error) {
	if value, ok := op.Attrs.Get("value").(ir.FeltAttr); ok && op.Kind == ir.FeltConst {
		return one(ir.FeltType{Field: value.Field}, nil)
	}
	return one(operand(op, 0), nil)
}

func boolRule(op *ir.Op) ([]ir.Type, error) {
	switch op.Kind {
	case ir.BoolAssert, ir.BoolYield:
		return nil, nil
	case ir.BoolCmp, ir.BoolForall, ir.BoolExists:
		return one(ir.BoolType{}, nil)
	}
	return one(operand(op, 0), nil)
}

func castRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind == ir.CastToIndex {
		return one(ir.IndexType{}, nil)
	}
	return written(op)
}

func arrayRule(op *ir.Op) ([]ir.Type, error) {
	switch op.Kind {
	case ir.ArrayRead, ir.ArrayExtract:
		return one(Part(op))
	case ir.ArrayLen:
		return one(ir.IndexType{}, nil)
	}
	return written(op)
}

func podRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind == ir.PodRead {
		return one(Part(op))
	}
	return written(op)
}

func structRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind == ir.StructReadM {
		t, err := Part(op)
		return one(settle(op, 0, t), err)
	}
	return written(op)
}

func globalRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind == ir.GlobalRead {
		return one(Part(op))
	}
	return nil, nil
}

func functionRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind != ir.FunctionCall {
		return nil, nil
	}
	def, err := Callee(op)
	if err != nil {
		return nil, err
	}
	if def == nil { // a call through a template parameter
		return written(op)
	}
	arguments, _ := op.SplitOperands()
	explicit, _ := op.Attrs.Get("templateParams").(ir.ArrayAttr)
	bound, err := BindCall(def, explicit, typesOf(arguments), typesOf(op.Results))
	if err != nil {
		return nil, err
	}
	results := make([]ir.Type, len(def.FunctionType().Results))
	for i, declared := range def.FunctionType().Results {
		t, err := bound.Apply(declared)
		if err != nil {
			return nil, err
		}
		results[i] = settle(op, i, t)
	}
	return results, nil
}

func polyRule(op *ir.Op) ([]ir.Type, error) {
	if op.Kind == ir.PolyApplyMap {
		return one(ir.IndexType{}, nil)
	}
	return written(op)
}

func stringRule(*ir.Op) ([]ir.Type, error) { return one(ir.StringType{}, nil) }

func arithRule(op *ir.Op) ([]ir.Type, error) {
	switch op.Kind {
	case ir.ArithConstant:
		if n, ok := op.Attrs.Get("value").(ir.IntAttr); ok {
			return one(n.Type, nil)
		}
		return one(ir.BoolType{}, nil)
	case ir.ArithCmpI:
		return one(ir.BoolType{}, nil)
	case ir.ArithSelect:
		return one(operand(op, 1), nil)
	case ir.ArithAddUIExtended:
		return []ir.Type{operand(op, 0), ir.BoolType{}}, nil
	case ir.ArithMulUIExtended, ir.ArithMulSIExtended:
		return []ir.Type{operand(op, 0), operand(op, 0)}, nil
	case ir.ArithIndexCast, ir.ArithIndexCastUI, ir.ArithExtUI, ir.ArithExtSI, ir.ArithTruncI, ir.ArithBitcast:
		return written(op)
	}
	return one(operand(op, 0), nil)
}

// scfRule takes the results from what the first region hands out.
func scfRule(op *ir.Op) ([]ir.Type, error) {
	body := op.Body(0)
	if body == nil || len(body.Ops) == 0 {
		return nil, nil
	}
	end := body.Ops[len(body.Ops)-1]
	switch {
	case end.Kind == ir.ScfCondition && len(end.Operands) > 0:
		return typesOf(end.Operands[1:]), nil
	case end.Kind == ir.ScfYield:
		return typesOf(end.Operands), nil
	}
	return nil, nil
}
