package unique

// This file deals with division with remainder: a = q*b + r, with a and b known.
//
// For the differences that reads b*Δq = -Δr. If nothing is large enough to wrap around the prime, it holds for
// integers, so Δr is a multiple of b. If both remainders are in [0, b), it can only be zero.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// maxRewrites is how many linear rows may lie between the remainder and the range check that compares it.
const maxRewrites = 3

// useQuotient takes a reading with open variables on both sides.
func (p *prover) useQuotient(r reading) {
	if !p.Extent(r.factor).IsBounded() || !p.Extent(r.open).IsBounded() || p.divide(r) || len(r.other) > 1 {
		return
	}
	// The product may be a variable of its own, which another row adds to the remainder.
	product := r.other[0].Var
	for _, number := range p.FirstUses(product) {
		if sum := p.read(&p.Rows[number]); sum.factor == nil && len(sum.open) > 1 && sum.open.Has(product) {
			if p.divide(reading{factor: r.factor, open: r.open, other: p.Without(product, r.other, sum.open)}) {
				return
			}
		}
	}
}

// divide takes open for the quotient and other for the remainder, and reports whether it could prove them unchanged.
func (p *prover) divide(r reading) bool {
	if !p.Extent(r.other).IsBounded() {
		return false
	}
	p.Work += 3 * equations.InverseWork
	quotientUnit, remainderUnit := r.open.Units()[0], r.other.Units()[0]
	quotient := p.Scale(r.open, p.Inv(quotientUnit))
	remainder := p.Scale(r.other, p.Inv(remainderUnit))
	divisor := p.Scale(r.factor, p.Div(quotientUnit, remainderUnit))
	if p.Extent(divisor).High.Sign() <= 0 { // the sign does not matter to the argument
		divisor = p.Scale(divisor, p.MinusOne)
	}
	remainders := p.Extent(remainder)
	reach := new(big.Int).Mul(p.Extent(divisor).High, p.Extent(quotient).Width())
	if reach.Add(reach, remainders.Width()).Cmp(p.Prime) >= 0 {
		return false
	}
	// The divisor must be greater than the remainder's distance from its least value.
	gap := p.Shift(p.AddMultiple(divisor, p.MinusOne, remainder), remainders.Low)
	leastGap := new(big.Int).Sub(p.Extent(divisor).Low, remainders.Width())
	if !p.isWithin(gap, new(big.Int).Add(p.Prime, leastGap), maxRewrites) {
		return false
	}
	p.useDifference(quotient)
	p.useDifference(remainder.Filter(p.isOpen))
	return true
}

// isWithin proves that a sum always equals some integer that is above 0, and below both a limit and the prime. To that
// end it adds multiples of short linear rows, which may turn b - r into the value that a comparator takes apart.
func (p *prover) isWithin(sum equations.Sum, limit *big.Int, rewrites int) bool {
	p.Work += 2 * len(sum)
	extent := p.Extent(sum)
	if extent.IsBounded() && extent.Low.Sign() > 0 && extent.High.Cmp(limit) < 0 && extent.High.Cmp(p.Prime) < 0 {
		return true
	}
	if rewrites == 0 || len(sum) > equations.LongRow {
		return false
	}
	for _, t := range sum.Variable() {
		helps := func(number int32) bool {
			row := &p.Rows[number]
			if !row.IsLinear() || row.Len() > equations.LongRow {
				return false
			}
			return p.isWithin(p.Without(t.Var, sum, row.C), limit, rewrites-1)
		}
		if slices.ContainsFunc(p.FirstUses(t.Var), helps) {
			return true
		}
	}
	return false
}
