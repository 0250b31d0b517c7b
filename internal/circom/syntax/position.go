package syntax

import (
	"sort"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// A Source is the text of one file, under the name that messages use for it.
type Source struct {
	Name       string
	Text       string
	lineStarts []int // the offset of each line
}

// NewSource returns the source with the given text, which is UTF-8 without a byte-order mark.
func NewSource(name, text string) *Source {
	s := &Source{Name: name, Text: text, lineStarts: []int{0}}
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if strings.HasSuffix(line, "\n") {
			s.lineStarts = append(s.lineStarts, end)
		}
	}
	return s
}

// A Pos is a place in a source. Every node embeds one. Few are ever shown, so the line is found only then.
type Pos struct {
	Source *Source
	Offset int // in bytes
}

// Start returns p. It gives the nodes that embed a Pos a method for the [Node] interface.
func (p Pos) Start() Pos { return p }

// Position returns the file, line and column of p.
func (p Pos) Position() ir.Position {
	if p.Source == nil {
		return ir.Position{}
	}
	line := sort.SearchInts(p.Source.lineStarts, p.Offset+1)
	return ir.Position{File: p.Source.Name, Line: line, Column: p.Offset - p.Source.lineStarts[line-1] + 1}
}
