package interpret

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// evalScalar evaluates an expression that must give one felt.
func (f *frame) evalScalar(e syntax.Expr) scalar {
	switch e := e.(type) {
	case *syntax.Number:
		return knownScalar(f.number(e))
	case *syntax.Unary:
		f.budget.nesting++
		x := f.evalScalar(e.X)
		f.budget.nesting--
		return f.unary(e.Op, x)
	case *syntax.Binary: // both sides of && and || always run, as in circom
		f.budget.nesting++
		x := f.evalScalar(e.X)
		y := f.evalScalar(e.Y)
		f.budget.nesting--
		return f.binary(e, x, y)
	case *syntax.Access:
		// A shortcut for the commonest case, such as a loop's counter.
		v := f.bindings[e.Symbol.Number].variable
		if v != nil && len(v.dims) == 0 && len(e.Steps) == 0 && v.cells[0].degree == known {
			return knownScalar(v.cells[0].constant)
		}
	}
	return f.requireScalar(e, f.eval(e))
}

func (f *frame) requireScalar(e syntax.Expr, v value) scalar {
	if !v.isScalar() {
		f.failAt(e.Start(), "this is %s, but a single value is needed here", v.shape)
	}
	return v.scalar
}

func (f *frame) eval(e syntax.Expr) (v value) {
	f.spend(1)
	f.budget.nesting++
	switch e := e.(type) {
	case *syntax.Number, *syntax.Unary, *syntax.Binary:
		v = scalarValue(f.evalScalar(e))
	case *syntax.Access:
		v = f.evalAccess(e)
	case *syntax.Conditional:
		v = f.evalConditional(e)
	case *syntax.Call:
		v = f.callFunction(e)
	case *syntax.Array:
		v = f.evalArray(e)
	case *syntax.Anonymous:
		v = f.onlyOutput(e)
	default:
		f.failAt(e.Start(), "a tuple or _ cannot stand here")
	}
	f.budget.nesting--
	return v
}

// evalKnown evaluates an expression that must be known. what names it for the error.
func (f *frame) evalKnown(e syntax.Expr, what string) field.Value {
	var s scalar
	f.withoutWitness(func() { s = f.evalScalar(e) })
	if !s.isKnown() {
		f.failAt(e.Start(), "%s must be known at compile time, but this depends on signals", what)
	}
	return s.constant
}

// evalArray evaluates "[a, b]" into a temporary. Rows that are shorter than the longest are filled up with 0, so
// [[1], [2, 3]] is [[1, 0], [2, 3]].
func (f *frame) evalArray(e *syntax.Array) value {
	elements := make([]value, len(e.Elements))
	for i, source := range e.Elements {
		elements[i] = f.eval(source)
	}
	first := &elements[0]
	dims := slices.Concat([]int{len(elements)}, first.flatDims())
	common := first.tags
	for i := range elements {
		widen(dims[1:], elements[i].dims)
		common = common.sharedWith(elements[i].tags)
	}

	array := f.newVariable(e, dims)
	row := view{shape: shape{dims: dims[1:]}, variable: array}
	for i := range elements {
		if first.bus != nil || elements[i].bus != nil {
			f.copyBus(&row, &elements[i], first.shape, e.Elements[i])
		} else {
			f.copyInto(&row, &elements[i], false)
		}
		row.offset += row.size()
	}
	whole := shape{dims: dims[:1+len(first.dims)], bus: first.bus}
	return value{view: view{shape: whole, variable: array}, tags: common}
}

// copyBus writes the signals of an element of an array of buses into its row.
func (f *frame) copyBus(row *view, element *value, wanted shape, source syntax.Expr) {
	if !element.equals(wanted) {
		f.failAt(source.Start(), "this is %s, but the first element is %s", element.shape, wanted)
	}
	f.forEachElement(row.dims, func(i int) { f.write(row, i, f.element(element, i)) })
}

// evalConditional evaluates "c ? a : b". With an unknown condition the result is opaque.
func (f *frame) evalConditional(e *syntax.Conditional) value {
	condition := f.evalScalar(e.Cond)
	switch {
	case condition.isKnown() && condition.constant != field.Zero:
		return f.eval(e.Then)
	case condition.isKnown():
		return f.eval(e.Else)
	}
	f.flushFor(e)
	// The result is declared outside the arms, but only they tell its sizes.
	outside := storageKey{owner: e, depth: f.control.depth}
	var result *variable
	arm := func(source syntax.Expr) func() {
		return func() {
			inner := f.control.inArm()
			inner.isUnchecked = true
			f.under(inner, func() {
				v := f.eval(source)
				if result == nil {
					result = f.newVariable(e, v.dims)
					result.key = outside
				}
				whole := variableView(result)
				f.requireOneShape(whole.shape, v.shape, "the arms of this ?:")
				f.copyInto(&whole, &v, true)
			})
		}
	}
	f.recorder.Nest(trace.If, f.at, condition.computed, arm(e.Then), arm(e.Else))
	if result == nil { // both arms stop the witness
		result = f.newVariable(e, nil)
	}
	for i := range result.cells {
		result.cells[i] = cell{degree: opaque}
	}
	return f.valueOf(variableView(result))
}

// requireOneShape refuses arrays of different sizes among which the witness chooses. circom takes them, but its
// witness then copies only some of the elements.
func (f *frame) requireOneShape(first, other shape, what string) {
	if len(first.dims) == len(other.dims) && !slices.Equal(first.dims, other.dims) {
		f.refuse("%s give %s and %s, and signals choose between them; give both the same sizes", what, first, other)
	}
}
