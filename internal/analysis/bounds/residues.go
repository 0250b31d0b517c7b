package bounds

// This file refutes a sum by its remainder modulo a power of two.
//
// A common way to compare bits with a constant adds up a part for each pair of them: 0 if the pair equals the
// constant's, 2^i if it is less, and 2^128 - 2^i if it is greater. Bit 127 of the total is the answer. Ranges cannot
// see that, since the parts are far apart. But modulo 2^128 each part is within 2^i of zero, so the highest part that
// is not zero decides the sign.

import (
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// IsRefutedByResidues reports whether some long sum whose variables have changed since a mark cannot hold.
func (s *State) IsRefutedByResidues(since Mark) bool {
	touched := map[int32]bool{}
	for v := range s.Changed(since) {
		for _, row := range s.longSumsOf(v) {
			touched[row] = true
		}
	}
	for _, row := range slices.Sorted(maps.Keys(touched)) {
		sum := s.Substitute(s.Rows[row].C)
		if len(sum.Variable()) == 0 || !s.Extent(sum).IsBounded() {
			continue
		}
		if s.hasNoResidue(sum) {
			return true
		}
		// The total may be a variable of its own, which one row adds up and another takes apart into bits.
		total := s.widest(sum.Variable())
		for _, other := range s.longSumsOf(total) {
			if other != row && s.hasNoResidue(s.Without(total, sum, s.Substitute(s.Rows[other].C))) {
				return true
			}
		}
	}
	return false
}

// longSumsOf returns some of the long linear rows that have v.
func (s *State) longSumsOf(v equations.Var) (rows []int32) {
	for _, row := range s.FirstUses(v) {
		if s.Rows[row].IsLinear() && s.Rows[row].Len() > equations.LongRow {
			rows = append(rows, row)
		}
	}
	return rows
}

// hasNoResidue reports whether a sum without fixed variables cannot be zero.
func (s *State) hasNoResidue(sum equations.Sum) bool {
	s.Work += len(sum)
	extent := s.Extent(sum)
	if !extent.IsBounded() {
		return false
	}
	total, hasMore := multiples(s.Prime, extent)
	if total == nil || hasMore {
		return total == nil
	}
	for _, modulus := range moduliAboveGaps(sum) {
		low := new(big.Int).Neg(total)
		high := new(big.Int).Neg(total)
		for _, t := range sum {
			residues, hasValue := s.residuesOf(t, modulus)
			if !hasValue {
				return true
			}
			low.Add(low, residues.Low)
			high.Add(high, residues.High)
		}
		if multiple, _ := multiples(modulus, Range{Low: low, High: high}); multiple == nil {
			return true
		}
	}
	return false
}

// moduliAboveGaps returns the powers of two that are worth a try. If a sum has the weight 2^126 and lacks 2^127, then
// that bit may have been fixed, which tells something modulo 2^128.
func moduliAboveGaps(sum equations.Sum) (moduli []*big.Int) {
	const maxModuli = 4
	exponents := map[uint]bool{}
	for _, t := range sum.Variable() {
		exponents[t.Coeff.TrailingZeroBits()] = true
	}
	for _, e := range slices.Sorted(maps.Keys(exponents)) {
		if !exponents[e+1] && len(moduli) < maxModuli {
			moduli = append(moduli, new(big.Int).Lsh(big.NewInt(4), e))
		}
	}
	return moduli
}

// residuesOf returns integers of which one is congruent to a term, whichever integer of its range the variable is.
// hasValue is false if its definition gives it no value within that range.
func (s *State) residuesOf(t equations.Term, modulus *big.Int) (_ Range, hasValue bool) {
	s.Work += 4
	r := s.ranges[t.Var]
	var values []*big.Int
	if row := s.Definition(t.Var); row != nil && !r.isFixed() && row.Len() <= equations.LongRow {
		values = s.valuesFromBits(t.Var, row)
	}
	if values == nil {
		return times(r, Only(nearestResidue(t.Coeff, modulus))), true
	}
	values = slices.DeleteFunc(values, func(value *big.Int) bool { return !s.Allows(t.Var, value) })
	if len(values) == 0 {
		return Range{}, false
	}
	for i, value := range values {
		inRange := new(big.Int).Add(r.Low, s.Unsigned(s.Sub(value, r.Low)))
		values[i] = nearestResidue(inRange.Mul(inRange, t.Coeff), modulus)
	}
	return around(values), true
}

// nearestResidue returns the integer nearest to zero that is congruent to x.
func nearestResidue(x, modulus *big.Int) *big.Int {
	residue := new(big.Int).Mod(x, modulus)
	if below := new(big.Int).Sub(residue, modulus); below.CmpAbs(residue) < 0 {
		return below
	}
	return residue
}
