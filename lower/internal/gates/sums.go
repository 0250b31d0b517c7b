package gates

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An affine is a term plus a constant, which any slot of a gate takes for free.
type affine struct {
	r1cs.Term
	shift field.Value
}

// A knownSum says that the gates so far make terms equal to value.
type knownSum struct {
	terms r1cs.Combination
	value affine
}

// maxKnown bounds the search among sums that have the same wires but other weights.
const maxKnown = 16

// sum returns c as one term and a constant, at the cost of at most a gate for each term but the first.
func (l *lowering) sum(c r1cs.Combination) affine {
	constant, terms := c.Split()
	value, ok := l.recall(terms)
	if !ok {
		var rest r1cs.Combination
		if value.shift, rest = l.shorten(terms); len(rest) > 0 {
			value.Term = l.addUp(rest, 1)[0]
		}
		if key := keyOf(terms); l.wanted[key] > 1 {
			l.remember(key, knownSum{slices.Clone(terms), value})
		}
	}
	value.shift = l.Pool.Add(value.shift, constant)
	return value
}

// recall returns the value of a sum of at most one term, or of a multiple of a known sum.
func (l *lowering) recall(terms r1cs.Combination) (affine, bool) {
	switch len(terms) {
	case 0:
		return affine{}, true
	case 1:
		return affine{Term: terms[0]}, true
	}
	for _, known := range slices.Backward(l.known[keyOf(terms)]) {
		a, b := terms[0].Coeff, known.terms[0].Coeff
		if slices.EqualFunc(terms, known.terms, func(t, u r1cs.Term) bool {
			return t.Wire == u.Wire && l.sameRatio(t.Coeff, u.Coeff, a, b)
		}) {
			k, value := l.Pool.Div(a, b), known.value
			value.Coeff, value.shift = l.Pool.Mul(k, value.Coeff), l.Pool.Mul(k, value.shift)
			return value, true
		}
	}
	return affine{}, false
}

func (l *lowering) remember(key uint64, sum knownSum) {
	sums := append(l.known[key], sum)
	l.known[key] = sums[max(len(sums)-maxKnown, 0):]
}

// rememberDefinition notes that terms and constant add up to zero, if a product needs the sum of all
// the terms but one. It takes one such sum only, so that memory stays linear.
func (l *lowering) rememberDefinition(constant field.Value, terms r1cs.Combination) {
	if len(terms) < 3 {
		return
	}
	whole := keyOf(terms)
	for i, t := range terms {
		if key := whole - scramble(uint64(t.Wire)); l.wanted[key] > 0 {
			t.Coeff = l.Pool.Neg(t.Coeff)
			l.remember(key, knownSum{slices.Concat(terms[:i], terms[i+1:]), affine{t, l.Pool.Neg(constant)}})
			return
		}
	}
}

// release forgets the sums that a product was the last to need.
func (l *lowering) release(row r1cs.Row) {
	for _, c := range [...]r1cs.Combination{row.A, row.B, row.C} {
		if _, terms := c.Split(); len(terms) > 1 {
			key := keyOf(terms)
			if l.wanted[key]--; l.wanted[key] == 0 {
				delete(l.wanted, key)
				delete(l.known, key)
			}
		}
	}
}
