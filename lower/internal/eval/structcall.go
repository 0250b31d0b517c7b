package eval

// This file evaluates a call of @compute, @constrain or @product. Those are never inlined. Each becomes a scalar
// function whose first parameter is the address of the component, so all components of one instance share it.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// callStruct calls the function with the given symbol of a struct.def.
func (e *evaluator) callStruct(def *ir.Op, symbol string, args []value) []value {
	if i := slices.IndexFunc(args, value.isChoice); i >= 0 {
		return e.storage.split(args[i], func(alternative value) []value {
			chosen := slices.Clone(args)
			chosen[i] = alternative
			return e.callStruct(def, symbol, chosen)
		})
	}
	if symbol == constrainName {
		e.callConstrain(def, args)
		return nil
	}
	return []value{e.makeComponent(def, symbol, args)}
}

func (e *evaluator) callConstrain(def *ir.Op, args []value) {
	structName := ir.Symbol(def.SymbolName())
	if len(args) > 0 && args[0].kind == unset {
		e.cursor.failf("this %s is never computed, and its type does not say which instance to constrain; %s",
			structName, tryConcrete)
	}
	if len(args) == 0 || !args[0].isFinished() || args[0].location().layout.instance.instance.Def() != def {
		e.cursor.failf("the first argument of @constrain must be a finished component of %s", structName)
	}
	e.requireConstraintCode()
	if e.side != constraintSide {
		return
	}
	at := args[0].location()
	child := at.layout.instance
	c := e.structs.calledFunction(child, constrainName, e.side)
	s, operands := e.componentFunction(child, c, e.storage.addressOf(at), args[1:])
	if at.isNeverComputed {
		e.emitCall(scalar.CallUnfilled, s, operands)
	} else {
		e.emitCall(scalar.Call, s, operands)
	}
}

// makeComponent calls a @compute or a @product on new memory, and returns the component that then lies there.
func (e *evaluator) makeComponent(def *ir.Op, symbol string, args []value) value {
	e.requireWitnessCode()
	if len(e.cursor.instr.results) != 1 {
		e.cursor.failf("%s must return its struct", ir.Symbol(symbol))
	}
	child := e.structs.of(e.mappedResultType())
	if child.instance.Def() != def {
		e.cursor.failf("the call must return %s, not %s", ir.Symbol(def.SymbolName()), child.instance)
	}
	e.noteChildComputed(def)
	if symbol == productName {
		e.requireConstraintCode()
	}
	alloc := e.emit.add(scalar.Node{Op: scalar.Alloc})
	// The constraint side of a @product needs only the memory of a child that it computes, and no call.
	if e.side == witnessSide || symbol == productName {
		c := e.structs.calledFunction(child, symbol, e.side)
		s, operands := e.componentFunction(child, c, fromNode(index, alloc), args)
		e.emitCall(scalar.Call, s, operands)
	}
	childLayout := e.layouts.ofStruct(child) // which may be known only after the call
	e.emit.out.SetAllocSize(alloc, childLayout.Size)
	// In a loop, one Alloc stands for the components of all rounds.
	return e.storage.componentAt(location{layout: childLayout, base: alloc, isMovable: !e.storage.isInWitnessLoop()})
}

// componentFunction returns the scalar function that runs c on a component of the given instance, and the operands
// to call it with.
func (e *evaluator) componentFunction(
	instance *structInstance, c callee, address value, inputs []value,
) (s *specialization, operands []scalar.Ref) {
	if c.takesSelf() {
		e.dropEmptyInputs(c, inputs)
		e.conformArguments(c, inputs, 1)
	} else {
		e.conformArguments(c, inputs, 0)
	}
	arguments, ok := e.border.flattenAll(append([]value{address}, inputs...))
	if !ok {
		e.cursor.failf("an argument of %s holds a struct that is unfinished or is chosen by the witness", c)
	}
	// Constant inputs may shape the constraints. For the witness they would only multiply the code.
	constants := passNoConstants
	if e.side == witnessSide {
		constants = passFeltConstants
	}
	operands = e.border.separate(arguments, constants)
	s = e.specialize(request{
		callee:    c,
		purpose:   purpose{side: e.side, isInProduct: c.isProduct()},
		self:      instance,
		arguments: arguments,
		body:      func(inner *evaluator, _ *specialization, args []value) { inner.makeComponentFunction(c, args) },
	})
	if !s.isFinished {
		e.cursor.failf("%s calls itself with the same template arguments", c)
	}
	return s, operands
}

// makeComponentFunction evaluates the body of a struct's function. args are the address of self, and the inputs.
func (e *evaluator) makeComponentFunction(c callee, args []value) {
	if c.takesSelf() {
		args[0] = e.selfInMemory()
		e.invoke(c, args)
	} else {
		results := e.invoke(c, args[1:])
		e.cursor.atDefinition(c.function.def, func() { e.storeResult(c, results) })
	}
	e.emit.out.SetComponent(e.self.layout.Layout)
}
