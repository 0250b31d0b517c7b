package eval

import (
	"math/bits"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (e *evaluator) nondet(t ir.Type) value {
	switch k := kindOf(t); {
	case k == felt && e.constraining:
		return node(felt, e.emit(scalar.Nondet, 0, 0, 0))
	case k == boolean && e.frame.function.fromCircom:
		return truth(false) // circom starts the flag of an early return so, and tests it before it is set
	case k.isScalar() && e.constraining:
		return e.invalid(known(k, 0), "a constraint needs this llzk.nondet, but only a felt can be an unknown")
	}
	return e.shareSize(e.blank(t))
}

func (e *evaluator) newArray(in *instr) value {
	elements, _ := in.op.SplitOperands()
	v := e.blank(e.mappedResultType())
	if v.kind == aggregate {
		e.spend(3 * bits.Len(uint(v.at.shape().Leaves()))) // the first write allocates a node at each level
	}
	if len(elements) == 0 {
		return e.shareSize(v)
	}
	count := 0
	for p := range e.placeOf(v).path.Elements() {
		if count < len(elements) {
			e.assign(v.at.with(p), e.frame.env[in.operands[count]])
		}
		count++
	}
	if count != len(elements) {
		e.failf("%d elements are given for %s", len(elements), v.at.shape().Type())
	}
	return v
}

func (e *evaluator) newPod(in *instr) value {
	v := e.blank(e.mappedResultType())
	if pod, isPod := in.op.Results[0].Type.(*ir.PodType); isPod && e.frame.function.fromCircom {
		for _, record := range pod.Records {
			if child, isStruct := record.Type.(*ir.StructType); isStruct {
				e.countWaiting(child.Name.Resolve(), 1)
			}
		}
	}
	names, _ := in.op.Attrs.Get("initializedRecords").(ir.ArrayAttr)
	for i, name := range names {
		record, _ := name.(ir.StringAttr)
		e.assign(e.step(e.placeOf(v), bindings.Record(string(record))), e.frame.env[in.operands[i]])
	}
	return v
}

func (e *evaluator) placeOf(v value) place {
	if v.kind != aggregate {
		e.failf("%s is used where an array or POD is needed", v.kind)
	}
	return *v.at
}

func (e *evaluator) step(p place, step bindings.Step) place {
	next, err := p.path.Select(e.instr.op.Pos, step)
	e.check(err)
	return p.with(next)
}

func (e *evaluator) readRecord(pod value) value {
	switch {
	case pod.isChoice():
		return e.mapChoice(pod, e.readRecord)
	case pod.kind == unset:
		return e.blank(e.resultType(0))
	}
	return e.readPart(e.step(e.placeOf(pod), bindings.Record(e.instr.name)))
}

func (e *evaluator) writeRecord(pod, v value) {
	if pod.isChoice() {
		e.forEachTarget(pod, func(pod value) { e.writeRecord(pod, v) })
		return
	}
	e.assign(e.step(e.placeOf(pod), bindings.Record(e.instr.name)), v)
}

func (e *evaluator) readArray(array value, indices []int) value {
	switch {
	case array.isChoice():
		return e.mapChoice(array, func(array value) value { return e.readArray(array, indices) })
	case array.kind == unset:
		return e.blank(e.resultType(0))
	}
	p, rest := e.descend(array, indices, nil)
	cause := e.causeOfIndices(indices[:len(indices)-len(rest)])
	if len(rest) > 0 {
		return e.tie(e.readSelection(e.selection(p, rest)), cause)
	}
	return e.tie(e.readElement(p), cause)
}

// causeOfIndices joins the ties of the indices that descend has followed.
func (e *evaluator) causeOfIndices(slots []int) (cause value) {
	if e.hasFallible {
		for _, slot := range slots {
			cause = e.join(cause, e.frame.env[slot])
		}
	}
	return cause
}

// readElement shares a POD in witness code, because circom's counters of missing inputs are
// changed in the element that was read and are not always stored back.
func (e *evaluator) readElement(p place) value {
	if e.sharesElement(p) {
		return p.valueOf(aggregate)
	}
	return e.readPart(p)
}

func (e *evaluator) sharesElement(p place) bool {
	return !e.constraining && p.shape().Records() > 0 && p.path.Writable() == nil
}

func (e *evaluator) writeArray(array value, indices []int, v value) {
	if array.isChoice() {
		e.forEachTarget(array, func(array value) { e.writeArray(array, indices, v) })
		return
	}
	p, rest := e.descend(array, indices, e.bare(v).at)
	if len(rest) > 0 {
		e.writeSelection(e.selection(p, rest), v)
	} else {
		e.assign(p, v)
	}
	e.tieLeaves(p, e.causeOfIndices(indices[:len(indices)-len(rest)]))
}

// descend follows indices for as long as they are known, and returns the rest. An index that is out
// of bounds in code that may never run counts as unknown. stored is what will be written, if any.
func (e *evaluator) descend(array value, indices []int, stored *place) (place, []int) {
	if e.placeOf(array).isGrowing() {
		e.grow(array.at, indices, stored)
	}
	p := *array.at
	for n, slot := range indices {
		i := e.untied(e.as(index, e.frame.env[slot]))
		switch dims := p.shape().Dims(); {
		case dims != nil && !i.dynamic && uint64(i.bits) < uint64(dims[0]):
			p = p.element(int(i.bits))
		case dims != nil && (i.dynamic || e.region != nil || e.conditional):
			return p, indices[n:]
		default:
			p = e.step(p, bindings.Index(int64(i.bits))) // for its error
		}
	}
	return p, nil
}

func (e *evaluator) arrayLength(array, dimension value) value {
	if array.isChoice() {
		// Where all alternatives have one length, that stays a constant which can bound a loop.
		return e.untied(e.mapChoice(array, func(array value) value { return e.arrayLength(array, dimension) }))
	}
	p, d := e.placeOf(array), e.constantIndex(dimension, "the dimension of array.len")
	dims := p.shape().Dims()
	if d < 0 || d >= int64(len(dims)) {
		e.failf("%s has no dimension %d", p.shape().Type(), d)
	}
	if p.isGrowing() && p.growth.isOpen(int(d)) {
		e.failf("the size of %s is not known here", p.growth.typ)
	}
	return integer(dims[d])
}

func (e *evaluator) quantify(in *instr, array value) value {
	if array.isChoice() {
		return e.mapChoice(array, func(array value) value { return e.quantify(in, array) })
	}
	p, combine := e.sized(e.placeOf(array), nil), scalar.BoolOr
	if p.shape().Element() == nil {
		e.failf("%s ranges over an array, not over %s", in.op.Name(), p.shape().Type())
	}
	if in.kind == ir.BoolForall {
		combine = scalar.BoolAnd
	}
	result := truth(in.kind == ir.BoolForall)
	for i := range p.shape().Dims()[0] {
		holds := e.run(in.blocks[0], []value{e.read(p.element(i))}, nil)
		result = e.apply(boolean, combine, result, e.as(boolean, holds[0]))
	}
	return result
}
