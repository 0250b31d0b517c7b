package eval

// This file evaluates the ops on arrays and PODs. Each deals with a choice first, by doing itself on the alternatives.

import (
	"math/bits"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

func (e *evaluator) newArray(in *instr) value {
	s := e.storage
	elements, _ := in.op.SplitOperands()
	array := s.blank(e.mappedResultType())
	if array.kind == aggregate {
		// bindings holds the leaves in a tree, and the first write allocates a piece at each level of that.
		const stepsPerLevel = 3
		levels := bits.Len(uint(array.place().shape().Leaves()))
		e.budget.Spend(stepsPerLevel * levels)
	}
	if len(elements) == 0 {
		e.shareSize(array)
		return array
	}
	whole := s.placeOf(array)
	count := 0
	for element := range whole.path.Elements() {
		if count < len(elements) {
			s.assign(whole.with(element), e.cursor.frame.env[in.operands[count]])
		}
		count++
	}
	if count != len(elements) {
		e.cursor.failf("%d elements are given for %s", len(elements), whole.shape().Type())
	}
	return array
}

func (e *evaluator) newPod(in *instr) value {
	s := e.storage
	pod := s.blank(e.mappedResultType())
	e.noteChildrenSetUp(in.op.Results[0].Type)
	initialized, _ := in.op.Attrs.Get("initializedRecords").(ir.ArrayAttr)
	for i, attr := range initialized {
		recordName, _ := attr.(ir.StringAttr)
		record := s.step(s.placeOf(pod), bindings.Record(string(recordName)))
		s.assign(record, e.cursor.frame.env[in.operands[i]])
	}
	return pod
}

// record returns the record of a POD that the current op names.
func (e *evaluator) record(pod value) place {
	return e.storage.step(e.storage.placeOf(pod), bindings.Record(e.cursor.instr.keyword))
}

func (e *evaluator) readRecord(pod value) value {
	switch {
	case pod.isChoice():
		return e.storage.mapChoice(pod, e.readRecord)
	case pod.kind == unset:
		return e.storage.blank(e.resultType())
	}
	return e.readPart(e.record(pod))
}

func (e *evaluator) writeRecord(pod, v value) {
	if pod.isChoice() {
		e.storage.forEachTarget(pod, func(pod value) { e.writeRecord(pod, v) })
		return
	}
	e.storage.write(e.record(pod), v)
}

func (e *evaluator) readArray(array value, indices []name) value {
	switch {
	case array.isChoice():
		return e.storage.mapChoice(array, func(array value) value { return e.readArray(array, indices) })
	case array.kind == unset:
		return e.storage.blank(e.resultType())
	}
	p, followed := e.followKnownIndices(array, indices, value{})
	cause := e.causeOfIndices(indices[:followed])
	if followed == len(indices) {
		return e.emit.tie(e.readElement(p), cause)
	}
	selected := newSelection(e.storage, p, indices[followed:])
	return e.emit.tie(selected.read(), cause)
}

func (e *evaluator) readElement(element place) value {
	if e.storage.readSharesElement(element) {
		return aggregateAt(element)
	}
	return e.readPart(element)
}

func (e *evaluator) writeArray(array value, indices []name, v value) {
	if array.isChoice() {
		e.storage.forEachTarget(array, func(array value) { e.writeArray(array, indices, v) })
		return
	}
	p, followed := e.followKnownIndices(array, indices, v)
	if followed == len(indices) {
		e.storage.write(p, v)
	} else {
		selected := newSelection(e.storage, p, indices[followed:])
		selected.write(v)
	}
	e.storage.tieLeaves(p, e.causeOfIndices(indices[:followed]))
}

// followKnownIndices steps into an array for as long as the indices are known. It returns where that leads, and how
// many it has followed. For a write, written is the value.
//
// A known index that is out of bounds is an error, unless the code may never run. There it counts as unknown, and so
// is checked only if the code does run.
func (e *evaluator) followKnownIndices(array value, indices []name, written value) (p place, followed int) {
	s := e.storage
	if s.placeOf(array).isGrowing() {
		s.grow(array, indices, e.emit.untiedAny(written))
	}
	p = array.place()
	for n, operand := range indices {
		i := e.emit.untied(e.emit.as(index, e.cursor.frame.env[operand]))
		dims := p.shape().Dims()
		switch {
		case dims == nil:
			p = s.step(p, bindings.Index(0)) // it fails, whatever the index is: p is no array
		case !i.isNode() && isWithin(i, dims[0]):
			p = p.element(int(i.constant()))
		case i.isNode() || s.mayNotRun():
			return p, n
		default:
			p = s.step(p, bindings.Index(int64(i.constant()))) // it fails: the index is out of bounds
		}
	}
	return p, len(indices)
}

// isWithin reports whether a known index is within a dimension of the given size.
func isWithin(i value, size int) bool {
	return 0 <= i.constant() && int64(i.constant()) < int64(size)
}

// causeOfIndices joins the ties of known indices, which no node is left to show.
func (e *evaluator) causeOfIndices(indices []name) (cause value) {
	if e.emit.hasFallible {
		for _, operand := range indices {
			cause = e.emit.join(cause, e.cursor.frame.env[operand])
		}
	}
	return cause
}

func (e *evaluator) arrayLength(array, dimension value) value {
	if array.isChoice() {
		length := e.storage.mapChoice(array, func(array value) value { return e.arrayLength(array, dimension) })
		// Where all alternatives have one length, that stays a constant which can bound a loop.
		return e.emit.untied(length)
	}
	p := e.storage.placeOf(array)
	d := e.emit.constantIndex(dimension, "the dimension of array.len")
	dims := p.shape().Dims()
	if d < 0 || d >= int64(len(dims)) {
		e.cursor.failf("%s has no dimension %d", p.shape().Type(), d)
	}
	if p.isGrowing() && p.growth.isOpen(int(d)) {
		e.cursor.failf("the size of %s is not known here", p.growth.declared)
	}
	return knownIndex(dims[d])
}

// quantify evaluates a bool.forall or a bool.exists, by running its body on each element.
func (e *evaluator) quantify(in *instr, array value) value {
	s := e.storage
	if array.isChoice() {
		return s.mapChoice(array, func(array value) value { return e.quantify(in, array) })
	}
	p := s.sized(s.placeOf(array), nil)
	if p.shape().Element() == nil {
		e.cursor.failf("%s ranges over an array, not over %s", in.op.Name(), p.shape().Type())
	}
	result, combine := truth(false), e.emit.or
	if in.kind == ir.BoolForall {
		result, combine = truth(true), e.emit.and
	}
	for i := range p.shape().Dims()[0] {
		yielded := e.run(in.blocks[0], []value{s.read(p.element(i))}, nil)
		result = combine(result, e.emit.as(boolean, yielded[0]))
	}
	return result
}
