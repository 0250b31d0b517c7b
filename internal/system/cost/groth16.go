package cost

import (
	"iter"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Groth16 estimates a proof of a system.
//
// It is too high for rows in which a bit has given way to a sum, since all that gates compute from that sum then pass
// for whole field elements. A caller that has the rows from before should find the bits there, and use [Count].
func Groth16(s *r1cs.System) Time { return CountSystem(s).Time() }

// Counts are all that the estimate for Groth16 depends on. A stage may change them to see what a change of the
// system would save, without making it.
type Counts struct {
	Rows         int // with the binding rows
	Terms        int
	Coefficients int // the distinct ones that are not small
	Bits, Others WireCounts
}

// WireCounts count the wires of one kind: all of them, and those that some row has in A, and in B.
type WireCounts struct{ All, InA, InB int }

// Time returns the estimate.
func (c Counts) Time() Time { return c.timeIn(Domain(c.Rows)) }

// TimeAsPart returns what the rows add to a proof of a larger system, whose domain is not known. A domain is on average
// two thirds full.
func (c Counts) TimeAsPart() Time { return c.timeIn(c.Rows + c.Rows/2) }

func (c Counts) timeIn(domain int) Time {
	return Point*Time(domain) +
		Term*Time(c.Terms) +
		Coefficient*Time(c.Coefficients) +
		c.Bits.time(OfWire(true)) +
		c.Others.time(OfWire(false))
}

func (c WireCounts) time(prices WirePrices) Time {
	return prices.Itself*Time(c.All) + prices.InA*Time(c.InA) + prices.InB*Time(c.InB)
}

// CountSystem returns the counts of a system.
func CountSystem(s *r1cs.System) Counts {
	return Count(s.Rows(), s.Public(), LikelyBits(s.Rows(), s.Wires, s.Pool))
}

// Count returns the counts of some rows, whose coefficients are in a canonical pool. isBit has an entry for each wire.
// A private wire that no row mentions costs nothing, and neither does the constant.
func Count(rows iter.Seq[r1cs.Row], public int, isBit []bool) Counts {
	const inA, inB, inC = 1, 2, 4
	sidesOf := make([]uint8, len(isBit))
	for w := range 1 + public {
		sidesOf[w] = inA // of its binding row
	}
	counts := Counts{Rows: 1 + public}
	coefficients := map[field.Value]struct{}{}
	add := func(terms r1cs.Combination, side uint8) {
		counts.Terms += len(terms)
		for _, t := range terms {
			sidesOf[t.Wire] |= side
			if !t.Coeff.IsSmall() {
				coefficients[t.Coeff] = struct{}{}
			}
		}
	}
	for row := range rows {
		counts.Rows++
		add(row.A, inA)
		add(row.B, inB)
		add(row.C, inC)
	}
	counts.Coefficients = len(coefficients)

	for w := 1; w < len(sidesOf); w++ {
		kind := &counts.Others
		if isBit[w] {
			kind = &counts.Bits
		}
		if sidesOf[w] != 0 {
			kind.All++
		}
		if sidesOf[w]&inA != 0 {
			kind.InA++
		}
		if sidesOf[w]&inB != 0 {
			kind.InB++
		}
	}
	return counts
}
