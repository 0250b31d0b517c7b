package eval

// This file leaves the marks of package assignments, at the ops that holders.go has found. In an ordinary evaluation
// no op has a role and no object holds signals, so none of it does anything.

import (
	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// mark returns a felt as a node that nothing folds or shares.
func (em *emitter) mark(m assignments.Mark, v value) value {
	return em.addValue(felt, m.Node(em.ref(v)))
}

// asHolder is for the value that the current op has made. It makes that a holder, if such is the op's role.
func (e *evaluator) asHolder(made value) value {
	role := e.cursor.instr.role
	if role == noRole || made.kind != aggregate {
		return made
	}
	holder := made.place()
	holder.holdsSignals = true
	if role == makesHolder {
		e.storage.markChanges(holder, e.storage.newLocal(holder.shape()))
	}
	return made
}

// write is assign for an op of the source. In a holder, it marks the felts that change.
func (s *storage) write(to place, v value) {
	if !to.holdsSignals {
		s.assign(to, v)
		return
	}
	if to.kind() == felt {
		s.assign(to, s.emit.mark(assignments.Assigned, s.emit.as(felt, v)))
		return
	}
	before := s.copyPlace(to)
	s.assign(to, v)
	s.markChanges(to, before)
}

// markChanges marks the felts of p that differ from those of before. The others keep their marks, since a frontend
// assigns one element of an array within a POD by reading the array, changing it, and storing all of it back.
func (s *storage) markChanges(p, before place) {
	after := s.copyPlace(p) // since p changes on the way
	for i := range after.path.Differences(before.path) {
		s.budget.Spend(1)
		was, is := s.load(before.leaf(i)), s.load(after.leaf(i))
		switch {
		case same(was, is):
		case is.kind == felt:
			s.store(p.leaf(i), s.emit.mark(assignments.Assigned, is))
		case is.form == placeForm: // in an open leaf, whose aggregate must never change
			marked := s.copyPlace(is.place())
			s.markChanges(marked, s.inShapeOf(marked, was))
			s.store(p.leaf(i), aggregateAt(marked))
		}
	}
}

// inShapeOf returns what an open leaf held before, in the shape of the aggregate that it holds now. An array may have
// grown since.
func (s *storage) inShapeOf(now place, was value) place {
	before := s.newLocal(now.shape())
	if was.form != placeForm {
		return before
	}
	if dimensions := len(now.shape().Dims()); dimensions == len(was.place().shape().Dims()) {
		s.copyOverlap(before, was.place(), dimensions)
	}
	return before
}

// markMerge returns what a branch leaves in a leaf of a holder, whose arms left first and second there.
func (s *storage) markMerge(merged, first, second value) value {
	_, isSelect := s.emit.definition(merged, scalar.Select)
	if !isSelect || merged.kind != felt || same(first, second) {
		return merged
	}
	return s.emit.mark(assignments.Merged, merged)
}

// readsAfter returns the results of the current struct.writem, which has written v to a member. If it has one, that is
// what the later ops use in place of v.
func (e *evaluator) readsAfter(member place, v value) []value {
	switch {
	case len(e.cursor.instr.results) == 0:
		return nil
	case v.kind == felt:
		return []value{e.readAfter(member, v)}
	case v.form != placeForm || v.isGrowing() || !v.place().shape().Matches(member.shape()):
		return []value{v}
	}
	read := e.storage.copyPlace(v.place())
	for i := range read.shape().Leaves() {
		if element := e.storage.load(read.leaf(i)); element.kind == felt {
			e.storage.store(read.leaf(i), e.readAfter(member.leaf(i), element))
		}
	}
	return []value{aggregateAt(read)}
}

// readAfter is readsAfter for one felt. A known one stays known, since it may bound a loop or pick an instance, unless
// the witness decides anyway whether it is assigned.
func (e *evaluator) readAfter(leaf place, written value) value {
	if !written.isNode() && e.storage.region == nil {
		return written
	}
	return e.emit.mark(e.cursor.instr.readMark, e.storage.load(leaf))
}
