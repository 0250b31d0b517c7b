package unique

// This file deals with selectors: variables of which at most one is not zero.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// useSelector takes a sum of open variables whose difference is zero, and reports whether it made them known.
func (p *prover) useSelector(open equations.Sum) bool {
	if !p.isSelectedByIndex(open) && !p.isSelectedByWeight(open) {
		return false
	}
	p.learnAll(open)
	return true
}

// isSelectedByIndex reports whether each variable has a row s*(index - k) = 0, with one known index and its own k.
// All but one of them are then zero, the same one in both solutions, and the sum gives that one.
func (p *prover) isSelectedByIndex(open equations.Sum) bool {
	var index equations.Sum
	var positions []*big.Int
	for _, t := range open {
		guard := p.guardOf(t.Var)
		if guard == nil {
			return false
		}
		if index == nil {
			index = guard.Variable()
		}
		scale := p.Ratio(index, guard.Variable())
		if scale == nil {
			return false
		}
		positions = append(positions, p.Mul(scale, p.Coefficient(guard, equations.One)))
	}
	return areDistinct(positions)
}

// guardOf returns a sum of known variables such that v is zero unless that sum is, or nil.
func (p *prover) guardOf(v equations.Var) equations.Sum {
	for _, number := range p.FirstUses(v) {
		row := &p.Rows[number]
		p.Work++
		guard, alone := row.A, row.B
		for range 2 {
			if len(row.C) == 0 && len(alone) == 1 && alone[0].Var == v && !p.hasOpen(guard) {
				return guard
			}
			guard, alone = alone, guard
		}
	}
	return nil
}

// isSelectedByWeight reports whether the variables are bits with distinct weights, of which at most one is set. The
// sum then tells which.
func (p *prover) isSelectedByWeight(open equations.Sum) bool {
	var weights []*big.Int
	for _, t := range open {
		if !p.Range(t.Var).IsBit() {
			return false
		}
		weights = append(weights, t.Coeff)
	}
	limitsThem := func(row int32) bool { return p.allowsOneAtMost(&p.Rows[row], open) }
	return areDistinct(weights) && slices.ContainsFunc(p.FirstUses(open[0].Var), limitsThem)
}

// allowsOneAtMost reports whether a row says that some bits add up to at most 1.
func (p *prover) allowsOneAtMost(row *equations.Row, bits equations.Sum) bool {
	if !row.IsLinear() || len(row.C) < len(bits) {
		return false
	}
	p.Work += 2 * row.Len()
	sum := p.Scale(row.C, p.Inv(p.Coefficient(row.C, bits[0].Var)))
	for _, bit := range bits {
		if p.Coefficient(sum, bit.Var).Cmp(p.One) != 0 {
			return false
		}
	}
	// The sum is a multiple of the prime, and at least -1 plus the number of bits that are set.
	extent := p.Extent(sum)
	return extent.IsBounded() && extent.Low.Cmp(p.MinusOne) >= 0 && extent.High.Cmp(p.Prime) < 0
}

// areDistinct reports whether no two signed readings are equal. It reorders them.
func areDistinct(values []*big.Int) bool {
	slices.SortFunc(values, (*big.Int).Cmp)
	return len(slices.CompactFunc(values, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })) == len(values)
}
