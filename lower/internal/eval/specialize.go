package eval

// This file makes scalar functions out of LLZK functions, and calls them.

import (
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A specialization is the scalar function that is made from a callee for one pattern of arguments. The constants
// among the arguments are built into it, so @power(%x, 3) and @power(%y, 3) share one, and @power(%x, 4) has another.
type specialization struct {
	index   int     // of the scalar function
	results []token // whose operands are the scalar function's results
	// isFinished is false while the function is being made, which a recursive call may find.
	isFinished bool
	// isUnusable is set if the results cannot be passed as tokens, so that each call must be inlined after all.
	isUnusable bool
	// constrains is set if the function has a constraint, even one that has folded away.
	constrains bool

	// If no result is an operand, constantResults keeps the values once they have been rebuilt, which took
	// rebuildSteps. Copying a large table is faster than rebuilding it.
	constantResults []value
	rebuildSteps    int64
}

type specializationKey struct {
	callee      callee
	purpose     purpose
	isRecursive bool
	pattern     string
}

// A request asks for a specialization.
type request struct {
	callee      callee
	purpose     purpose
	isRecursive bool
	self        *structInstance // if the callee is a function of a struct
	arguments   []token         // which have been separated
	// body makes the function, with the given evaluator and the arguments as that sees them.
	body func(inner *evaluator, s *specialization, args []value)
}

// specialize returns the function that a request asks for, and makes it first if it is new.
func (c *compilation) specialize(r request) *specialization {
	// How much memory a specialization takes beside its nodes, measured in nodes.
	const (
		nodesPerFunction    = 16
		patternBytesPerNode = 16
	)
	pattern := patternOf(r.arguments)
	key := specializationKey{callee: r.callee, purpose: r.purpose, isRecursive: r.isRecursive, pattern: pattern}
	if s := c.specializations[key]; s != nil {
		return s
	}
	c.budget.AddCode(nodesPerFunction + len(pattern)/patternBytesPerNode)
	out := c.program.NewFunc()
	if r.isRecursive {
		out.MarkRecursive()
	}
	s := &specialization{index: out.Index()}
	c.specializations[key] = s

	inner := c.newEvaluator(out, r.purpose, r.self)
	r.body(inner, s, inner.receiveArguments(r.arguments))
	s.constrains = inner.emit.constraintsMet > 0
	s.isFinished = true
	return s
}

// receiveArguments starts a function with its Param nodes, and returns the arguments in terms of those.
func (e *evaluator) receiveArguments(arguments []token) []value {
	const firstParam = 0
	for i := range arguments {
		if t := &arguments[i]; t.isOperand {
			e.emit.add(scalar.Node{Op: scalar.Param, Risk: t.risk()})
		}
	}
	if e.side == constraintSide {
		return e.border.rebuildAll(arguments, firstParam, bindings.Input) // read-only, as in an inlined call
	}
	return e.border.rebuildAll(arguments, firstParam, bindings.Local)
}

// emitCall leaves a Call or a CallUnfilled of s, and returns the results.
func (e *evaluator) emitCall(op scalar.Op, s *specialization, operands []scalar.Ref) []value {
	fn := e.program.Func(s.index)
	doesNothing := s.isFinished && len(fn.Nodes) == fn.Params && len(fn.Results) == 0
	var call scalar.Ref
	if !doesNothing {
		call = e.emit.addCall(op, s.index, operands)
	}
	if s.constrains {
		e.emit.constraintsMet++
	}
	if s.constantResults != nil {
		e.budget.SpendInsteadOf(len(s.constantResults), s.rebuildSteps)
		return e.storage.copyAll(s.constantResults)
	}
	firstResult := scalar.Ref(e.emit.out.Len())
	areConstant := true
	for i := range s.results {
		if t := &s.results[i]; t.isOperand {
			e.emit.add(scalar.Node{Op: scalar.Result, Risk: t.risk(), A: call, B: scalar.Ref(t.operand)})
			areConstant = false
		}
	}
	stepsBefore := e.budget.Steps()
	results := e.border.rebuildAll(s.results, firstResult, bindings.Local)
	if areConstant {
		s.constantResults = e.storage.copyAll(results)
		s.rebuildSteps = e.budget.Steps() - stepsBefore
	}
	return results
}

// callShared calls a specialization for the constants among args. It declines if the arguments or the results cannot
// be passed as tokens.
func (e *evaluator) callShared(c callee, args []value) (results []value, ok bool) {
	arguments, ok := e.border.flattenAll(args)
	if !ok {
		return nil, false
	}
	operands := e.border.separate(arguments, passNoConstants)
	s := e.specialize(request{
		callee:    c,
		purpose:   purpose{side: e.side, isInProduct: e.isInProduct, isCalledInRegion: e.storage.mayNotRun()},
		arguments: arguments,
		body:      func(inner *evaluator, s *specialization, args []value) { inner.makeShared(c, s, args) },
	})
	if !s.isFinished || s.isUnusable {
		return nil, false
	}
	return e.emitCall(scalar.Call, s, operands), true
}

// makeShared evaluates the body of a shared function.
func (e *evaluator) makeShared(c callee, s *specialization, args []value) {
	lastArgumentID := e.objectIDs.last
	results := e.invoke(c, args)
	returnedAs := map[*object]int{}
	for i, result := range results {
		if !e.mayReturnCopy(result, i, returnedAs, lastArgumentID) {
			s.isUnusable = true
		}
		if !s.isUnusable {
			results[i] = e.storage.collapse(result)
		}
	}
	var ok bool
	s.results, ok = e.border.flattenAll(results)
	if !ok || slices.ContainsFunc(s.results, func(t token) bool { return t.kind == component }) {
		s.isUnusable = true
	}
	e.emit.out.AddResults(e.border.separate(s.results, passNoConstants)...)
}

// mayReturnCopy reports whether a copy of result i would mean the same to the caller as the result itself.
// returnedAs has the objects of the results so far, and this adds to it.
func (e *evaluator) mayReturnCopy(result value, i int, returnedAs map[*object]int, lastArgumentID int) bool {
	for _, alt := range result.alternatives() {
		if !alt.value.hasPlace() {
			continue
		}
		p := alt.value.place()
		other, isReturned := returnedAs[p.object]
		returnedAs[p.object] = i
		switch {
		case p.id <= lastArgumentID:
			return false // the caller has another name for it
		case isReturned && other != i:
			return false // the caller would get two names for it
		case p.isGrowing():
			return false // a copy would not grow
		case p.shape().Leaves() == 0 && e.emit.isFallible(alt.guard):
			return false // a copy would have no leaf to take the ties of the guard
		}
	}
	return true
}

// callRecursive calls a function whose depth of recursion depends on the witness. Even constants are passed as
// operands, so that the next call within has the same pattern, and the recursion meets itself.
func (e *evaluator) callRecursive(c callee, args []value) []value {
	for i, arg := range args {
		args[i] = e.storage.collapse(arg)
	}
	arguments, ok := e.border.flattenAll(args)
	if !ok {
		e.cursor.failf("%s recurses depending on the witness, so the shapes of its arguments must be fixed", c)
	}
	e.border.assumeFallible(arguments)
	operands := e.border.separate(arguments, passAllConstants)
	s := e.specialize(request{
		callee:      c,
		purpose:     purpose{side: e.side, isInProduct: e.isInProduct, isCalledInRegion: true},
		isRecursive: true,
		arguments:   arguments,
		body:        func(inner *evaluator, s *specialization, args []value) { inner.makeRecursive(c, s, args) },
	})
	return e.emitCall(scalar.Call, s, operands)
}

// makeRecursive evaluates the body of a recursive function. The calls within need the tokens of its results before
// there are any results, so those come from the declared types, with every leaf as an operand.
func (e *evaluator) makeRecursive(c callee, s *specialization, args []value) {
	results := e.placesForResults(c)
	for _, result := range results {
		if !result.shape().IsLeaf() {
			s.results = append(s.results, token{kind: aggregate, shape: result.shape()})
		}
		for leaf := range result.path.Walk() {
			k := kindOf(leaf.Shape().Type())
			s.results = append(s.results, token{kind: k, scalar: known(k, 0)})
		}
	}
	e.border.assumeFallible(s.results)
	e.border.separate(s.results, passAllConstants) // only to number them

	for i, v := range e.invoke(c, args) {
		e.storage.assign(results[i], v)
		for leaf := range results[i].path.Walk() {
			e.emit.out.AddResults(e.emit.ref(e.storage.loadScalar(results[i].with(leaf))))
		}
	}
}

// placesForResults returns a new object for each result that a recursive function declares.
func (e *evaluator) placesForResults(c callee) (results []place) {
	for _, declared := range c.function.def.FunctionType().Results {
		t, err := c.instance.Type(declared)
		e.cursor.check(err)
		result := e.storage.newLocal(e.shapes.of(t))
		if !e.shapes.hasOnlyScalars(result.shape()) {
			e.cursor.failf("%s recurses depending on the witness, "+
				"so it can only return scalars and aggregates of them, not %s", c, t)
		}
		results = append(results, result)
	}
	return results
}
