package eval

import (
	"errors"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// An object is a root of bindings with what the evaluator must know about it.
//
// A leaf whose type has no static shape holds a value of its own: a component, or a "box", which
// is an aggregate that nothing else refers to and that is never changed.
type object struct {
	root    path
	id      int // the order of creation, which tells whether it is older than a region
	changed bool
	member  bool // it was read from a member of a struct that is being made

	stored   *stored  // of a finished component
	building *builder // of the struct that this function makes
	growth   *growth  // of an array whose size shows only in its use
	// A choice has these and nothing else. They stand here to keep a place small.
	alternatives []alternative

	spilled bool
	cells   scalar.Ref // if spilled, the Array node that holds the leaves in place of the root
	tables  tableCache
	churn   int // the work spent on indexing it by the witness without spilling it
}

// A place is an aggregate or leaf within an object, or a choice among places.
type place struct {
	*object
	path path
}

func (p place) shape() *shape        { return p.path.Shape() }
func (p place) with(path path) place { return place{object: p.object, path: path} }
func (p place) leaf(i int) place     { return p.with(p.path.Leaf(i)) }
func (p place) element(i int) place  { return p.with(p.path.Element(i)) }
func (p place) child(i int) place    { return p.with(p.path.Child(i)) }
func (p place) valueOf(k kind) value { return value{kind: k, at: &p} }
func (o *object) whole() place       { return place{object: o, path: o.root} }

func (e *evaluator) adopt(root path) place {
	e.objects++
	return (&object{root: root, id: e.objects}).whole()
}

func (e *evaluator) newLocal(s *shape) place {
	return e.adopt(bindings.Create[value](bindings.Local, s, nil))
}

func (e *evaluator) shapeOf(t ir.Type) *shape {
	s := e.shapes[t]
	if s == nil {
		var err error
		s, err = bindings.NewShape(t)
		e.check(err)
		e.checkExtent(s)
		e.shapes[t] = s
	}
	return s
}

// checkExtent counts the leaves of s, where an empty part of an array counts as one: 10^12 empty
// rows take as long to visit or print as 10^12 elements.
func (e *evaluator) checkExtent(s *shape) (extent int) {
	limit := e.Limits.ArraySize
	switch {
	case s.IsLeaf():
		return 1
	case s.Element() != nil:
		extent = limits.Product(s.Dims()[0], max(e.checkExtent(s.Element()), 1))
	default:
		for i := range s.Records() {
			_, record := s.Record(i)
			extent = limits.Sum(extent, e.checkExtent(record))
		}
	}
	if extent > limit {
		e.exceeded("the array is too large", limit, option.ArraySize)
	}
	return extent
}

type shapeFacts struct {
	concrete bool // its type has nothing left open
	scalars  bool // all its leaves are scalars
}

func (e *evaluator) factsOf(s *shape) shapeFacts {
	facts, seen := e.facts[s]
	if seen {
		return facts
	}
	facts = shapeFacts{true, true}
	switch {
	case s.IsLeaf():
		facts = shapeFacts{polymorphic.IsConcrete(s.Type()), kindOf(s.Type()).isScalar()}
	case s.Element() != nil:
		facts = e.factsOf(s.Element())
	}
	for i := range s.Records() {
		_, record := s.Record(i)
		part := e.factsOf(record)
		facts = shapeFacts{facts.concrete && part.concrete, facts.scalars && part.scalars}
	}
	e.facts[s] = facts
	return facts
}

// load returns what a leaf holds, which may be unset or a box.
func (e *evaluator) load(p place) value {
	if p.spilled {
		return e.loadCell(p, integer(0))
	}
	v, err := p.path.Load()
	if err != nil && !errors.Is(err, bindings.ErrUnset) {
		e.check(err)
	}
	return v
}

// loadScalar is load for a leaf of scalar type.
func (e *evaluator) loadScalar(p place) value { return e.as(kindOf(p.shape().Type()), e.load(p)) }

func (e *evaluator) store(p place, v value) {
	e.prepareWrite(p)
	if p.spilled {
		e.storeCell(p, integer(0), v)
		return
	}
	e.check(p.path.Store(v))
}

func (e *evaluator) prepareWrite(p place) {
	if err := p.path.Writable(); err != nil {
		if p.member {
			err = bindings.ErrStorage
		}
		e.failf("%s cannot change its operand: %v; copy it first, as array.extract with no index does", e.instr.op.Name(), err)
	}
	p.changed, p.tables = true, tableCache{}
	if e.region != nil && !p.spilled {
		e.region.save(p.object)
	}
}

// read returns the value of a place as the reading ops give it: an aggregate is a writable copy.
func (e *evaluator) read(p place) value {
	s := p.shape()
	if !s.IsLeaf() {
		return e.copyPlace(p).valueOf(aggregate)
	}
	v := e.load(p)
	if v.kind == unset {
		return e.blank(s.Type())
	}
	return e.copyOf(v)
}

// blank returns a value of type t of which nothing has been written.
func (e *evaluator) blank(t ir.Type) value {
	switch k := kindOf(t); {
	case k.isScalar():
		return e.unsetScalar(k)
	case k != aggregate:
		return value{}
	}
	s := e.shapeOf(t)
	if s.IsLeaf() {
		return e.newGrowing(t.(*ir.ArrayType))
	}
	return e.newLocal(s).valueOf(aggregate)
}

// copyOf returns a snapshot of an aggregate, and any other value as it is.
func (e *evaluator) copyOf(v value) value {
	switch {
	case v.kind != aggregate:
		return v
	case v.isChoice():
		return e.mapAlternatives(v, e.copyOf)
	}
	return e.copyPlace(*v.at).valueOf(aggregate)
}

func (e *evaluator) copyPlace(p place) place {
	if p.spilled {
		c := e.newLocal(p.shape())
		e.copyLeaves(c, p)
		c.changed = false // filling a copy is no change to it
		return c
	}
	c := e.adopt(p.path.Copy())
	c.tables = p.tables.from(p.path.Offset())
	if p.isGrowing() {
		c.growth = p.growth
	}
	return c
}

func (e *evaluator) copyLeaves(to, from place) {
	for i := range to.shape().Leaves() {
		e.store(to.leaf(i), e.load(from.leaf(i)))
	}
}

// assign stores a snapshot of v.
func (e *evaluator) assign(to place, v value) {
	s := to.shape()
	switch {
	case s.IsLeaf():
		if k := kindOf(s.Type()); k != unset && v.kind != unset && k != v.kind {
			e.failf("cannot store %s in a place of type %s", v.kind, s.Type())
		}
		e.store(to, e.copyOf(v))
	case v.isChoice():
		e.assignChoice(to, v)
	case v.kind == unset:
		e.transfer(to, e.newLocal(s))
	case v.kind != aggregate:
		e.failf("cannot store %s in a place of type %s", v.kind, s.Type())
	default:
		e.transfer(to, e.sized(*v.at, s))
	}
	e.tieWrite(to)
}

func (e *evaluator) transfer(to, from place) {
	target, source := to.shape(), from.shape()
	switch {
	case !target.Matches(source):
		e.transferParts(to, e.copyPlace(from))
	case to.spilled || from.spilled:
		e.copyLeaves(to, e.copyPlace(from))
	case to.path != from.path:
		e.prepareWrite(to)
		e.check(to.path.Transfer(from.path))
	default:
		e.check(to.path.Writable())
	}
}

// transferParts bridges shapes that differ in where they leave a size open.
func (e *evaluator) transferParts(to, from place) {
	target, source := to.shape(), from.shape()
	switch {
	case target.Element() != nil && source.Element() != nil && target.Dims()[0] == source.Dims()[0]:
		for i := range target.Dims()[0] {
			e.spend(1)
			e.assign(to.element(i), e.contents(from.element(i)))
		}
	case sameRecords(target, source):
		for i := range target.Records() {
			e.assign(to.child(i), e.contents(from.child(i)))
		}
	default:
		e.failf("cannot store %s in a place of type %s", source.Type(), target.Type())
	}
}

func sameRecords(a, b *shape) bool {
	if a.Records() == 0 || a.Records() != b.Records() {
		return false
	}
	for i := range a.Records() {
		nameA, _ := a.Record(i)
		if nameB, _ := b.Record(i); nameA != nameB {
			return false
		}
	}
	return true
}

// contents returns what is at p without copying it, for a caller that only looks.
func (e *evaluator) contents(p place) value {
	if p.shape().IsLeaf() {
		return e.load(p)
	}
	return p.valueOf(aggregate)
}
