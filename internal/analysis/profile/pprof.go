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
	type place struct {
		node *Node
		Line
	}
	functions, locations := map[place]*pprof.Function{}, map[place]*pprof.Location{}
	locate := func(node *Node, line Line) *pprof.Location {
		at, file := place{node, line}, place{node, Line{File: line.File}}
		if functions[file] == nil {
			functions[file] = &pprof.Function{ID: uint64(len(functions) + 1), Name: usertext.Printable(node.Name), Filename: usertext.Printable(line.File)}
			out.Function = append(out.Function, functions[file])
		}
		if locations[at] == nil {
			locations[at] = &pprof.Location{ID: uint64(len(locations) + 1), Line: []pprof.Line{{Function: functions[file], Line: int64(line.Number)}}}
			out.Location = append(out.Location, locations[at])
		}
		return locations[at]
	}
	for _, node := range p.Components {
		for _, line := range node.lines {
			sample := &pprof.Sample{Location: []*pprof.Location{locate(node, line.Line)}}
			for outer := node.parent; outer != nil; outer = outer.parent {
				sample.Location = append(sample.Location, locate(outer, Line{}))
			}
			for _, count := range line.Cost {
				sample.Value = append(sample.Value, int64(count))
			}
			out.Sample = append(out.Sample, sample)
		}
	}
	return out.Write(w)
}
