package eval

// This file spills arrays.
//
// A write at an index from the witness could hit any element, so it leaves a select for each. A loop of n such
// writes to n elements would leave n*n nodes. Once an array has caused enough of that work, its leaves move to the
// cells of an Array node, and each later access is a single node.
//
// Rows cannot index cells, so no constraint may depend on a spilled array.

import (
	"errors"
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A spillPolicy says when arrays are spilled, and finds out afterwards whether that was a mistake.
type spillPolicy struct {
	// spillsForConstraints allows spilling on the constraint side. It saves time on the witness code that circom
	// leaves in @constrain, on which no constraint depends.
	spillsForConstraints bool
	// faults are the errors that a constraint gets if it needs a spilled array.
	faults map[*ir.Error]bool
}

// maxIndexingWork returns how many leaves may be visited for indices into one object, before it is spilled.
func (p *spillPolicy) maxIndexingWork(side side) int {
	const (
		forWitness     = 1 << 12
		forConstraints = 1 << 17 // higher, since a mistake costs a second evaluation
	)
	switch {
	case side == witnessSide:
		return forWitness
	case p.spillsForConstraints:
		return forConstraints
	}
	return math.MaxInt
}

// wasMistaken reports whether a constraint has turned out to need a spilled array.
func (p *spillPolicy) wasMistaken(circuit *scalar.Circuit) bool {
	if len(p.faults) == 0 {
		return false
	}
	_, err := circuit.Constrain.Slice(scalar.Constraints)
	fault, isFault := errors.AsType[*ir.Error](err)
	return isFault && p.faults[fault]
}

// spillIfCostly spills an object that has caused too much work, if it can be spilled.
func (s *storage) spillIfCostly(o *object) {
	if o.indexingWork > s.spills.maxIndexingWork(s.emit.side) {
		s.spillIfPossible(o)
	}
}

func (s *storage) spillIfPossible(o *object) {
	if o.holdsSignals {
		return // its cells would not show which assignment belongs to which signal
	}
	if !o.isSpilled && o.growth == nil && o.whole().isWritable() && s.shapes.hasOnlyScalars(o.root.Shape()) {
		s.spill(o)
	}
}

// spill moves an object's leaves to cells.
//
// The code for that must run whenever the object exists, so it cannot stand in a region that is younger than the
// object. The outermost such region is abandoned, and its caller spills the object and starts it over.
func (s *storage) spill(o *object) {
	var outermost *region
	for r := s.region; r != nil && r.isYoungerThan(o); r = r.outer {
		outermost = r
	}
	if outermost != nil {
		outermost.abandon(o)
	}
	whole := o.whole()
	leaves := whole.shape().Leaves()
	cells := s.emit.add(scalar.Node{Op: scalar.Array, C: scalar.Ref(leaves)})
	s.budget.Spend(leaves)
	for i := range leaves {
		// A cell starts as 0, which is also what an unset leaf reads as.
		if v := s.load(whole.leaf(i)); !v.is(field.Zero) {
			s.emit.add(scalar.Node{Op: scalar.CellStore, A: cells, B: s.emit.ref(knownIndex(i)), C: s.emit.ref(v)})
		}
	}
	o.isSpilled = true
	o.cells = cells
	o.pickLists = pickLists{}
}

// loadCell reads the cell that is offset cells after a leaf of a spilled object.
func (s *storage) loadCell(leaf place, offset value) value {
	v := s.emit.addValue(leaf.kind(), scalar.Node{Op: scalar.CellLoad, A: leaf.cells, B: s.cellNumber(leaf, offset)})
	if s.emit.side == witnessSide {
		return v
	}
	const reason = "a constraint needs an element of an array that only the witness program can index"
	v, fault := s.emit.invalidAndFallible(v, reason)
	s.spills.faults[fault] = true
	return v
}

// storeCell writes the cell that is offset cells after a leaf of a spilled object.
func (s *storage) storeCell(leaf place, offset, v value) {
	number := s.cellNumber(leaf, offset)
	stored := s.emit.ref(s.emit.as(leaf.kind(), v))
	s.emit.add(scalar.Node{Op: scalar.CellStore, A: leaf.cells, B: number, C: stored})
}

func (s *storage) cellNumber(leaf place, offset value) scalar.Ref {
	return s.emit.ref(s.emit.apply(index, scalar.IntAdd, offset, knownIndex(leaf.path.Offset())))
}
