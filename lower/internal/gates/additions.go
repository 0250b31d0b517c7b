package gates

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// addUp emits additions until at most keep terms are left, and returns those in the storage of terms.
// It adds first what other sums are likely to hold too: wires that always occur together, then the
// most used.
func (l *lowering) addUp(terms r1cs.Combination, keep int) r1cs.Combination {
	excess := len(terms) - keep
	if excess <= 0 {
		return terms
	}
	slices.SortFunc(terms, func(a, b r1cs.Term) int {
		x, y := &l.wires[a.Wire], &l.wires[b.Wire]
		return cmp.Or(cmp.Compare(y.sums, x.sums), cmp.Compare(x.company, y.company), cmp.Compare(a.Wire, b.Wire))
	})
	for _, acrossCompanies := range [...]bool{false, true} {
		out := terms[:1]
		for _, t := range terms[1:] {
			last := &out[len(out)-1]
			if excess > 0 && (acrossCompanies || l.wires[last.Wire].company == l.wires[t.Wire].company) {
				*last = l.add(*last, t)
				excess--
			} else {
				out = append(out, t)
			}
		}
		terms = out
	}
	return terms
}

// add defines an auxiliary wire as a+b, where b is the less used.
func (l *lowering) add(a, b r1cs.Term) r1cs.Term {
	sum := r1cs.Wire(len(l.wires))
	l.wires = append(l.wires, wireState{sums: l.wires[b.Wire].sums, company: l.wires[b.Wire].company})
	l.Wires++
	l.emit([3]r1cs.Term{a, b, {Coeff: field.MinusOne, Wire: sum}}, field.Zero, field.Zero)
	return r1cs.Term{Coeff: field.One, Wire: sum}
}

// rememberAddition files the last gate, which is linear, under its three different wires.
func (l *lowering) rememberAddition(slots [3]r1cs.Term) {
	for _, t := range slots {
		latest := &l.wires[t.Wire].additions
		copy(latest[1:], latest[:])
		latest[0] = uint32(len(l.Gates))
	}
}

// shorten rewrites a sum with the additions made so far: where it holds two terms of one, up to
// scale, the third takes their place. Step by step, that finds partial sums of any length. The terms
// returned last until the next call.
func (l *lowering) shorten(terms r1cs.Combination) (shift field.Value, rest r1cs.Combination) {
	l.pending = append(l.pending[:0], terms...)
	for _, t := range terms {
		l.wires[t.Wire].coeff = t.Coeff
	}
	for i := range l.pending {
		for t := &l.pending[i]; l.wires[t.Wire].coeff != field.Zero; {
			third, constant, ok := l.replacePair(t.Wire)
			if !ok {
				break
			}
			t.Wire, shift = third, l.Pool.Add(shift, constant)
		}
	}
	rest = l.pending[:0]
	for _, t := range l.pending {
		if w := &l.wires[t.Wire]; w.coeff != field.Zero {
			rest = append(rest, r1cs.Term{Coeff: w.coeff, Wire: t.Wire})
			w.coeff = field.Zero
		}
	}
	return shift, rest
}

// replacePair subtracts from the sum being shortened a multiple of a gate that cancels w and another
// wire. It returns the gate's third wire and the constant that the sum gains.
func (l *lowering) replacePair(w r1cs.Wire) (third r1cs.Wire, constant field.Value, ok bool) {
	for _, number := range l.wires[w].additions {
		if number == 0 {
			break
		}
		g := &l.Gates[number-1]
		wires, selectors := [3]plonk.Wire{g.L, g.R, g.O}, [3]field.Value{g.QL, g.QR, g.QO}
		for _, order := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}} {
			third = r1cs.Wire(wires[order[2]] + 1)
			x, y, z := &l.wires[wires[order[0]]+1], &l.wires[wires[order[1]]+1], &l.wires[third]
			qx, qy, qz := selectors[order[0]], selectors[order[1]], selectors[order[2]]
			if third == w || x.coeff == field.Zero || y.coeff == field.Zero || !l.sameRatio(x.coeff, qx, y.coeff, qy) {
				continue
			}
			k := l.Pool.Neg(l.Pool.Div(x.coeff, qx))
			x.coeff, y.coeff, z.coeff = field.Zero, field.Zero, l.Pool.Add(z.coeff, l.Pool.Mul(k, qz))
			return third, l.Pool.Mul(k, g.QC), true
		}
	}
	return 0, field.Zero, false
}
