package profile

import (
	"io"

	pprof "github.com/google/pprof/profile"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// WritePprof writes a pprof file with a sample type for each measure. Its functions are the paths of
// the components, so that "flat" is a component's own cost and "cum" its total.
func (p *Profile) WritePprof(w io.Writer) error {
	out := &pprof.Profile{DefaultSampleType: p.order.String()}
	for m := range measures {
		out.SampleType = append(out.SampleType, &pprof.ValueType{Type: m.String(), Unit: "count"})
	}
	locator := newLocator(out)
	for _, node := range p.Components {
		for _, line := range node.lines {
			sample := &pprof.Sample{Location: []*pprof.Location{locator.locate(node, line.Line)}}
			for outer := node.parent; outer != nil; outer = outer.parent {
				sample.Location = append(sample.Location, locator.locate(outer, Line{}))
			}
			for _, count := range line.Cost {
				sample.Value = append(sample.Value, int64(count))
			}
			out.Sample = append(out.Sample, sample)
		}
	}
	return out.Write(w)
}

// A place is a line within the instances of a node.
type place struct {
	node *Node
	line Line
}

// A locator adds functions and locations to a pprof profile, each once.
type locator struct {
	out       *pprof.Profile
	functions map[place]*pprof.Function // a function has one file, so there is one for each node and file
	locations map[place]*pprof.Location
}

func newLocator(out *pprof.Profile) *locator {
	return &locator{out: out, functions: map[place]*pprof.Function{}, locations: map[place]*pprof.Location{}}
}

func (l *locator) locate(node *Node, line Line) *pprof.Location {
	key := place{node: node, line: line}
	if l.locations[key] == nil {
		l.locations[key] = &pprof.Location{
			ID:   uint64(len(l.locations) + 1),
			Line: []pprof.Line{{Function: l.function(node, line.File), Line: int64(line.Number)}},
		}
		l.out.Location = append(l.out.Location, l.locations[key])
	}
	return l.locations[key]
}

func (l *locator) function(node *Node, file string) *pprof.Function {
	key := place{node: node, line: Line{File: file}}
	if l.functions[key] == nil {
		l.functions[key] = &pprof.Function{
			ID:       uint64(len(l.functions) + 1),
			Name:     usertext.Printable(node.Name),
			Filename: usertext.Printable(file),
		}
		l.out.Function = append(l.out.Function, l.functions[key])
	}
	return l.functions[key]
}
