package unique

// This file draws conclusions from a sum whose difference is zero.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// useDifference takes a sum of open variables whose difference is zero.
func (p *prover) useDifference(open equations.Sum) {
	if len(open) <= 1 {
		p.learnAll(open)
		return
	}
	if slices.ContainsFunc(open, func(t equations.Term) bool { return p.IsUnbounded(t.Var) }) {
		return
	}
	// The difference is a multiple of the prime. If the sum cannot vary by as much, it is zero as an integer.
	p.Work += len(open)
	if narrow, _, isNarrow := p.Smallest(open); isNarrow {
		p.useDigits(narrow)
	}
}

// useDigits takes a sum of bounded variables whose difference is zero as an integer.
//
// It cuts the sum between lighter and heavier terms. The heavier ones can only change by a multiple of the greatest
// common divisor of their weights. If the lighter ones cannot make up for that, neither side changes. In a + 4b + 16c
// with a and b in [0, 3] there are two such cuts. A term that is alone between cuts is known.
func (p *prover) useDigits(sum equations.Sum) {
	terms := slices.Clone(sum)
	slices.SortStableFunc(terms, func(a, b equations.Term) int { return a.Coeff.CmpAbs(b.Coeff) })
	reachBelow := make([]big.Int, len(terms)) // how much the terms before each can change together
	var reach big.Int
	for i, t := range terms[:len(terms)-1] {
		reach.Mul(t.Coeff, p.Range(t.Var).Width())
		reachBelow[i+1].Add(&reachBelow[i], reach.Abs(&reach))
	}
	var divisor big.Int // of the weights from the last cut down to here
	count := 0
	for i, t := range slices.Backward(terms) {
		divisor.GCD(nil, nil, &divisor, t.Coeff)
		count++
		if reachBelow[i].Cmp(&divisor) >= 0 {
			continue
		}
		if count == 1 {
			p.learn(t.Var)
		}
		divisor.SetInt64(0)
		count = 0
	}
}
