package eval

// This file handles arrays that are made without their sizes, as circom makes the inputs of a family:
//
//	%in = array.new : !array.type<? x !F>
//	array.write %in[%i2] = %x : <? x !F>, !F
//
// Such an array is as large as the indices that have been used on it: here 3. When it outgrows its object, it moves
// to one that is twice as long. So the object may have room to spare, and whatever takes the array as a whole must
// go through sized.

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A growth is the state of a growing array. It is replaced and never changed, so copies of the array share it.
type growth struct {
	declared *ir.ArrayType
	// length is the true size of the first dimension. Only that one has room to spare.
	length int
	// shared is nil, unless other arrays must have the same length: see SizesFromUse.
	shared *sharedSize
}

// isOpen reports whether the declared type leaves the size of a dimension open.
func (g *growth) isOpen(dimension int) bool {
	_, isStatic := g.declared.Dims[dimension].(ir.IntAttr)
	return !isStatic
}

// isGrowing reports whether p is the whole of a growing array.
func (p place) isGrowing() bool { return p.growth != nil && p.path == p.root }

func (v value) isGrowing() bool { return v.hasPlace() && v.place().isGrowing() }

// newGrowing returns an array of type t, in which each open size is 0 for now.
func (s *storage) newGrowing(t *ir.ArrayType) value {
	dims := make([]int, len(t.Dims))
	for i, dim := range t.Dims {
		if size, isStatic := dim.(ir.IntAttr); isStatic {
			// Making a shape of this one dimension refuses a size that is negative or too large.
			dims[i] = s.shapes.of(&ir.ArrayType{Dims: []ir.Attr{size}, Elem: ir.NoneType{}}).Leaves()
		}
	}
	p := s.newLocal(s.shapes.ofArray(dims, t.Elem))
	p.growth = &growth{declared: t, length: dims[0]}
	return aggregateAt(p)
}

// grow makes room in a growing array for an access at the given indices. For a write, written is the value.
func (s *storage) grow(array value, indices []name, written value) {
	p := array.place()
	g := p.growth
	oldDims := p.shape().Dims()
	needed := s.neededSizes(len(oldDims), indices, written)
	dims := slices.Clone(oldDims)
	for d := range min(len(dims), len(needed)) {
		if g.isOpen(d) {
			dims[d] = max(dims[d], needed[d])
		}
	}
	length := g.length
	if len(needed) > 0 && g.isOpen(0) {
		length = max(length, needed[0])
	}
	hasRoom := slices.Equal(dims, oldDims)
	if hasRoom && length == g.length {
		return
	}
	if s.region != nil && s.region.isYoungerThan(p.object) {
		s.cursor.failf("the size of this array is not given, and cannot depend on the witness")
	}
	if g.shared != nil {
		g.shared.growTo(length, s.cursor)
	}
	if !hasRoom {
		if len(indices) > 0 && dims[0] > oldDims[0] {
			dims[0] = max(dims[0], 2*oldDims[0]) // so that filling n elements takes only log n moves
		}
		p = s.resized(p, dims)
		p.holdsSignals = array.place().holdsSignals
		array.moveTo(p)
	}
	p.growth = &growth{declared: g.declared, length: length, shared: g.shared}
}

// neededSizes returns the least sizes that an access needs, in an array with so many dimensions. Those beyond the
// indices come from the sub-array that is written, if any.
func (s *storage) neededSizes(dimensions int, indices []name, written value) (needed []int) {
	for _, operand := range indices {
		i := s.emit.constantIndex(s.cursor.frame.env[operand], "an index into an array of unknown size")
		i = min(i, int64(s.budget.MaxArraySize())) // still too large, but now sure to fit into an int
		needed = append(needed, int(i)+1)
	}
	if written.hasPlace() && len(indices) < dimensions {
		needed = append(needed, s.sized(written.place(), nil).shape().Dims()...)
	}
	return needed
}

// resized returns a new array of the given sizes, with the elements that it has in common with a growing array.
func (s *storage) resized(p place, dims []int) place {
	resized := s.newLocal(s.shapes.ofArray(dims, p.growth.declared.Elem))
	s.copyOverlap(resized, p, len(dims))
	return resized
}

// copyOverlap copies the elements that two arrays both have. The arrays have so many dimensions.
func (s *storage) copyOverlap(to, from place, dimensions int) {
	s.budget.Spend(1)
	if dimensions == 0 || slices.Equal(to.shape().Dims(), from.shape().Dims()) {
		s.transfer(to, from)
		return
	}
	for i := range min(to.shape().Dims()[0], from.shape().Dims()[0]) {
		s.copyOverlap(to.element(i), from.element(i), dimensions-1)
	}
}

// trueDims returns the sizes of a growing array, without the room that it has to spare.
func trueDims(p place) []int {
	dims := slices.Clone(p.shape().Dims())
	dims[0] = p.growth.length
	if shared := p.growth.shared; shared != nil {
		dims[0] = shared.length
	}
	return dims
}

// trueShape returns the shape of any place, without room to spare.
func (s *storage) trueShape(p place) *shape {
	if !p.isGrowing() {
		return p.shape()
	}
	return s.shapes.ofArray(trueDims(p), p.growth.declared.Elem)
}

// sized returns p or, for a growing array, a copy of its true size. If a shape is wanted, the open sizes of the
// copy are at least those of that shape, and the further elements are unset.
func (s *storage) sized(p place, wanted *shape) place {
	if !p.isGrowing() {
		return p
	}
	dims := trueDims(p)
	if wanted != nil && len(wanted.Dims()) == len(dims) {
		for d, size := range wanted.Dims() {
			if p.growth.isOpen(d) {
				dims[d] = max(dims[d], size)
			}
		}
	}
	return s.resized(p, dims)
}
