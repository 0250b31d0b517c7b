package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A constrainer turns a constraint on values of any form into constraints on scalars.
type constrainer struct {
	basics
	emit      *emitter
	storage   *storage
	oldFaults firstReleaseFaults
}

// equal evaluates a constrain.eq.
func (c *constrainer) equal(a, b value) {
	c.emit.constraintsMet++
	k := commonKind(a, b)
	switch {
	case a.isChoice():
		c.storage.forEach(a, func(a value) { c.equal(a, b) })
	case b.isChoice():
		c.storage.forEach(b, func(b value) { c.equal(a, b) })
	case k == index: // a Constrain node takes no indices
		c.require(c.emit.compareInts("eq", a, b))
	case k == felt || k == boolean:
		c.equalScalars(c.emit.as(k, a), c.emit.as(k, b))
	case k == unset: // neither was written, and reading them as felts reports that
		c.equalScalars(c.emit.as(felt, a), c.emit.as(felt, b))
	case a.kind == aggregate && b.kind == aggregate:
		c.equalAggregates(a.place(), b.place())
	default:
		c.cursor.failf("cannot constrain %s to equal %s", a.kind, b.kind)
	}
}

// require constrains an i1 to be true.
func (c *constrainer) require(holds value) { c.equal(holds, truth(true)) }

func (c *constrainer) equalScalars(a, b value) {
	if plain := c.emit.untied(a); !plain.isNode() && plain == c.emit.untied(b) {
		// The constraint is known to hold, so only the restrictions that lead to it are left.
		c.emit.reach(a)
		c.emit.reach(b)
		return
	}
	c.emit.add(scalar.Node{Op: scalar.Constrain, A: c.emit.ref(a), B: c.emit.ref(b)})
}

// equalAggregates lets a growing array take its size from the other side.
func (c *constrainer) equalAggregates(a, b place) {
	s := c.storage
	if c.oldFaults.countsSpareRoom {
		c.equalParts(s.sized(a, b.shape()), s.sized(b, a.shape()))
		return
	}
	left := s.sized(a, s.trueShape(b))
	c.equalParts(left, s.sized(b, left.shape()))
}

func (c *constrainer) equalParts(a, b place) {
	s := c.storage
	shapeA, shapeB := a.shape(), b.shape()
	switch {
	case shapeA.Matches(shapeB):
		c.budget.Spend(shapeA.Leaves())
		for i := range shapeA.Leaves() {
			c.equal(s.load(a.leaf(i)), s.load(b.leaf(i)))
		}
	case !agree(shapeA, shapeB):
		c.cursor.failf("cannot constrain %s to equal %s", shapeA.Type(), shapeB.Type())
	// Otherwise one has an open leaf where the other has an array, so their leaves do not pair up.
	case shapeA.Element() != nil:
		for i := range shapeA.Dims()[0] {
			c.budget.Spend(1)
			c.equal(s.contents(a.element(i)), s.contents(b.element(i)))
		}
	default:
		for i := range shapeA.Records() {
			c.equal(s.contents(a.child(i)), s.contents(b.child(i)))
		}
	}
}

// in evaluates a constrain.in: x must equal one of the entries of table. Those are the parts of table that have
// as many dimensions as x.
func (c *constrainer) in(table, x value) {
	s := c.storage
	c.emit.constraintsMet++
	if table.isChoice() {
		s.forEach(table, func(table value) { c.in(table, x) })
		return
	}
	all := s.sized(s.placeOf(table), nil)
	x = s.collapse(x)
	entry, entries := c.entriesOf(all.shape(), x)
	wanted := s.newLocal(entry)
	s.assign(wanted, x)

	// The list has the leaves of x, and then those of each entry.
	scalars := c.appendLeaves(nil, wanted)
	scalars = c.appendLeaves(scalars, all)
	width := entry.Leaves()
	if width == 0 || slices.ContainsFunc(scalars, func(v value) bool { return v.kind == index }) {
		c.requireOneEqual(scalars[:width], scalars[width:], entries)
		return
	}
	operands := make([]scalar.Ref, len(scalars))
	for i, v := range scalars {
		operands[i] = c.emit.ref(v)
	}
	list := c.emit.addList(operands)
	c.emit.add(scalar.Node{Op: scalar.ConstrainIn, A: scalar.Ref(width), B: list, C: scalar.Ref(len(operands))})
}

// entriesOf returns the shape and the number of the entries of a table in which x is sought.
func (c *constrainer) entriesOf(table *shape, x value) (entry *shape, entries int) {
	dimensions := 0
	if x.kind == aggregate && !x.isChoice() {
		dimensions = len(x.place().shape().Dims())
	}
	entry = table
	entries = 1
	for len(entry.Dims()) > dimensions {
		entries *= entry.Dims()[0]
		entry = entry.Element()
		c.budget.CheckComponentSize(entries)
	}
	if !c.shapes.hasOnlyScalars(entry) {
		c.cursor.failf("constrain.in needs a table of scalars, not %s", table.Type())
	}
	return entry, entries
}

func (c *constrainer) appendLeaves(scalars []value, p place) []value {
	c.budget.Spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		scalars = append(scalars, c.storage.loadScalar(p.leaf(i)))
	}
	return scalars
}

// requireOneEqual spells a constrain.in out as comparisons. A ConstrainIn node takes no indices, and no empty entries.
func (c *constrainer) requireOneEqual(wanted, table []value, entries int) {
	isFound := truth(false)
	for entry := range entries {
		isEqual := truth(true)
		for i, v := range wanted {
			op := scalar.Equal
			if v.kind == index {
				op = scalar.IntEqual
			}
			isEqual = c.emit.and(isEqual, c.emit.apply(boolean, op, v, table[entry*len(wanted)+i]))
		}
		isFound = c.emit.or(isFound, isEqual)
	}
	c.require(isFound)
}
