package eval

// This file keeps a table of constants from being built again each time its code runs. A hash function
// may call, in each of its rounds, a function that spells out the constants of all rounds:
//
//	%k0 = felt.const 17
//	...
//	%k4999 = felt.const 4
//	%table = array.new %k0, ..., %k4999
//
// Such a stretch of ops is a constant run. It is evaluated once. From then on its scalars are still in
// the frame's variables, and its arrays are copied, which takes no longer for a large one.

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// minRunSize is the number of ops and operands from which a run is worth remembering.
const minRunSize = 32

// A constantRun is a stretch of ops that give the same values whenever they are evaluated.
type constantRun struct {
	instrs []instr
	arrays []int // the slots of the arrays that it makes
}

// A finishedRun is what a constant run gave.
type finishedRun struct {
	arrays []value // snapshots, since the code after the run may write to the arrays
	steps  int64
}

// variables hold the values of one call. A later call of the same function takes them over, and needs
// no clearing, because every slot is written before it is read.
type variables struct {
	env      []value
	finished map[*constantRun]finishedRun
}

func (e *evaluator) takeVariables(f *function) variables {
	steps := f.def.NumValues() / 4
	if len(f.idle) == 0 {
		e.spend(steps)
		return variables{env: make([]value, f.def.NumValues()), finished: map[*constantRun]finishedRun{}}
	}
	e.sparedSteps += int64(steps)
	last := len(f.idle) - 1
	taken := f.idle[last]
	f.idle = f.idle[:last]
	return taken
}

// groupConstantRuns replaces each long constant run of f by one instr.
func (f *function) groupConstantRuns() {
	constants := map[int]*instr{} // the ops that give constant scalars, by the slot of their result
	var blocks []*block
	f.body.each(func(b *block) { blocks = append(blocks, b) })
	for _, b := range blocks {
		var grouped []instr
		for start := 0; start < len(b.instrs); {
			run, size := longestRun(b.instrs[start:], constants)
			length := max(len(run.instrs), 1)
			if size >= minRunSize {
				grouped = append(grouped, instr{op: b.instrs[start].op, run: run})
			} else {
				grouped = append(grouped, b.instrs[start:start+length]...)
			}
			start += length
		}
		b.groupedAway = len(b.instrs) - len(grouped)
		b.instrs = grouped
	}
}

// longestRun returns the constant run that instrs start with, which may be empty, and its size. It
// adds the run's scalars to constants.
func longestRun(instrs []instr, constants map[int]*instr) (run *constantRun, size int) {
	run = &constantRun{}
	allConstant := func(slots []int) bool {
		return !slices.ContainsFunc(slots, func(slot int) bool { return constants[slot] == nil })
	}
	for i := range instrs {
		in := &instrs[i]
		switch {
		case in.kind == ir.FeltConst || in.kind == ir.ArithConstant:
			constants[in.results[0]] = in
		case in.kind == ir.CastToIndex && isSmallLiteral(constants[in.operands[0]]):
			constants[in.results[0]] = in
		case makesPlainArray(in) && allConstant(in.operands):
			run.arrays = append(run.arrays, in.results[0])
		case in.kind == ir.ArrayWrite && slices.Contains(run.arrays, in.operands[0]) && allConstant(in.operands[1:]):
		default:
			return run, size
		}
		run.instrs = instrs[:i+1]
		size += 1 + len(in.operands)
	}
	return run, size
}

// isSmallLiteral reports whether in is a felt.const that can be cast to an index without failing.
func isSmallLiteral(in *instr) bool {
	if in == nil || in.kind != ir.FeltConst {
		return false
	}
	literal, isFelt := in.op.Attrs.Get("value").(ir.FeltAttr)
	return isFelt && literal.Value.IsInt64() && literal.Value.Sign() >= 0
}

// makesPlainArray reports whether in makes an array of scalars whose type is the same in every instance.
func makesPlainArray(in *instr) bool {
	if in.kind != ir.ArrayNew && in.kind != ir.LLZKNondet {
		return false
	}
	array, isArray := in.op.Results[0].Type.(*ir.ArrayType)
	return isArray && kindOf(array.Elem).isScalar() && polymorphic.IsConcrete(array)
}

func (e *evaluator) execConstantRun(run *constantRun) {
	env := e.frame.env
	if done, found := e.frame.finished[run]; found {
		e.spend(len(run.arrays))
		e.sparedSteps += done.steps - int64(len(run.arrays))
		for i, slot := range run.arrays {
			env[slot] = e.copyOf(done.arrays[i])
			env[slot].at.changed = done.arrays[i].at.changed
		}
		return
	}
	stepsBefore, nodesBefore := e.steps, len(e.fn.Nodes)
	for i := range run.instrs {
		e.instr = &run.instrs[i]
		e.exec(e.instr, env)
	}
	if len(e.fn.Nodes) > nodesBefore {
		return // an index was out of bounds, and the array now depends on the code that says so
	}
	done := finishedRun{steps: e.steps - stepsBefore}
	for _, slot := range run.arrays {
		snapshot := e.copyOf(env[slot])
		snapshot.at.changed = env[slot].at.changed
		done.arrays = append(done.arrays, snapshot)
	}
	e.frame.finished[run] = done
}
