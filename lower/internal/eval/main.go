package eval

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (e *evaluator) main() *scalar.Circuit {
	s := e.structureOf(e.Main)
	e.instr = &instr{op: s.instance.Def()}
	computes := e.role(s, "product")
	result := &scalar.Circuit{Compute: &scalar.Program{Tables: e.tables, Entry: e.mainEntry(s, computes)}}
	e.constraining = true
	constrains := e.role(s, "product")
	result.Inputs = e.inputs(computes, constrains)
	result.Constrain = &scalar.Program{Tables: e.tables, Entry: e.mainEntry(s, constrains)}
	e.poll() // the last stretch of work counts too
	result.Compute.Funcs, result.Constrain.Funcs, result.Main = e.funcs, e.funcs, s.layout.Layout
	for i, member := range s.defs {
		if member.Attrs.Has("llzk.pub") {
			e.instr = &instr{op: member}
			_, held := s.members.Record(i)
			output := r1cs.Port{Name: member.SymbolName(), Public: true, Site: e.siteOf(member)}
			slot := 0
			if s.members.Leaves() > 0 {
				held, slot = s.layout.parts[i].shape, s.layout.Parts[i].Offset
			}
			if elementKind(held) != felt {
				e.failf("a public member of the main component must be a felt or an array of felts of known size, not %s", held.Type())
			}
			output.Dims = held.Dims()
			result.Outputs = append(result.Outputs, output)
			result.OutputSlots = append(result.OutputSlots, slot)
		}
	}
	return result
}

// parameterShapes returns the shapes of a struct function's inputs, without self.
func (e *evaluator) parameterShapes(c callee) (shapes []*shape) {
	params := c.function.def.FunctionType().Inputs
	if c.is("constrain") && len(params) > 0 {
		params = params[1:]
	}
	for _, declared := range params {
		t, err := c.instance.Type(declared)
		e.check(err)
		shapes = append(shapes, e.shapeOf(t))
	}
	return shapes
}

// entry returns the scalar function of c for unknown arguments.
func (e *evaluator) entry(s *structure, c callee) int {
	caller := e.instr
	e.instr = &instr{op: c.function.def}
	unknown := func(k kind) value { return node(k, e.emit(scalar.Nondet, 0, 0, 0)) }
	var args []value
	for _, param := range e.parameterShapes(c) {
		if !e.factsOf(param).scalars {
			e.failf("%s is evaluated on its own, so it can only take scalars and aggregates of them, not %s", c, param.Type())
		}
		e.checkRoomFor(param.Leaves())
		arg := e.newLocal(param)
		for leaf := range arg.path.Walk() {
			e.store(arg.with(leaf), unknown(kindOf(leaf.Shape().Type())))
		}
		args = append(args, e.contents(arg))
	}
	specialized, _ := e.componentFunction(s, c, unknown(index), args)
	e.instr = caller
	return specialized.index
}

// inputs takes an input to be public if either function says so, and its name from either too.
func (e *evaluator) inputs(computes, constrains callee) (inputs []r1cs.Port) {
	e.instr = &instr{op: constrains.function.def}
	shapes, others := e.parameterShapes(computes), e.parameterShapes(constrains)
	if len(shapes) != len(others) {
		e.failf("@constrain must take the struct and then the %d arguments of @compute", len(shapes))
	}
	skipped := len(constrains.function.def.FunctionType().Inputs) - len(others)
	for i, s := range shapes {
		if !s.Matches(others[i]) || !fits(s, others[i]) {
			e.failf("@compute takes %s where @constrain takes %s", s.Type(), others[i].Type())
		}
		if !elementKind(s).isScalar() {
			e.failf("an input of the main component must be a felt, an i1, an index or an array of those of known size, not %s", s.Type())
		}
		input := r1cs.Port{Dims: s.Dims(), Site: e.siteOf(constrains.function.def)}
		for _, attrs := range []ir.DictAttr{constrains.function.def.ArgAttrs(skipped + i), computes.function.def.ArgAttrs(i)} {
			input.Public = input.Public || attrs.Has("llzk.pub")
			if name := attrs.Text("function.arg_name"); name != "" {
				input.Name = name
			}
		}
		inputs = append(inputs, input)
	}
	return inputs
}
