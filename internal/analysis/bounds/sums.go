package bounds

// This file says what a state knows of a sum.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// Substitute returns a sum with the values of its fixed variables in their place.
func (s *State) Substitute(sum equations.Sum) equations.Sum {
	if !slices.ContainsFunc(sum.Variable(), func(t equations.Term) bool { return s.IsFixed(t.Var) }) {
		return sum
	}
	var constant, product big.Int
	rest := make(equations.Sum, 1, len(sum)) // the first place is for the constant
	for _, t := range sum {
		if r := s.ranges[t.Var]; !r.isFixed() {
			rest = append(rest, t)
		} else if r.Low.Sign() != 0 {
			constant.Add(&constant, product.Mul(t.Coeff, r.Low))
		}
	}
	if s.Reduce(&constant).Sign() == 0 {
		return rest[1:]
	}
	rest[0] = equations.Term{Coeff: &constant, Var: equations.One}
	return rest
}

// Value returns the one value that a sum has, or nil. If x - y is assumed to be zero, then 2x - 2y + 3 has the value 3.
func (s *State) Value(sum equations.Sum) *big.Int {
	sum = s.Substitute(sum)
	constant := s.Coefficient(sum, equations.One)
	if len(sum.Variable()) == 0 {
		return constant
	}
	for _, a := range s.assumptions {
		if !a.isZero {
			continue
		}
		zero := s.Substitute(a.sum)
		if k := s.Ratio(sum.Variable(), zero.Variable()); k != nil {
			return s.Sub(constant, s.Mul(k, s.Coefficient(zero, equations.One)))
		}
	}
	return nil
}

// IsNonzero reports whether a sum is known not to be zero.
func (s *State) IsNonzero(sum equations.Sum) bool {
	if value := s.Value(sum); value != nil {
		return value.Sign() != 0
	}
	sum = s.Substitute(sum)
	for _, a := range s.assumptions {
		if !a.isZero && s.Ratio(sum, s.Substitute(a.sum)) != nil {
			return true
		}
	}
	extent := s.Extent(sum)
	if !extent.IsBounded() {
		return false
	}
	multiple, _ := multiples(s.Prime, extent)
	return multiple == nil
}

// Extent returns the least and the greatest integer that a sum can be, if each variable is read as an integer of its
// range. The two may be more than a prime apart. It is the zero Range if a variable is unbounded.
func (s *State) Extent(sum equations.Sum) Range {
	if slices.ContainsFunc(sum, func(t equations.Term) bool { return s.IsUnbounded(t.Var) }) {
		return Range{}
	}
	var low, high, product big.Int
	for _, t := range sum {
		atLeast, atMost := s.ranges[t.Var].Low, s.ranges[t.Var].High
		if t.Coeff.Sign() < 0 {
			atLeast, atMost = atMost, atLeast
		}
		low.Add(&low, product.Mul(t.Coeff, atLeast))
		high.Add(&high, product.Mul(t.Coeff, atMost))
	}
	return Range{Low: &low, High: &high}
}

// Smallest returns a multiple of a sum of bounded variables whose extent is less than a prime wide, if it finds one,
// and else the sum itself.
func (s *State) Smallest(sum equations.Sum) (_ equations.Sum, extent Range, isNarrow bool) {
	extent = s.Extent(sum)
	if extent.Width().Cmp(s.Prime) < 0 {
		return sum, extent, true
	}
	for _, unit := range sum.Units() {
		if unit.CmpAbs(s.One) == 0 {
			continue
		}
		s.Work += equations.InverseWork + len(sum)
		scaled := s.Scale(sum, s.Inv(unit))
		if scaledExtent := s.Extent(scaled); scaledExtent.Width().Cmp(s.Prime) < 0 {
			return scaled, scaledExtent, true
		}
	}
	return sum, extent, false
}

// Linearize returns a sum without fixed variables that a row says is zero, if what is known makes the row linear.
func (s *State) Linearize(row *equations.Row) (_ equations.Sum, isLinear bool) {
	c := s.Substitute(row.C)
	if row.IsLinear() {
		return c, true
	}
	a, b := s.Substitute(row.A), s.Substitute(row.B)
	for range 2 {
		if value := s.Value(a); value != nil {
			return s.AddMultiple(c, s.Neg(value), b), true
		}
		a, b = b, a
	}
	if value := s.Value(c); value == nil || value.Sign() != 0 {
		return nil, false
	}
	for range 2 {
		if s.IsNonzero(a) {
			return b, true
		}
		a, b = b, a
	}
	return nil, false
}

// rootOf returns the value of a sum's one variable that makes it zero.
func (s *State) rootOf(sum equations.Sum) *big.Int {
	coeff := sum.Variable()[0].Coeff
	if coeff.CmpAbs(s.One) != 0 {
		s.Work += equations.InverseWork
	}
	return s.Neg(s.Div(s.Coefficient(sum, equations.One), coeff))
}
