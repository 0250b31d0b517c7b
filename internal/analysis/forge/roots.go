package forge

// This file solves for a variable that only several rows together pin down, such as x in x*x = y and 3y + 2x + 1 = 0.
//
// It calls the variable t, and writes others as fractions of polynomials in t, each by a row in which it is the only
// unknown. A row with no unknown left is then an equation for t.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// The limits of one search for roots.
const (
	maxDegree       = 8
	maxSymbolicRows = 48
)

// A fraction is a quotient of polynomials without a common factor.
type fraction struct{ top, bottom polynomial }

// A symbolic is the state of one search for roots.
type symbolic struct {
	ring
	search *Search
	values map[equations.Var]fraction
}

// roots returns the values that nearby rows leave for v, if they do pin it down and no denominator is zero. goal is a
// further sum that must be zero, and may be empty.
func (s *Search) roots(v equations.Var, goal equations.Sum) (roots []*big.Int, isForced bool) {
	f := s.state.Field
	sym := &symbolic{ring: ring{Field: f, work: &s.state.Work}, search: s}
	sym.values = map[equations.Var]fraction{v: {top: polynomial{f.Zero, f.One}, bottom: polynomial{f.One}}}
	rowsWith := func(u equations.Var) (rows []*equations.Row) {
		if goal.Has(u) {
			rows = append(rows, &equations.Row{C: goal})
		}
		for _, number := range s.state.FirstUses(u) {
			rows = append(rows, &s.state.Rows[number])
		}
		return rows
	}
	pending := rowsWith(v)
	for i := 0; i < min(len(pending), maxSymbolicRows); i++ {
		unknown, isUsable := sym.unknownOf(pending[i])
		if !isUsable {
			continue
		}
		slope, constant := sym.linearIn(unknown, pending[i])
		switch {
		case len(slope.top) > 0:
			value := sym.product(constant, fraction{top: sym.scale(slope.bottom, f.MinusOne), bottom: slope.top})
			if max(len(value.top), len(value.bottom)) <= maxDegree+1 {
				sym.values[unknown] = value
				pending = append(pending, rowsWith(unknown)...)
			}
		case len(constant.top) > 0 && len(constant.top) <= maxDegree+1:
			return sym.rootsOf(constant.top), true
		}
	}
	return nil, false
}

// unknownOf returns the variable of a row that is neither fixed nor written in t, or One if there is none. The row is
// of no use if it has several, or the square of one.
func (sym *symbolic) unknownOf(row *equations.Row) (unknown equations.Var, isUsable bool) {
	for v := range row.Vars {
		*sym.work++
		if _, isWritten := sym.values[v]; isWritten || v == unknown || sym.search.state.IsFixed(v) {
			continue
		}
		if unknown != equations.One {
			return equations.One, false
		}
		unknown = v
	}
	return unknown, unknown == equations.One || !row.A.Has(unknown) || !row.B.Has(unknown)
}

// linearIn writes A*B - C as slope*unknown + constant.
func (sym *symbolic) linearIn(unknown equations.Var, row *equations.Row) (slope, constant fraction) {
	a, b, c := sym.valueOf(row.A), sym.valueOf(row.B), sym.valueOf(row.C)
	constant = sym.addMultiple(sym.product(a, b), sym.MinusOne, c)
	if unknown == equations.One {
		return fraction{}, constant
	}
	slope = sym.number(sym.Neg(sym.Coefficient(row.C, unknown)))
	slope = sym.addMultiple(slope, sym.Coefficient(row.A, unknown), b)
	return sym.addMultiple(slope, sym.Coefficient(row.B, unknown), a), constant
}

// valueOf returns the value of a sum without its unknown.
func (sym *symbolic) valueOf(sum equations.Sum) fraction {
	sum = sym.search.state.Substitute(sum)
	total := sym.number(sym.Coefficient(sum, equations.One))
	for _, t := range sum.Variable() {
		if value, isWritten := sym.values[t.Var]; isWritten {
			total = sym.addMultiple(total, t.Coeff, value)
		}
	}
	return total
}

func (sym *symbolic) number(k *big.Int) fraction {
	return fraction{top: trimmed(polynomial{k}), bottom: polynomial{sym.One}}
}

// addMultiple returns a + k*b.
func (sym *symbolic) addMultiple(a fraction, k *big.Int, b fraction) fraction {
	top := sym.add(sym.mul(a.top, b.bottom), sym.scale(sym.mul(b.top, a.bottom), k))
	return sym.reduced(top, sym.mul(a.bottom, b.bottom))
}

func (sym *symbolic) product(a, b fraction) fraction {
	return sym.reduced(sym.mul(a.top, b.top), sym.mul(a.bottom, b.bottom))
}

func (sym *symbolic) reduced(top, bottom polynomial) fraction {
	if len(bottom) > 1 {
		common := sym.gcd(top, bottom)
		top, _ = sym.divide(top, common)
		bottom, _ = sym.divide(bottom, common)
	}
	return fraction{top: top, bottom: bottom}
}
