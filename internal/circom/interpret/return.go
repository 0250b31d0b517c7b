package interpret

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

func (f *frame) execReturn(s *syntax.Return) {
	run := f.function
	if run == nil {
		f.fail("only a function can return")
	}
	v := f.eval(s.Value)
	if v.bus != nil {
		f.fail("a function cannot return a bus")
	}
	if f.control.isUnknown || run.hasResult {
		f.returnOpaque(&v)
		return
	}
	// This is the only return that runs, so all that is known of its value holds for the result.
	result := variableView(f.newVariable(s, v.dims))
	f.copyInto(&result, &v, false)
	run.hasResult = true
	run.dims = result.dims
	run.cells = result.variable.cells
	run.Result = result.variable.storage
}

// returnOpaque traces one of several returns, among which the witness chooses. If they give arrays of different
// sizes, the result has room for each, and 0 elsewhere.
func (f *frame) returnOpaque(v *value) {
	run := f.function
	switch {
	case !run.hasResult:
		run.makeOpaqueResult(v.dims)
	case len(v.dims) != len(run.dims) && run.isRecursive:
		f.refuse("the sizes of this result are not known where the function calls itself; " +
			"put a return that does not recurse first")
	case len(v.dims) != len(run.dims):
		f.fail("this returns %s, but an earlier return gives %s", v.shape, shape{dims: run.dims})
	default:
		f.makeRoomInResult(v.dims)
	}
	result := variableView(&variable{dims: run.dims, cells: run.cells, storage: run.Result})
	f.copyInto(&result, v, true)
	if run.returned == nil {
		run.returned = &trace.Storage{}
	}
	f.record(trace.Store, trace.Witness, loadExpr(run.returned), constantExpr(field.One))
}

// makeRoomInResult widens the result for an array of its rank.
func (f *frame) makeRoomInResult(dims []int) {
	run := f.function
	larger := slices.Clone(run.dims)
	widen(larger, dims)
	if slices.Equal(larger, run.dims) {
		return
	}
	if run.isRecursive {
		f.refuse("this returns %s, but the function has called itself for %s; give all its returns the same sizes",
			shape{dims: dims}, shape{dims: run.dims})
	}
	f.spend(f.checkedSize(larger, 1))
	run.makeOpaqueResult(larger)
}
