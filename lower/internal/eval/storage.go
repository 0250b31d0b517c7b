package eval

import (
	"errors"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A storage holds the arrays, PODs and members of one scalar function, and follows their contents through branches.
// It needs no code for that, as long as the indices are known and no condition depends on the witness.
type storage struct {
	basics
	emit      *emitter
	structs   *structs
	objectIDs *objectIDs
	spills    *spillPolicy

	// isCalledInRegion is set if the function as a whole runs depending on the witness.
	isCalledInRegion bool
	// region is the innermost open one of this function, or nil. Only inRegion sets it.
	region *region
	// decisions is the cause of the known conditions around the current op. Only decidedBy sets it.
	decisions value
}

// A path names an aggregate or a leaf within a root of package bindings.
type path = bindings.Path[value]

// An object is a root of bindings, with what the evaluator must know about it.
//
// An aggregate in an open leaf is an object of its own. Nothing else refers to that, and it is never changed, so
// copies of the outer object can share it.
type object struct {
	root path
	id   int

	// isChanged is set once it has been written to.
	isChanged bool
	// isCopyOfMember is set if it was read from a member of the struct that is being made: see readMember.
	isCopyOfMember bool
	// holdsSignals is set if a write to it is an assignment that must be marked: see holders.go.
	holdsSignals bool
	// isSpilled is set once the leaves are no longer in root, but in the Array node cells.
	isSpilled bool
	cells     scalar.Ref

	// growth is nil unless it is a growing array.
	growth *growth
	// pickLists and indexingWork are for indices that depend on the witness: see selection.go.
	pickLists    pickLists
	indexingWork int
}

// objectIDs numbers the objects of all functions in the order in which they are made. So an id tells whether an
// object is older than a region or a call.
type objectIDs struct{ last int }

// A place is an object, or an aggregate or a leaf within one.
type place struct {
	*object
	path path
}

func (o *object) whole() place { return place{object: o, path: o.root} }

func (p place) shape() *shape        { return p.path.Shape() }
func (p place) with(path path) place { return place{object: p.object, path: path} }
func (p place) leaf(i int) place     { return p.with(p.path.Leaf(i)) }
func (p place) element(i int) place  { return p.with(p.path.Element(i)) }
func (p place) child(i int) place    { return p.with(p.path.Child(i)) }
func (p place) isWritable() bool     { return p.path.Writable() == nil }

// kind returns the kind that the type of p asks for.
func (p place) kind() kind { return kindOf(p.shape().Type()) }

// adopt makes an object of a root.
func (s *storage) adopt(root path) place {
	s.objectIDs.last++
	o := &object{root: root, id: s.objectIDs.last}
	return o.whole()
}

// newLocal returns a writable object whose leaves are unset.
func (s *storage) newLocal(of *shape) place {
	return s.adopt(bindings.Create[value](bindings.Local, of, nil))
}

// blank returns a value of type t of which nothing has been written.
func (s *storage) blank(t ir.Type) value {
	k := kindOf(t)
	if k.isScalar() {
		return s.emit.unsetScalar(k)
	}
	if k != aggregate {
		return value{}
	}
	of := s.shapes.of(t)
	if of.IsLeaf() { // only an array with an open size is an aggregate without parts
		return s.newGrowing(t.(*ir.ArrayType))
	}
	return aggregateAt(s.newLocal(of))
}

// placeOf returns the place of a value that must be an aggregate. The caller has dealt with choices.
func (s *storage) placeOf(v value) place {
	if v.kind != aggregate {
		s.cursor.failf("%s is used where an array or POD is needed", v.kind)
	}
	return v.place()
}

// step returns a part of p, or fails if it has no such part.
func (s *storage) step(p place, step bindings.Step) place {
	part, err := p.path.Select(s.cursor.op().Pos, step)
	s.cursor.check(err)
	return p.with(part)
}

// load returns what a leaf holds, which may be unset. An aggregate in an open leaf is not copied.
func (s *storage) load(leaf place) value {
	if leaf.isSpilled {
		return s.loadCell(leaf, knownIndex(0))
	}
	v, err := leaf.path.Load()
	if err != nil && !errors.Is(err, bindings.ErrUnset) {
		s.cursor.check(err)
	}
	return v
}

// loadScalar is load for a leaf of scalar type. It never returns the unset value.
func (s *storage) loadScalar(leaf place) value { return s.emit.as(leaf.kind(), s.load(leaf)) }

// contents returns what is at p without copying it, for a caller that only looks.
func (s *storage) contents(p place) value {
	if p.shape().IsLeaf() {
		return s.load(p)
	}
	return aggregateAt(p)
}

// read returns the value at p as the reading ops give it: an aggregate is a writable copy.
func (s *storage) read(p place) value {
	if !p.shape().IsLeaf() {
		return aggregateAt(s.copyPlace(p))
	}
	v := s.load(p)
	if v.kind == unset {
		return s.blank(p.shape().Type())
	}
	return s.copyOf(v)
}

// readSharesElement reports whether reading an element out of an array gives that element itself, and no copy.
//
// It does for a POD on the witness side. circom keeps the number of inputs that a subcomponent still lacks in such a
// POD, lowers it in the element that it has read, and does not always store that back. This is how llzkc defines
// the read for every module (docs/language.md), so it is not among the workarounds that can be turned off.
func (s *storage) readSharesElement(element place) bool {
	return s.emit.side == witnessSide && element.shape().Records() > 0 && element.isWritable()
}

// store puts v into a leaf as it is. assign is the form for the ops of the source.
func (s *storage) store(leaf place, v value) {
	s.prepareWrite(leaf)
	if leaf.isSpilled {
		s.storeCell(leaf, knownIndex(0), v)
		return
	}
	s.cursor.check(leaf.path.Store(v))
}

// prepareWrite comes before every change to an object. It refuses the change if the object is read-only.
func (s *storage) prepareWrite(p place) {
	if err := p.path.Writable(); err != nil {
		if p.isCopyOfMember {
			err = bindings.ErrStorage // it is protected, but no call holds it
		}
		s.cursor.failf("%s cannot change its operand: %v; copy it first, as array.extract with no index does",
			s.cursor.op().Name(), err)
	}
	p.isChanged = true
	p.pickLists = pickLists{}
	if s.region != nil && !p.isSpilled {
		s.region.saveBeforeWrite(p.object)
	}
}

// whileProtected runs do with every aggregate among args read-only. So a callee that writes to its argument is an
// error, and cannot change what the caller's later constraints say.
func (s *storage) whileProtected(args []value, do func()) {
	for _, arg := range args {
		for _, alt := range arg.alternatives() {
			if alt.value.kind == aggregate {
				protected := alt.value.place().path
				protected.Protect()
				defer protected.Unprotect()
			}
		}
	}
	do()
}

// copyOf returns a snapshot of an aggregate, and any other value as it is.
func (s *storage) copyOf(v value) value {
	switch {
	case v.kind != aggregate:
		return v
	case v.isChoice():
		return s.replaceAlternatives(v, s.copyOf)
	}
	return aggregateAt(s.copyPlace(v.place()))
}

func (s *storage) copyAll(values []value) (copies []value) {
	for _, v := range values {
		copies = append(copies, s.copyOf(v))
	}
	return copies
}

// copyPlace returns a new object that holds what p holds. Unless p is spilled, that takes no longer for a large one.
func (s *storage) copyPlace(p place) place {
	if p.isSpilled {
		copied := s.newLocal(p.shape())
		s.copyLeaves(copied, p)
		copied.isChanged = false // filling a copy is no change to it
		return copied
	}
	copied := s.adopt(p.path.Copy())
	copied.pickLists = p.pickLists.forCopyAt(p.path.Offset())
	if p.isGrowing() {
		copied.growth = p.growth
	}
	return copied
}

func (s *storage) copyLeaves(to, from place) {
	for i := range to.shape().Leaves() {
		s.store(to.leaf(i), s.load(from.leaf(i)))
	}
}

// assign stores a snapshot of v, which may be of any form, at any place.
func (s *storage) assign(to place, v value) {
	target := to.shape()
	switch {
	case target.IsLeaf():
		if wanted := to.kind(); wanted != unset && v.kind != unset && wanted != v.kind {
			s.cursor.failf("cannot store %s in a place of type %s", v.kind, target.Type())
		}
		s.store(to, s.copyOf(v))
	case v.isChoice():
		s.assignChoice(to, v)
	case v.kind == unset:
		s.transfer(to, s.newLocal(target))
	case v.kind != aggregate:
		s.cursor.failf("cannot store %s in a place of type %s", v.kind, target.Type())
	default:
		s.transfer(to, s.sized(v.place(), target))
	}
	s.tieWrite(to)
}

// transfer replaces what one place holds by what another holds. The two may overlap.
func (s *storage) transfer(to, from place) {
	switch {
	case !to.shape().Matches(from.shape()):
		s.transferParts(to, s.copyPlace(from))
	case to.isSpilled || from.isSpilled:
		s.copyLeaves(to, s.copyPlace(from))
	case to.path != from.path:
		s.prepareWrite(to)
		s.cursor.check(to.path.Transfer(from.path))
	default:
		s.cursor.check(to.path.Writable()) // it changes nothing, but is a write all the same
	}
}

// transferParts bridges shapes of which one has an open leaf where the other has an array, such as
// <[@in: <? x !F>]> and <[@in: <3 x !F>]>.
func (s *storage) transferParts(to, from place) {
	target, source := to.shape(), from.shape()
	switch {
	case areArraysOfOneLength(target, source):
		for i := range target.Dims()[0] {
			s.budget.Spend(1)
			s.assign(to.element(i), s.contents(from.element(i)))
		}
	case haveSameRecords(target, source):
		for i := range target.Records() {
			s.assign(to.child(i), s.contents(from.child(i)))
		}
	default:
		s.cursor.failf("cannot store %s in a place of type %s", source.Type(), target.Type())
	}
}
