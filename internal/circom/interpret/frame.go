package interpret

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// A frame is one run of a definition.
type frame struct {
	*interpreter
	definition *syntax.Definition // nil outside main
	caller     *frame
	calls      int        // the number of frames around it
	at         syntax.Pos // the statement that is running

	bindings []binding // by the number of the symbol
	recorder trace.Recorder
	storages map[storageKey][]*trace.Storage
	control  control

	// One of these is set, by the kind of definition.
	template *templateRun
	function *functionRun
	bus      *bus
}

// A binding is what a symbol stands for. One field is set.
type binding struct {
	variable *variable
	signal   *signal
	children *childArray
}

// A control says what is around the code that is running.
type control struct {
	isUnknown   bool
	isUnchecked bool
	// isDropped is set while what is recorded will not be kept; see withoutWitness.
	isDropped bool
	// depth counts the Ifs and Whiles of the trace.
	depth int
	// isInUnknownLoop is set within a While.
	isInUnknownLoop bool
	// loop is the innermost loop of the source, or nil.
	loop *syntax.Loop
}

// newFrame returns a frame for a call from f. Its parameters hold copies of what is known of args.
func (f *frame) newFrame(call *syntax.Call, args []value) *frame {
	f.checkCallDepth(call)
	def := call.Definition
	inner := &frame{
		interpreter: f.interpreter,
		definition:  def,
		caller:      f,
		calls:       f.calls + 1,
		at:          def.Pos,
		bindings:    make([]binding, def.Symbols),
	}
	for i, param := range def.Params {
		v := inner.newVariable(param, args[i].dims)
		for n := range v.cells {
			v.cells[n] = f.describe(args[i], n)
		}
		inner.bindings[param.Number].variable = v
	}
	return inner
}

// record adds a statement to the trace, at the current place.
func (f *frame) record(kind trace.StmtKind, sides trace.Sides, args ...*trace.Expr) {
	f.recordStmt(trace.Stmt{Kind: kind, Sides: sides, Args: args})
}

func (f *frame) recordStmt(s trace.Stmt) {
	f.budget.code++
	f.spend(1)
	s.Pos = f.at
	f.recorder.Add(s)
}

// withoutWitness runs do, which evaluates an expression that only the compiler runs. So a function that it calls
// logs nothing. The expression must have no anonymous component, whose constraints would be lost.
func (f *frame) withoutWitness(do func()) {
	outer := f.control.isDropped
	f.control.isDropped = true
	f.recorder.Drop(do)
	f.control.isDropped = outer
}

// forEachElement calls do with the number of each element of an array, as the rounds of nested loops. So a statement
// on a whole array has a trace as short as that of a loop.
func (f *frame) forEachElement(dims []int, do func(element int)) {
	f.forEachCommonElement(dims, dims, func(element, _ int) { do(element) })
}

// forEachCommonElement is forEachElement for the indices that two arrays of one rank both have. do gets the number
// of the element in each. For [2][3] and [3][2], those are 0 0, 1 1, 3 2 and 4 3.
func (f *frame) forEachCommonElement(first, second []int, do func(inFirst, inSecond int)) {
	var visit func(dimension, inFirst, inSecond int)
	visit = func(dimension, inFirst, inSecond int) {
		if dimension == len(first) {
			do(inFirst, inSecond)
			return
		}
		common := min(first[dimension], second[dimension])
		f.spend(common)
		loop := f.recorder.StartLoop(f.at)
		for i := range common {
			visit(dimension+1, inFirst*first[dimension]+i, inSecond*second[dimension]+i)
			loop.EndRound()
		}
		loop.End()
	}
	visit(0, 0, 0)
}
