package interpret

// This file calls functions. A function is traced once for each pattern of arguments, with the known ones built in.
// If all are known, its trace is mostly empty, and only its result is left.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// A specialization is a function as it was traced for one pattern of arguments.
type specialization struct {
	trace.Function
	// passed has the numbers of the arguments that are in Params.
	passed []int

	// dims and cells describe the result, once hasResult is set.
	dims      []int
	cells     []cell
	hasResult bool
	// sides are those on which a call has anything to do.
	sides trace.Sides

	isFinished bool
	// isRecursive is set once a call within has relied on dims, which then must not change.
	isRecursive bool
}

// A functionRun is the state of a frame that runs a function.
type functionRun struct {
	*specialization
	// returned is a variable of the trace that starts as 0, and becomes 1 at a return under unknown control.
	returned *trace.Storage
	// isBelowUnknown is set if some function around this one was under unknown control when it made its call.
	isBelowUnknown bool
}

func (f *frame) callFunction(call *syntax.Call) value {
	if call.Definition.Kind != syntax.Function {
		f.failAt(call.Pos, "%s is no function, so it has no value; assign it to a component", call.Name)
	}
	args := f.evalArguments(call)
	isRecursive := f.recursesOnWitness(call.Definition)
	if isRecursive {
		// f(x, n + 1) would need a trace for every n. Forgetting the arguments lets the recursion meet itself.
		for i := range args {
			args[i] = f.temporaryCopy(call.Args[i], forGeneralizing, &args[i], true)
		}
	}
	key := callKey{
		definition:  call.Definition,
		pattern:     string(f.patternOf(args)),
		isUnchecked: f.control.isUnchecked || isRecursive,
	}
	s := f.functions[key]
	switch {
	case s == nil:
		s = f.specialize(call, args, key)
	case !s.isFinished && !isRecursive:
		f.failAt(call.Pos, "%s calls itself with the same arguments, and so never ends", call.Name)
	case !s.isFinished:
		s.assumeResult()
	}
	return f.recordCall(call, s, args)
}

// recursesOnWitness reports whether a function is running already, and the witness decides whether it is called again.
func (f *frame) recursesOnWitness(def *syntax.Definition) bool {
	isUnknown := false
	for at := f; at.function != nil; at = at.caller {
		isUnknown = isUnknown || at.control.isUnknown
		if isUnknown && at.definition == def {
			return true
		}
		if !isUnknown && !at.function.isBelowUnknown {
			break
		}
	}
	return false
}

// assumeResult describes the result for a call of a function from within itself. Until a return has shown its
// sizes, it is taken for a single value.
func (s *specialization) assumeResult() {
	s.isRecursive = true
	s.sides = trace.Witness
	if !s.hasResult {
		s.makeOpaqueResult(nil)
	}
}

func (s *specialization) makeOpaqueResult(dims []int) {
	s.hasResult = true
	s.dims = dims
	s.cells = slices.Repeat([]cell{{degree: opaque}}, product(dims))
	if s.Result == nil {
		s.Result = &trace.Storage{}
	}
	s.Result.Dims = dims
}

func (f *frame) specialize(call *syntax.Call, args []value, key callKey) *specialization {
	stepsBefore := f.budget.steps
	s := &specialization{Function: trace.Function{Pos: call.Definition.Pos, Name: call.Name}}
	inner := f.newFrame(call, args)
	inner.control.isUnchecked = key.isUnchecked
	inner.function = &functionRun{
		specialization: s,
		isBelowUnknown: f.function != nil && (f.function.isBelowUnknown || f.control.isUnknown),
	}
	for i, param := range call.Definition.Params {
		if !f.isWhollyKnown(args[i]) {
			s.passed = append(s.passed, i)
			s.Params = append(s.Params, inner.storageOf(inner.bindings[param.Number].variable))
		}
	}

	f.functions[key] = s
	isKept := false
	defer func() {
		if !isKept {
			delete(f.functions, key)
		}
	}()
	if inner.exec(call.Definition.Body) == goesOn {
		inner.failAt(call.Definition.Pos, "%s ends without a return", call.Name)
	}
	s.finish(inner.recorder.Body())

	// Keeping every call such as max(i, j) would fill the memory, and save no time.
	const cheapSteps = 100
	isCheap := f.budget.steps-stepsBefore < int64(cheapSteps+len(key.pattern)+len(s.cells))
	isKept = s.sides != 0 || !isCheap
	return s
}

func (s *specialization) finish(body trace.Body) {
	s.isFinished = true
	s.Body = body
	if len(body.Stmts) > 0 {
		s.sides = trace.Witness
	}
	for _, c := range s.cells {
		if c.degree != known {
			s.sides |= c.degree.sides()
		}
	}
}

// recordCall leaves a call in the trace, if it has anything to do, and returns its result.
func (f *frame) recordCall(call *syntax.Call, s *specialization, args []value) value {
	// Nothing writes to the result, so all calls can share its cells.
	result := &variable{dims: s.dims, cells: s.cells, key: storageKey{owner: call, depth: f.control.depth}}
	if s.sides == 0 {
		return f.valueOf(variableView(result))
	}
	var exprs []*trace.Expr
	for _, i := range s.passed {
		exprs = append(exprs, f.argumentExpr(call.Args[i], &args[i], s.sides))
	}
	if s.Result != nil {
		exprs = append(exprs, loadExpr(f.storageOf(result)))
	}
	f.recordStmt(trace.Stmt{Kind: trace.Call, Sides: s.sides, Args: exprs, Function: &s.Function})
	return f.valueOf(variableView(result))
}

// argumentExpr returns how a call passes an argument. The known cells of an array need no flush, since the callee
// has them built in.
func (f *frame) argumentExpr(source syntax.Expr, arg *value, sides trace.Sides) *trace.Expr {
	switch {
	case arg.isScalar() && arg.scalar.degree == opaque && sides == trace.Both:
		// The constraints must not compute it. In a temporary, they pass a value that is never written.
		return f.temporaryCopy(source, forArgument, arg, false).scalar.computed
	case arg.isScalar():
		return arg.scalar.computed
	case arg.isWholeRows():
		return f.loadRows(&arg.view)
	}
	copied := f.temporaryCopy(source, forArgument, arg, false)
	return f.loadRows(&copied.view)
}
