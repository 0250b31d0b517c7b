package eval

import (
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A selection is a part of an array at indices that depend on the witness. It reads and writes that part.
//
// In "array.extract %m[%i, %j]" on a <2,3,4 x !F>, there are 6 candidates, each a part of 4 leaves, and the number
// of the selected one is 3*i + j. A read leaves a Pick for each leaf of the part. A write is one under a guard to
// each candidate.
type selection struct {
	storage *storage
	emit    *emitter

	array      place
	rank       int // how many indices there are
	candidates int // how many parts they range over
	number     value
	part       *shape
}

// newSelection leaves the nodes that check the indices against their bounds, and combine them into one number.
func newSelection(s *storage, array place, indices []name) selection {
	sel := selection{
		storage:    s,
		emit:       s.emit,
		array:      array,
		rank:       len(indices),
		candidates: 1,
		number:     knownIndex(0),
		part:       array.shape(),
	}
	if len(indices) > len(array.shape().Dims()) {
		s.cursor.failf("%s has too few dimensions for these indices", array.shape().Type())
	}
	for _, operand := range indices {
		size := sel.part.Dims()[0]
		s.budget.CheckArraySize(size)
		s.budget.CheckArraySize(limits.Product(sel.candidates, size))
		i := s.emit.as(index, s.cursor.frame.env[operand])
		n := scalar.Node{Op: scalar.Index, A: s.emit.ref(i), B: s.emit.ref(sel.number), C: scalar.Ref(size)}
		sel.number = s.emit.addValue(index, n)
		sel.candidates *= size
		sel.part = sel.part.Element()
	}
	return sel
}

// candidate returns the part with number k.
func (sel *selection) candidate(k int) place {
	p := sel.array
	perElement := sel.candidates // how many candidates lie within one element of p
	for range sel.rank {
		perElement /= p.shape().Dims()[0]
		p = p.element(k / perElement)
		k %= perElement
	}
	return p
}

// asChoice returns a choice among the places of all candidates. If those are leaves, then so are the places of its
// alternatives, and the choice must not leave this file.
func (sel *selection) asChoice() value {
	alternatives := make([]alternative, sel.candidates)
	for k := range alternatives {
		alternatives[k].guard = sel.emit.apply(boolean, scalar.IntEqual, sel.number, knownIndex(k))
		alternatives[k].value = aggregateAt(sel.candidate(k))
	}
	return choiceOf(aggregate, alternatives)
}

// cellOffset returns how many leaves the selected part lies after the first candidate.
func (sel *selection) cellOffset() value {
	return sel.emit.apply(index, scalar.IntMul, sel.number, knownIndex(sel.part.Leaves()))
}

func (sel *selection) read() value {
	s := sel.storage
	switch {
	case sel.candidates == 0 || sel.part.Leaves() == 0:
		return sel.readNothing()
	case s.readSharesElement(sel.candidate(0)):
		return sel.asChoice()
	case !s.shapes.hasOnlyScalars(sel.part):
		return s.mapChoice(sel.asChoice(), func(candidate value) value { return s.read(candidate.place()) })
	case sel.part.IsLeaf():
		return sel.pick(0)
	}
	result := s.newLocal(sel.part)
	for i := range sel.part.Leaves() {
		s.store(result.leaf(i), sel.pick(i))
	}
	return aggregateAt(result)
}

// readNothing reads from an array that has no leaves. No Pick is left to show that the result comes
// from the indices, so it is tied to them.
func (sel *selection) readNothing() value {
	v := sel.storage.blank(sel.part.Type())
	if v.kind == unset && sel.emit.isFallible(sel.number) {
		// A blank component is unset, and tie would leave that as it is.
		return sel.emit.tieGuards(kindOf(sel.part.Type()), v.alternatives(), sel.number)
	}
	return sel.emit.tie(v, sel.number)
}

// pick reads leaf i of the selected part.
func (sel *selection) pick(i int) value {
	first := sel.candidate(0).leaf(i)
	// Reads are costly only if writes between them keep the lists from being shared.
	if first.isChanged && sel.emit.side == witnessSide {
		sel.storage.spillIfCostly(first.object)
	}
	if first.isSpilled {
		return sel.storage.loadCell(first, sel.cellOffset())
	}
	list := sel.listFor(first, i)
	return sel.emit.addValue(first.kind(), scalar.Node{
		Op:      scalar.Pick,
		Integer: first.kind() == index,
		A:       sel.emit.ref(sel.number),
		B:       list,
		C:       scalar.Ref(sel.candidates),
	})
}

// listFor returns the start of an operand list that has leaf i of each candidate. first is that of the first one.
func (sel *selection) listFor(first place, i int) scalar.Ref {
	s := sel.storage
	cache := &first.pickLists
	cache.startSharing()
	stride := sel.part.Leaves()
	key := pickListKey{first: cache.offset + first.path.Offset(), stride: stride, length: sel.candidates}
	if list := cache.lists[key]; list.isUsableIn(s) {
		return list.start
	}
	operands := make([]scalar.Ref, sel.candidates)
	for k := range operands {
		operands[k] = sel.emit.ref(s.loadScalar(sel.array.leaf(k*stride + i)))
	}
	s.budget.Spend(sel.candidates)
	if sel.emit.side == witnessSide {
		first.indexingWork += sel.candidates
	}
	start := sel.emit.addList(operands)
	cache.lists[key] = pickList{start: start, owner: s, region: s.region}
	return start
}

func (sel *selection) write(v value) {
	if sel.candidates == 0 {
		return // the index is out of bounds, as the Index node says
	}
	s := sel.storage
	s.prepareWrite(sel.array)
	sel.array.indexingWork += sel.candidates * sel.part.Leaves()
	// A write that could hit any leaf leaves none of them known, so the witness loses nothing by a spill. In a loop
	// it would otherwise run a select for each leaf in every round.
	const mostSelects = 8
	couldHitAnyLeaf := sel.array.shape().Leaves() == sel.array.root.Shape().Leaves()
	if sel.emit.side == witnessSide && couldHitAnyLeaf && sel.candidates > mostSelects {
		s.spillIfPossible(sel.array.object)
	}
	s.spillIfCostly(sel.array.object)
	written := s.newLocal(sel.part)
	s.assign(written, v)
	if !sel.array.isSpilled {
		s.forEach(sel.asChoice(), func(candidate value) { s.write(candidate.place(), s.contents(written)) })
		return
	}
	offset := sel.cellOffset()
	for i := range sel.part.Leaves() {
		s.storeCell(sel.candidate(0).leaf(i), offset, s.load(written.leaf(i)))
	}
}

// pickLists lets the Picks from an unchanged object, and from its copies, share their operand lists. A thousand
// reads of a table then take one list. Any write to an object takes it out of the sharing.
type pickLists struct {
	lists map[pickListKey]pickList
	// offset says where the object lies within the one that it was copied from, whose leaves the keys count.
	offset int
}

// A pickListKey stands for the leaves first, first+stride, and so on.
type pickListKey struct{ first, stride, length int }

type pickList struct {
	start  scalar.Ref
	owner  *storage // that of the function which has the list
	region *region  // in which it was made, or nil
}

// startSharing lets the copies that are made from now on share their lists with the object.
func (c *pickLists) startSharing() {
	if c.lists == nil {
		c.lists = map[pickListKey]pickList{}
	}
}

func (c pickLists) forCopyAt(offset int) pickLists {
	return pickLists{lists: c.lists, offset: c.offset + offset}
}

// isUsableIn is false for a list from a region that has ended, since its operands may be nodes of that region.
func (l pickList) isUsableIn(s *storage) bool {
	return l.owner == s && (l.region == nil || !l.region.isClosed)
}
