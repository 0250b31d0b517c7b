package eval

import (
	"fmt"
	"slices"
	"sort"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// A layout ties the leaves of a shape to the slots of a scalar.Layout. A leaf that is a component or
// a box takes as many slots as what it holds.
type layout struct {
	*scalar.Layout
	shape     *shape
	structure *structure // of a component
	element   *layout
	parts     []*layout
	starts    []int // the first leaf of each record
	fault     error // why a leaf has no layout, should anything read it
}

// leaf returns the first slot and the layout of leaf i.
func (l *layout) leaf(i int) (offset int, _ *layout) {
	for s := l.shape; !s.IsLeaf(); {
		var n int
		if element := s.Element(); element != nil {
			n, i, s = i/element.Leaves(), i%element.Leaves(), element
		} else {
			n = sort.SearchInts(l.starts, i+1) - 1
			i -= l.starts[n]
			_, s = s.Record(n)
		}
		if l.element != nil {
			offset, l = offset+n*l.element.Size, l.element
		} else {
			offset, l = offset+l.Parts[n].Offset, l.parts[n]
		}
	}
	return offset, l
}

// layoutOfStruct goes by the types of the members if they say enough, and else by what @compute
// stores: an element of a family is the instance that it was computed with.
func (e *evaluator) layoutOfStruct(s *structure) *layout {
	switch {
	case s.layout != nil:
	case e.factsOf(s.members).concrete:
		e.layOut(s, nil)
	default:
		outer := e.builder
		e.builder = &builder{fn: &scalar.Func{}}
		e.entry(s, e.role(s, "product"))
		e.builder = outer
	}
	return s.layout
}

func (e *evaluator) layOut(s *structure, members *place) {
	if s.layingOut {
		e.failf("%s contains itself", s.instance)
	}
	s.layingOut = true
	l := e.layOutParts(s.members, members, nil)
	for i := range l.Parts {
		l.Parts[i].Site = e.siteOf(s.defs[i])
	}
	l.structure, l.Struct, l.Size = s, s.instance.String(), max(l.Size, 1)
	s.layout = l
}

// layoutOf lays out a shape. held is what is stored there, if known, and indices lead to it.
func (e *evaluator) layoutOf(s *shape, held *place, indices []int64) *layout {
	concrete := e.factsOf(s).concrete
	if l := e.layouts[s]; l != nil {
		return l
	}
	var l *layout
	e.nest()
	switch {
	case !s.IsLeaf():
		l = e.layOutParts(s, held, indices)
	case !concrete:
		l = e.layOutOpenLeaf(s, held, indices)
	case kindOf(s.Type()) == component:
		l = e.layoutOfStruct(e.structureOf(s.Type()))
	case kindOf(s.Type()) == felt:
		l = &layout{Layout: &scalar.Layout{Size: 1}, shape: s}
	default:
		l = &layout{Layout: scalar.NonSignal(), shape: s}
	}
	e.nesting--
	if concrete {
		e.layouts[s] = l
	}
	return l
}

func (e *evaluator) layOutParts(s *shape, held *place, indices []int64) *layout {
	l := &layout{Layout: &scalar.Layout{}, shape: s}
	add := func(step string, part *shape, at func(place) place, indices []int64) {
		var inner *place
		if held != nil {
			p := at(*held)
			inner = &p
		}
		e.spend(1)
		l.parts = append(l.parts, e.layoutOf(part, inner, indices))
		l.Append(step, l.parts[len(l.parts)-1].Layout)
		e.checkSize(l.Size)
	}
	switch element := s.Element(); {
	case s.Leaves() == 0: // this is where a recursive template ends
	case element == nil:
		leaves := 0
		for i := range s.Records() {
			name, record := s.Record(i)
			l.starts, leaves = append(l.starts, leaves), leaves+record.Leaves()
			add("."+name, record, func(p place) place { return p.child(i) }, indices)
		}
	case e.factsOf(s).concrete:
		l.element = e.layoutOf(element, nil, nil)
		l.Element, l.Size = l.element.Layout, limits.Product(s.Dims()[0], l.element.Size)
		e.checkSize(l.Size)
	default:
		for i := range s.Dims()[0] {
			add(fmt.Sprintf("[%d]", i), element, func(p place) place { return p.element(i) }, append(slices.Clip(indices), int64(i)))
		}
	}
	return l
}

func (e *evaluator) checkSize(slots int) {
	if slots > e.Limits.ArraySize {
		e.exceeded("the component has too many signals", e.Limits.ArraySize, option.ArraySize)
	}
}

// layOutOpenLeaf lays out what was stored at a leaf whose type leaves something open. If nothing
// was, the type's affine maps are applied to the leaf's indices.
func (e *evaluator) layOutOpenLeaf(s *shape, held *place, indices []int64) *layout {
	if held != nil {
		for _, alt := range alternativesOf(e.load(*held)) {
			switch v := alt.value; {
			case v.kind == component && v.at.stored != nil:
				return v.at.stored.layout
			case v.kind == aggregate:
				box := e.sized(*v.at, nil)
				return e.layoutOf(box.shape(), &box, indices)
			}
		}
	}
	t, err := polymorphic.ApplyMaps(s.Type(), func(_ int, m *ir.AffineMap) (dims, syms []int64, ok bool) {
		if m.NumDims+m.NumSyms != len(indices) {
			return nil, nil, false
		}
		return indices[:m.NumDims], indices[m.NumDims:], true
	})
	if err == nil && polymorphic.IsConcrete(t) && e.indicesFix(t) {
		return e.layoutOf(e.shapeOf(t), nil, nil)
	}
	fault := fmt.Errorf("this part of a member is never stored by @compute, and its type %s does not say what it is; %s", s.Type(), tryConcrete)
	return &layout{Layout: &scalar.Layout{}, shape: s, fault: fault}
}
