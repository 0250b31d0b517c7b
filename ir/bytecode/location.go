package bytecode

import (
	"fmt"
	"math"

	"github.com/llzkc/llzkc/ir"
)

// The codes of the builtin attributes that are locations.
const (
	callSiteLoc      = 10
	fileLoc          = 11
	fusedLoc         = 12
	fusedMetadataLoc = 13
	nameLoc          = 14
	unknownLoc       = 15
	fileRangeLoc     = 22
)

func (r *reader) location(c *cursor) *ir.Location {
	d := r.attrOrLocation(c, c.varint())
	if d.loc == nil {
		c.damaged("expected a location, found %.60s", d.attr)
	}
	return d.loc
}

// knownLocation gives nil for loc(unknown), which is how bytecode says that there is none.
func (r *reader) knownLocation(c *cursor) *ir.Location {
	if loc := r.location(c); loc.Kind != ir.UnknownLocation {
		return loc
	}
	return nil
}

// builtinLocation returns nil if the code is not that of a location.
func (r *reader) builtinLocation(c *cursor, code uint64) *ir.Location {
	switch code {
	case unknownLoc:
		return &ir.Location{}
	case fileLoc:
		pos := ir.Position{File: r.text(c), Line: coordinate(c), Column: coordinate(c)}
		return &ir.Location{Kind: ir.FileLocation, Pos: pos}
	case fileRangeLoc:
		return r.fileRange(c)
	case callSiteLoc:
		return &ir.Location{Kind: ir.CallSiteLocation, Children: []*ir.Location{r.location(c), r.location(c)}}
	case fusedLoc:
		return &ir.Location{Kind: ir.FusedLocation, Children: list(c, r.location)}
	case fusedMetadataLoc:
		return &ir.Location{Kind: ir.FusedLocation, Children: list(c, r.location), Metadata: r.attr(c)}
	case nameLoc:
		loc := &ir.Location{Kind: ir.NameLocation, Name: r.text(c)}
		if child := r.knownLocation(c); child != nil {
			loc.Children = []*ir.Location{child}
		}
		return loc
	}
	return nil
}

func coordinate(c *cursor) int {
	n := c.varint()
	if n > math.MaxUint32 {
		c.damaged("%d is too large for a line or a column", n)
	}
	return int(min(n, math.MaxInt))
}

// fileRange reads a file and up to four numbers. They are a line and a column, and then either the last
// column, or the last line and the last column.
func (r *reader) fileRange(c *cursor) *ir.Location {
	file := r.text(c)
	numbers := list(c, coordinate)
	var n [4]int
	copy(n[:], numbers)
	loc := &ir.Location{Kind: ir.FileLocation, Pos: ir.Position{File: file, Line: n[0], Column: n[1]}}
	switch len(numbers) {
	case 0, 1, 2:
	case 3:
		loc.End = ir.Position{File: file, Line: n[0], Column: n[2]}
	case 4:
		loc.End = ir.Position{File: file, Line: n[2], Column: n[3]}
	default:
		c.damaged("a range in a file cannot have %d numbers", len(numbers))
	}
	return loc
}

// place is the definition whose ops are being read. It gives positions to those without a location.
type place struct {
	path  string // such as @Main::@compute
	label string // the name of the file with that path
	ops   int    // how many have been read
}

// inside returns the place for the body of a definition.
func (p *place) inside(file, name string) *place {
	const maxPath = 200
	path := ir.Symbol(fmt.Sprintf("%.60s", name))
	if p.path != "" && len(p.path) < maxPath {
		path = p.path + "::" + path
	}
	return &place{path: path, label: file + "(" + path + ")"}
}

// next returns the position of the next op, which has the given location.
func (p *place) next(loc *ir.Location) ir.Position {
	p.ops++
	if pos, ok := loc.Source(); ok && pos.Line > 0 {
		return pos
	}
	return ir.Position{File: p.label, Line: p.ops, Column: 1}
}
