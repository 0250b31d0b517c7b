package eval

// This file starts the evaluation at the main component, and finds its inputs and outputs.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (c *compilation) evaluateMain() *scalar.Circuit {
	main := c.structs.of(c.mainType)
	circuit := &scalar.Circuit{}
	var computes, constrains callee
	var computeEntry, constrainEntry int
	c.cursor.atDefinition(main.instance.Def(), func() {
		computes = c.structs.functionFor(main, witnessSide)
		computeEntry = c.entry(main, computes, witnessSide)
		constrains = c.structs.functionFor(main, constraintSide)
	})
	c.cursor.atDefinition(constrains.function.def, func() {
		circuit.Inputs = c.inputsOf(computes, constrains)
		constrainEntry = c.entry(main, constrains, constraintSide)
		c.budget.Check() // the last stretch of work counts too
	})
	circuit.Compute = c.program.Program(computeEntry)
	circuit.Constrain = c.program.Program(constrainEntry)
	circuit.Main = main.layout.Layout
	for i, member := range main.memberDefs {
		if member.Attrs.Has("llzk.pub") {
			c.cursor.atDefinition(member, func() { c.addOutput(circuit, main, i) })
		}
	}
	return circuit
}

// evaluateWitnessSide returns a circuit of which only Compute is set.
func (c *compilation) evaluateWitnessSide() *scalar.Circuit {
	main := c.structs.of(c.mainType)
	var entry int
	c.cursor.atDefinition(main.instance.Def(), func() {
		entry = c.entry(main, c.structs.functionFor(main, witnessSide), witnessSide)
	})
	return &scalar.Circuit{Compute: c.program.Program(entry)}
}

// inputsOf returns the inputs of main, after checking that its two functions agree on them.
func (c *compilation) inputsOf(computes, constrains callee) (inputs []r1cs.Port) {
	computed := c.shapes.ofInputs(computes)
	constrained := c.shapes.ofInputs(constrains)
	if len(computed) != len(constrained) {
		c.cursor.failf("@constrain must take the struct and then the %d arguments of @compute", len(computed))
	}
	computeDef, constrainDef := computes.function.def, constrains.function.def
	beforeInputs := len(constrainDef.FunctionType().Inputs) - len(constrained) // 1 if it takes self, else 0
	for i, s := range computed {
		if !s.Matches(constrained[i]) || !agree(s, constrained[i]) {
			c.cursor.failf("@compute takes %s where @constrain takes %s", s.Type(), constrained[i].Type())
		}
		if !elementKind(s).isScalar() {
			c.cursor.failf("an input of the main component must be a felt, an i1, an index "+
				"or an array of those of known size, not %s", s.Type())
		}
		// It is public if either function says so. If both name it, the name in @compute counts.
		input := r1cs.Port{Dims: s.Dims(), Site: c.program.siteOf(constrainDef)}
		for _, attrs := range []ir.DictAttr{constrainDef.ArgAttrs(beforeInputs + i), computeDef.ArgAttrs(i)} {
			input.Public = input.Public || attrs.Has("llzk.pub")
			if argName := attrs.Text("function.arg_name"); argName != "" {
				input.Name = argName
			}
		}
		// A gadget's id depends on the number of sites, so only a kind of module that is new may get further ones.
		if HasSourceNames(constrainDef.Parent()) {
			input.Site = c.program.siteOfArgument(constrainDef, beforeInputs+i)
		}
		inputs = append(inputs, input)
	}
	return inputs
}

// addOutput adds member i of main to the outputs.
func (c *compilation) addOutput(circuit *scalar.Circuit, main *structInstance, i int) {
	member := main.memberDefs[i]
	_, held := main.members.Record(i)
	slot := 0
	if main.members.Leaves() > 0 { // otherwise the layout has no parts
		held = main.layout.parts[i].shape // it has the sizes that the member's type may leave open
		slot = main.layout.Parts[i].Offset
	}
	if elementKind(held) != felt {
		c.cursor.failf("a public member of the main component must be a felt or an array of felts of known size, "+
			"not %s", held.Type())
	}
	output := r1cs.Port{Name: outputName(main, i), Public: true, Dims: held.Dims(), Site: c.program.siteOf(member)}
	circuit.Outputs = append(circuit.Outputs, output)
	circuit.OutputSlots = append(circuit.OutputSlots, slot)
}

// entry returns the scalar function at which one side's program starts. It takes the address of main, and a felt
// for each leaf of the inputs: every input is a wire, even one that is declared as an i1 or an index.
func (c *compilation) entry(main *structInstance, f callee, side side) (entry int) {
	typed := c.evaluateAlone(main, f, side)
	inputs := c.shapes.ofInputs(f)
	if !slices.ContainsFunc(inputs, func(input *shape) bool { return elementKind(input) != felt }) {
		return typed
	}
	var kinds []kind // of each leaf
	for _, input := range inputs {
		kinds = append(kinds, slices.Repeat([]kind{elementKind(input)}, input.Leaves())...)
	}
	out := c.program.NewFunc()
	e := c.newEvaluator(out, purpose{side: side}, nil)
	c.cursor.atDefinition(f.function.def, func() { e.convertAndCall(typed, kinds) })
	return out.Index()
}

// convertAndCall makes a function that takes an address and felts, gives those the wanted kinds, and calls another.
func (e *evaluator) convertAndCall(function int, kinds []kind) {
	operands := make([]scalar.Ref, 1+len(kinds))
	for i := range operands {
		operands[i] = e.emit.add(scalar.Node{Op: scalar.Param})
	}
	inputs := operands[1:]
	for i, k := range kinds {
		inputs[i] = e.emit.ref(e.convertInput(fromNode(felt, inputs[i]), k))
	}
	e.emit.addCall(scalar.Call, function, operands)
}

// convertInput gives an input the kind that it is declared with. The range is required whether or not
// a constraint uses the input, since a verifier may rely on the type of a public one.
func (e *evaluator) convertInput(input value, k kind) value {
	switch {
	case k == boolean && e.side == witnessSide:
		return e.emit.apply(boolean, scalar.Equal, input, known(felt, field.One))
	case k == boolean:
		e.constrain.equal(e.emit.apply(felt, scalar.Mul, input, input), input) // only 0 and 1 are their own squares
		return fromNode(boolean, input.node())
	case k == index:
		converted := e.emit.toIndex(mustFit, input)
		e.emit.reach(converted)
		return converted
	}
	return input
}

// evaluateForLayout evaluates the witness side of an instance that has no layout yet, which gives it one.
func (c *compilation) evaluateForLayout(s *structInstance) {
	c.evaluateAlone(s, c.structs.functionFor(s, witnessSide), witnessSide)
}

// evaluateAlone returns the scalar function of a struct's function that nothing calls. It pretends to call it, on
// an unknown address and unknown inputs.
func (c *compilation) evaluateAlone(instance *structInstance, f callee, side side) (function int) {
	caller := c.scratchEvaluator(side)
	c.cursor.atDefinition(f.function.def, func() {
		var inputs []value
		for _, input := range c.shapes.ofInputs(f) {
			if !c.shapes.hasOnlyScalars(input) {
				c.cursor.failf("%s is evaluated on its own, so it can only take scalars and aggregates of them, not %s",
					f, input.Type())
			}
			inputs = append(inputs, caller.unknownOfShape(input))
		}
		s, _ := caller.componentFunction(instance, f, caller.unknown(index), inputs)
		function = s.index
	})
	return function
}

func (e *evaluator) unknown(k kind) value { return e.emit.addValue(k, scalar.Node{Op: scalar.Nondet}) }

func (e *evaluator) unknownOfShape(s *shape) value {
	e.budget.CheckRoomFor(s.Leaves())
	whole := e.storage.newLocal(s)
	for p := range whole.path.Walk() {
		leaf := whole.with(p)
		e.storage.store(leaf, e.unknown(leaf.kind()))
	}
	return e.storage.contents(whole)
}
