package optimizer

// This file estimates a whole Groth16 proof of the rows under way.

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/cost"
)

// An estimate is that of a proof of the live rows, with what the search needs to know of its parts.
type estimate struct {
	time     cost.Time
	ofDomain cost.Time
	perTerm  cost.Time // on average, with the coefficients
	// floor is the least that all but the terms could cost after further elimination.
	floor cost.Time
	// rowsOfHalfDomain is the most live rows that would fit a domain of half the size. It is 0 or less if none would.
	rowsOfHalfDomain int
}

func (s *state) estimate() estimate {
	counts := cost.Count(s.orientedSides, s.source.Public(), s.isLikelyBit)
	timeOf := cost.Counts.Time
	bindingRows := counts.Rows - s.liveRows
	rowsOfHalfDomain := cost.Domain(counts.Rows)/2 - bindingRows
	if s.opts.KeepInputs {
		timeOf = cost.Counts.TimeAsPart
		rowsOfHalfDomain = 0
	}

	// At best each linear row goes, and takes one of the dearest wires with it.
	linearRows := s.countLinearRows()
	least := cost.Counts{Rows: counts.Rows - linearRows, Bits: counts.Bits}
	least.Others.All = max(counts.Others.All-linearRows, 0)
	least.Others.InA = max(counts.Others.InA-linearRows, 0)
	least.Others.InB = max(counts.Others.InB-linearRows, 0)

	return estimate{
		time:             timeOf(counts),
		ofDomain:         timeOf(cost.Counts{Rows: counts.Rows}),
		perTerm:          cost.Term + cost.Coefficient*cost.Time(counts.Coefficients)/cost.Time(max(counts.Terms, 1)),
		floor:            timeOf(least),
		rowsOfHalfDomain: rowsOfHalfDomain,
	}
}

func (s *state) countLinearRows() (count int) {
	for _, r := range s.live {
		if r.isLinear() && !r.pinned {
			count++
		}
	}
	return count
}

// termsWithin returns the most terms that further elimination could leave without a proof taking longer than limit.
func (e estimate) termsWithin(limit cost.Time) int {
	return int(min(max(limit-e.floor, 0)/e.perTerm, math.MaxInt))
}
