package bounds

// This file narrows ranges by a linear equation.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// Conclude narrows ranges by a sum without fixed variables, which must be zero in every solution that the state stands
// for.
func (s *State) Conclude(sum equations.Sum) {
	terms := sum.Variable()
	switch len(terms) {
	case 0:
		s.isRefuted = s.isRefuted || len(sum) > 0
		return
	case 1:
		s.narrow(terms[0].Var, Only(s.rootOf(sum)))
		return
	}
	isUnbounded := func(t equations.Term) bool { return s.IsUnbounded(t.Var) }
	if i := slices.IndexFunc(terms, isUnbounded); i >= 0 {
		if !slices.ContainsFunc(terms[i+1:], isUnbounded) {
			s.solveFor(terms[i].Var, sum, Only(s.Zero))
		}
		return
	}
	s.Work += len(sum)
	sum, extent, _ := s.Smallest(sum)
	// The sum is zero in the field, so as an integer it is a multiple of the prime.
	switch total, hasMore := multiples(s.Prime, extent); {
	case total == nil:
		s.isRefuted = true
	case hasMore:
		s.solveFor(s.widest(terms), sum, Only(s.Zero))
	default:
		s.tighten(sum.Variable(), extent, total)
	}
}

// solveFor narrows v by the fact that sum is within total. The other variables must be bounded.
func (s *State) solveFor(v equations.Var, sum equations.Sum, total Range) {
	s.Work += len(sum)
	coeff := s.Coefficient(sum, v)
	if coeff.CmpAbs(s.One) != 0 {
		s.Work += equations.InverseWork
	}
	scale := s.Inv(coeff)
	rest := s.Extent(s.Scale(sum.Filter(func(u equations.Var) bool { return u != v }), scale))
	total = times(total, Only(scale))
	s.narrow(v, Range{Low: new(big.Int).Sub(total.Low, rest.High), High: new(big.Int).Sub(total.High, rest.Low)})
}

// widest returns the variable with the widest range, among bounded ones.
func (s *State) widest(terms equations.Sum) equations.Var {
	return slices.MaxFunc(terms, func(a, b equations.Term) int {
		return s.ranges[a.Var].Width().Cmp(s.ranges[b.Var].Width())
	}).Var
}

// tighten narrows the variables of a sum that has the given extent, and is the integer total. No term can rise further
// above its least value than the total is above the least sum, and likewise downwards.
//
// The heaviest term comes first, so that one pass finds all the bits of a number.
func (s *State) tighten(terms equations.Sum, extent Range, total *big.Int) {
	s.Work += len(terms)
	mayRise := new(big.Int).Sub(total, extent.Low)
	mayFall := new(big.Int).Sub(extent.High, total)
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(a, b equations.Term) int { return b.Coeff.CmpAbs(a.Coeff) })
	var weight, width, reach, steps big.Int
	for _, t := range terms {
		r := s.ranges[t.Var]
		reach.Mul(weight.Abs(t.Coeff), width.Sub(r.High, r.Low))
		if reach.Cmp(mayRise) <= 0 && reach.Cmp(mayFall) <= 0 {
			continue
		}
		up, down := mayRise, mayFall // how far the variable may go from its Low, and from its High
		if t.Coeff.Sign() < 0 {
			up, down = down, up
		}
		high := least(r.High, new(big.Int).Add(r.Low, steps.Quo(up, &weight)))
		low := greatest(r.Low, new(big.Int).Sub(r.High, steps.Quo(down, &weight)))
		if low.Cmp(high) > 0 {
			s.isRefuted = true
			return
		}
		// What this term must take is no longer left for the others.
		up.Sub(up, reach.Mul(&weight, steps.Sub(low, r.Low)))
		down.Sub(down, reach.Mul(&weight, steps.Sub(r.High, high)))
		s.narrow(t.Var, Range{Low: low, High: high})
	}
}
