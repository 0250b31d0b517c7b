package optimizer

// This file splits a linear equation among bits into smaller ones that together say the same. It takes two steps.
//
// First, the equation holds modulo the prime, but its sum can only take the integers of some range. If just one of
// those is congruent to the target, the equation holds over the integers. That fails for a decomposition as long as
// the prime, and rightly so: the bits of x and those of x + p both satisfy it.
//
// Second, in (a - c) + 2(b - d) = 0 all weights but the first two are even, so a - c is even. It lies from -1 to 1,
// so it is 0. That is one part, and the rest is split in the same way.

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A weightedBit is a term whose coefficient is read as a signed integer.
type weightedBit struct {
	wire   wire
	weight *big.Int
}

// unit returns the greatest power of two that divides the weight.
func (b weightedBit) unit() *big.Int {
	return new(big.Int).Lsh(big.NewInt(1), b.weight.TrailingZeroBits())
}

// A sumRange is the least and the greatest value of a sum of weighted bits.
type sumRange struct{ low, high *big.Int }

func rangeOf(bits []weightedBit) sumRange {
	r := sumRange{low: new(big.Int), high: new(big.Int)}
	for _, b := range bits {
		r.add(b)
	}
	return r
}

func (r sumRange) add(b weightedBit) {
	if b.weight.Sign() < 0 {
		r.low.Add(r.low, b.weight)
	} else {
		r.high.Add(r.high, b.weight)
	}
}

// candidate returns the least number from low on that is congruent to x. isOnly says that the next such number is
// above the range, so that a sum which is congruent to x must equal this one. It may be above the range itself.
func (r sumRange) candidate(x, modulus *big.Int) (least *big.Int, isOnly bool) {
	least = new(big.Int).Sub(x, r.low)
	least.Mod(least, modulus)
	least.Add(least, r.low)
	next := new(big.Int).Add(least, modulus)
	return least, next.Cmp(r.high) > 0
}

// splitEquation takes a row and an equation = 0 among bits that says the same. It replaces the row with the
// equation's parts, if there are several.
func (f *bitSumFinder) splitEquation(id rowID, equation combination) {
	if _, isConstant := equation.Constant(); isConstant {
		f.replace(id, r1cs.Row{C: equation}) // eliminate will drop it, or report the contradiction
		f.isDone[id] = true
		return
	}
	bits, residue := f.asIntegers(equation)
	target, holdsOverIntegers := rangeOf(bits).candidate(residue, f.pool.Prime())
	if !holdsOverIntegers {
		return
	}
	parts, isPossible := f.splitByWeights(bits, target)
	if !isPossible {
		f.contradict(id)
		return
	}
	if len(parts) > 1 {
		for _, part := range parts {
			added := f.addLinear(id, part)
			f.isDone[added] = true
		}
		f.drop(id)
	}
}

// splitByWeights returns linear rows that hold exactly if bits add up to target over the integers. It changes both.
func (f *bitSumFinder) splitByWeights(bits []weightedBit, target *big.Int) (parts []combination, isPossible bool) {
	slices.SortStableFunc(bits, func(a, b weightedBit) int {
		return cmp.Compare(a.weight.TrailingZeroBits(), b.weight.TrailingZeroBits())
	})
	first := 0 // the group that may become the next part is bits[first:i+1]
	group := rangeOf(nil)
	for i := range bits {
		group.add(bits[i])
		value := new(big.Int).Set(target) // the last group has to make up all that is left
		if i+1 < len(bits) {
			// All later weights are multiples of the next unit, so the group is congruent to the target modulo that.
			candidate, isOnly := group.candidate(target, bits[i+1].unit())
			if !isOnly {
				continue
			}
			value = candidate
		}
		if value.Cmp(group.low) < 0 || value.Cmp(group.high) > 0 {
			return nil, false
		}
		parts = append(parts, f.equations(bits[first:i+1], group, value)...)
		target.Sub(target, value)
		first = i + 1
		group = rangeOf(nil)
	}
	return parts, true
}

// equations returns rows which say that bits, whose sum has the given range, add up to value.
func (f *bitSumFinder) equations(bits []weightedBit, sums sumRange, value *big.Int) []combination {
	isGreatest := value.Cmp(sums.high) == 0
	if isGreatest || value.Cmp(sums.low) == 0 {
		return fixEachBit(bits, isGreatest)
	}
	// 4a - 4c = 0 is better written as a - c = 0.
	unit := bits[0].unit()
	if new(big.Int).Rem(value, unit).Sign() != 0 {
		unit.SetInt64(1)
	}
	inUnits := func(n *big.Int) field.Value { return f.pool.FromBig(new(big.Int).Quo(n, unit)) }
	part := constantTerm(f.pool.Neg(inUnits(value)))
	for _, b := range bits {
		part = append(part, r1cs.Term{Coeff: inUnits(b.weight), Wire: b.wire})
	}
	return []combination{r1cs.Normalize(f.pool, part)}
}

// fixEachBit returns a row for each bit of a sum that is at one end of its range. The sum is greatest only if just
// the bits of positive weight are 1, and least only if just the others are.
func fixEachBit(bits []weightedBit, isGreatest bool) (rows []combination) {
	for _, b := range bits {
		row := r1cs.Alone(b.wire)
		if isPositive := b.weight.Sign() > 0; isPositive == isGreatest {
			row = append(constantTerm(field.MinusOne), row...)
		}
		rows = append(rows, row)
	}
	return rows
}

// asIntegers rewrites equation = 0 as: bits add up to target, modulo the prime.
//
// Elimination may have scaled a + 2b + 4c to a/4 + b/2 + c, whose coefficients are huge as integers. So this scales
// the equation until its least power of two is 1. Any scale would be sound; this one gives small weights.
func (f *bitSumFinder) asIntegers(equation combination) (bits []weightedBit, target *big.Int) {
	p := f.pool
	f.tabulateHalvings()
	constant, terms := equation.Split()
	scale := p.Inv(terms[0].Coeff)
	doublings := 0
	for _, t := range terms {
		if ratio := p.Mul(t.Coeff, scale); !ratio.IsSmall() {
			doublings = max(doublings, f.halvings[ratio])
		}
	}
	scale = p.ShiftLeft(scale, p.Int(int64(doublings)))
	for _, t := range terms {
		bits = append(bits, weightedBit{wire: t.Wire, weight: p.SignedBig(p.Mul(t.Coeff, scale))})
	}
	return bits, p.Big(p.Neg(p.Mul(constant, scale)))
}

// tabulateHalvings fills f.halvings, the first time that it is called.
func (f *bitSumFinder) tabulateHalvings() {
	if f.halvings != nil {
		return
	}
	p := f.pool
	f.halvings = map[field.Value]int{}
	half := p.Inv(p.Int(2))
	power := field.One
	for e := range p.Bits() {
		f.halvings[power] = e
		f.halvings[p.Neg(power)] = e
		power = p.Mul(power, half)
	}
}
