package eval

import (
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// A callee is a function within an instance: its own if it is free, else its struct's.
type callee struct {
	function *function
	instance *polymorphic.Instance
}

func (c callee) String() string {
	if c.function.def == c.instance.Def() {
		return c.instance.String()
	}
	return c.instance.String() + "::" + ir.Symbol(c.function.def.SymbolName())
}

type frame struct {
	callee
	variables
	caller    *frame
	site      *instr
	depth     int
	uncertain int // the evaluator's count when the call began
}

// invoke evaluates a function's body into the current scalar function.
func (e *evaluator) invoke(c callee, args []value) []value {
	f := &frame{callee: c, caller: e.frame, site: e.instr, uncertain: e.uncertain}
	if e.frame != nil {
		if f.depth = e.frame.depth + 1; f.depth > e.Limits.CallDepth {
			e.exceeded("calls are nested too deeply, as in a recursion that never ends", e.Limits.CallDepth, option.CallDepth)
		}
	}
	f.variables = e.takeVariables(c.function)
	e.frame = f
	results := e.run(c.function.body, args, nil)
	e.frame = f.caller
	c.function.idle = append(c.function.idle, f.variables)
	return results
}

func (e *evaluator) call(in *instr) []value {
	ref, _ := in.op.Attrs.Get("callee").(ir.SymbolRef)
	plain, _ := in.op.SplitOperands()
	args := e.values(in.operands[:len(plain)])
	def := ref.Resolve()
	if template := in.op.Enclosing(ir.PolyTemplate); template != nil && len(ref.Path) == 2 {
		if param := template.Child(ref.Path[0]); param != nil && param.Kind == ir.PolyParam {
			bound := e.structureOf(e.resolve(ir.TypeVar{Name: ref.Path[0]}))
			return e.callStruct(bound.instance.Def(), ref.Path[1], args)
		}
	}
	switch {
	case def == nil || def.Kind != ir.FunctionDef:
		e.failf("%s is not a function; a symbol is looked up from the root module, so give its full path", ref)
	case def.Parent().Kind == ir.StructDef:
		return e.callStruct(def.Parent(), def.SymbolName(), args)
	}
	types := make([]ir.Type, len(args))
	for i, arg := range args {
		types[i] = e.typeOf(arg, plain[i].Type)
	}
	instance, err := e.templates.Function(def, in.op, e.frame.instance, types)
	e.check(err)
	c := callee{e.function(def), instance}
	e.conformArguments(c, args, 0)
	return e.callFunction(c, args)
}

// conformArguments checks args against the parameters of c from first on.
func (e *evaluator) conformArguments(c callee, args []value, first int) {
	params := c.function.def.FunctionType().Inputs
	if first+len(args) != len(params) {
		e.failf("%s takes %d arguments, not %d", c, len(params), first+len(args))
	}
	for i := range args {
		t, err := c.instance.Type(params[first+i])
		e.check(err)
		args[i] = e.conform(args[i], t)
	}
}

// callFunction inlines a free function, unless it recurses on the witness or has proved costly
// enough that its callers had better share the code.
func (e *evaluator) callFunction(c callee, args []value) []value {
	recursive := false
	for f := e.frame; f != nil && !recursive && e.uncertain > 0; f = f.caller {
		recursive = f.callee == c && f.uncertain < e.uncertain
	}
	if recursive {
		return e.callRecursive(c, args)
	}
	size := 0
	for _, arg := range args {
		if arg.at != nil && !arg.isChoice() {
			size += arg.at.shape().Leaves()
		}
	}
	if e.costs[c] > 100+4*int64(size) {
		if results, ok := e.callShared(c, args); ok {
			return results
		}
	}
	before := e.steps + e.sparedSteps
	results := e.inline(c, args)
	e.costs[c] = e.steps + e.sparedSteps - before
	return results
}

func (e *evaluator) inline(c callee, args []value) []value {
	if e.constraining {
		for _, arg := range args {
			for _, alt := range alternativesOf(arg) {
				if alt.value.kind == aggregate {
					alt.value.at.path.Protect()
					defer alt.value.at.path.Unprotect()
				}
			}
		}
		return e.invoke(c, args)
	}
	if !c.function.writes {
		return e.invoke(c, args)
	}
	// The callee changes its own copy. One that it hands back unchanged is the caller's again.
	copies := e.copyAll(args)
	results := e.invoke(c, copies)
	for i, result := range results {
		if result.kind == aggregate {
			results[i] = e.unlessChanged(result, copies, args)
		}
	}
	return results
}

// unlessChanged returns the argument, or its element, that result is an unchanged copy of; or else result.
func (e *evaluator) unlessChanged(result value, copies, args []value) value {
	if result.isChoice() {
		// Two copies may stand for one argument, so the guards are merged anew.
		return e.mapChoice(result, func(v value) value { return e.unlessChanged(v, copies, args) })
	}
	if result.kind != aggregate || result.at.changed {
		return result
	}
	for i, arg := range copies {
		for n, alt := range alternativesOf(arg) {
			if alt.value.kind != aggregate || alt.value.at.object != result.at.object {
				continue
			}
			original := alternativesOf(args[i])[n].value
			if same(alt.value, result) {
				return original
			}
			return e.readElement(elementAt(*original.at, result.at.path.Offset()))
		}
	}
	return result
}

// elementAt returns the element of an array, through all its dimensions, that starts at a leaf.
func elementAt(p place, leaf int) place {
	for p.shape().Element() != nil {
		size := max(p.shape().Element().Leaves(), 1)
		p, leaf = p.element(leaf/size), leaf%size
	}
	return p
}
