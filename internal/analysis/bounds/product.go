package bounds

// This file narrows ranges by a row whose factors both have variables that are not fixed.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// maxFactors bounds the degree of a product such as x*(x - 1)*(x - 2).
const maxFactors = 64

func (s *State) useProduct(source *equations.Row) {
	row := &equations.Row{A: s.Substitute(source.A), B: s.Substitute(source.B), C: s.Substitute(source.C)}
	if v, isAlone := equations.SoleVar(row.A, row.B, row.C); isAlone {
		s.useQuadratic(v, row)
		return
	}
	// The other rules serve ranges that hold in all solutions. Under assumptions they would cost more than they find.
	if !s.isSurveying {
		return
	}
	if len(row.C) == 0 {
		s.useZeroProduct(row)
		return
	}
	result := row.C[len(row.C)-1].Var
	if result == equations.One || !row.IsSolvableFor(result) || s.ranges[result].IsBit() {
		return
	}
	if values := s.valuesFromBits(result, row); values != nil {
		s.narrow(result, around(values))
		return
	}
	a, b := s.Extent(row.A), s.Extent(row.B)
	if a.IsBounded() && b.IsBounded() && s.Extent(row.C[:len(row.C)-1]).IsBounded() {
		s.solveFor(result, row.C, times(a, b))
	}
}

// useQuadratic narrows v to the roots of a row that has no other variable.
func (s *State) useQuadratic(v equations.Var, row *equations.Row) {
	if len(row.C) == 0 {
		s.narrowTo(v, []*big.Int{s.rootOf(row.A), s.rootOf(row.B)})
		return
	}
	quadratic, linear, constant := s.Quadratic(v, row)
	if constant.Sign() == 0 { // as in x*x = x, which is too common for a square root
		s.narrowTo(v, []*big.Int{s.Zero, s.Neg(s.Div(linear, quadratic))})
		return
	}
	s.Work += equations.SqrtWork
	s.narrowTo(v, s.QuadraticRoots(quadratic, linear, constant))
}

// narrowTo records that v has one of some values.
func (s *State) narrowTo(v equations.Var, values []*big.Int) {
	values = slices.DeleteFunc(values, func(value *big.Int) bool { return !s.Allows(v, value) })
	if len(values) == 0 {
		s.isRefuted = true
		return
	}
	s.narrow(v, around(values))
}

// useZeroProduct looks at a row A*B = 0 with several variables. It knows two shapes:
//
//   - A chain of products that says x*(x - 1)*(x - 2) = 0.
//   - The test for zero, x*out = 0 with x*inverse = 1 - out. Either out is 0, or x is and then out is 1.
func (s *State) useZeroProduct(row *equations.Row) {
	if v, roots := s.rootsOfProduct(row); roots != nil {
		s.narrowTo(v, roots)
		return
	}
	tested, flag := row.A, row.B
	for range 2 {
		if v, isAlone := equations.SoleVar(flag); isAlone {
			if ifZero := s.valueIfZero(v, tested); ifZero != nil {
				s.narrowTo(v, []*big.Int{s.rootOf(flag), ifZero})
				return
			}
		}
		tested, flag = flag, tested
	}
}

// rootsOfProduct returns values of which v must have one if A*B is zero, or none if it cannot tell.
func (s *State) rootsOfProduct(row *equations.Row) (v equations.Var, roots []*big.Int) {
	for factors := []equations.Sum{row.A, row.B}; len(factors) > 0; factors = factors[1:] {
		factor := s.Substitute(factors[0])
		u, isAlone := equations.SoleVar(factor)
		if !isAlone || len(roots)+len(factors) > maxFactors {
			return equations.One, nil
		}
		// A factor that is a product is zero if one of its own factors is.
		inner := s.Definition(u)
		if len(factor) == 1 && u != v && inner != nil && !inner.IsLinear() && len(inner.C) == 1 {
			factors = append(factors, inner.A, inner.B)
			continue
		}
		if roots != nil && u != v {
			return equations.One, nil
		}
		v, roots = u, append(roots, s.rootOf(factor))
	}
	return v, roots
}

// valueIfZero returns the value that some row gives v if a sum is zero, or nil.
func (s *State) valueIfZero(v equations.Var, zero equations.Sum) *big.Int {
	for _, number := range s.FirstUses(v) {
		row := &s.Rows[number]
		if row.IsLinear() || row.Len() > 2*len(zero)+equations.LongRow {
			continue
		}
		s.Work += row.Len()
		c := s.Substitute(row.C)
		if u, _ := equations.SoleVar(c); u != v {
			continue
		}
		if s.Ratio(zero, s.Substitute(row.A)) != nil || s.Ratio(zero, s.Substitute(row.B)) != nil {
			return s.rootOf(c)
		}
	}
	return nil
}

// valuesFromBits returns the values that a row gives v, if its other variables are fixed but for at most two bits.
// The row must be solvable for v. For x + y - 2*x*y they are 0 and 1, where adding up ranges would give -2 to 2.
func (s *State) valuesFromBits(v equations.Var, row *equations.Row) (values []*big.Int) {
	const maxBits = 2
	var bits []equations.Var
	for u := range row.Vars {
		if u == v || s.IsFixed(u) || slices.Contains(bits, u) {
			continue
		}
		if !s.ranges[u].IsBit() || len(bits) == maxBits {
			return nil
		}
		bits = append(bits, u)
	}
	scale := s.Inv(s.Coefficient(row.C, v))
	for choice := range 1 << len(bits) {
		s.Work += row.Len()
		// With v at zero, the row is off by what v must make up for.
		lack := s.Error(row, func(u equations.Var) *big.Int {
			switch i := slices.Index(bits, u); {
			case i >= 0 && choice>>i&1 == 1:
				return s.One
			case i >= 0 || u == v:
				return s.Zero
			}
			return s.ranges[u].Low
		})
		values = append(values, s.Mul(lack, scale))
	}
	return values
}
