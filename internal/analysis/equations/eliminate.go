package equations

// This file solves linear equations together. A product of big integers is checked by evaluating polynomials at many
// points, for example. Each of those rows has all the limbs of the product, and only all rows together give any limb.

import "slices"

// A LinearView shows rows as linear equations, as far as they are that.
type LinearView struct {
	// Equation returns a sum that the row says is zero, or nil.
	Equation func(row int32) Sum
	// IsWide reports whether a variable's range is of no help, so that only equations can give it.
	IsWide func(Var) bool
}

// Cluster returns the equations that are joined to that of a row by wide variables, and their rows. It looks at
// no more than about maxTerms terms, and returns how many.
func (s *System) Cluster(start int32, view LinearView, maxTerms int) (sums []Sum, rows []int32, work int) {
	isSeenRow := map[int32]bool{start: true}
	isSeenVar := map[Var]bool{One: true}
	for queue := []int32{start}; len(queue) > 0 && work < maxTerms; queue = queue[1:] {
		work += s.Rows[queue[0]].Len()
		sum := view.Equation(queue[0])
		if len(sum) == 0 {
			continue
		}
		sums, rows = append(sums, sum), append(rows, queue[0])
		for _, t := range sum {
			if isSeenVar[t.Var] || !view.IsWide(t.Var) || work >= maxTerms {
				continue
			}
			isSeenVar[t.Var] = true
			work += len(s.Uses(t.Var))
			for _, row := range s.Uses(t.Var) {
				if !isSeenRow[row] {
					isSeenRow[row] = true
					queue = append(queue, row)
				}
			}
		}
	}
	return withoutLooseEnds(sums, view), rows, work
}

// withoutLooseEnds drops each equation with a wide variable that no other has. That variable can make it hold,
// so it says nothing about the rest. Most equations merely compute something downstream, and go in this way.
func withoutLooseEnds(sums []Sum, view LinearView) []Sum {
	// total adds up the numbers of the equations that have a variable, so it names the last one that is left.
	type holders struct{ count, total int }
	of := map[Var]holders{}
	var candidates []Var
	for i, sum := range sums {
		for _, t := range sum.Variable() {
			h := of[t.Var]
			if h.count == 0 {
				candidates = append(candidates, t.Var)
			}
			of[t.Var] = holders{count: h.count + 1, total: h.total + i}
		}
	}
	for ; len(candidates) > 0; candidates = candidates[1:] {
		loose := of[candidates[0]]
		if loose.count != 1 || !view.IsWide(candidates[0]) {
			continue
		}
		for _, t := range sums[loose.total].Variable() {
			h := of[t.Var]
			of[t.Var] = holders{count: h.count - 1, total: h.total - loose.total}
			candidates = append(candidates, t.Var)
		}
		sums[loose.total] = nil
	}
	return slices.DeleteFunc(sums, func(sum Sum) bool { return sum == nil })
}

// Eliminate returns equations that follow from the given ones, with each variable in as few of them as it can. It
// removes the wide variables first. After about maxWork terms it returns what it has, and how many it wrote.
func (f *Field) Eliminate(sums []Sum, view LinearView, maxWork int) (derived []Sum, work int) {
	reduced := slices.Clone(sums)
	isUsed := make([]bool, len(reduced)) // whether the equation has been solved for a variable
	clearColumns := func(mayBePivot func(Var) bool) {
		for i := 0; i < len(reduced) && work < maxWork; i++ {
			terms := reduced[i].Variable()
			at := slices.IndexFunc(terms, func(t Term) bool { return mayBePivot(t.Var) })
			if isUsed[i] || at < 0 {
				continue
			}
			isUsed[i] = true
			pivot := terms[at].Var
			zero := f.Scale(reduced[i], f.Inv(terms[at].Coeff))
			work += len(reduced)
			for j, other := range reduced {
				if j != i && other.Has(pivot) {
					reduced[j] = f.Without(pivot, other, zero)
					work += len(zero) + len(other)
				}
			}
		}
	}
	clearColumns(view.IsWide)
	// The equations among the other variables say most as they are now, while their coefficients are still small.
	derived = slices.Clone(reduced)
	clearColumns(func(Var) bool { return true })
	return append(derived, reduced...), work
}
