package interpret

// This file reads and assigns the signals of children, as in eq[i].in[0].

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// indexChildren takes the indices with which an access starts. The view says which element they lead to.
func (f *frame) indexChildren(e *syntax.Access, array *childArray) view {
	at := view{shape: shape{dims: array.dims}}
	for d := range array.dims {
		if d >= len(e.Steps) || e.Steps[d].Index == nil {
			f.failAt(e.Pos, "%s is an array of components with %d dimensions; give an index for each",
				e.Name, len(array.dims))
		}
		index := e.Steps[d].Index
		f.enterElement(&at, index, f.evalScalar(index), d)
	}
	return at
}

// stepsInChild returns the steps after the indices of a child. The first names a signal.
func (f *frame) stepsInChild(e *syntax.Access, array *childArray) []syntax.Step {
	steps := e.Steps[len(array.dims):]
	if len(steps) == 0 || steps[0].Index != nil {
		f.failAt(e.Pos, "%s is a component; name one of its inputs or outputs after it", e.Name)
	}
	return steps
}

func (f *frame) childAt(e *syntax.Access, array *childArray, element int) *child {
	c := array.children[element]
	if c == nil {
		name := elementName(e.Name, array.dims, element)
		f.failAt(e.Pos, "the component %s has not been made yet; write %s = Template(...) first", name, name)
	}
	return c
}

// portOf returns an input or an output of a child.
func (f *frame) portOf(c *child, name string, pos syntax.Pos) place {
	s := c.group.instance.signals[name]
	if s == nil || s.Kind == syntax.Intermediate {
		f.failAt(pos, "%s is a %s, which has no input or output %s", c.name, c.group.instance.Label, name)
	}
	return placeOfSignal(s, c)
}

func (f *frame) evalChildAccess(e *syntax.Access, array *childArray) value {
	at := f.indexChildren(e, array)
	steps := f.stepsInChild(e, array)
	if at.unknown != nil {
		return f.evalUnknownChild(e, array, at, steps)
	}
	return f.readChild(f.childAt(e, array, at.offset), e, steps)
}

func (f *frame) readChild(c *child, e *syntax.Access, steps []syntax.Step) value {
	f.stopWaiting(c)
	p := f.portOf(c, steps[0].Field, steps[0].Pos)
	if p.signal.Kind == syntax.Output && c.unassigned > 0 && !f.control.isUnchecked {
		f.failAt(e.Pos, "%s.%s is read before %s is assigned; a component runs only when it has all its inputs",
			c.name, p.signal.Name, c.firstUnassigned())
	}
	p = f.follow(p, e, steps[1:])
	return f.valueAt(&p, e)
}

// evalUnknownChild reads from a child that the witness chooses. Each child has a row in a temporary array, which is
// filled if it is the chosen one. The reads are unchecked: a child that is not chosen may not have run, or may have
// a shorter array.
func (f *frame) evalUnknownChild(e *syntax.Access, array *childArray, at view, steps []syntax.Step) value {
	f.flushFor(e)
	outside := storageKey{owner: e, depth: f.control.depth}
	inner := f.control.inArm()
	inner.isUnchecked = true
	var gathered *variable
	fillRow := func(element int) {
		v := f.readChild(array.children[element], e, steps)
		if gathered == nil {
			gathered = f.newVariable(e, slices.Concat(array.dims, v.dims))
			gathered.key = outside
		}
		row := view{shape: shape{dims: gathered.dims[len(array.dims):]}, variable: gathered}
		row.offset = element * row.size()
		f.requireOneShape(row.shape, v.shape, "the components in "+e.Name)
		f.copyInto(&row, &v, true)
	}
	f.forEachElement(array.dims, func(element int) {
		if array.children[element] == nil {
			return
		}
		number := constantExpr(f.pool.Int(int64(element)))
		isChosen := applyExpr(syntax.Equal, flatIndex(f.pool, at.offset, at.unknown), number)
		f.recorder.Nest(trace.If, f.at, isChosen, func() { f.under(inner, func() { fillRow(element) }) }, nil)
	})
	if gathered == nil {
		f.failAt(e.Pos, "no component in %s has been made yet, or none has what is read here", e.Name)
	}
	for i := range gathered.cells { // so that no row needs a flush
		gathered.cells[i] = cell{degree: opaque}
	}
	chosen := view{shape: shape{dims: gathered.dims[len(array.dims):]}, variable: gathered, unknown: at.unknown}
	chosen.offset = at.offset * chosen.size()
	return f.valueOf(chosen)
}

func (f *frame) assignChildAccess(e *syntax.Access, array *childArray, op syntax.AssignOp, v *value) {
	at := f.indexChildren(e, array)
	if at.unknown != nil {
		f.fail("the index of a component that gets an input must be known at compile time, but depends on signals")
	}
	f.assignInput(f.childAt(e, array, at.offset), e, f.stepsInChild(e, array), op, v)
}

// assignInput assigns to an input of a child, which the steps name. e is only for errors.
func (f *frame) assignInput(c *child, e *syntax.Access, steps []syntax.Step, op syntax.AssignOp, v *value) {
	if c.waiting != nil {
		c.waiting.noteTags(steps, v.tags)
		return
	}
	p := f.portOf(c, steps[0].Field, steps[0].Pos)
	if p.signal.Kind != syntax.Input {
		f.fail("%s is an output of %s, which only that component can assign", p.signal.Name, c.name)
	}
	p = f.follow(p, e, steps[1:])
	if p.tag != nil {
		f.fail("a tag of an input gets its value from the signal that is assigned to it, and cannot be set")
	}
	f.assignSignal(&p, op, v)
}
