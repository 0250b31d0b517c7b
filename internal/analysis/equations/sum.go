package equations

import (
	"cmp"
	"math/big"
	"slices"
)

// A Term is a coefficient times a variable.
type Term struct {
	Coeff *big.Int
	Var   Var
}

// A Sum has its terms in ascending order of their variables, so a constant comes first. Each coefficient is a signed
// reading, and none is zero.
type Sum []Term

// Variable returns the terms without the constant.
func (s Sum) Variable() Sum {
	if len(s) > 0 && s[0].Var == One {
		return s[1:]
	}
	return s
}

func (s Sum) find(v Var) (index int, found bool) {
	return slices.BinarySearchFunc(s, v, func(t Term, v Var) int { return cmp.Compare(t.Var, v) })
}

// Has reports whether v is in the sum.
func (s Sum) Has(v Var) bool {
	_, found := s.find(v)
	return found
}

// Filter returns the terms of the variables that are to be kept.
func (s Sum) Filter(keep func(Var) bool) (kept Sum) {
	for _, t := range s {
		if keep(t.Var) {
			kept = append(kept, t)
		}
	}
	return kept
}

// Coefficient returns that of v in s, which is zero if s lacks v. That of One is the constant.
func (f *Field) Coefficient(s Sum, v Var) *big.Int {
	if i, found := s.find(v); found {
		return s[i].Coeff
	}
	return f.Zero
}

// Alone returns the sum that is just v.
func (f *Field) Alone(v Var) Sum { return Sum{{Coeff: f.One, Var: v}} }

// Normalize makes a sum of any terms, in place.
func (f *Field) Normalize(terms []Term) Sum {
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.Var, b.Var) })
	sum := terms[:0]
	for _, t := range terms {
		if last := len(sum) - 1; last >= 0 && sum[last].Var == t.Var {
			sum[last].Coeff = f.Add(sum[last].Coeff, t.Coeff)
		} else {
			sum = append(sum, t)
		}
	}
	return slices.DeleteFunc(sum, func(t Term) bool { return t.Coeff.Sign() == 0 })
}

// Scale returns k*s.
func (f *Field) Scale(s Sum, k *big.Int) Sum { return f.AddMultiple(nil, k, s) }

// Shift returns s + k.
func (f *Field) Shift(s Sum, k *big.Int) Sum { return f.AddMultiple(s, k, f.Alone(One)) }

// AddMultiple returns a + k*b.
func (f *Field) AddMultiple(a Sum, k *big.Int, b Sum) Sum {
	if k.Sign() == 0 {
		return a
	}
	sum := make(Sum, 0, len(a)+len(b))
	for _, t := range b {
		for len(a) > 0 && a[0].Var < t.Var {
			sum, a = append(sum, a[0]), a[1:]
		}
		coeff := new(big.Int).Mul(k, t.Coeff)
		if len(a) > 0 && a[0].Var == t.Var {
			coeff.Add(coeff, a[0].Coeff)
			a = a[1:]
		}
		if f.Reduce(coeff).Sign() != 0 {
			sum = append(sum, Term{Coeff: coeff, Var: t.Var})
		}
	}
	return append(sum, a...)
}

// Without returns s plus the multiple of zero that cancels v. zero must have v.
func (f *Field) Without(v Var, s, zero Sum) Sum {
	return f.AddMultiple(s, f.Neg(f.Div(f.Coefficient(s, v), f.Coefficient(zero, v))), zero)
}

// Ratio returns k if a is k*b, and else nil. Neither may be empty.
func (f *Field) Ratio(a, b Sum) *big.Int {
	if !slices.EqualFunc(a, b, func(x, y Term) bool { return x.Var == y.Var }) {
		return nil
	}
	for i := 1; i < len(a); i++ {
		if f.Mul(a[i].Coeff, b[0].Coeff).Cmp(f.Mul(a[0].Coeff, b[i].Coeff)) != 0 {
			return nil
		}
	}
	return f.Div(a[0].Coeff, b[0].Coeff)
}

// Eval returns the value of a sum.
func (f *Field) Eval(s Sum, valueOf func(Var) *big.Int) *big.Int {
	var total, product big.Int
	for _, t := range s {
		total.Add(&total, product.Mul(t.Coeff, valueOf(t.Var)))
	}
	return f.Reduce(&total)
}

// Units returns coefficients of s that may stand for 1. An equation means the same when it is scaled, so the weights
// 1/4, 1/2 and 1 are also 1, 2 and 4. The lowest place of such a number is nearly always the least, the first or the
// last term.
func (s Sum) Units() []*big.Int {
	terms := s.Variable()
	least := slices.MinFunc(terms, func(a, b Term) int { return a.Coeff.CmpAbs(b.Coeff) })
	units := []*big.Int{least.Coeff, terms[0].Coeff, terms[len(terms)-1].Coeff}
	return slices.CompactFunc(units, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// SoleVar returns the one variable of some sums, if they have just one.
func SoleVar(sums ...Sum) (v Var, isAlone bool) {
	for _, sum := range sums {
		for _, t := range sum.Variable() {
			if v != One && v != t.Var {
				return One, false
			}
			v = t.Var
		}
	}
	return v, v != One
}
