// Package budget counts the work of an evaluation, and stops it at the limits.
//
// Evaluation runs the circuit's own loops and calls, so a circuit can make it run for ever, or fill the memory.
// Four things are counted:
//
//   - A step is about the work of one op. Whatever takes longer spends more of them.
//   - A spared step is one that remembering a result has saved. It does not count towards the limit.
//   - Code is measured in scalar nodes. Whatever else stays in memory counts as so many nodes.
//   - Nesting is how deep the evaluator has recursed, on Go's stack.
//
// The counts do more than guard. The steps that a call takes, spared ones included, decide whether later calls
// of that function are inlined, and that decides the order of rows. So a change to what any caller spends can
// change the rows of a circuit, which existing keys would then no longer fit.
package budget

import (
	"context"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
)

// An Owner is the evaluation that a Budget limits.
type Owner interface {
	// LargeFelts returns the number of felts in the pool, and Instances that of the instances of templates.
	LargeFelts() int
	Instances() int
	// ErrorHere returns an error at the current op, and ErrorAtLongestLoop one at the loop that has run longest.
	ErrorHere(message string) *ir.Error
	ErrorAtLongestLoop(message string) *ir.Error
	// Stop ends the evaluation with an error. It does not return.
	Stop(err error)
}

// A Budget holds the counts of one evaluation.
type Budget struct {
	steps       int64
	nextCheck   int64 // the number of steps at which Check is due
	sparedSteps int64
	code        int
	signals     int
	nesting     int
	maxNesting  int

	ctx    context.Context
	limits limits.Limits
	owner  Owner
}

const (
	// checkInterval is the number of steps between two checks, which are too slow to make at every step.
	checkInterval = 1 << 14
	// nodesPerLargeFelt is about how many nodes take the memory of one felt in the pool.
	nodesPerLargeFelt = 3
	// nestingPerCall is how many levels of nesting each permitted call brings with it, for its regions.
	nestingPerCall = 16
	// nestingCap leaves 8 KB for each level, of the 512 MB that a Go stack can reach.
	nestingCap = 1 << 16
)

// New returns a budget of which nothing is spent. The limits must have their defaults filled in.
func New(ctx context.Context, l limits.Limits, owner Owner) *Budget {
	return &Budget{ctx: ctx, limits: l, owner: owner, maxNesting: min(nestingPerCall*l.CallDepth, nestingCap)}
}

// Spend counts steps towards the limit.
func (b *Budget) Spend(steps int) {
	b.steps += int64(steps)
	if b.steps >= b.nextCheck {
		b.Check()
	}
}

// Spare counts steps that would have been spent, if a result had not been remembered.
func (b *Budget) Spare(steps int) { b.sparedSteps += int64(steps) }

// SpendInsteadOf is for reusing a result: it takes a few steps now, where making it took the original number.
func (b *Budget) SpendInsteadOf(steps int, original int64) {
	b.Spend(steps)
	b.sparedSteps += original - int64(steps)
}

// Steps returns the steps spent so far.
func (b *Budget) Steps() int64 { return b.steps }

// Cost returns the steps so far, spent or spared. It does not depend on what has been remembered.
func (b *Budget) Cost() int64 { return b.steps + b.sparedSteps }

// AddCode counts nodes that were made, or what takes as much memory.
func (b *Budget) AddCode(nodes int) { b.code += nodes }

// DropCode takes back nodes that were thrown away.
func (b *Budget) DropCode(nodes int) { b.code -= nodes }

// AddSignals counts the leaves of the members of a new instance. A circuit with millions of them may take more
// steps and code.
func (b *Budget) AddSignals(leaves int) { b.signals += leaves }

// Check stops the evaluation if it is cancelled, or is past the limit on steps, code or instances.
func (b *Budget) Check() { b.CheckRoomFor(0) }

// CheckRoomFor is Check as it would be after so many more nodes. It refuses them before they are made.
func (b *Budget) CheckRoomFor(nodes int) {
	b.nextCheck = b.steps + int64(min(checkInterval, b.limits.Steps))
	if err := b.ctx.Err(); err != nil {
		b.owner.Stop(err)
	}
	scale := limits.Scale(min(b.signals, b.limits.ArraySize))
	code := b.code + nodes + nodesPerLargeFelt*b.owner.LargeFelts()
	switch {
	case b.steps/int64(scale) > int64(b.limits.Steps):
		b.stopAtLoop("evaluation takes too many steps, as in a loop that never ends", b.limits.Steps, option.Steps)
	case code/scale > b.limits.CodeSize:
		const what = "evaluation leaves too much code, as in a loop that never ends"
		b.stopAtLoop(what, b.limits.CodeSize, option.CodeSize)
	case b.owner.Instances() > b.limits.Instances:
		b.stopHere("there are too many template instances", b.limits.Instances, option.Instances)
	}
}

// Enter counts one more level of nesting. Whatever recurses on the circuit's structure calls it, and defers Leave.
func (b *Budget) Enter() {
	b.nesting++
	if b.nesting > b.maxNesting {
		b.stopNested()
	}
}

// Leave undoes one Enter.
func (b *Budget) Leave() { b.nesting-- }

func (b *Budget) stopNested() {
	b.stopHere("calls and regions are nested too deeply", b.limits.CallDepth, option.CallDepth)
}

// CheckCallDepth refuses a call that has so many others around it.
func (b *Budget) CheckCallDepth(depth int) {
	if depth > b.limits.CallDepth {
		const what = "calls are nested too deeply, as in a recursion that never ends"
		b.stopHere(what, b.limits.CallDepth, option.CallDepth)
	}
}

// MaxArraySize returns the largest size that CheckArraySize accepts.
func (b *Budget) MaxArraySize() int { return b.limits.ArraySize }

// CheckArraySize refuses an aggregate with so many leaves.
func (b *Budget) CheckArraySize(leaves int) {
	if leaves > b.limits.ArraySize {
		b.stopHere("the array is too large", b.limits.ArraySize, option.ArraySize)
	}
}

// CheckComponentSize refuses a component with so many slots.
func (b *Budget) CheckComponentSize(slots int) {
	if slots > b.limits.ArraySize {
		b.stopHere("the component has too many signals", b.limits.ArraySize, option.ArraySize)
	}
}

func (b *Budget) stopHere(what string, limit int, name option.Name) {
	b.owner.Stop(&limits.Error{Located: b.owner.ErrorHere(limits.Exceeded(what, limit, name))})
}

func (b *Budget) stopAtLoop(what string, limit int, name option.Name) {
	b.owner.Stop(&limits.Error{Located: b.owner.ErrorAtLongestLoop(limits.Exceeded(what, limit, name))})
}
