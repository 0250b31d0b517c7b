package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

func (e *evaluator) constrainEqual(a, b value) {
	e.constraints++
	switch k := max(a.kind, b.kind); {
	case a.isChoice():
		e.forEach(a, func(a value) { e.constrainEqual(a, b) })
	case b.isChoice():
		e.forEach(b, func(b value) { e.constrainEqual(a, b) })
	case k == index:
		e.require(e.compareInts("eq", a, b))
	case k <= boolean:
		k = max(k, felt)
		a, b = e.as(k, a), e.as(k, b)
		if bare := e.untied(a); !bare.dynamic && bare == e.untied(b) {
			e.reach(a)
			e.reach(b)
		} else {
			e.emit(scalar.Constrain, e.ref(a), e.ref(b), 0)
		}
	case a.kind != aggregate || b.kind != aggregate:
		e.failf("cannot constrain %s to equal %s", a.kind, b.kind)
	case e.AsFirstReleased:
		// The case below gives the same rows where this gives any, but in other steps, which decide inlining.
		e.constrainParts(e.sized(*a.at, b.at.shape()), e.sized(*b.at, a.at.shape()))
	default:
		// A growing array takes its size from the other side, whose spare room must not count.
		left := e.sized(*a.at, e.trueShape(*b.at))
		e.constrainParts(left, e.sized(*b.at, left.shape()))
	}
}

func (e *evaluator) constrainParts(a, b place) {
	shapeA, shapeB := a.shape(), b.shape()
	switch {
	case shapeA.Matches(shapeB):
		e.spend(shapeA.Leaves())
		for i := range shapeA.Leaves() {
			e.constrainEqual(e.load(a.leaf(i)), e.load(b.leaf(i)))
		}
	case !fits(shapeA, shapeB):
		e.failf("cannot constrain %s to equal %s", shapeA.Type(), shapeB.Type())
	case shapeA.Element() != nil:
		for i := range shapeA.Dims()[0] {
			e.spend(1)
			e.constrainEqual(e.contents(a.element(i)), e.contents(b.element(i)))
		}
	default:
		for i := range shapeA.Records() {
			e.constrainEqual(e.contents(a.child(i)), e.contents(b.child(i)))
		}
	}
}

func (e *evaluator) require(holds value) { e.constrainEqual(holds, truth(true)) }

// constrainIn requires x to equal one of the parts of table that have its shape.
func (e *evaluator) constrainIn(table, x value) {
	e.constraints++
	if table.isChoice() {
		e.forEach(table, func(table value) { e.constrainIn(table, x) })
		return
	}
	all := e.sized(e.placeOf(table), nil)
	part, rows, rank := all.shape(), 1, 0
	if x = e.collapse(x); x.kind == aggregate && !x.isChoice() {
		rank = len(x.at.shape().Dims())
	}
	for len(part.Dims()) > rank {
		part, rows = part.Element(), rows*part.Dims()[0]
		e.checkSize(rows)
	}
	if !e.factsOf(part).scalars {
		e.failf("constrain.in needs a table of scalars, not %s", all.shape().Type())
	}
	wanted := e.newLocal(part)
	e.assign(wanted, x)
	var scalars []value
	for _, p := range []place{wanted, all} {
		e.spend(p.shape().Leaves())
		for i := range p.shape().Leaves() {
			scalars = append(scalars, e.loadScalar(p.leaf(i)))
		}
	}
	width := part.Leaves()
	if width == 0 || slices.ContainsFunc(scalars, func(v value) bool { return v.kind == index }) {
		e.requireRow(scalars[:width], scalars[width:], rows)
		return
	}
	refs := make([]scalar.Ref, len(scalars))
	for i, v := range scalars {
		refs[i] = e.ref(v)
	}
	e.emit(scalar.ConstrainIn, scalar.Ref(width), e.emitList(refs), scalar.Ref(len(refs)))
}

// requireRow spells membership out as comparisons, for rows that are not all field elements.
func (e *evaluator) requireRow(wanted, table []value, rows int) {
	found := truth(false)
	for r := range rows {
		equal := truth(true)
		for i, v := range wanted {
			op := scalar.Equal
			if v.kind == index {
				op = scalar.IntEqual
			}
			equal = e.apply(boolean, scalar.BoolAnd, equal, e.apply(boolean, op, v, table[r*len(wanted)+i]))
		}
		found = e.apply(boolean, scalar.BoolOr, found, equal)
	}
	e.require(found)
}
