package interpret

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A view is a variable or a signal, or a part of one. Its felts are a run of those of the whole.
type view struct {
	shape
	variable *variable
	signal   *signal
	child    *child // whose signal it is, or nil

	// offset is the number of its first felt in the whole, if every unknown index were 0.
	offset  int
	unknown []unknownIndex
}

// An unknownIndex is an index that depends on signals.
type unknownIndex struct {
	index     *trace.Expr
	dimension int // which of the whole's it is, unless that is a bus
	stride    int // the number of felts from one element to the next
}

func variableView(v *variable) view { return view{shape: shape{dims: v.dims}, variable: v} }

// cellAt returns what is known of felt i of a view. It fails for a signal that has no value yet.
func (f *frame) cellAt(v *view, i int) cell {
	switch {
	case v.unknown != nil:
		return cell{degree: opaque}
	case v.signal != nil:
		f.requireAssigned(v, i)
		return cell{degree: linear}
	}
	c := v.variable.cells[v.offset+i]
	return cell{degree: c.degree, constant: c.constant}
}

// read returns felt i of a view.
func (f *frame) read(v *view, i int) scalar {
	c := f.cellAt(v, i)
	if c.degree == known {
		return knownScalar(c.constant)
	}
	if v.unknown != nil && v.variable != nil {
		f.flush(v.variable) // any cell could be the one
	}
	return scalar{degree: c.degree, computed: f.load(v, i)}
}

// load returns the expression that names felt i of a view in the trace.
func (f *frame) load(v *view, i int) *trace.Expr {
	storage := f.storageOfView(v)
	first := 0 // where the indices into the signal or variable start
	if v.child != nil {
		first = 1
	}
	// One allocation holds the load and all its indices.
	exprs := make([]trace.Expr, 1+first+len(storage.Dims))
	args := make([]*trace.Expr, first+len(storage.Dims))
	for n := range args {
		args[n] = &exprs[1+n]
		args[n].Kind = trace.Index
	}
	if v.child != nil {
		args[0].Operand = int64(v.child.number)
	}
	indices := args[first:]
	rest := v.offset + i
	for d, size := range slices.Backward(storage.Dims) {
		indices[d].Operand = int64(rest % max(size, 1))
		rest /= max(size, 1)
	}
	if v.signal != nil && v.signal.IsBus && v.unknown != nil {
		indices[0] = flatIndex(f.pool, v.offset+i, v.unknown)
	} else {
		for _, u := range v.unknown {
			indices[u.dimension] = u.index
		}
	}
	exprs[0] = trace.Expr{Kind: trace.Load, Storage: storage, Args: args}
	return &exprs[0]
}

// flatIndex returns offset + index*stride + ..., which is the one index into the flat array of a bus.
func flatIndex(pool *field.Pool, offset int, unknown []unknownIndex) *trace.Expr {
	sum := constantExpr(pool.Int(int64(offset)))
	for _, u := range unknown {
		stride := constantExpr(pool.Int(int64(u.stride)))
		sum = applyExpr(syntax.Add, sum, applyExpr(syntax.Mul, u.index, stride))
	}
	return sum
}

func (f *frame) storageOfView(v *view) *trace.Storage {
	switch {
	case v.variable != nil:
		return f.storageOf(v.variable)
	case v.child != nil:
		return v.child.group.storageOf(v.signal)
	}
	return v.signal.storage
}

// isWholeRows reports whether an array is what a few known indices into its storage give.
func (v *view) isWholeRows() bool { return v.unknown == nil && (v.signal == nil || !v.signal.IsBus) }

// loadRows returns the expression that names a whole view, for which isWholeRows must hold.
func (f *frame) loadRows(v *view) *trace.Expr {
	first := f.load(v, 0)
	first.Args = first.Args[:len(first.Args)-len(v.dims)]
	return first
}
