package interpret

// This file keeps a run within the limits of docs/limits.md.

import (
	"context"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// A budget counts the work so far.
type budget struct {
	ctx    context.Context
	limits limits.Limits

	steps    int64
	nextPoll int64 // the number of steps at which the limits and the context are next looked at
	code     int   // the statements that were recorded
	signals  int   // those of all instances, by which the limits on steps and code grow
	nesting  int   // the statements and expressions that are open, in all frames
}

const (
	stepsBetweenPolls = 1 << 14
	// maxNesting keeps within Go's stack a recursion whose every call is deep in an expression.
	maxNesting = 100_000
)

func (f *frame) spend(steps int) {
	f.budget.steps += int64(steps)
	if f.budget.steps > f.budget.nextPoll {
		f.poll()
	}
}

func (f *frame) poll() {
	b := &f.budget
	b.nextPoll = b.steps + stepsBetweenPolls
	if err := b.ctx.Err(); err != nil {
		panic(stop{err})
	}
	scale := int64(limits.Scale(b.signals))
	if b.steps/scale > int64(b.limits.Steps) {
		f.exceed(f.placeOfWork(), "compiling takes too many steps; does this end?", b.limits.Steps, option.Steps)
	}
	if int64(b.code+f.pool.Len())/scale > int64(b.limits.CodeSize) {
		f.exceed(f.placeOfWork(), "the circuit's code is too large; does this end?", b.limits.CodeSize, option.CodeSize)
	}
}

// placeOfWork returns the place to blame for too much work.
func (f *frame) placeOfWork() syntax.Pos {
	if f.control.loop != nil {
		return f.control.loop.Pos
	}
	return f.at
}

func (f *frame) exceed(pos syntax.Pos, what string, limit int, name option.Name) {
	panic(stop{&limits.Error{Located: f.errorAt(pos, limits.Exceeded(what, limit, name))}})
}

func (f *frame) checkCallDepth(call *syntax.Call) {
	b := &f.budget
	if f.calls >= b.limits.CallDepth {
		f.exceed(call.Pos, "calls are nested too deeply; does this recursion end?",
			b.limits.CallDepth, option.CallDepth)
	}
	if b.nesting > maxNesting {
		panic(stop{f.errorAt(call.Pos, "calls and expressions are nested too deeply; does this recursion end?")})
	}
}

// checkedSize returns the number of scalars in an array whose elements have so many each. An empty row counts as
// one toward the limit, since a loop over the array would still visit it.
func (f *frame) checkedSize(dims []int, perElement int) int {
	counted := max(perElement, 1)
	for _, size := range dims {
		counted = limits.Product(counted, max(size, 1))
	}
	if counted > f.budget.limits.ArraySize {
		f.exceed(f.at, "the array is too large", f.budget.limits.ArraySize, option.ArraySize)
	}
	return perElement * product(dims)
}

// addSignals counts signals of the template that is running, or of one of its children.
func (f *frame) addSignals(count int) {
	run := f.template
	run.size = limits.Sum(run.size, count)
	if run.size > f.budget.limits.ArraySize {
		f.exceed(f.at, "the component has too many signals", f.budget.limits.ArraySize, option.ArraySize)
	}
}
