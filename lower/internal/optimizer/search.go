package optimizer

// This file decides how far linear elimination goes for Groth16.
//
// An elimination that gains by itself is always made. One that loses may still be worth it together with others: they
// may halve the domain, or bring the same wires into B, or write terms that merge. No single row shows that. So the
// search tries it: it allows a greater loss step by step, estimates the whole proof after each step, and in the end
// goes back to the best system that it has seen.
//
// That is sound because each step is ordinary elimination, and going back restores a state that kept the invariant.

import (
	"errors"
	"math"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/cost"
)

const (
	// maxSteps bounds the time. The losses of real circuits are used up within a few.
	maxSteps = 16
	// lossGrowth is the factor by which the allowed loss grows from one step to the next.
	lossGrowth = 4
	// termGrowth is the factor by which the terms may always grow, since they may shrink again. Merging two dense
	// layers writes half as many again before any of them go.
	termGrowth = 2
)

// A budget limits one step of the search.
type budget struct {
	maxLoss  cost.Time // of one elimination
	minRows  int       // with so few rows the domain has halved, which is the moment for an estimate
	maxTerms int       // a step that has more ends with errTooManyTerms

	leastDeclined cost.Time // the least loss that was too much, or never
}

const never cost.Time = math.MaxInt64

// noLosses is the budget outside the search.
func noLosses() budget { return budget{maxTerms: math.MaxInt, leastDeclined: never} }

// errTooManyTerms stops a step at once, with rows that still mention eliminated wires. Only restore clears it.
var errTooManyTerms = errors.New("internal error: the optimizer did not undo a step that it gave up")

// affords reports whether the budget allows a loss.
func (s *state) affords(loss cost.Time) bool {
	if loss <= 0 || (loss <= s.maxLoss && s.liveRows > s.minRows) {
		return true
	}
	s.leastDeclined = min(s.leastDeclined, loss)
	return false
}

// eliminateWhileItPays is linear elimination at level 2. Without prices nothing is a loss, and one call is all.
func (s *state) eliminateWhileItPays() {
	s.placeWires()
	s.eliminateWithin(noLosses())
	if s.leastDeclined == never || s.err != nil {
		return
	}
	leastLoss := s.leastDeclined
	var start checkpoint
	s.save(&start)
	before := s.estimate()
	s.cheapest = min(s.cheapest, before.time)
	if !s.eliminateAllIfHarmless(before) {
		s.restore(&start)
		s.searchFrom(&start, before, leastLoss)
	}
	s.budget = noLosses()
}

func (s *state) eliminateWithin(b budget) {
	s.budget = b
	s.eliminate(s.isWorthwhile)
}

// eliminateAllIfHarmless allows any loss, and reports whether the losses came to next to nothing. Then no system on the
// way was much better, and the steps can be spared. That is so in most circuits.
func (s *state) eliminateAllIfHarmless(before estimate) (isHarmless bool) {
	s.eliminateWithin(budget{maxLoss: never, maxTerms: limits.Product(termGrowth, s.liveTerms)})
	if s.err != nil {
		return false
	}
	after := s.estimate()
	// A system on the way may have had the smaller domain already, so that does not make up for losses.
	cheapest := min(s.cheapest, after.time, before.time-before.ofDomain+after.ofDomain)
	if after.time > tolerated(cheapest) {
		return false
	}
	s.cheapest = min(s.cheapest, after.time)
	return true
}

// searchFrom takes steps from the current state, which best holds, and ends with the best that it has seen.
func (s *state) searchFrom(best *checkpoint, now estimate, leastLoss cost.Time) {
	maxLoss := cost.Point
	for step := 0; step < maxSteps && leastLoss != never && s.err == nil; step++ {
		maxLoss = max(maxLoss, leastLoss)
		s.placeWires()
		s.eliminateWithin(budget{
			maxLoss:       maxLoss,
			minRows:       now.rowsOfHalfDomain,
			maxTerms:      max(now.termsWithin(tolerated(s.cheapest)), limits.Product(termGrowth, best.liveTerms)),
			leastDeclined: never,
		})
		if s.err != nil {
			break
		}
		now = s.estimate()
		if now.time <= tolerated(s.cheapest) {
			s.save(best)
			s.cheapest = min(s.cheapest, now.time)
		}
		leastLoss = s.leastDeclined
		if hasHalved := s.liveRows <= s.minRows; !hasHalved {
			maxLoss = min(maxLoss, never/lossGrowth) * lossGrowth
		}
	}
	s.restore(best)
}

// tolerated returns the greatest estimate that counts as no worse than the given one, so that fewer rows win. Estimates
// are not that exact, and rows also cost in setups and in other provers.
func tolerated(time cost.Time) cost.Time {
	const parts, unnoticeable = 50, 500_000 // 2%, and half a millisecond
	return time + time/parts + unnoticeable
}
