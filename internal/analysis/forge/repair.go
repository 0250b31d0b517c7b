package forge

// This file repairs a draft: values that may break some rows.
//
// A run takes the first broken row, and decides on one of its variables, as a rule to keep its value. Package bounds
// then works out what follows. Once a single variable of the row is left, that gets whatever value the row needs, which
// may break later rows. Variables that no broken row reaches keep their values and cost nothing.
//
// A run never goes back on a decision. If it comes to a dead end, further runs take other turns at some decisions.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
)

const (
	// manyRuns is how many runs a thorough repair gets.
	manyRuns = 40
	// Other turns are tried at this many decisions at the start of a run, and as many before its dead end.
	nearEnds = 4
	// stepEffort bounds the terms that are read after a decision. A wrong one then fails at a row nearby, before its
	// consequences have been carried through a whole hash.
	stepEffort = 10_000
)

// A task is one repair.
type task struct {
	draft   Witness
	broken  []int32       // the rows that the draft breaks
	goal    equations.Sum // must become zero too
	maxWork int
}

// A turn says that a decision, by its number within a run, passes over so many of its viable choices.
type turn struct{ decision, skips int }

// solve returns a solution near the draft, or nil.
func (s *Search) solve(t task, runs int) Witness {
	routes := [][]turn{nil} // each has its turns in ascending order
	for i := 0; i < min(runs, len(routes)) && !s.isSpent(t.maxWork); i++ {
		r := &run{Search: s, task: t, turns: routes[i]}
		if w := r.finish(); w != nil {
			return w
		}
		routes = append(routes, detours(routes[i], r.decisions)...)
	}
	return nil
}

// detours returns routes with one more skip than a route that failed after so many decisions. The skip is never before
// the last turn, so no route comes up twice.
func detours(route []turn, decisions int) (routes [][]turn) {
	last := turn{decision: -1}
	if len(route) > 0 {
		last = route[len(route)-1]
	}
	for decision := decisions - 1; decision >= max(last.decision, 0); decision-- {
		switch {
		case decision == last.decision:
			routes = append(routes, slices.Concat(route[:len(route)-1], []turn{{decision, last.skips + 1}}))
		case decision < nearEnds || decision >= decisions-nearEnds:
			routes = append(routes, slices.Concat(route, []turn{{decision, 1}}))
		}
	}
	return routes
}

// A run is one attempt at a task.
type run struct {
	*Search
	task      task
	turns     []turn // those that are still to come
	decisions int

	queue equations.Queue // the rows that may be broken
	seen  bounds.Mark     // the changes up to here have put their rows in the queue
	// isPostponed has the variables that are left for their rows to solve, and isSolved the rows that have been through
	// solveTogether.
	isPostponed map[equations.Var]bool
	isSolved    map[int32]bool
}

// finish returns a solution, or nil at a dead end.
func (r *run) finish() Witness {
	r.isPostponed, r.isSolved = map[equations.Var]bool{}, map[int32]bool{}
	r.seen = r.state.Mark()
	defer r.state.Undo(r.seen)
	defer r.emptyQueue()
	r.enqueue(r.task.broken)
	if len(r.task.goal) > 0 {
		r.state.AssumeZero(r.task.goal)
	}
	goal := &equations.Row{C: r.task.goal}
	for r.state.Propagate(stepEffort) && !r.isSpent(r.task.maxWork) {
		if r.isBroken(goal) {
			if !r.decide(goal) {
				return nil
			}
			continue
		}
		row, found := r.firstBroken()
		if !found {
			return r.witness()
		}
		if !r.mend(row) {
			return nil
		}
	}
	return nil
}

// mend takes one step on a broken row, and reports false at a dead end.
func (r *run) mend(row int32) bool {
	before := r.state.Mark()
	r.state.Reread([]int32{row})
	if !r.state.Propagate(stepEffort) {
		return false
	}
	r.solveTogether(row)
	if !r.state.Propagate(stepEffort) {
		return false
	}
	for v := range r.state.Changed(before) {
		if r.state.IsFixed(v) {
			return true
		}
	}
	return r.decide(&r.state.Rows[row])
}

func (r *run) valueOf(v equations.Var) *big.Int {
	if r.state.IsFixed(v) {
		return r.state.Range(v).Low
	}
	return r.task.draft[v]
}

func (r *run) witness() Witness {
	r.state.Work += r.state.Vars / 4
	w := make(Witness, r.state.Vars)
	for v := range w {
		w[v] = r.valueOf(equations.Var(v))
	}
	return w
}

func (r *run) isBroken(row *equations.Row) bool {
	r.state.Work += row.Len()/2 + 1
	return r.state.Error(row, r.valueOf).Sign() != 0
}

// firstBroken returns the first row that does not hold, and leaves it in the queue.
func (r *run) firstBroken() (row int32, found bool) {
	for v := range r.state.Changed(r.seen) {
		if r.valueOf(v).Cmp(r.task.draft[v]) != 0 {
			r.enqueue(r.state.Uses(v))
		}
	}
	r.seen = r.state.Mark()
	for {
		if row, found = r.queue.Take(); !found {
			return 0, false
		}
		if r.isBroken(&r.state.Rows[row]) {
			r.queue.Put(row, 0)
			return row, true
		}
		r.isQueued[row] = false
	}
}

func (r *run) enqueue(rows []int32) {
	r.state.Work += len(rows)
	for _, row := range rows {
		if !r.isQueued[row] {
			r.isQueued[row] = true
			r.queue.Put(row, 0)
		}
	}
}

func (r *run) emptyQueue() {
	for row, found := r.queue.Take(); found; row, found = r.queue.Take() {
		r.isQueued[row] = false
	}
}

// The limits of solveTogether.
const (
	maxClusterTerms    = 100_000
	maxEliminationWork = 2_000_000
)

// solveTogether combines a linear row with its neighbours if it has several wide hints. No decision on one of them
// would be right, if only all those rows together give them.
func (r *run) solveTogether(number int32) {
	view := equations.LinearView{
		Equation: func(row int32) equations.Sum {
			sum, _ := r.state.Linearize(&r.state.Rows[row])
			return sum
		},
		IsWide: r.state.WideAround(number),
	}
	isLooseHint := func(v equations.Var) bool {
		return view.IsWide(v) && !r.isInput[v] && r.state.Definition(v) == nil
	}
	if r.isSolved[number] || len(r.state.Rows[number].C.Filter(isLooseHint)) < 2 || view.Equation(number) == nil {
		return
	}
	sums, rows, searchWork := r.state.Cluster(number, view, maxClusterTerms)
	for _, row := range rows {
		r.isSolved[row] = true
	}
	derived, eliminationWork := r.state.Eliminate(sums, view, maxEliminationWork)
	r.state.Work += searchWork + eliminationWork
	for _, sum := range derived {
		r.state.Conclude(r.state.Substitute(sum))
	}
}
