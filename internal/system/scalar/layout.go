package scalar

import (
	"sort"
	"strconv"
)

// A Layout says how a value lies in the memory of components: one slot for each scalar leaf, in
// order, with subcomponents in line. A scalar has neither Element nor Parts. A component has at
// least one slot, so that its address tells which it is.
//
// A struct with the members "out: felt" and "bits: array of 3 felts" has the size 4, and the parts ".out" at offset
// 0 and ".bits" at offset 1. The path of its slot 2 is ".bits[1]".
type Layout struct {
	Size int
	// Struct is the name of a component's type, with its arguments, as people are to see it.
	Struct string
	// Element is set for an array whose elements all lie alike.
	Element *Layout
	// Parts are the members of a component, the records of a POD, or the elements of any other array.
	Parts []Part
	// Uncomputed holds the offsets of the subcomponents that a component's @compute never stores. A
	// circuit file does not keep it.
	Uncomputed map[int]bool
}

// A Part is a piece of a Layout.
//
// A member whose elements have names of their own has no Step. Its parts are those elements, with steps such as
// ".eq[1][0]".
type Part struct {
	Step   string // as it stands in a path: ".name" or "[3]"
	Offset int
	Site   uint32 // of the declaration, for a member
	// IsOutput is set for a member that is an output of its component. A circuit file does not keep it.
	IsOutput bool
	*Layout
}

// Append adds a part at the end of l.
func (l *Layout) Append(step string, part *Layout) {
	l.Parts = append(l.Parts, Part{Step: step, Offset: l.Size, Layout: part})
	l.Size += part.Size
}

// MarkUncomputed adds an offset to Uncomputed.
func (l *Layout) MarkUncomputed(offset int) {
	if l.Uncomputed == nil {
		l.Uncomputed = map[int]bool{}
	}
	l.Uncomputed[offset] = true
}

// AppendPath appends the steps from l down to the slot at offset, or to the part there whose
// layout is stop.
func (l *Layout) AppendPath(path []byte, offset int, stop *Layout) []byte {
	for l != stop && offset < l.Size {
		if l.Element != nil {
			l = l.Element
			path = append(path, '[')
			path = strconv.AppendInt(path, int64(offset/l.Size), 10)
			path = append(path, ']')
			offset %= l.Size
			continue
		}
		part, found := l.partAt(offset)
		if !found {
			return path
		}
		l = part.Layout
		path = append(path, part.Step...)
		offset -= part.Offset
	}
	return path
}

// partAt returns the part in which a slot lies.
func (l *Layout) partAt(offset int) (part *Part, found bool) {
	parts := l.Parts
	i := sort.Search(len(parts), func(i int) bool { return parts[i].Offset+parts[i].Size > offset })
	if i == len(parts) {
		return nil, false
	}
	return &parts[i], true
}

// ComponentAt returns the innermost component, of l and those within it, that holds the slot at offset.
func (l *Layout) ComponentAt(offset int) (component *Layout) {
	for {
		if l.Struct != "" {
			component = l
		}
		if l.Element != nil && l.Size > 0 {
			l = l.Element
			offset %= l.Size
			continue
		}
		part, found := l.partAt(offset)
		if !found {
			return component
		}
		l = part.Layout
		offset -= part.Offset
	}
}

// EachDistinct visits l and each layout within it once, after those within that one.
func (l *Layout) EachDistinct(visit func(*Layout)) { l.eachUnseen(map[*Layout]bool{}, visit) }

func (l *Layout) eachUnseen(seen map[*Layout]bool, visit func(*Layout)) {
	if l == nil || seen[l] {
		return
	}
	seen[l] = true
	l.Element.eachUnseen(seen, visit)
	for _, part := range l.Parts {
		part.eachUnseen(seen, visit)
	}
	visit(l)
}

// Signals returns the number of felts in l.
func (l *Layout) Signals() int {
	counts := map[*Layout]int{}
	l.EachDistinct(func(inner *Layout) {
		switch {
		case inner.IsSignal():
			counts[inner] = 1
		case inner.Element != nil && inner.Size > 0:
			counts[inner] = inner.Size / inner.Element.Size * counts[inner.Element]
		}
		for _, part := range inner.Parts {
			counts[inner] += counts[part.Layout]
		}
	})
	return counts[l]
}

// IsSignal reports whether l is one felt.
func (l *Layout) IsSignal() bool {
	return l.Size == 1 && l.Struct == "" && l.Element == nil && len(l.Parts) == 0
}

// NonSignal returns the layout of a scalar that is no felt: one slot, in which no part lies.
func NonSignal() *Layout { return &Layout{Size: 1, Parts: []Part{{Layout: &Layout{}}}} }

// A Place is a layout within another.
type Place struct {
	*Layout
	Address int
	Site    uint32 // of the member that it is or is within
}

// Walk visits l and, in order, all within it that has slots. It enters a place if visit returns true.
func (l *Layout) Walk(visit func(Place) bool) { Place{Layout: l}.walk(visit) }

func (p Place) walk(visit func(Place) bool) {
	if p.Size == 0 || !visit(p) {
		return
	}
	if p.Element != nil {
		for offset := 0; offset+p.Element.Size <= p.Size; offset += p.Element.Size {
			Place{Layout: p.Element, Address: p.Address + offset, Site: p.Site}.walk(visit)
		}
	}
	for _, part := range p.Parts {
		inner := Place{Layout: part.Layout, Address: p.Address + part.Offset, Site: p.Site}
		if p.Struct != "" {
			inner.Site = part.Site
		}
		inner.walk(visit)
	}
}
