package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A staticLoop is a loop that is being unrolled.
type staticLoop struct {
	instr  *instr
	frame  *frame
	rounds int
}

// blameLongestLoop moves the current op to the loop that most likely never ends.
func (e *evaluator) blameLongestLoop() {
	if len(e.loops) > 0 {
		longest := slices.MaxFunc(e.loops, func(a, b *staticLoop) int { return a.rounds - b.rounds })
		e.instr, e.frame = longest.instr, longest.frame
	}
}

// A round takes the state of a loop, whose first value says whether it goes on, to the next state.
// It may reuse the slice.
type round func(state []value) []value

// iterate unrolls a loop for as long as it is known to go on, and leaves the rest to the witness.
func (e *evaluator) iterate(state []value, next round) []value {
	loop := &staticLoop{instr: e.instr, frame: e.frame}
	e.loops = append(e.loops, loop)
	var conditions value // the cause of all that have been known so far
	for ; e.untied(e.as(boolean, state[0])).is(1); loop.rounds++ {
		conditions = e.join(conditions, state[0])
		state = next(state)
	}
	e.loops = e.loops[:len(e.loops)-1]
	if e.untied(state[0]).dynamic {
		state = e.dynamicLoop(state, next)
	} else {
		conditions = e.join(conditions, state[0])
	}
	return e.tieLoop(loop.instr, conditions, state[1:])
}

func (e *evaluator) execWhile(in *instr) []value {
	before, after := in.blocks[0], in.blocks[1]
	return e.iterate(e.run(before, e.values(in.operands), nil), func(state []value) []value {
		state = e.run(after, state[1:], state[:0])
		return e.run(before, state, state[:0])
	})
}

func (e *evaluator) execFor(in *instr) []value {
	operands := e.values(in.operands)
	lower, upper, step := e.as(index, operands[0]), e.as(index, operands[1]), e.as(index, operands[2])
	less := scalar.IntLess
	if in.op.Attrs.Has("unsignedCmp") {
		less = scalar.IntULess
	}
	positive := e.apply(boolean, less, integer(0), step)
	if e.untied(positive).is(0) {
		e.failf("the step of scf.for must be positive")
	}
	e.assert(positive)
	// The state is: whether to go on, the counter, and the loop's own values.
	state := operands[1:]
	state[0], state[1] = e.apply(boolean, less, lower, upper), lower
	return e.iterate(state, func(state []value) []value {
		counter := state[1]
		e.spend(3) // for the counter, below
		state = e.run(in.blocks[0], state[1:], state[:2])
		// Comparing the step with what is left cannot overflow.
		state[0] = e.apply(boolean, scalar.IntULess, step, e.apply(index, scalar.IntSub, upper, counter))
		state[1] = e.apply(index, scalar.IntAdd, counter, step)
		return state
	})[1:]
}
