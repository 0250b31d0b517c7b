package ir

import "fmt"

// Location is a loc(...): where in the frontend's source something came from.
type Location struct {
	Kind     LocationKind
	Pos, End Position    // of a FileLocation; End.Line is 0 unless it is a range
	Name     string      // of a NameLocation
	Metadata Attr        // of a FusedLocation, or nil
	Children []*Location // the named location, if any; callee and caller; or the fused parts
}

// LocationKind says which form a [Location] has.
type LocationKind uint8

// The forms of location.
const (
	UnknownLocation LocationKind = iota
	FileLocation
	NameLocation
	CallSiteLocation
	FusedLocation
)

// Source returns the first file position in l, a callee's before its caller's. l may be nil.
func (l *Location) Source() (Position, bool) {
	if l == nil {
		return Position{}, false
	}
	for _, child := range l.Children {
		if pos, ok := child.Source(); ok {
			return pos, true
		}
	}
	return l.Pos, l.Kind == FileLocation
}

// String returns the LLZK spelling, "loc(...)".
func (l *Location) String() string { return "loc(" + l.content() + ")" }

func (l *Location) content() string {
	switch l.Kind {
	case FileLocation:
		s := fmt.Sprintf("%s:%d:%d", quote(l.Pos.File), l.Pos.Line, l.Pos.Column)
		if l.End.Line != 0 {
			s += fmt.Sprintf(" to %d:%d", l.End.Line, l.End.Column)
		}
		return s
	case NameLocation:
		if len(l.Children) == 0 {
			return quote(l.Name)
		}
		return quote(l.Name) + "(" + l.Children[0].content() + ")"
	case CallSiteLocation:
		return "callsite(" + join(l.Children, " at ", (*Location).content) + ")"
	case FusedLocation:
		s := "fused"
		if l.Metadata != nil {
			s += "<" + l.Metadata.String() + ">"
		}
		return s + "[" + join(l.Children, ", ", (*Location).content) + "]"
	}
	return "unknown"
}
