package eval

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// An evaluator gives each op its meaning, and so makes one scalar function.
//
// A call that is inlined stays with the same evaluator. Whenever another scalar function is needed, a new evaluator
// makes it, so none of the fields here ever changes. No value goes from one evaluator to another, except as tokens
// or if it is a constant: a node's number means nothing in another function.
type evaluator struct {
	*compilation
	purpose
	// self is the instance whose function this is, or nil.
	self *structInstance

	emit      *emitter
	storage   *storage
	constrain constrainer
	border    border
	skipped   skippedCode
}

// A purpose says what a scalar function is made for.
type purpose struct {
	side side
	// isInProduct is set within a @product. That has the ops of both sides, and those of the other are passed over.
	isInProduct bool
	// isCalledInRegion is set if the witness decides whether the function runs.
	isCalledInRegion bool
}

// newEvaluator returns an evaluator that adds its nodes to out. self may be nil.
func (c *compilation) newEvaluator(out *scalar.FuncBuilder, p purpose, self *structInstance) *evaluator {
	emit := &emitter{
		basics:         c.basics,
		program:        c.program,
		pool:           c.program.pool,
		out:            out,
		side:           p.side,
		tracksFailures: p.side == constraintSide && !c.oldFaults.losesRestrictions,
	}
	s := &storage{
		basics:           c.basics,
		emit:             emit,
		structs:          c.structs,
		objectIDs:        c.objectIDs,
		spills:           c.spills,
		isCalledInRegion: p.isCalledInRegion,
	}
	return &evaluator{
		compilation: c,
		purpose:     p,
		self:        self,
		emit:        emit,
		storage:     s,
		constrain:   constrainer{basics: c.basics, emit: emit, storage: s, oldFaults: c.oldFaults},
		border:      border{basics: c.basics, emit: emit, storage: s},
		skipped:     skippedCode{basics: c.basics, emit: emit, storage: s, flows: c.flows},
	}
}

// scratchEvaluator returns an evaluator whose code is thrown away. It is for work outside all functions.
func (c *compilation) scratchEvaluator(side side) *evaluator {
	return c.newEvaluator(scalar.NewScratchFunc(), purpose{side: side}, nil)
}

// variables hold the values of one call. A later call of the same function takes them over, and needs no
// clearing, because every name is written before it is read.
type variables struct {
	env          []value // by name
	finishedRuns map[*constantRun]finishedRun
}

func (e *evaluator) takeVariables(f *function) variables {
	const namesPerStep = 4
	steps := f.names / namesPerStep
	if len(f.idleVariables) == 0 {
		e.budget.Spend(steps)
		return variables{env: make([]value, f.names), finishedRuns: map[*constantRun]finishedRun{}}
	}
	e.budget.Spare(steps)
	last := len(f.idleVariables) - 1
	taken := f.idleVariables[last]
	f.idleVariables = f.idleVariables[:last]
	return taken
}

// invoke evaluates a function's body in a new frame, and returns its results.
func (e *evaluator) invoke(c callee, args []value) (results []value) {
	f := &frame{callee: c, caller: e.cursor.frame, call: e.cursor.instr, openRegions: e.cursor.openRegions}
	if f.caller != nil {
		f.depth = f.caller.depth + 1
		e.budget.CheckCallDepth(f.depth)
	}
	f.variables = e.takeVariables(c.function)
	e.cursor.inFrame(f, func() { results = e.run(c.function.body, args, nil) })
	c.function.idleVariables = append(c.function.idleVariables, f.variables)
	return results
}

// run evaluates a block of the current frame, and appends what it yields to out. The block may be nil. out may share
// its memory with args, so that the rounds of a loop allocate nothing.
func (e *evaluator) run(b *block, args, out []value) []value {
	if b == nil {
		return out
	}
	e.budget.Enter()
	defer e.budget.Leave()
	if len(args) != len(b.args) {
		e.cursor.failf("the region takes %d values, not %d", len(b.args), len(args))
	}
	env := e.cursor.frame.env
	for i, arg := range b.args {
		env[arg] = args[i]
	}
	e.budget.Spend(len(b.instrs) + 1) // one for each op, and one for the terminator
	e.budget.Spare(b.groupedAway)
	e.cursor.atEach(b.instrs, func(in *instr) {
		switch {
		case in.constant.kind != unset: // a shortcut for the commonest op: a constant that exec has seen before
			env[in.results[0]] = in.constant
		case in.run != nil:
			e.execConstantRun(in.run)
		default:
			e.exec(in, env)
			if e.emit.hasFallible {
				e.followDataFlow(in, env)
			}
		}
	})
	for _, yielded := range b.yields {
		out = append(out, env[yielded])
	}
	return out
}

// followDataFlow runs after every op. However the op was evaluated, its scalar results get tied to its
// operands, and the operands of a constraint have reached one.
func (e *evaluator) followDataFlow(in *instr, env []value) {
	switch in.kind {
	case ir.FunctionCall, ir.ScfIf, ir.ScfIndexSwitch, ir.ScfFor, ir.ScfWhile:
		return // their operands flow through the ops within, and branch sees to the conditions
	case ir.ArrayLen:
		return // a length belongs to the type, and no value flows into it
	}
	isConstraint := in.kind == ir.ConstrainEq || in.kind == ir.ConstrainIn
	follow := func(cause value) {
		if isConstraint {
			e.emit.reach(cause)
		}
		for _, result := range in.results {
			if env[result].kind.isScalar() {
				env[result] = e.emit.tie(env[result], cause)
			}
		}
	}
	for _, operand := range in.operands {
		v := env[operand]
		if !v.isChoice() {
			follow(v)
			continue
		}
		for _, alt := range v.alternatives() {
			follow(alt.guard)
		}
	}
}

// valuesOf returns a new slice with the values of some names.
func (e *evaluator) valuesOf(names []name) []value {
	values := make([]value, len(names))
	for i, n := range names {
		values[i] = e.cursor.frame.env[n]
	}
	return values
}

// requireWitnessCode fails unless the current op stands where the witness is computed: in @compute or in @product.
func (e *evaluator) requireWitnessCode() {
	if e.side != witnessSide && !e.isInProduct {
		e.cursor.failf("%s computes the witness and cannot be used for constraints", e.cursor.op().Name())
	}
}

// requireConstraintCode fails unless the current op stands where constraints are made: in @constrain or in @product.
func (e *evaluator) requireConstraintCode() {
	if e.side != constraintSide && !e.isInProduct {
		e.cursor.failf("%s adds constraints and cannot be used to compute the witness; move it to @constrain",
			e.cursor.op().Name())
	}
}
