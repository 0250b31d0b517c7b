package compiled

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// This file explains a row that fails because @compute gave some of its signals no value.

// remarkOnUncomputed records the path of each subcomponent that its parent's @compute never stores.
func (c *Circuit) remarkOnUncomputed() {
	if c.computesNothing() {
		return
	}
	known := map[*scalar.Layout]bool{}
	c.Main.Walk(func(p scalar.Place) bool {
		if len(p.Uncomputed) > 0 {
			c.remarkOnChildren(p)
		}
		return hasUncomputed(p.Layout, known)
	})
}

func (c *Circuit) remarkOnChildren(parent scalar.Place) {
	parent.Walk(func(p scalar.Place) bool {
		if p.Struct == "" || p.Layout == parent.Layout {
			return !p.IsSignal() && (p.Element == nil || !p.Element.IsSignal())
		}
		if parent.Uncomputed[p.Address] {
			child := witness.Component{Address: parent.Address + p.Address, Layout: p.Layout}
			c.addRemark(neverComputedRemark, c.componentPath(child), p.Site)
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

// computesNothing reports whether @compute is empty although main has members, as in Halo2's circuits.
func (c *Circuit) computesNothing() bool {
	entry := c.Compute.Funcs[c.Compute.Entry]
	return len(entry.Nodes) == entry.Params && len(c.Main.Parts) > 0
}

// explainUncomputed adds to the failure of a row what @compute has left undone, if the row depends on it.
// members are those that the input gave.
func (c *Circuit) explainUncomputed(failure *FalseError, members map[int]field.Value) {
	unset := c.unsetMembers(c.Source.Row(failure.Row), members)
	switch {
	case !c.computesNothing():
		failure.notes = c.neverComputedNotes(append(unset, failure.Component))
	case len(members) == 0:
		failure.Site.Message = "@compute leaves every member 0; if the frontend writes no witness program, " +
			`give the members by path in the input, as in {"main.out": 1}, or give a .wtns file`
	case len(unset) > 0:
		failure.Site.Message = usertext.Printable(unset[0]) + " is not in the input, and @compute leaves it 0"
	}
}

// unsetMembers returns the paths of the members in a row that are not among the given ones.
func (c *Circuit) unsetMembers(row r1cs.Row, given map[int]field.Value) (paths []string) {
	for _, t := range slices.Concat(row.A, row.B, row.C) {
		slot := c.Wiring.Slots[t.Wire]
		if _, isGiven := given[int(slot)]; slot != witness.NoSlot && !isGiven {
			paths = append(paths, c.WireName(t.Wire))
		}
	}
	return paths
}

// neverComputedNotes returns a note on the first component that was never computed and holds one of paths.
func (c *Circuit) neverComputedNotes(paths []string) []ir.Note {
	for component, site := range c.remarks(neverComputedRemark) {
		isWithin := func(path string) bool { return path == component || strings.HasPrefix(path, component+".") }
		if slices.ContainsFunc(paths, isWithin) {
			message := fmt.Sprintf("%s was never computed, so its signals do not follow from its inputs; in circom, "+
				"a component runs only once all its inputs are assigned", usertext.Printable(component))
			return []ir.Note{{Pos: site.Best(), Msg: message}}
		}
	}
	return nil
}
