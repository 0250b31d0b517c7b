package circuitfile

import (
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// layoutNumbers numbers layouts from 1, and gives 0 for nil. Each comes after its parts, so a reader has those already,
// and a file cannot make a layout contain itself.
type layoutNumbers struct {
	numbers map[*scalar.Layout]int
	order   []*scalar.Layout
}

func (n *layoutNumbers) add(l *scalar.Layout) {
	if l == nil || n.numbers[l] != 0 {
		return
	}
	n.add(l.Element)
	for _, part := range l.Parts {
		n.add(part.Layout)
	}
	n.order = append(n.order, l)
	n.numbers[l] = len(n.order)
}

// layout writes a reference to a layout that cannot be nil, and so needs no code for that.
func (e *encoder) layout(n *layoutNumbers, l *scalar.Layout) { e.uint(n.numbers[l] - 1) }

func (d *decoder) layout(byNumber []*scalar.Layout) *scalar.Layout {
	return byNumber[1+d.below(len(byNumber)-1)]
}

// optionalLayout writes a reference to a layout that may be nil.
func (e *encoder) optionalLayout(n *layoutNumbers, l *scalar.Layout) { e.uint(n.numbers[l]) }

func (d *decoder) optionalLayout(byNumber []*scalar.Layout) *scalar.Layout {
	return byNumber[d.below(len(byNumber))]
}

func (e *encoder) layouts(n *layoutNumbers) {
	writeList(e, n.order, func(l *scalar.Layout) {
		e.text(l.Struct)
		e.optionalLayout(n, l.Element)
		writeList(e, l.Parts, func(part scalar.Part) {
			e.text(part.Step)
			e.layout(n, part.Layout)
			e.uint(int(part.Site))
		})
		e.uint(l.Size)
	})
}

// layouts returns them by number, with nil for 0.
func (d *decoder) layouts(maxSize, sites int) []*scalar.Layout {
	layouts := []*scalar.Layout{nil}
	for range d.count() {
		l := &scalar.Layout{Struct: d.text(), Element: d.optionalLayout(layouts)}
		for range d.count() {
			l.Append(d.text(), d.layout(layouts))
			l.Parts[len(l.Parts)-1].Site = uint32(d.below(sites))
		}
		sizeOfParts := l.Size
		l.Size = d.below(limits.MaxCount + 1)
		requireWithin(l.Size <= maxSize, "a component has too many signals", maxSize, option.ArraySize)
		elementsFit := l.Element == nil || l.Element.Size > 0 || l.Size == 0 // empty elements fill no slots
		require(sizeOfParts <= l.Size && elementsFit, "a layout is smaller than its parts")
		layouts = append(layouts, l)
	}
	return layouts
}
