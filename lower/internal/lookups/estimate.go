package lookups

// This file tells quickly about how much lookups would save. Every compile asks that, and Lower takes far longer.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	// fewestAlike is how many rows must multiply with differences of one key to be taken for a read.
	fewestAlike = 4
	// A bit in PLONK has a gate of its own, and one to add it to its sum. A selector may be in a few more sums.
	fewestGatesOfABit = 2
	mostGatesOfARow   = 4
)

// Estimate returns bounds on the rows, or gates, that Lower would take out of plain. The lower one counts only the runs
// as they stand. The upper one can overlook reads of very short tables.
func Estimate(source, plain *r1cs.System, opts Options) (least, most int) {
	constraints, ofBit, ofRow := func(c lookup.Cost) int { return c.Rows.Constraints }, 1, 1
	if opts.Gates {
		constraints = func(c lookup.Cost) int { return c.Gates.Constraints }
		ofBit, ofRow = fewestGatesOfABit, mostGatesOfARow
	}
	e := newDraft(source, plain, opts).edit()
	runs := e.findRuns()
	widths := e.cheapestWidths(runs)
	hasTable := map[int]bool{}
	for _, r := range runs {
		// One more bit may be packed. That saves a row if it joins a limb, and costs one if its linear row stays.
		most += ofRow * (len(r) + 1)
		least--
		for left := len(r); left > 0; left -= widths(left) {
			width := widths(left)
			if width == 1 {
				continue
			}
			least += ofBit*width - (ofBit - 1) - constraints(lookup.QueryCost(1)) // the limb too is added to the sum
			if !hasTable[width] {
				least -= constraints(lookup.TableCost(1<<width, 1))
				hasTable[width] = true
			}
		}
	}
	least -= constraints(new(lookup.Set).SharedCost())
	return max(least, 0), most + ofRow*rowsLikeReads(plain)
}

// rowsLikeReads counts the products of the wires that look like selectors or partial products. Each of those is
// multiplied with a difference, whose key several such rows have.
func rowsLikeReads(rows *r1cs.System) (count int) {
	eachProduct := func(visit func(w wire, difference combination)) {
		for i := range rows.Len() {
			row := rows.Row(i)
			for _, factors := range [...][2]combination{{row.A, row.B}, {row.B, row.A}} {
				single, other := factors[0], factors[1]
				if len(single) == 1 && len(other) > 1 && other[0].Wire == r1cs.One && other[1].Wire != single[0].Wire {
					visit(single[0].Wire, other)
				}
			}
		}
	}
	alike := make([]int32, rows.Wires) // by the last wire of the key
	eachProduct(func(_ wire, difference combination) { alike[difference[len(difference)-1].Wire]++ })
	isSelector := make([]bool, rows.Wires)
	eachProduct(func(w wire, difference combination) {
		if alike[difference[len(difference)-1].Wire] >= fewestAlike {
			isSelector[w] = true
		}
	})
	hasSelector := func(factor combination) bool {
		return slices.ContainsFunc(factor, func(t r1cs.Term) bool { return isSelector[t.Wire] })
	}
	for i := range rows.Len() {
		if row := rows.Row(i); hasSelector(row.A) || hasSelector(row.B) {
			count++
		}
	}
	return count
}
