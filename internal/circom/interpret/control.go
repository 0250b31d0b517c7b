package interpret

// This file runs branches and loops. With a known condition it simply takes them. With an unknown one it traces each
// arm, or one round, under unknown control.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// inArm returns the control within an If or a While of the trace.
func (c control) inArm() control {
	c.isUnknown = true
	c.depth++
	return c
}

// under runs do under another control. If that is unchecked, a fault ends do, and stops the witness there.
func (f *frame) under(inner control, do func()) {
	outer, at, nesting := f.control, f.at, f.budget.nesting
	defer func() {
		if inner.isUnchecked {
			f.leaveToWitness(recover())
		}
		f.control, f.at, f.budget.nesting = outer, at, nesting
	}()
	f.control = inner
	do()
}

// leaveToWitness records a fault as an assertion that fails. Any other panic goes on.
func (f *frame) leaveToWitness(recovered any) {
	if recovered == nil {
		return
	}
	caught, isFault := recovered.(fault)
	if !isFault {
		panic(recovered)
	}
	never := []*trace.Expr{constantExpr(field.Zero)}
	f.recordStmt(trace.Stmt{Kind: trace.Assert, Sides: trace.Witness, Args: never, Text: caught.err.Msg})
}

// execAll runs statements until one returns. Those after one that may have returned are guarded by that it has not.
func (f *frame) execAll(stmts []syntax.Stmt) outcome {
	result, rest := f.execUntilReturn(stmts)
	for result == mayHaveReturned && len(rest) > 0 {
		next := rest
		rest = nil // which it stays if a fault ends the guarded code
		f.unlessReturned(func() { result, rest = f.execUntilReturn(next) })
		result = max(result, mayHaveReturned)
	}
	return result
}

// execUntilReturn runs statements until one has returned or may have, and gives back those after it.
func (f *frame) execUntilReturn(stmts []syntax.Stmt) (result outcome, rest []syntax.Stmt) {
	for i, s := range stmts {
		if result = f.exec(s); result != goesOn {
			return result, stmts[i+1:]
		}
	}
	return goesOn, nil
}

// unlessReturned traces code that runs only if the function has not returned.
//
// Guards follow each other and do not nest, so that a thousand "if (x == k) return" stay flat. A guard needs no
// flush: if its code does not run, nothing reads the variables any more.
func (f *frame) unlessReturned(do func()) {
	inner := f.control
	inner.isUnknown = true
	inner.isUnchecked = true
	goesOn := applyExpr(syntax.Not, loadExpr(f.function.returned))
	f.recorder.Nest(trace.Guard, f.at, goesOn, func() { f.under(inner, do) }, nil)
}

func (f *frame) execIf(s *syntax.If) outcome {
	condition := f.evalScalar(s.Cond)
	switch {
	case condition.isKnown() && condition.constant != field.Zero:
		return f.exec(s.Then)
	case condition.isKnown():
		return f.exec(s.Else)
	}
	f.flushFor(s)
	var then, otherwise outcome
	var assignedByThen []assignment
	f.recorder.Nest(trace.If, s.Pos, condition.computed,
		func() {
			mark := f.template.markAssignments()
			f.under(f.control.inArm(), func() { then = f.exec(s.Then) })
			assignedByThen = f.template.undoAssignments(mark) // the other arm may assign the same signals
		},
		func() { f.under(f.control.inArm(), func() { otherwise = f.exec(s.Else) }) })
	f.redoAssignments(assignedByThen)
	if then == otherwise {
		return then
	}
	return mayHaveReturned
}

// execLoop runs a loop for as long as it is known to go on, and leaves the rest to the witness.
func (f *frame) execLoop(s *syntax.Loop) (result outcome) {
	outer := f.control.loop
	f.control.loop = s
	rounds := f.recorder.StartLoop(s.Pos)
	var condition scalar
	for result == goesOn {
		f.at = s.Pos
		condition = f.evalScalar(s.Cond)
		if !condition.isKnown() || condition.constant == field.Zero {
			break
		}
		result = f.execRound(s)
		rounds.EndRound()
	}
	rounds.End()
	if result == mayHaveReturned || result == goesOn && !condition.isKnown() {
		result = f.execUnknownLoop(s, condition, result)
	}
	f.control.loop = outer
	return result
}

func (f *frame) execRound(s *syntax.Loop) outcome {
	result := f.execAll([]syntax.Stmt{s.Body, s.Step})
	f.template.countRound(s)
	return result
}

// execUnknownLoop traces the rest of a loop as "goesOn = condition; while (goesOn) { round; goesOn = condition }".
// If the last round may have returned, the condition has not been evaluated since.
func (f *frame) execUnknownLoop(s *syntax.Loop, condition scalar, last outcome) outcome {
	f.at = s.Pos
	f.flushFor(s)
	flag := loadExpr(f.storageOf(f.newTemporary(s, forCondition, nil)))
	setFlag := func(to scalar) { f.record(trace.Store, trace.Witness, flag, to.expr()) }
	decide := func(after outcome) {
		f.at = s.Pos
		if after == goesOn {
			setFlag(f.evalScalar(s.Cond))
			return
		}
		setFlag(knownScalar(field.Zero))
		f.unlessReturned(func() { setFlag(f.evalScalar(s.Cond)) })
	}
	if last == goesOn {
		setFlag(condition)
	} else {
		decide(last)
	}

	inner := f.control.inArm()
	inner.isInUnknownLoop = true
	inner.isUnchecked = inner.isUnchecked || last != goesOn
	var round outcome
	f.whileCarried(f.usageOf(s).assigned, func() {
		f.recorder.Nest(trace.While, s.Pos, flag, func() {
			f.under(inner, func() {
				round = f.execRound(s)
				decide(round)
			})
		}, nil)
	})
	if last == goesOn && round == goesOn {
		return goesOn
	}
	return mayHaveReturned
}

// whileCarried runs do with some variables opaque, since any round may see what the one before has assigned.
// Afterwards the cells that do has not written are what they were.
func (f *frame) whileCarried(symbols []*syntax.Symbol, do func()) {
	before := make([][]cell, len(symbols))
	for n, symbol := range symbols {
		v := f.bindings[symbol.Number].variable
		f.spend(len(v.cells))
		before[n] = slices.Clone(v.cells)
		for i := range v.cells {
			v.cells[i] = cell{degree: opaque, isCarried: true}
		}
	}
	do()
	for n, symbol := range symbols {
		v := f.bindings[symbol.Number].variable
		for i, c := range v.cells {
			if c.isCarried {
				v.cells[i] = before[n][i]
			}
		}
	}
}
