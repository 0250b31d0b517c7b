package witness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

// This file explains a row that fails because @compute gave some of its signals no value.

// explainUncomputed adds to the failure of a row what @compute has left undone, if the row depends on it.
// members are those that the input gave.
func explainUncomputed(c *compiled.Circuit, failure *compiled.FalseError, members map[int]field.Value) {
	unset := unsetMembers(c, *failure.Row, members)
	switch {
	case !c.ComputesNothing():
		failure.Notes = neverComputedNotes(c, append(unset, failure.Component))
	case len(members) == 0:
		failure.Site.Message = "@compute leaves every member 0; if the frontend writes no witness program, " +
			`give the members by path in the input, as in {"main.out": 1}, or give a .wtns file`
	case len(unset) > 0:
		failure.Site.Message = usertext.Printable(unset[0]) + " is not in the input, and @compute leaves it 0"
	}
}

// unsetMembers returns the paths of the members in a row that are not among the given ones.
func unsetMembers(c *compiled.Circuit, row r1cs.Row, given map[int]field.Value) (paths []string) {
	for _, t := range slices.Concat(row.A, row.B, row.C) {
		slot := c.Wiring.Slots[t.Wire]
		if _, isGiven := given[int(slot)]; slot != compiled.NoSlot && !isGiven {
			paths = append(paths, c.WireName(t.Wire))
		}
	}
	return paths
}

// neverComputedNotes returns a note on the first component that was never computed and holds one of paths.
func neverComputedNotes(c *compiled.Circuit, paths []string) []ir.Note {
	for component, site := range c.Remarks(compiled.NeverComputedRemark) {
		isWithin := func(path string) bool { return path == component || strings.HasPrefix(path, component+".") }
		if slices.ContainsFunc(paths, isWithin) {
			message := fmt.Sprintf("%s was never computed, so its signals do not follow from its inputs; in circom, "+
				"a component runs only once all its inputs are assigned", usertext.Printable(component))
			return []ir.Note{{Pos: site.Best(), Msg: message}}
		}
	}
	return nil
}
