package eval

// Every input of main is a wire, and so a felt. This file converts the inputs that are declared as i1
// or index, and restricts them to the values of their type.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// mainEntry returns the scalar function that runs c on the address of main and a felt for each leaf
// of its inputs.
func (e *evaluator) mainEntry(s *structure, c callee) int {
	typed := e.entry(s, c)
	params := e.parameterShapes(c)
	needsConversion := func(param *shape) bool { return elementKind(param) != felt }
	if !slices.ContainsFunc(params, needsConversion) {
		return typed
	}
	var kinds []kind // of each leaf
	for _, param := range params {
		kinds = append(kinds, slices.Repeat([]kind{elementKind(param)}, param.Leaves())...)
	}

	outer, caller := e.builder, e.instr
	e.builder = &builder{mode: mode{constraining: outer.constraining}, fn: &scalar.Func{Params: 1 + len(kinds)}}
	e.instr = &instr{op: c.function.def}
	operands := make([]scalar.Ref, e.fn.Params)
	for i := range operands {
		operands[i] = e.emit(scalar.Param, 0, 0, 0)
	}
	for i, k := range kinds {
		operands[1+i] = e.ref(e.convertInput(node(felt, operands[1+i]), k))
	}
	e.emit(scalar.Call, scalar.Ref(typed), e.emitList(operands), scalar.Ref(len(operands)))
	e.funcs = append(e.funcs, e.fn)
	e.builder = outer
	e.instr = caller
	return len(e.funcs) - 1
}

// convertInput gives an input the kind that it is declared with. The range is required whether or not
// a constraint uses the input, since a verifier may rely on the type of a public one.
func (e *evaluator) convertInput(input value, k kind) value {
	switch k {
	case boolean:
		if !e.constraining {
			return e.apply(boolean, scalar.Equal, input, known(felt, 1))
		}
		e.constrainEqual(e.apply(felt, scalar.Mul, input, input), input)
		return node(boolean, scalar.Ref(input.bits))
	case index:
		converted := e.toIndex("assert", input)
		e.reach(converted)
		return converted
	}
	return input
}

// elementKind returns the kind of the elements of an array, through all its dimensions, or else that
// of the shape itself.
func elementKind(s *shape) kind {
	for s.Element() != nil {
		s = s.Element()
	}
	return kindOf(s.Type())
}
