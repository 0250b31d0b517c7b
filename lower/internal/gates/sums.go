package gates

// This file reduces a sum to one term, and remembers that term for later rows that have a multiple of the sum.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An affine is a term plus a constant, which a gate takes in one place.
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

// reduce returns an affine that the gates make equal to c. That costs at most a gate for each term but the first.
func (m *gateMaker) reduce(c r1cs.Combination) affine {
	constant, terms := c.Split()
	value, isKnown := m.recall(terms)
	if !isKnown {
		shift, rest := m.shorten(terms)
		value = affine{shift: shift}
		if len(rest) > 0 {
			value.Term = m.addUp(rest, 1)[0]
		}
		if key := keyOf(terms); m.wanted[key] > 1 { // this row counts as one
			m.remember(key, knownSum{terms: slices.Clone(terms), value: value})
		}
	}
	value.shift = m.pool.Add(value.shift, constant)
	return value
}

// recall returns the value of a sum that needs no gate: one of at most one term, or a multiple of a known sum.
func (m *gateMaker) recall(terms r1cs.Combination) (_ affine, isKnown bool) {
	switch len(terms) {
	case 0:
		return affine{}, true
	case 1:
		return affine{Term: terms[0]}, true
	}
	for _, known := range slices.Backward(m.known[keyOf(terms)]) {
		first, knownFirst := terms[0].Coeff, known.terms[0].Coeff
		isSameMultiple := func(t, u r1cs.Term) bool {
			return t.Wire == u.Wire && m.sameRatio(t.Coeff, u.Coeff, first, knownFirst)
		}
		if slices.EqualFunc(terms, known.terms, isSameMultiple) {
			k := m.pool.Div(first, knownFirst)
			value := known.value
			value.Coeff = m.pool.Mul(k, value.Coeff)
			value.shift = m.pool.Mul(k, value.shift)
			return value, true
		}
	}
	return affine{}, false
}

func (m *gateMaker) remember(key uint64, sum knownSum) {
	sums := append(m.known[key], sum)
	m.known[key] = sums[max(len(sums)-maxKnown, 0):]
}

// rememberDefinition is told that the gates now make terms + constant zero. If a product will need the sum of all the
// terms but one, that one gives its value: after x + y + z - s = 0, the sum x + y + z is s. It remembers one such sum
// only, so that memory stays linear.
func (m *gateMaker) rememberDefinition(constant field.Value, terms r1cs.Combination) {
	if len(terms) < 3 {
		return // a single term needs no gate
	}
	whole := keyOf(terms)
	for i, t := range terms {
		key := whole - scramble(uint64(t.Wire))
		if m.wanted[key] > 0 {
			negated := r1cs.Term{Coeff: m.pool.Neg(t.Coeff), Wire: t.Wire}
			value := affine{Term: negated, shift: m.pool.Neg(constant)}
			m.remember(key, knownSum{terms: slices.Concat(terms[:i], terms[i+1:]), value: value})
			return
		}
	}
}

// release forgets the sums that a product was the last to need.
func (m *gateMaker) release(row r1cs.Row) {
	for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
		_, terms := side.Split()
		if len(terms) < 2 {
			continue
		}
		key := keyOf(terms)
		m.wanted[key]--
		if m.wanted[key] == 0 {
			delete(m.wanted, key)
			delete(m.known, key)
		}
	}
}
