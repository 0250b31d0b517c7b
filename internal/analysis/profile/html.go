package profile

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed flame.html
var flamePage string

// A frame is left out of the page if it is below 1/resolution of the circuit in every measure.
const resolution = 10_000

// A frame is a box of the flame graph: a component, or a line within one.
type frame struct {
	Step      string  `json:"step"`
	Struct    string  `json:"struct,omitempty"`
	Instances int     `json:"instances,omitempty"` // 0 for a line
	Own       Cost    `json:"own,omitzero"`
	Total     Cost    `json:"total"`
	Children  []frame `json:"children,omitempty"`
}

// WriteHTML writes a flame graph as one page that loads nothing else.
func (p *Profile) WriteHTML(w io.Writer) error {
	page, err := template.New("flame").Parse(flamePage)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Title   string
		Measure int
		Root    frame
	}{Title: p.title, Measure: int(p.order), Root: p.frame(p.Root)})
}

func (p *Profile) frame(node *Node) frame {
	f := frame{Step: node.step, Struct: node.Struct, Instances: node.Instances, Own: node.Own, Total: node.Total}
	for _, child := range node.children {
		if p.isVisible(child.Total) {
			f.Children = append(f.Children, p.frame(child))
		}
	}
	for _, line := range node.lines {
		if p.isVisible(line.Cost) {
			f.Children = append(f.Children, frame{Step: line.String(), Total: line.Cost})
		}
	}
	return f
}

func (p *Profile) isVisible(cost Cost) bool {
	for m, count := range cost {
		if count > p.Root.Total[m]/resolution {
			return true
		}
	}
	return false
}
