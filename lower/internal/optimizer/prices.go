package optimizer

// This file says what one elimination would do to the time of a Groth16 proof, by the prices of package cost.
//
// Take s = x + y + z, where s is squared elsewhere. Eliminating s saves a wire and this row's terms, but x, y and z
// are then in both factors, and each pays for that. If x is the result of a product and has no other use, eliminating
// x saves as much, and only makes that product's C longer.
//
// The row's place in the domain is left out here. Only the search can tell what that is worth.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// pricing is what the optimizer knows of costs. It only steers, so all of it may be wrong.
type pricing struct {
	// isPriced is false for PLONK, where terms cost gates and little else matters, and for the first revision.
	isPriced    bool
	isLikelyBit []bool
	places      []place // of each wire, if the products were turned now
	budget
	cheapest cost.Time // the least estimate of a whole proof so far
}

func (s *state) startPricing() {
	s.budget = noLosses()
	s.cheapest = never
	s.isPriced = s.opts.Revision.WeighsProvingTime() && !s.opts.Gates
	if s.isPriced {
		s.isLikelyBit = cost.LikelyBits(s.liveSides, len(s.labels), s.pool)
		s.places = make([]place, len(s.labels))
	}
}

// pricesOf returns those of a wire. Without prices, all that counts is the number of wires in B.
func (s *state) pricesOf(w wire) cost.WirePrices {
	if !s.isPriced {
		return cost.WirePrices{InB: 1}
	}
	return cost.OfWire(s.isLikelyBit[w])
}

// placeWires finds the place of each wire. From then on inheritPlaces keeps up with the eliminations.
func (s *state) placeWires() {
	if !s.isPriced {
		return
	}
	o := s.newOrienter()
	for sides := range s.liveSides {
		o.swaps(sides)
	}
	s.places = o.places
}

// inheritPlaces notes that a wire is in the definition of another, and so will stand wherever that one did.
func (s *state) inheritPlaces(heir, eliminated wire) {
	if !s.isPriced {
		return
	}
	at, from := &s.places[heir], s.places[eliminated]
	at.inA = at.inA || from.inA
	at.inB = at.inB || from.inB
}

// An entryPrice is what it would cost to put all wires of a sum into A, and into B.
type entryPrice struct{ intoA, intoB cost.Time }

// at returns the price of putting the sum wherever a wire stands.
func (e entryPrice) at(p place) (total cost.Time) {
	if p.inA {
		total += e.intoA
	}
	if p.inB {
		total += e.intoB
	}
	return total
}

// entryPrices returns the whole price for a linear row, and the row's share if the other uses of each wire paid too.
func (s *state) entryPrices(c combination) (whole, share entryPrice) {
	_, terms := c.Split()
	for _, t := range terms {
		at, prices := s.places[t.Wire], s.pricesOf(t.Wire)
		payers := cost.Time(max(s.otherUses(t.Wire), 1))
		if !at.inA {
			whole.intoA += prices.InA
			share.intoA += prices.InA / payers
		}
		if !at.inB {
			whole.intoB += prices.InB
			share.intoB += prices.InB / payers
		}
	}
	return whole, share
}

// leastLoss chooses the pivot, among some terms of the row c, whose elimination is best for a proof.
//
// It chooses by the row's share of the entry price. Many sums of the same wires would else each avoid being the first
// to bring those into B, though together they gain by it. The loss that it returns has the whole price.
func (s *state) leastLoss(c, candidates combination) (best r1cs.Term, loss cost.Time) {
	whole, share := s.entryPrices(c)
	hasLarge := slices.ContainsFunc(c, func(t r1cs.Term) bool { return !t.Coeff.IsSmall() })
	lowest := never
	for _, t := range candidates {
		at, prices := s.places[t.Wire], s.pricesOf(t.Wire)
		saved := prices.Itself + entryPrice{intoA: prices.InA, intoB: prices.InB}.at(at)
		withoutEntry := s.priceOfNewTerms(t, len(c), hasLarge) - saved
		if rank := withoutEntry + share.at(at); rank <= lowest {
			lowest = rank
			best = t
			loss = withoutEntry + whole.at(at)
		}
	}
	return best, loss
}

// maxPricedTerms keeps the price of any number of terms within an int64.
const maxPricedTerms = 1 << 40

// priceOfNewTerms is for eliminating a term of a row of the given length, which may have large coefficients. It errs on
// the high side, as if no new term merged with an old one, and no large coefficient recurred.
func (s *state) priceOfNewTerms(pivot r1cs.Term, length int, hasLarge bool) cost.Time {
	// Each other use goes from one term to length-1, and the row itself goes.
	newTerms := cost.Time(min(s.otherUses(pivot.Wire)*int64(length-2)-int64(length), maxPricedTerms))
	price := newTerms * cost.Term
	mustDivide := !isUnit(pivot.Coeff)
	if hasLarge || mustDivide {
		price += max(newTerms, 0) * cost.Coefficient
	}
	if mustDivide {
		price++ // among equals, spare the optimizer that work
	}
	return price
}

// spreadsFactor reports whether a pivot's definition would bring more wires into a factor.
func (s *state) spreadsFactor(p pivot) bool {
	if !s.isPriced {
		return false
	}
	whole, _ := s.entryPrices(p.row)
	return whole.at(s.places[p.Wire]) > 0
}

// paysAsLinear reports whether a linear row is better than a product that says the same. A much longer one is not.
func (s *state) paysAsLinear(product r1cs.Row, linear combination, factors factorKind) bool {
	switch {
	case !s.opts.Revision.WeighsProvingTime():
		return true
	case s.opts.Gates:
		return gatesOfLinear(linear) <= gatesOfProduct(product, factors)
	}
	// The linear row can then be eliminated, with a wire.
	newTerms := len(linear) - len(product.A) - len(product.B) - len(product.C)
	return cost.Time(newTerms)*cost.Term <= cost.Point+cost.OfWire(false).Itself
}
