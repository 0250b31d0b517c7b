package unique

// This file says what one row tells about the differences between two solutions.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// A reading says that factor times the difference of open is the difference of other.
//
// For the row b*q = a - r with a and b known, factor is b, open is q and other is -r. The zero reading says nothing.
type reading struct {
	// factor has only known variables. If it is nil, so is other, and open has the difference zero.
	factor      equations.Sum
	open, other equations.Sum
	// rest, in a conditional reading, has only known variables, and is zero whenever factor is.
	rest equations.Sum
}

// isConditional reports whether open has the difference zero unless factor is zero.
func (r reading) isConditional() bool { return r.factor != nil && len(r.other) == 0 }

func (p *prover) hasOpen(sum equations.Sum) bool {
	return slices.ContainsFunc(sum, func(t equations.Term) bool { return p.isOpen(t.Var) })
}

func (p *prover) read(row *equations.Row) reading {
	p.Work += row.Len()
	factor, opposite := row.A, row.B
	if p.hasOpen(factor) {
		factor, opposite = opposite, factor
	}
	if p.hasOpen(factor) {
		return reading{}
	}
	other := row.C.Filter(p.isOpen)
	if !p.hasOpen(opposite) {
		return reading{open: other}
	}
	r := reading{factor: factor, open: opposite.Filter(p.isOpen), other: other, rest: row.C}
	if k := p.Ratio(r.other, r.open); k != nil { // x*y = k*y + c is (x - k)*y = c
		r.factor = p.Shift(factor, p.Neg(k))
		r.other = nil
		r.rest = p.AddMultiple(row.C, p.Neg(k), opposite)
	}
	if value := p.Value(r.factor); value != nil {
		return reading{open: p.AddMultiple(r.other, p.Neg(value), r.open)}
	}
	if r.isConditional() && p.IsNonzero(r.factor) {
		return reading{open: r.open}
	}
	return r
}

func (p *prover) applyCheapRules(row *equations.Row) {
	if r := p.read(row); r.factor == nil {
		p.useDifference(r.open)
	}
}

// A waitingSum is what was open in the result of a huge row when that was last read.
type waitingSum struct {
	open  equations.Sum // less what has since become known at its ends
	count int
}

// mayWait reports whether a huge row has changed too little to be read again. A sum of 20,000 tests for zero would
// otherwise be read after each of them. The next sweep reads it in any case.
func (p *prover) mayWait(number int32) bool {
	const minTerms = 1024
	row := &p.Rows[number]
	if len(row.C) < minTerms || p.isInCase {
		return false
	}
	w := p.waiting[number]
	for len(w.open) > 0 && !p.isOpen(w.open[0].Var) {
		w.open = w.open[1:]
	}
	for len(w.open) > 0 && !p.isOpen(w.open[len(w.open)-1].Var) {
		w.open = w.open[:len(w.open)-1]
	}
	mayWait := len(w.open) > max(w.count/2, equations.LongRow)
	if !mayWait {
		w.open = row.C.Filter(p.isOpen)
		w.count = len(w.open)
	}
	p.waiting[number] = w
	return mayWait
}
