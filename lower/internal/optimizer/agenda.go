package optimizer

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// An agenda holds the rows that eliminate has yet to look at, the cheapest first.
//
// It sorts them only roughly, by their tier, which is the number of bits in their cost. That makes push and pop take
// constant time. Within a tier the first in is the first out.
type agenda struct {
	tiers  [64][]rowID
	filled uint64 // bit i is set if tier i has rows
}

func (a *agenda) isEmpty() bool { return a.filled == 0 }

func (a *agenda) push(id rowID, tier int) {
	a.tiers[tier] = append(grow.By(a.tiers[tier], 1), id)
	a.filled |= 1 << tier
}

func (a *agenda) pop() (id rowID, tier int) {
	tier = bits.TrailingZeros64(a.filled)
	id = a.tiers[tier][0]
	a.tiers[tier] = a.tiers[tier][1:]
	if len(a.tiers[tier]) == 0 {
		a.filled &^= 1 << tier
	}
	return id, tier
}

// productDelay makes a product wait as if it were eight times as long.
const productDelay = 3

// tierOfRow puts a long row, and a product, off until the short linear rows are done. It is then rewritten once for
// all of those, and not once for each.
func tierOfRow(r *row) int {
	tier := bits.Len(uint(len(r.terms)))
	if !r.isLinear() {
		tier += productDelay
	}
	return tier
}

// tierOfPivot is the tier in which it is a pivot's turn to be eliminated.
func tierOfPivot(p pivot) int { return bits.Len64(uint64(max(p.fill, int64(len(p.row))))) }
