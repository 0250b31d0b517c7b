package interpret

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A variable is a var, a parameter, or a temporary that holds the value of an expression.
type variable struct {
	dims  []int
	cells []cell
	tags  *tags // of the value that it was last given as a whole

	// isFlushed is set while every known cell is stored.
	isFlushed bool
	key       storageKey
	storage   *trace.Storage // nil until the trace needs it
}

// A cell is one felt of a variable. One that is not known is always in the variable's storage.
type cell struct {
	constant field.Value
	degree   degree
	isStored bool // of a known one
	// isCarried marks one that is opaque only because a loop under unknown control might assign it.
	isCarried bool
}

// A storageKey says which variables may share a storage. All that one declaration makes do, as each ends before the
// next begins. That gives the rounds of a loop the same shapes.
type storageKey struct {
	owner syntax.Node // the symbol, or the expression of a temporary
	use   use
	depth int
}

// A use tells apart the temporaries of one expression.
type use uint8

const (
	forValue use = iota
	forArgument
	forIndex
	forCondition
	forGeneralizing
)

// newVariable returns a variable that holds 0.
func (f *frame) newVariable(owner syntax.Node, dims []int) *variable {
	return f.newTemporary(owner, forValue, dims)
}

func (f *frame) newTemporary(owner syntax.Node, u use, dims []int) *variable {
	const cellsPerStep = 4
	size := f.checkedSize(dims, 1)
	f.spend(size / cellsPerStep)
	key := storageKey{owner: owner, use: u, depth: f.control.depth}
	return &variable{dims: dims, cells: make([]cell, size), key: key}
}

func (f *frame) storageOf(v *variable) *trace.Storage {
	if v.storage != nil {
		return v.storage
	}
	for _, s := range f.storages[v.key] {
		if slices.Equal(s.Dims, v.dims) {
			v.storage = s
			return s
		}
	}
	if f.storages == nil {
		f.storages = map[storageKey][]*trace.Storage{}
	}
	v.storage = &trace.Storage{Dims: v.dims, Depth: v.key.depth}
	f.storages[v.key] = append(f.storages[v.key], v.storage)
	return v.storage
}

// flush stores the known cells of a variable, so that witness code can read any of them.
func (f *frame) flush(v *variable) {
	if v.isFlushed || f.control.isDropped {
		return
	}
	whole := variableView(v)
	f.forEachElement(v.dims, func(i int) {
		if c := &v.cells[i]; c.degree == known && !c.isStored {
			f.record(trace.Store, trace.Witness, f.load(&whole, i), constantExpr(c.constant))
			c.isStored = true
		}
	})
	v.isFlushed = true
}

// write sets felt i of a view of a variable.
func (f *frame) write(to *view, i int, s scalar) {
	v := to.variable
	switch {
	case to.unknown != nil:
		f.flush(v)
		f.record(trace.Store, trace.Witness, f.load(to, i), s.expr())
	case s.isKnown():
		v.cells[to.offset+i] = cell{constant: s.constant}
		v.isFlushed = false
	default:
		f.record(trace.Store, s.degree.sides(), f.load(to, i), s.computed)
		v.cells[to.offset+i] = cell{degree: s.degree}
	}
}

// asOpaque returns s with nothing known of it.
func asOpaque(s scalar) scalar { return scalar{degree: opaque, computed: s.expr()} }

// copyInto writes a value into a view of a variable that has as many dimensions. If the sizes differ, it copies the
// elements that both have, as circom does. With forgets, all that it writes becomes opaque.
func (f *frame) copyInto(to *view, from *value, forgets bool) {
	if from.bus != nil || len(from.dims) != len(to.dims) {
		f.fail("%s is given where %s is needed", from.shape, to.shape)
	}
	copyElement := func(inTarget, inSource int) {
		s := f.element(from, inSource)
		if forgets {
			s = asOpaque(s)
		}
		f.write(to, inTarget, s)
	}
	if len(to.dims) == 0 {
		copyElement(0, 0)
	} else {
		f.forEachCommonElement(to.dims, from.dims, copyElement)
	}
	if to.unknown != nil {
		f.flush(to.variable) // which an empty array has not caused yet
		f.spend(len(to.variable.cells))
		for i := range to.variable.cells {
			to.variable.cells[i] = cell{degree: opaque}
		}
	}
}

// temporaryCopy returns a copy of a value in a temporary.
func (f *frame) temporaryCopy(owner syntax.Node, u use, from *value, forgets bool) value {
	copied := variableView(f.newTemporary(owner, u, from.dims))
	f.copyInto(&copied, from, forgets)
	return f.valueOf(copied)
}
