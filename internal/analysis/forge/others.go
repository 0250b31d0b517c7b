package forge

// This file finds second witnesses.

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/unique"
)

// A hunt keeps track of the open outputs that no forgery has moved yet.
//
// A group is the open variables that rows join to each other. Moving a variable cannot move those of another group.
type hunt struct {
	*Search
	proof    *unique.Proof
	outputs  []equations.Var // the open ones, each once
	isSought []bool          // for each variable, whether it is an output that has not moved
	left     int             // how many are sought
	leftIn   []int32         // and how many in each group
	parents  []equations.Var // a variable that is its own parent names the group of all that lead to it
	openRows []int32
	// levers are the variables to move, the most promising first.
	levers []equations.Var
}

func (s *Search) newHunt(proof *unique.Proof, outputs []equations.Var) *hunt {
	h := &hunt{Search: s, proof: proof, isSought: make([]bool, s.state.Vars), leftIn: make([]int32, s.state.Vars)}
	h.formGroups()
	for _, v := range outputs {
		if !proof.IsKnown[v] && !h.isSought[v] {
			h.isSought[v] = true
			h.outputs = append(h.outputs, v)
			h.leftIn[h.group(v)]++
			h.left++
		}
	}
	h.rankLevers()
	return h
}

func (h *hunt) formGroups() {
	h.parents = make([]equations.Var, h.state.Vars)
	for v := range h.parents {
		h.parents[v] = equations.Var(v)
	}
	for i := range int32(len(h.state.Rows)) {
		first := h.firstOpen(i)
		if first == equations.One {
			continue
		}
		h.openRows = append(h.openRows, i)
		for v := range h.state.Rows[i].Vars {
			if !h.proof.IsKnown[v] {
				h.parents[h.group(v)] = h.group(first)
			}
		}
	}
}

// firstOpen returns an open variable of a row, or One.
func (h *hunt) firstOpen(row int32) equations.Var {
	for v := range h.state.Rows[row].Vars {
		if !h.proof.IsKnown[v] {
			return v
		}
	}
	return equations.One
}

func (h *hunt) group(v equations.Var) equations.Var {
	for h.parents[v] != v {
		h.parents[v] = h.parents[h.parents[v]]
		v = h.parents[v]
	}
	return v
}

// mayHelp reports whether moving v may move an output that is sought.
func (h *hunt) mayHelp(v equations.Var) bool { return h.leftIn[h.group(v)] > 0 }

// rankLevers puts first the hints that are not downstream of other open ones, then the outputs, then the other hints.
func (h *hunt) rankLevers() {
	const cause, output, hint, none = 0, 1, 2, 3
	rank := func(v equations.Var) int {
		switch {
		case h.proof.IsKnown[v] || !h.mayHelp(v):
			return none
		case h.proof.Cause(v) == v:
			return cause
		case h.isSought[v]:
			return output
		case h.state.Definition(v) == nil:
			return hint
		}
		return none
	}
	for v := range equations.Var(h.state.Vars) {
		if rank(v) != none {
			h.levers = append(h.levers, v)
		}
	}
	slices.SortStableFunc(h.levers, func(a, b equations.Var) int { return cmp.Compare(rank(a), rank(b)) })
}

// suspects visits the factors that, by being zero, may set an output free that is still sought.
func (h *hunt) suspects(yield func(equations.Sum) bool) {
	for _, suspect := range h.proof.Suspects {
		if h.mayHelp(h.firstOpen(suspect.Row)) && !yield(suspect.Factor) {
			return
		}
	}
}

// maxMisses is how many levers in a row may fail once a witness has given a forgery. The outputs that are left then
// more likely move for other inputs.
const maxMisses = 24

// others visits witnesses with the inputs of first. Each moves an output that was still sought.
func (h *hunt) others(first Witness, maxWork int) iter.Seq[Witness] {
	return func(yield func(Witness) bool) {
		defer h.state.Undo(h.state.Mark())
		h.fixKnown(first, maxWork)
		soughtAtStart, misses := h.left, 0
		// Most forgeries need no second thoughts, so every lever gets a quick try before any gets a long one.
		for _, runs := range []int{1, manyRuns} {
			for _, lever := range h.levers {
				if h.isSpent(maxWork) || (h.left < soughtAtStart && misses > maxMisses) {
					return
				}
				h.state.Work++
				if !h.mayHelp(lever) || h.state.IsFixed(lever) {
					continue
				}
				second := h.pull(lever, first, runs, maxWork)
				if second == nil {
					misses++
					continue
				}
				misses = 0
				if !yield(second) {
					return
				}
			}
		}
	}
}

// fixKnown assumes that the inputs, and all that they determine, stay as they are in a witness.
func (h *hunt) fixKnown(w Witness, maxWork int) {
	h.state.Work += h.state.Vars
	for v, isKnown := range h.proof.IsKnown {
		if isKnown {
			h.state.Assume(equations.Var(v), bounds.Only(w[v]))
		}
	}
	h.state.Propagate(0) // the rows without open variables hold, and need no reading
	h.state.Reread(h.openRows)
	h.state.Propagate((maxWork - h.state.Work) / 2)
}

// pull returns a witness in which a lever and a sought output have other values than in first, or nil.
func (h *hunt) pull(lever equations.Var, first Witness, runs, maxWork int) Witness {
	// One lever gets only part of what is left, but enough to carry a change through all rows.
	maxWork = min(maxWork, h.state.Work+max((maxWork-h.state.Work)/8, carryWork*h.state.Terms))
	for value := range h.otherValues(lever, first[lever]) {
		goal := h.state.Shift(h.state.Alone(lever), h.state.Neg(value))
		second := h.solve(task{draft: first, goal: goal, maxWork: maxWork}, runs)
		if second != nil && h.noteMoved(first, second) {
			return second
		}
	}
	return nil
}

// otherValues visits values to move v to: the roots that its rows leave, or else some near the old one.
func (h *hunt) otherValues(v equations.Var, old *big.Int) iter.Seq[*big.Int] {
	f := h.state.Field
	values := h.ends(v)
	if !h.state.Range(v).IsBit() {
		roots, isForced := h.roots(v, nil)
		values = slices.Concat([]*big.Int{f.Add(old, f.One), f.Sub(old, f.One)}, values, []*big.Int{f.Zero, f.Neg(old)})
		if isForced {
			values = roots
		}
	}
	return h.allowed(v, values, old)
}

// noteMoved stops seeking the outputs in which two witnesses differ, and reports whether there were any.
func (h *hunt) noteMoved(first, second Witness) bool {
	before := h.left
	for _, v := range h.outputs {
		if h.isSought[v] && first[v].Cmp(second[v]) != 0 {
			h.isSought[v] = false
			h.leftIn[h.group(v)]--
			h.left--
		}
	}
	return h.left < before
}
