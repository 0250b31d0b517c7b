package lower

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// remarkOnUncomputed records the path of each subcomponent that its parent's @compute never stores.
func remarkOnUncomputed(c *compiled.Circuit) {
	if c.ComputesNothing() {
		return
	}
	known := map[*scalar.Layout]bool{}
	c.Main.Walk(func(p scalar.Place) bool {
		if len(p.Uncomputed) > 0 {
			remarkOnChildren(c, p)
		}
		return hasUncomputed(p.Layout, known)
	})
}

func remarkOnChildren(c *compiled.Circuit, parent scalar.Place) {
	parent.Walk(func(p scalar.Place) bool {
		if p.Struct == "" || p.Layout == parent.Layout {
			return !p.IsSignal() && (p.Element == nil || !p.Element.IsSignal())
		}
		if parent.Uncomputed[p.Address] {
			child := compiled.Component{Address: parent.Address + p.Address, Layout: p.Layout}
			c.AddRemark(compiled.NeverComputedRemark, c.ComponentPath(child), p.Site)
		}
		return false
	})
}

// hasUncomputed reports whether l, or a component within it, has a child that is never computed. It spares
// the walk over the millions of signals of a circuit that has none.
func hasUncomputed(l *scalar.Layout, known map[*scalar.Layout]bool) bool {
	has, found := known[l]
	if found || l == nil {
		return has
	}
	has = len(l.Uncomputed) > 0 || hasUncomputed(l.Element, known) ||
		slices.ContainsFunc(l.Parts, func(part scalar.Part) bool { return hasUncomputed(part.Layout, known) })
	known[l] = has
	return has
}
