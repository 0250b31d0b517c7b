package eval

// This file evaluates a function.call. It finds the callee and, for a free function, picks one of three ways:
//
//   - Mostly the call is inlined: the body is evaluated as part of the caller.
//   - A function that has proved costly is shared: one scalar function serves all calls that look alike.
//   - A function that recurses depending on the witness cannot be unrolled, and must be a scalar function.
//
// specialize.go has the last two, and structcall.go the calls of a struct's functions.

import "github.com/llzkc/llzkc/ir"

func (e *evaluator) call(in *instr) []value {
	ref, _ := in.op.Attrs.Get("callee").(ir.SymbolRef)
	operands, _ := in.op.SplitOperands() // without those of affine maps
	args := e.valuesOf(in.operands[:len(operands)])
	if in.op.Attrs.Has(logAttr) {
		e.log(in.op, args)
	}
	if namesFunctionOfParameter(in.op, ref) {
		parameter, symbol := ref.Path[0], ref.Path[1]
		argument := e.structs.of(e.resolve(ir.TypeVar{Name: parameter}))
		return e.callStruct(argument.instance.Def(), symbol, args)
	}
	def := ref.Resolve()
	if def == nil || def.Kind != ir.FunctionDef {
		e.cursor.failf("%s is not a function; a symbol is looked up from the root module, so give its full path", ref)
	}
	if def.Parent().Kind == ir.StructDef {
		return e.callStruct(def.Parent(), def.SymbolName(), args)
	}
	// The types of the arguments say which instance of a template is meant.
	types := make([]ir.Type, len(args))
	for i, arg := range args {
		types[i] = e.typeOf(arg, operands[i].Type)
	}
	instance, err := e.templates.Function(def, in.op, e.cursor.frame.instance, types)
	e.cursor.check(err)
	c := callee{function: e.library.function(def), instance: instance}
	e.conformArguments(c, args, 0)
	return e.callFreeFunction(c, args)
}

// namesFunctionOfParameter reports whether a call names a function such as @T::@compute, where @T is a parameter of
// the template around the call.
func namesFunctionOfParameter(call *ir.Op, ref ir.SymbolRef) bool {
	template := call.Enclosing(ir.PolyTemplate)
	if template == nil || len(ref.Path) != 2 {
		return false
	}
	parameter := template.Child(ref.Path[0])
	return parameter != nil && parameter.Kind == ir.PolyParam
}

// conformArguments gives args, in place, the types of the parameters of c. So many parameters come before them.
func (e *evaluator) conformArguments(c callee, args []value, skipped int) {
	params := c.function.def.FunctionType().Inputs
	if skipped+len(args) != len(params) {
		e.cursor.failf("%s takes %d arguments, not %d", c, len(params), skipped+len(args))
	}
	for i := range args {
		t, err := c.instance.Type(params[skipped+i])
		e.cursor.check(err)
		args[i] = e.storage.conform(args[i], t)
	}
}

func (e *evaluator) callFreeFunction(c callee, args []value) []value {
	if e.cursor.recursesOnWitness(c) {
		return e.callRecursive(c, args)
	}
	if e.inlineCosts[c] > costOfSharing(args) {
		if results, ok := e.callShared(c, args); ok {
			return results
		}
	}
	before := e.budget.Cost()
	results := e.inline(c, args)
	e.inlineCosts[c] = e.budget.Cost() - before
	return results
}

// costOfSharing estimates the steps that a call of a shared function takes. It has to pass every leaf.
//
// These numbers decide which calls are inlined, and so the order of rows. Changing them needs a new revision.
func costOfSharing(args []value) int64 {
	const (
		stepsPerCall = 100
		stepsPerLeaf = 4
	)
	leaves := 0
	for _, arg := range args {
		if arg.hasPlace() {
			leaves += arg.place().shape().Leaves()
		}
	}
	return stepsPerCall + stepsPerLeaf*int64(leaves)
}

// inline evaluates a call as part of the caller. The callee must not change the caller's aggregates: on the
// constraint side that is an error, and on the witness side it changes copies.
func (e *evaluator) inline(c callee, args []value) (results []value) {
	if e.side == constraintSide {
		e.storage.whileProtected(args, func() { results = e.invoke(c, args) })
		return results
	}
	if !c.function.writesAggregates {
		return e.invoke(c, args)
	}
	copies := e.storage.copyAll(args)
	results = e.invoke(c, copies)
	for i, result := range results {
		if result.kind == aggregate {
			results[i] = e.originalIfUnchanged(result, copies, args)
		}
	}
	return results
}

// originalIfUnchanged returns the argument, or the element of one, that a result is an unchanged copy of. Otherwise
// it returns the result. So a function that hands an argument back gives the caller's own aggregate, whether or not
// it writes to others.
func (e *evaluator) originalIfUnchanged(result value, copies, args []value) value {
	if result.isChoice() {
		// Two copies may stand for one argument, so the guards are merged anew.
		return e.storage.mapChoice(result, func(v value) value { return e.originalIfUnchanged(v, copies, args) })
	}
	if result.kind != aggregate || result.place().isChanged {
		return result
	}
	for i, copied := range copies {
		for n, alt := range copied.alternatives() {
			if alt.value.kind != aggregate || alt.value.place().object != result.place().object {
				continue
			}
			original := args[i].alternatives()[n].value
			if same(alt.value, result) {
				return original
			}
			return e.readElement(elementAt(original.place(), result.place().path.Offset()))
		}
	}
	return result
}

// elementAt returns the element of an array, through all its dimensions, that starts at the leaf with the given number.
func elementAt(p place, leaf int) place {
	for p.shape().Element() != nil {
		size := max(p.shape().Element().Leaves(), 1)
		p = p.element(leaf / size)
		leaf %= size
	}
	return p
}
