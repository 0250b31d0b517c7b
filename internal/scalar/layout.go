package scalar

import (
	"sort"
	"strconv"
)

// A Layout says how a value lies in the memory of components: one slot for each scalar leaf, in
// order, with subcomponents in line. A scalar has neither Element nor Parts. A component has at
// least one slot, so that its address tells which it is.
type Layout struct {
	Size int
	// Struct is the name of a component's type, with its arguments.
	Struct string
	// Element is set for an array whose elements all lie alike.
	Element *Layout
	// Parts are the members of a component, the records of a POD, or the elements of any other array.
	Parts []Part
}

// A Part is a piece of a Layout.
type Part struct {
	Step   string // as it stands in a path: ".name" or "[3]"
	Offset int
	Site   uint32 // of the declaration, for a member
	*Layout
}

// Append adds a part at the end of l.
func (l *Layout) Append(step string, part *Layout) {
	l.Parts = append(l.Parts, Part{Step: step, Offset: l.Size, Layout: part})
	l.Size += part.Size
}

// AppendPath appends the steps from l down to the slot at offset, or to the part there whose
// layout is stop.
func (l *Layout) AppendPath(path []byte, offset int, stop *Layout) []byte {
	for l != stop && offset < l.Size {
		switch {
		case l.Element != nil:
			l = l.Element
			path = append(strconv.AppendInt(append(path, '['), int64(offset/l.Size), 10), ']')
			offset %= l.Size
		case l.Parts != nil:
			parts := l.Parts
			i := sort.Search(len(parts), func(i int) bool { return parts[i].Offset+parts[i].Size > offset })
			if i == len(parts) {
				return path
			}
			part := parts[i]
			l, path, offset = part.Layout, append(path, part.Step...), offset-part.Offset
		default:
			return path
		}
	}
	return path
}
