package lookups

// This file chooses the widths of the limbs. A wider limb saves queries, but its table is twice as long for each bit.

import (
	"math/bits"
	"slices"

	"github.com/llzkc/llzkc/internal/system/cost"
)

// A widthPlan gives the width of the next limb of a run that has so many bits left. 1 leaves a bit as it is.
type widthPlan func(bitsLeft int) int

const (
	// mostWidths is the number of tables that are tried together. One takes most of the bits, and the others the ends
	// of the runs: 64 bits are four limbs of 13 and one of 12.
	mostWidths = 3
	// narrowestForHost is the fewest bits that gnark's range check takes in place of their rows. It costs a row for the
	// sum, and one or two for each of its own limbs.
	narrowestForHost = 8
)

// wholeRuns is the plan for a host, which cuts each range into limbs itself. A range stays below the prime.
func (e *editor) wholeRuns([]run) widthPlan {
	return func(bitsLeft int) int {
		if bitsLeft < narrowestForHost {
			return 1
		}
		return min(bitsLeft, e.pool.Bits()-1)
	}
}

// A widthSearch tries every small set of widths on the runs of one system.
type widthSearch struct {
	prices       prices
	runsOfLength []int
	widest       int

	cheapest     cost.Time
	cheapestPlan []int
}

// cheapestWidths returns the plan that costs least for the runs. It may be to leave them all as bits.
func (e *editor) cheapestWidths(runs []run) widthPlan {
	s := &widthSearch{prices: e.opts.prices()}
	total := 0
	for _, r := range runs {
		for len(s.runsOfLength) <= len(r) {
			s.runsOfLength = append(s.runsOfLength, 0)
		}
		s.runsOfLength[len(r)]++
		total += len(r)
	}
	// A table with more entries than there are bits cannot pay. Its entries must be distinct in the field, too.
	s.widest = min(bits.Len(uint(total))-1, len(s.runsOfLength)-1, e.pool.Bits()-1)
	s.try(nil)
	return func(bitsLeft int) int { return s.cheapestPlan[bitsLeft] }
}

// try prices a set of widths, which ascend, and then each set that has one more.
func (s *widthSearch) try(widths []int) {
	if total, plan := s.price(widths); s.cheapestPlan == nil || total < s.cheapest {
		s.cheapest, s.cheapestPlan = total, plan
	}
	if len(widths) == mostWidths {
		return
	}
	narrowest := 2
	if len(widths) > 0 {
		narrowest = widths[len(widths)-1] + 1
	}
	for width := narrowest; width <= s.widest; width++ {
		s.try(append(slices.Clip(widths), width))
	}
}

// price returns what the runs and the tables cost with limbs of the given widths, and the plan that achieves it.
func (s *widthSearch) price(widths []int) (total cost.Time, plan []int) {
	for _, width := range widths {
		total += s.prices.table(1<<width, 1)
	}
	bit, limb := s.prices.bit(), s.prices.query(1)
	plan = make([]int, len(s.runsOfLength))
	ofLength := make([]cost.Time, len(s.runsOfLength))
	for length := 1; length < len(plan); length++ {
		ofLength[length], plan[length] = ofLength[length-1]+bit, 1
		for _, width := range widths {
			// Of equal choices this takes the widest first, so the bits that stay are the top ones.
			if width <= length && ofLength[length-width]+limb <= ofLength[length] {
				ofLength[length], plan[length] = ofLength[length-width]+limb, width
			}
		}
		total += ofLength[length] * cost.Time(s.runsOfLength[length])
	}
	return total, plan
}
