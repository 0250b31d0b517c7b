package eval

import (
	"errors"
	"math"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A selection is a part of an array at indices that depend on the witness.
type selection struct {
	array  place
	rank   int   // how many indices there are
	count  int   // how many parts they range over
	number value // which part it is, in row-major order
	part   *shape
}

func (e *evaluator) selection(array place, indices []int) selection {
	s := selection{array: array, rank: len(indices), count: 1, number: integer(0), part: array.shape()}
	if len(indices) > len(s.part.Dims()) {
		e.failf("%s has too few dimensions for these indices", s.part.Type())
	}
	for _, slot := range indices {
		size := s.part.Dims()[0]
		if size > e.Limits.ArraySize || limits.Product(s.count, size) > e.Limits.ArraySize {
			e.exceeded("the array is too large", e.Limits.ArraySize, option.ArraySize)
		}
		i := e.as(index, e.frame.env[slot])
		s.number = node(index, e.emit(scalar.Index, e.ref(i), e.ref(s.number), scalar.Ref(size)))
		s.count, s.part = s.count*size, s.part.Element()
	}
	return s
}

// candidate returns part k.
func (s selection) candidate(k int) place {
	p, span := s.array, s.count
	for range s.rank {
		span /= p.shape().Dims()[0]
		p, k = p.element(k/span), k%span
	}
	return p
}

// alternatives turns the selection into a choice among all its candidates.
func (e *evaluator) alternatives(s selection) value {
	choice := newChoice(make([]alternative, s.count))
	for k := range s.count {
		guard := e.apply(boolean, scalar.IntEqual, s.number, integer(k))
		choice.alternatives[k] = alternative{guard: guard, value: s.candidate(k).valueOf(aggregate)}
	}
	return value{kind: aggregate, at: choice}
}

func (e *evaluator) readSelection(s selection) value {
	switch {
	case s.count == 0 || s.part.Leaves() == 0:
		return e.readNothing(s)
	case e.sharesElement(s.candidate(0)):
		return e.alternatives(s)
	case !e.factsOf(s.part).scalars:
		return e.mapChoice(e.alternatives(s), func(v value) value { return e.read(*v.at) })
	case s.part.IsLeaf():
		return e.pick(s, 0)
	}
	result := e.newLocal(s.part)
	for i := range s.part.Leaves() {
		e.store(result.leaf(i), e.pick(s, i))
	}
	return result.valueOf(aggregate)
}

// readNothing reads from an array that has no leaves. No Pick is left to show that the result comes
// from the indices, so it is tied to them.
func (e *evaluator) readNothing(s selection) value {
	v := e.blank(s.part.Type())
	if v.kind == unset && e.isFallible(s.number) {
		return e.tieChoice(kindOf(s.part.Type()), alternativesOf(v), s.number)
	}
	return e.tie(v, s.number)
}

// maxChurn is how much work an array may cause through indices that depend on the witness before it
// is spilled. In @constrain that is a last resort, since no constraint can read a spilled array. It
// only saves time, on the witness code that circom leaves there: see constraintNeedsSpilledArray.
func (e *evaluator) maxChurn() int {
	switch {
	case !e.constraining:
		return 1 << 12
	case e.keepsConstrainedArrays:
		return math.MaxInt
	}
	return 1 << 17
}

// constraintNeedsSpilledArray reports whether spilling an array has turned out to be a mistake.
func (e *evaluator) constraintNeedsSpilledArray(result *scalar.Circuit) bool {
	if len(e.spillFaults) == 0 {
		return false
	}
	_, err := result.Constrain.Slice(scalar.Constraints)
	fault, isFault := errors.AsType[*ir.Error](err)
	return isFault && e.spillFaults[fault]
}

// pick reads leaf i of the selected part.
func (e *evaluator) pick(s selection, i int) value {
	first := s.candidate(0).leaf(i)
	if first.changed && !e.constraining && first.churn > e.maxChurn() && e.canSpill(first.object) {
		e.spill(first.object)
	}
	if first.spilled {
		return e.loadCell(first, e.apply(index, scalar.IntMul, s.number, integer(s.part.Leaves())))
	}
	if first.tables.entries == nil {
		first.tables.entries = map[tableKey]table{}
	}
	key := tableKey{first.tables.offset + first.path.Offset(), s.part.Leaves(), s.count}
	t := first.tables.entries[key]
	if t.owner != e.builder || t.region != nil && t.region.closed {
		refs := make([]scalar.Ref, s.count)
		for k := range refs {
			refs[k] = e.ref(e.loadScalar(s.array.leaf(k*s.part.Leaves() + i)))
		}
		e.spend(s.count)
		if !e.constraining {
			first.churn += s.count
		}
		t = table{e.emitList(refs), e.builder, e.region}
		first.tables.entries[key] = t
	}
	return e.selected(kindOf(first.shape().Type()), e.emit(scalar.Pick, e.ref(s.number), t.start, scalar.Ref(s.count)))
}

// A tableCache lets the Picks from an unchanged array, and from its copies, share their lists.
type tableCache struct {
	entries map[tableKey]table
	offset  int // of the object within the one that it was copied from
}

type tableKey struct{ first, stride, count int }

type table struct {
	start  scalar.Ref
	owner  *builder
	region *region
}

func (c tableCache) from(offset int) tableCache { return tableCache{c.entries, c.offset + offset} }

func (e *evaluator) writeSelection(s selection, v value) {
	if s.count == 0 {
		return
	}
	o := s.array.object
	e.prepareWrite(s.array)
	if o.churn += s.count * s.part.Leaves(); o.churn > e.maxChurn() && e.canSpill(o) {
		e.spill(o)
	}
	part := e.newLocal(s.part)
	e.assign(part, v)
	if !o.spilled {
		e.forEach(e.alternatives(s), func(target value) { e.assign(*target.at, e.contents(part)) })
		return
	}
	offset := e.apply(index, scalar.IntMul, s.number, integer(s.part.Leaves()))
	for i := range s.part.Leaves() {
		e.storeCell(s.candidate(0).leaf(i), offset, e.load(part.leaf(i)))
	}
}

func (e *evaluator) canSpill(o *object) bool {
	return !o.spilled && o.growth == nil && o.root.Writable() == nil && e.factsOf(o.root.Shape()).scalars
}

// spill moves an object's leaves to cells that the witness program can index. That must happen
// before any open region that the object predates, so such a region starts over.
func (e *evaluator) spill(o *object) {
	var outermost *region
	for r := e.region; r != nil && r.predates(o); r = r.outer {
		outermost = r
	}
	if outermost != nil {
		e.restart = &restart{outermost, o}
		panic(e.restart)
	}
	whole := o.whole()
	cells := e.emit(scalar.Array, 0, 0, scalar.Ref(whole.shape().Leaves()))
	e.spend(whole.shape().Leaves())
	for i := range whole.shape().Leaves() {
		if v := e.load(whole.leaf(i)); !v.is(field.Zero) {
			e.emit(scalar.CellStore, cells, e.ref(integer(i)), e.ref(v))
		}
	}
	o.spilled, o.cells, o.tables = true, cells, tableCache{}
}

// loadCell reads the cell that is offset cells after the leaf p.
func (e *evaluator) loadCell(p place, offset value) value {
	v := node(kindOf(p.shape().Type()), e.emit(scalar.CellLoad, p.cells, e.cell(p, offset), 0))
	if e.constraining {
		v = e.invalid(v, "a constraint needs an element of an array that only the witness program can index")
		if e.tracksFailures() {
			// The cell may hold a value that has failed, so a constraint that is tied to it needs it too.
			e.fn.Nodes[v.bits].Risk, e.hasFallible = scalar.CanFail, true
		}
		e.spillFaults[e.tables.Faults[e.instr.fault-1]] = true
	}
	return v
}

func (e *evaluator) storeCell(p place, offset, v value) {
	e.emit(scalar.CellStore, p.cells, e.cell(p, offset), e.ref(e.as(kindOf(p.shape().Type()), v)))
}

func (e *evaluator) cell(p place, offset value) scalar.Ref {
	return e.ref(e.apply(index, scalar.IntAdd, offset, integer(p.path.Offset())))
}
