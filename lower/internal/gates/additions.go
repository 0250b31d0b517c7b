package gates

// This file adds terms up, two to a gate, and finds the pairs that an earlier gate has added already.

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// addUp makes additions until at most keep terms are left, and returns those in the storage of terms.
//
// Any order would be right. It adds first what other sums are likely to hold too, so that shorten can find it again:
// wires that always occur together, and then the most used.
func (m *gateMaker) addUp(terms r1cs.Combination, keep int) r1cs.Combination {
	excess := len(terms) - keep
	if excess <= 0 {
		return terms
	}
	slices.SortFunc(terms, func(a, b r1cs.Term) int {
		x, y := &m.wires[a.Wire], &m.wires[b.Wire]
		return cmp.Or(cmp.Compare(y.sums, x.sums), cmp.Compare(x.company, y.company), cmp.Compare(a.Wire, b.Wire))
	})
	for _, mixesCompanies := range [...]bool{false, true} {
		left := terms[:1]
		for _, t := range terms[1:] {
			last := &left[len(left)-1]
			if excess > 0 && (mixesCompanies || m.wires[last.Wire].company == m.wires[t.Wire].company) {
				*last = m.add(*last, t)
				excess--
			} else {
				left = append(left, t)
			}
		}
		terms = left
	}
	return terms
}

// add defines an auxiliary wire as a + b. It can be of use only where both are, so it takes after b, the less used.
func (m *gateMaker) add(a, b r1cs.Term) r1cs.Term {
	sum := r1cs.Wire(len(m.wires))
	m.wires = append(m.wires, wireState{sums: m.wires[b.Wire].sums, company: m.wires[b.Wire].company})
	m.system.Wires++
	m.addGate(places{a, b, {Coeff: field.MinusOne, Wire: sum}}, field.Zero, field.Zero)
	return r1cs.Term{Coeff: field.One, Wire: sum}
}

// rememberLinearGate files the last gate, which is linear, under its three different wires.
func (m *gateMaker) rememberLinearGate(terms places) {
	for _, t := range terms {
		latest := &m.wires[t.Wire].linearGates
		copy(latest[1:], latest[:])
		latest[0] = uint32(len(m.system.Gates))
	}
}

// shorten returns a constant and fewer terms that, given the gates so far, add up to the same as terms. It makes no
// gate. The terms that it returns last until the next call.
//
// Where the sum holds two terms of a linear gate, up to scale, the third takes their place. After t = a + b and
// u = t + c, the sum 2a + 2b + 2c + d becomes 2t + 2c + d, and then 2u + d. So it finds partial sums of any length.
func (m *gateMaker) shorten(terms r1cs.Combination) (shift field.Value, rest r1cs.Combination) {
	// Meanwhile the coefficients are in m.wires, where that of any wire is found at once. The list only has the wires.
	m.shortening = append(m.shortening[:0], terms...)
	for _, t := range terms {
		m.wires[t.Wire].coeff = t.Coeff
	}
	for i := range m.shortening {
		t := &m.shortening[i]
		for m.wires[t.Wire].coeff != field.Zero {
			third, constant, found := m.replacePair(t.Wire)
			if !found {
				break
			}
			t.Wire = third
			shift = m.pool.Add(shift, constant)
		}
	}
	rest = m.shortening[:0]
	for _, t := range m.shortening {
		if w := &m.wires[t.Wire]; w.coeff != field.Zero {
			rest = append(rest, r1cs.Term{Coeff: w.coeff, Wire: t.Wire})
			w.coeff = field.Zero // which also keeps a wire that is listed twice from counting twice
		}
	}
	return shift, rest
}

// replacePair adds to the sum that is being shortened a multiple of a linear gate, such that w and another wire cancel.
// The gate is zero, so that does not change the sum's value. It returns the gate's third wire, and the constant that
// the sum gains.
func (m *gateMaker) replacePair(w r1cs.Wire) (third r1cs.Wire, constant field.Value, found bool) {
	for _, number := range m.wires[w].linearGates {
		if number == 0 {
			break
		}
		g := &m.system.Gates[number-1]
		l := r1cs.Term{Coeff: g.QL, Wire: rowWire(g.L)}
		r := r1cs.Term{Coeff: g.QR, Wire: rowWire(g.R)}
		o := r1cs.Term{Coeff: g.QO, Wire: rowWire(g.O)}
		for _, order := range [...]places{{l, r, o}, {l, o, r}, {r, o, l}} {
			x, y, z := order[0], order[1], order[2]
			if z.Wire == w || !m.holdsMultiple(x, y) {
				continue
			}
			k := m.pool.Neg(m.pool.Div(m.wires[x.Wire].coeff, x.Coeff))
			m.wires[x.Wire].coeff = field.Zero
			m.wires[y.Wire].coeff = field.Zero
			m.wires[z.Wire].coeff = m.pool.Add(m.wires[z.Wire].coeff, m.pool.Mul(k, z.Coeff))
			return z.Wire, m.pool.Mul(k, g.QC), true
		}
	}
	return r1cs.One, field.Zero, false
}

// holdsMultiple reports whether the sum that is being shortened holds a multiple of x + y.
func (m *gateMaker) holdsMultiple(x, y r1cs.Term) bool {
	ofX, ofY := m.wires[x.Wire].coeff, m.wires[y.Wire].coeff
	return ofX != field.Zero && ofY != field.Zero && m.sameRatio(ofX, x.Coeff, ofY, y.Coeff)
}
