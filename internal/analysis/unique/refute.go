package unique

// This file shows that two sums cannot both be zero, by writing out the products that they are made of.
//
// The addition on an Edwards curve has the row (1 + d*t)*x = u + v, with t = u*v. If the factor were zero, so would be
// u + v. Then v = -u and 1 - d*u*u = 0, which no u satisfies if d is not a square.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// The limits of one refutation.
const (
	maxExpansions = 8
	maxMonomials  = 32
	maxDegree     = 8
)

// A monomial is a coefficient times some variables, which descend and may repeat.
type monomial struct {
	coeff *big.Int
	vars  []equations.Var
}

// A polynomial has its monomials in descending order of their variables, so the first has the greatest variable and a
// constant comes last. No coefficient is zero.
type polynomial []monomial

// cannotBothBeZero reports true only if no solution makes both sums zero.
func (p *prover) cannotBothBeZero(factor, rest equations.Sum) bool {
	if len(factor)+len(rest) > maxMonomials {
		return false
	}
	first, second := p.polynomialOf(factor), p.polynomialOf(rest)
	for range maxExpansions {
		if p.hasNoRoot(p.remainder(first, second)) || p.hasNoRoot(p.remainder(second, first)) {
			return true
		}
		v := max(p.lastDefined(first), p.lastDefined(second))
		if v == equations.One {
			return false
		}
		// The definition of v is zero, so the remainder by it is the same value with v written out.
		row := p.Definition(v)
		minusC := p.polynomialOf(p.Scale(row.C, p.MinusOne))
		definition := p.addProduct(minusC, p.polynomialOf(row.A), p.polynomialOf(row.B))
		first, second = p.remainder(first, definition), p.remainder(second, definition)
	}
	return false
}

// lastDefined returns the greatest variable that has a short definition, or One.
func (p *prover) lastDefined(f polynomial) (last equations.Var) {
	for _, m := range f {
		for _, v := range m.vars {
			if row := p.Definition(v); row != nil && row.Len() <= maxMonomials {
				last = max(last, v)
			}
		}
	}
	return last
}

func (p *prover) polynomialOf(sum equations.Sum) (f polynomial) {
	for _, t := range slices.Backward(p.Substitute(sum)) {
		m := monomial{coeff: t.Coeff}
		if t.Var != equations.One {
			m.vars = []equations.Var{t.Var}
		}
		f = append(f, m)
	}
	return f
}

// addProduct returns f + a*b.
func (p *prover) addProduct(f, a, b polynomial) polynomial {
	all := slices.Clone(f)
	for _, x := range a {
		for _, y := range b {
			vars := slices.Concat(x.vars, y.vars)
			slices.Sort(vars)
			slices.Reverse(vars)
			all = append(all, monomial{coeff: p.Mul(x.coeff, y.coeff), vars: vars})
		}
	}
	p.Work += 2 * len(all)
	slices.SortFunc(all, func(x, y monomial) int { return slices.Compare(y.vars, x.vars) })
	sum := all[:0]
	for _, m := range all {
		if last := len(sum) - 1; last >= 0 && slices.Equal(sum[last].vars, m.vars) {
			sum[last].coeff = p.Add(sum[last].coeff, m.coeff)
		} else {
			sum = append(sum, m)
		}
	}
	return slices.DeleteFunc(sum, func(m monomial) bool { return m.coeff.Sign() == 0 })
}

// remainder returns f plus a multiple of zero. That cancels the monomials which the first one of zero divides, as far
// as the limits allow.
func (p *prover) remainder(f, zero polynomial) polynomial {
	if len(zero) == 0 {
		return f
	}
	for range maxMonomials {
		at := slices.IndexFunc(f, func(m monomial) bool {
			_, divides := without(m.vars, zero[0].vars)
			return divides && len(m.vars) <= maxDegree
		})
		if at < 0 || len(f) > maxMonomials {
			break
		}
		vars, _ := without(f[at].vars, zero[0].vars)
		multiplier := monomial{coeff: p.Neg(p.Div(f[at].coeff, zero[0].coeff)), vars: vars}
		f = p.addProduct(f, polynomial{multiplier}, zero)
	}
	return f
}

// without divides one product of variables by another.
func without(vars, divisor []equations.Var) (quotient []equations.Var, divides bool) {
	for _, v := range vars {
		if len(divisor) > 0 && divisor[0] == v {
			divisor = divisor[1:]
		} else {
			quotient = append(quotient, v)
		}
	}
	return quotient, len(divisor) == 0
}

// hasNoRoot recognizes a constant other than zero, and a*m*m + b*m + c for a product m if no m solves that.
func (p *prover) hasNoRoot(f polynomial) bool {
	if len(f) == 0 || len(f) > 3 || len(f[len(f)-1].vars) > 0 {
		return false
	}
	if len(f) == 1 {
		return true
	}
	var root []equations.Var
	for pair := range slices.Chunk(f[0].vars, 2) {
		if len(pair) < 2 || pair[0] != pair[1] {
			return false
		}
		root = append(root, pair[0])
	}
	a, b, c := f[0].coeff, p.Zero, f[len(f)-1].coeff
	if len(f) == 3 {
		if !slices.Equal(f[1].vars, root) {
			return false
		}
		b = f[1].coeff
	}
	return !p.IsSquare(p.Discriminant(a, b, c))
}
