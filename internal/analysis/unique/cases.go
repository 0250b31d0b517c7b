package unique

// This file splits on whether a factor is zero. The factor is known, so both solutions fall under the same case, and
// what is known in each case is known.
//
// In the test for zero, x*out = 0 and x*inverse = 1 - out. If x is not zero the first row gives out, and else the
// second.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// How many terms may be read in following one case.
const (
	shortCase = 400
	longCase  = 40_000
)

// splitCases takes a conditional reading.
func (p *prover) splitCases(r reading, effort int) {
	effort += 4 * (len(r.factor) + len(r.open))
	ifNonzero, _ := p.follow(r, p.AssumeNonzero, effort)
	if len(ifNonzero) == 0 {
		return
	}
	ifZero, mayBeZero := p.follow(r, p.AssumeZero, effort)
	mayBeZero = mayBeZero && !p.cannotBothBeZero(r.factor, r.rest)
	slices.Sort(ifZero)
	for _, v := range ifNonzero {
		if _, isInBoth := slices.BinarySearch(ifZero, v); isInBoth || !mayBeZero {
			p.learn(v)
		}
	}
}

// follow returns what becomes known under an assumption about the factor, and then forgets it. isPossible is false if
// no solution meets the assumption.
func (p *prover) follow(r reading, assume func(equations.Sum), effort int) (_ []equations.Var, isPossible bool) {
	mark, before := p.Mark(), len(p.learned)
	defer p.Undo(mark)
	// The factor may be in thousands of rows, so those of the open variable come first.
	nearest, rows := p.FirstUses(r.open[0].Var), p.RowsWithFactor(r.factor)
	p.Reread(nearest)
	assume(r.factor)
	if !p.Propagate(effort) {
		return nil, false
	}
	p.agenda.Add(nearest)
	p.agenda.Add(rows)
	for v := range p.Changed(mark) {
		if p.IsFixed(v) && p.isOpen(v) {
			p.learn(v)
		} else {
			p.agenda.Touch(v)
		}
	}
	p.isInCase = true
	p.settle(effort)
	p.isInCase = false
	learned := slices.Clone(p.learned[before:])
	for _, v := range learned {
		p.isKnown[v] = false
	}
	p.learned = p.learned[:before]
	return learned, true
}
