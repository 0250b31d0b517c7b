package forge

// This file makes the decisions of a run.

import (
	"iter"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// decide fixes or postpones one variable of a broken row, and reports false if no choice is viable.
func (r *run) decide(row *equations.Row) bool {
	v, mayPostpone := r.pick(row)
	if v == equations.One {
		return false
	}
	skips := 0
	if len(r.turns) > 0 && r.turns[0].decision == r.decisions {
		skips, r.turns = r.turns[0].skips, r.turns[1:]
	}
	for value := range r.choices(v, mayPostpone) {
		before := r.state.Mark()
		if value != nil {
			r.state.Assume(v, bounds.Only(value))
		}
		if r.state.Propagate(stepEffort) {
			if skips == 0 {
				r.isPostponed[v] = value == nil
				r.decisions++
				return true
			}
			skips--
		}
		r.state.Undo(before)
	}
	return false
}

// pick returns the variable of a row to decide on, or One if all are fixed, and whether there is another to turn to.
//
// Inputs and what is upstream come first, so that the row is left to compute its result. Among the digits of a number
// it is the heaviest, since that narrows the others most.
func (r *run) pick(row *equations.Row) (_ equations.Var, mayPostpone bool) {
	r.state.Work += row.Len()
	var unfixed, fresh []equations.Var
	for v := range row.Vars {
		if r.state.IsFixed(v) {
			continue
		}
		unfixed = append(unfixed, v)
		if !r.isPostponed[v] {
			fresh = append(fresh, v)
		}
	}
	switch {
	case len(unfixed) == 0:
		return equations.One, false
	case len(fresh) == 0:
		return slices.Min(unfixed), false
	}
	v := slices.Min(fresh)
	mayPostpone = slices.Max(fresh) != v
	if at := slices.IndexFunc(fresh, func(u equations.Var) bool { return r.isInput[u] }); at >= 0 {
		return fresh[at], mayPostpone
	}
	if row.IsLinear() && r.state.Range(v).IsBit() && r.state.Definition(v) == nil {
		for _, t := range row.C {
			isDigit := r.state.Range(t.Var).IsBit() && r.state.Definition(t.Var) == nil && !r.isPostponed[t.Var]
			if isDigit && t.Coeff.CmpAbs(r.state.Coefficient(row.C, v)) > 0 {
				v = t.Var
			}
		}
	}
	return v, mayPostpone
}

// choices visits the values to try for v, the likeliest first. nil stands for postponing it.
func (r *run) choices(v equations.Var, mayPostpone bool) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		f, old := r.state.Field, r.task.draft[v]
		offer := func(values []*big.Int) bool {
			for value := range r.allowed(v, values, old) {
				if !yield(value) {
					return false
				}
			}
			return true
		}
		if r.state.Allows(v, old) && !yield(old) {
			return
		}
		if r.state.Range(v).IsBit() {
			offer(r.ends(v))
			return
		}
		if roots, isForced := r.roots(v, r.task.goal); isForced {
			offer(roots)
			return
		}
		if mayPostpone && !yield(nil) {
			return
		}
		guesses := []*big.Int{f.Zero, f.One, f.Add(old, f.One), f.Sub(old, f.One), f.Add(old, big.NewInt(2))}
		offer(slices.Concat(r.ends(v), guesses))
	}
}

// ends returns the least and the greatest value of v, if it has a range.
func (s *Search) ends(v equations.Var) []*big.Int {
	r := s.state.Range(v)
	if !r.IsBounded() {
		return nil
	}
	return []*big.Int{r.Low, s.state.Signed(r.High)}
}

// allowed visits those of some values that v may have, each once, and without the old one.
func (s *Search) allowed(v equations.Var, values []*big.Int, old *big.Int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for i, value := range values {
			isSame := func(other *big.Int) bool { return other.Cmp(value) == 0 }
			if !isSame(old) && !slices.ContainsFunc(values[:i], isSame) && s.state.Allows(v, value) && !yield(value) {
				return
			}
		}
	}
}
