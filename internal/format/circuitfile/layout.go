package circuitfile

import (
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// layoutNumbers numbers layouts from 1, each after its parts.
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

func (e *encoder) layouts(n *layoutNumbers) {
	writeList(e, n.order, func(l *scalar.Layout) {
		e.text(l.Struct)
		e.uint(n.numbers[l.Element])
		writeList(e, l.Parts, func(part scalar.Part) {
			e.text(part.Step)
			e.uint(n.numbers[part.Layout] - 1)
			e.uint(int(part.Site))
		})
		e.uint(l.Size)
	})
}

// layouts returns them by number, with nil for 0.
func (d *decoder) layouts(maxSize, sites int) []*scalar.Layout {
	layouts := []*scalar.Layout{nil}
	for range d.count() {
		l := &scalar.Layout{Struct: d.text(), Element: layouts[d.below(len(layouts))]}
		for range d.count() {
			l.Append(d.text(), layouts[1+d.below(len(layouts)-1)])
			l.Parts[len(l.Parts)-1].Site = uint32(d.below(sites))
		}
		parts := l.Size
		l.Size = d.below(limits.MaxCount + 1)
		requireWithin(l.Size <= maxSize, "a component has too many signals", maxSize, option.ArraySize)
		require(parts <= l.Size && (l.Element == nil || l.Element.Size > 0 || l.Size == 0), "a layout is smaller than its parts")
		layouts = append(layouts, l)
	}
	return layouts
}
