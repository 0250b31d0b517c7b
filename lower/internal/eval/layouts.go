package eval

import (
	"fmt"
	"slices"
	"sort"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// layouts gives the members of each instance their slots in the memory of components.
//
// Mostly the types of the members say enough. They do not for a family, whose elements are different instances:
//
//	struct.member @bits : !array.type<3 x !struct.type<@Num2Bits<[#map]>>>
//
// Each element is then the instance that @compute stores there. So such a struct is laid out only when its
// @compute has been evaluated.
type layouts struct {
	basics
	structs *structs
	program *program
	// evaluateCompute evaluates the witness side of an instance, which ends by calling layOutStruct for it.
	evaluateCompute func(*structInstance)
	byShape         map[*shape]*layout // only for concrete shapes
	labelUses       map[string]int     // see uniqueName
}

// A layout ties the leaves of a shape to the slots of a scalar.Layout. A leaf that holds a component or an
// aggregate takes as many slots as that does.
type layout struct {
	*scalar.Layout
	shape    *shape
	instance *structInstance // of a component

	// An array whose elements lie alike has element. Any other array has parts, and so has a POD or a component.
	element     *layout
	parts       []*layout
	firstLeaves []int // of each record

	// fault says why a leaf has no layout, should anything read it.
	fault error
}

func newLayouts(b basics, ss *structs, p *program, evaluateCompute func(*structInstance)) *layouts {
	return &layouts{
		basics:          b,
		structs:         ss,
		program:         p,
		evaluateCompute: evaluateCompute,
		byShape:         map[*shape]*layout{},
		labelUses:       map[string]int{},
	}
}

// leaf returns the first slot and the layout of leaf i of l's shape.
func (l *layout) leaf(i int) (slot int, leaf *layout) {
	// The walk follows the shape and not the layout, which would go on into what a leaf holds.
	for s := l.shape; !s.IsLeaf(); {
		var n int // the number of the element or record in which the leaf is
		if element := s.Element(); element != nil {
			n = i / element.Leaves()
			i %= element.Leaves()
			s = element
		} else {
			n = sort.SearchInts(l.firstLeaves, i+1) - 1 // the last record that starts at or before i
			i -= l.firstLeaves[n]
			_, s = s.Record(n)
		}
		if l.element != nil {
			slot += n * l.element.Size
			l = l.element
		} else {
			slot += l.Parts[n].Offset
			l = l.parts[n]
		}
	}
	return slot, l
}

// An evidence is what @compute has stored in a part of a member. Only a part whose type is not concrete needs any,
// and for the others it may be nil.
type evidence struct {
	storage *storage
	place   place
	indices []int64 // those that lead from the member to the part
	// mayAssume reports whether a leaf in which nothing is stored may be taken to have the given type.
	mayAssume func(ir.Type) bool
}

func (ev *evidence) at(p place) *evidence {
	moved := *ev
	moved.place = p
	return &moved
}

func (ev *evidence) record(i int) *evidence {
	if ev == nil {
		return nil
	}
	return ev.at(ev.place.child(i))
}

func (ev *evidence) element(i int) *evidence {
	element := ev.at(ev.place.element(i))
	element.indices = append(slices.Clip(ev.indices), int64(i))
	return element
}

// ofStruct returns the layout of an instance, and makes it first if need be.
func (ls *layouts) ofStruct(s *structInstance) *layout {
	switch {
	case s.layout != nil:
	case ls.shapes.isConcrete(s.members):
		ls.layOutStruct(s, nil)
	default:
		ls.evaluateCompute(s)
	}
	return s.layout
}

// layOutStruct sets the layout of an instance that has none yet.
func (ls *layouts) layOutStruct(s *structInstance, members *evidence) {
	if s.isBeingLaidOut {
		ls.cursor.failf("%s contains itself", s.instance)
	}
	s.isBeingLaidOut = true
	l := ls.layOutParts(s.members, members)
	inputs := s.inputNames()
	for i := range l.Parts {
		member := s.memberDefs[i]
		l.Parts[i].Site = ls.program.siteOf(member)
		// circom's inputs are public members too.
		l.Parts[i].IsOutput = member.Attrs.Has("llzk.pub") && !inputs[sourceName(member)]
	}
	l.instance = s
	l.Struct = ls.uniqueName(s)
	ls.nameMembers(s, l)
	l.Size = max(l.Size, 1) // so that its address tells it from the next component
	s.layout = l
}

func (ls *layouts) ofShape(s *shape, stored *evidence) *layout {
	if l := ls.byShape[s]; l != nil {
		return l
	}
	ls.budget.Enter()
	defer ls.budget.Leave()
	isConcrete := ls.shapes.isConcrete(s)
	var l *layout
	switch {
	case !s.IsLeaf():
		l = ls.layOutParts(s, stored)
	case !isConcrete:
		l = ls.layOutOpenLeaf(s, stored)
	case kindOf(s.Type()) == component:
		l = ls.ofStruct(ls.structs.of(s.Type()))
	case kindOf(s.Type()) == felt:
		l = &layout{Layout: &scalar.Layout{Size: 1}, shape: s}
	default:
		l = &layout{Layout: scalar.NonSignal(), shape: s}
	}
	if isConcrete {
		ls.byShape[s] = l
	}
	return l
}

// layOutParts lays out an array or a POD.
func (ls *layouts) layOutParts(s *shape, stored *evidence) *layout {
	l := &layout{Layout: &scalar.Layout{}, shape: s}
	switch {
	case s.Leaves() == 0:
		// The type of the elements is not looked at. A recursive template ends in an empty array of itself.
	case s.Element() == nil:
		leaves := 0
		for i := range s.Records() {
			recordName, record := s.Record(i)
			l.firstLeaves = append(l.firstLeaves, leaves)
			leaves += record.Leaves()
			ls.appendPart(l, "."+recordName, record, stored.record(i))
		}
	case ls.shapes.isConcrete(s):
		l.element = ls.ofShape(s.Element(), nil)
		l.Element = l.element.Layout
		l.Size = limits.Product(s.Dims()[0], l.element.Size)
		ls.budget.CheckComponentSize(l.Size)
	default:
		for i := range s.Dims()[0] {
			ls.appendPart(l, fmt.Sprintf("[%d]", i), s.Element(), stored.element(i))
		}
	}
	return l
}

// appendPart lays out a shape at the end of l. step is how a path names it.
func (ls *layouts) appendPart(l *layout, step string, s *shape, stored *evidence) {
	ls.budget.Spend(1)
	part := ls.ofShape(s, stored)
	l.parts = append(l.parts, part)
	l.Append(step, part.Layout)
	ls.budget.CheckComponentSize(l.Size)
}

// layOutOpenLeaf lays out what was stored at a leaf whose type leaves something open. If nothing was, it applies
// the type's affine maps to the leaf's indices: element 2 of an array of @Bits<[(i) -> (i + 1)]> is a @Bits<[3]>.
func (ls *layouts) layOutOpenLeaf(s *shape, stored *evidence) *layout {
	for _, alt := range stored.storage.load(stored.place).alternatives() {
		switch {
		case alt.value.isFinished():
			return alt.value.location().layout
		case alt.value.kind == aggregate:
			held := stored.storage.sized(alt.value.place(), nil)
			return ls.ofShape(held.shape(), stored.at(held))
		}
	}
	t, err := polymorphic.ApplyMaps(s.Type(), func(_ int, m *ir.AffineMap) (dims, syms []int64, ok bool) {
		if m.NumDims+m.NumSyms != len(stored.indices) {
			return nil, nil, false
		}
		return stored.indices[:m.NumDims], stored.indices[m.NumDims:], true
	})
	if err == nil && polymorphic.IsConcrete(t) && stored.mayAssume(t) {
		return ls.ofShape(ls.shapes.of(t), nil)
	}
	fault := fmt.Errorf("this part of a member is never stored by @compute, "+
		"and its type %s does not say what it is; %s", s.Type(), tryConcrete)
	return &layout{Layout: &scalar.Layout{}, shape: s, fault: fault}
}
