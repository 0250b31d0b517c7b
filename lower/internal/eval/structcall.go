package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (e *evaluator) callStruct(def *ir.Op, name string, args []value) []value {
	if i := slices.IndexFunc(args, value.isChoice); i >= 0 {
		return e.split(args[i], func(v value) []value {
			return e.callStruct(def, name, slices.Concat(args[:i], []value{v}, args[i+1:]))
		})
	}
	if name == "constrain" {
		if len(args) > 0 && args[0].kind == unset {
			e.failf("this %s is never computed, and its type does not say which instance to constrain; %s", ir.Symbol(def.SymbolName()), tryConcrete)
		}
		if len(args) == 0 || args[0].kind != component || args[0].at.stored == nil || args[0].at.stored.layout.structure.instance.Def() != def {
			e.failf("the first argument of @constrain must be a finished component of %s", ir.Symbol(def.SymbolName()))
		}
		if e.addsConstraints() {
			e.runComponent(*args[0].at.stored, e.role(args[0].at.stored.layout.structure, name), args[1:])
		}
		return nil
	}
	computes := e.writesWitness()
	if len(e.instr.results) != 1 {
		e.failf("%s must return its struct", ir.Symbol(name))
	}
	s := e.structureOf(e.mappedResultType())
	if s.instance.Def() != def {
		e.failf("the call must return %s, not %s", ir.Symbol(def.SymbolName()), s.instance)
	}
	e.countWaiting(def, -1)
	if name == "product" {
		e.addsConstraints()
	}
	at := stored{address: node(index, e.emit(scalar.Alloc, 0, 0, 0)), movable: e.region == nil || !e.region.loop}
	if computes || name == "product" {
		at.layout = &layout{structure: s} // the true one may only be known after the call
		e.runComponent(at, e.role(s, name), args)
	}
	at.layout = e.layoutOfStruct(s)
	e.fn.Nodes[at.address.bits].C = scalar.Ref(at.layout.Size)
	return []value{e.storedComponent(at)}
}

// runComponent calls a function of the component at at.
func (e *evaluator) runComponent(at stored, c callee, args []value) {
	s, operands := e.componentFunction(at.layout.structure, c, e.address(&at), args)
	if at.unfilled {
		e.emitCall(scalar.CallUnfilled, s, operands)
	} else {
		e.emitCall(scalar.Call, s, operands)
	}
}

// componentFunction returns the scalar function for a call of c, and the operands to call it with.
func (e *evaluator) componentFunction(st *structure, c callee, address value, args []value) (*specialization, []scalar.Ref) {
	first := 0
	if c.is("constrain") {
		first = 1
		if c.function.fromCircom {
			e.dropEmptyInputs(c, args)
		}
	}
	e.conformArguments(c, args, first)
	tokens, ok := e.flattenAll(append([]value{address}, args...))
	if !ok {
		e.failf("an argument of %s holds a struct that is unfinished or is chosen by the witness", c)
	}
	// Constant inputs may shape the constraints. For the witness they would only multiply the code.
	operands := e.separate(tokens, func(k kind) bool { return k == felt && !e.constraining })
	key := specializationKey{callee: c, mode: mode{e.constraining, c.is("product")}}
	s := e.specialize(key, tokens, len(operands), func(_ *specialization, args []value) {
		e.builder.self = st
		if c.is("constrain") {
			args[0] = e.self()
			e.invoke(c, args)
		} else {
			e.finish(c, e.invoke(c, args[1:]))
		}
		e.fn.Component = st.layout.Layout
	})
	if !s.finished {
		e.failf("%s calls itself with the same template arguments", c)
	}
	return s, operands
}
