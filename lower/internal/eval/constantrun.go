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
	arrays []name // those that it makes
}

// A finishedRun is what a constant run gave.
type finishedRun struct {
	arrays []value // snapshots, since the code after the run may write to the arrays
	steps  int64
}

// groupConstantRuns replaces each long constant run of f by one instr.
func (f *function) groupConstantRuns() {
	constants := map[name]*instr{} // the ops that give constant scalars, by their results
	var blocks []*block
	f.body.each(func(b *block) { blocks = append(blocks, b) })
	for _, b := range blocks {
		var grouped []instr
		for rest := b.instrs; len(rest) > 0; {
			run, size := longestRun(rest, constants)
			length := max(len(run.instrs), 1) // an op that starts no run is passed on alone
			if size >= minRunSize {
				grouped = append(grouped, instr{op: rest[0].op, run: run})
			} else {
				grouped = append(grouped, rest[:length]...)
			}
			rest = rest[length:]
		}
		b.groupedAway = len(b.instrs) - len(grouped)
		b.instrs = grouped
	}
}

// longestRun returns the constant run that instrs start with, which may be empty, and its size. It
// adds the run's scalars to constants.
func longestRun(instrs []instr, constants map[name]*instr) (run *constantRun, size int) {
	run = &constantRun{}
	allConstant := func(operands []name) bool {
		return !slices.ContainsFunc(operands, func(operand name) bool { return constants[operand] == nil })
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
			// It fills in an array of this run.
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
	if (in.kind != ir.ArrayNew && in.kind != ir.LLZKNondet) || in.role != noRole {
		return false
	}
	array, isArray := in.op.Results[0].Type.(*ir.ArrayType)
	return isArray && kindOf(array.Elem).isScalar() && polymorphic.IsConcrete(array)
}

func (e *evaluator) execConstantRun(run *constantRun) {
	frame := e.cursor.frame
	if finished, found := frame.finishedRuns[run]; found {
		e.budget.SpendInsteadOf(len(run.arrays), finished.steps)
		for i, array := range run.arrays {
			frame.env[array] = e.duplicate(finished.arrays[i])
		}
		return
	}
	stepsBefore := e.budget.Steps()
	nodesBefore := e.emit.out.Len()
	e.cursor.atEach(run.instrs, func(in *instr) { e.exec(in, frame.env) })
	if e.emit.out.Len() > nodesBefore {
		return // an index was out of bounds, and the array now depends on the code that says so
	}
	finished := finishedRun{steps: e.budget.Steps() - stepsBefore}
	for _, array := range run.arrays {
		finished.arrays = append(finished.arrays, e.duplicate(frame.env[array]))
	}
	frame.finishedRuns[run] = finished
}

// duplicate returns a copy of an array that also counts as changed if the array does, just as one would that the
// run had made anew.
func (e *evaluator) duplicate(array value) value {
	duplicate := e.storage.copyOf(array)
	duplicate.place().isChanged = array.place().isChanged
	return duplicate
}
