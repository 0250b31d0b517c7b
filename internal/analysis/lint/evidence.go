package lint

// This file explains a forgery: which signals differ, and which assignment let them.

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// Evidence is one or two witnesses that satisfy the source rows and show a fault.
type Evidence struct {
	Inputs []r1cs.Wire
	First  r1cs.Assignment

	// The rest is only in a forgery.

	Second *r1cs.Assignment
	// Differences has the wires in which the two differ: the outputs, and then the others from upstream down.
	Differences []r1cs.Wire
	// Unpinned is the first of those that no constraint assigns, and UnpinnedAt its assignment or else its declaration.
	Unpinned   r1cs.Wire
	UnpinnedAt scalar.Site
}

// AssignedAt returns the place of the statement that assigns a slot of main's memory, if that can be told.
type AssignedAt func(slot int) (_ scalar.Site, found bool)

func (e *Evidence) differsIn(w r1cs.Wire) bool {
	return e.First.Pool.Big(e.First.Values[w]).Cmp(e.Second.Pool.Big(e.Second.Values[w])) != 0
}

// locateCauses fills in the differences of the findings' forgeries.
func (a *Audit) locateCauses(found []Finding, assignedAt AssignedAt) {
	var constraints map[ir.Position]bool
	for _, finding := range found {
		e := finding.Evidence
		if e.Differences != nil { // several findings may share one
			continue
		}
		for w := range r1cs.Wire(a.merged.Source.Wires) {
			if e.differsIn(w) {
				e.Differences = append(e.Differences, w)
			}
		}
		upstreamFirst := func(x, y r1cs.Wire) int { return cmp.Compare(a.merged.VarOf[x], a.merged.VarOf[y]) }
		candidates := slices.SortedStableFunc(slices.Values(e.Differences), upstreamFirst)
		outputs, _ := slices.BinarySearch(e.Differences, r1cs.Wire(1+a.merged.Source.Outputs))
		slices.SortStableFunc(e.Differences[outputs:], upstreamFirst)
		if a.circuit.Kind == compiled.FromR1CS {
			e.Unpinned = candidates[0]
			continue
		}
		if constraints == nil {
			constraints = a.placesOfConstraints()
		}
		e.Unpinned, e.UnpinnedAt = a.firstUnpinned(candidates, constraints, assignedAt)
	}
}

func (a *Audit) placesOfConstraints() map[ir.Position]bool {
	hasRow := make([]bool, len(a.circuit.Compute.Sites))
	for row := range a.merged.Source.Len() {
		hasRow[a.merged.Source.Origin(row).Site] = true
	}
	places := map[ir.Position]bool{}
	for number, site := range a.circuit.Compute.Sites {
		if hasRow[number] {
			places[site.Best()] = true
		}
	}
	return places
}

// firstUnpinned returns the first wire that is assigned by a statement without a constraint, such as circom's "<--".
// Failing that it returns the first signal, with its declaration.
func (a *Audit) firstUnpinned(
	wires []r1cs.Wire, constraints map[ir.Position]bool, assignedAt AssignedAt,
) (r1cs.Wire, scalar.Site) {
	slots := a.circuit.Wiring.Slots
	signals := slices.DeleteFunc(wires, func(w r1cs.Wire) bool { return slots[w] == compiled.NoSlot })
	for _, w := range signals {
		site, isAssigned := assignedAt(int(slots[w]))
		if !isAssigned { // and then nothing upstream is to blame
			return w, a.declarationOf(int(slots[w]))
		}
		if !constraints[site.Best()] {
			return w, site
		}
	}
	return signals[0], a.declarationOf(int(slots[signals[0]])) // there is one, since an output differs
}

func (a *Audit) declarationOf(slot int) (site scalar.Site) {
	a.circuit.Main.Walk(func(p scalar.Place) bool {
		hasSlot := p.Address <= slot && slot < p.Address+p.Size
		if hasSlot {
			site = siteOf(a.circuit, p.Site)
		}
		return hasSlot
	})
	return site
}
