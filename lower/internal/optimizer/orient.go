package optimizer

// This file chooses which factor of each product is B. Either says the same. But in Groth16 each wire that is in the B
// of any row costs a multiplication in G2, the dearer group, so those wires should be few, and bits where possible.

import (
	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A place says in which factors a wire stands, in any rows.
type place struct{ inA, inB bool }

// An orienter turns the products one after the other.
type orienter struct {
	places     []place // what is paid for already
	factorUses []int32 // the number of factors that each wire is in
	pricesOf   func(wire) cost.WirePrices
}

func (s *state) newOrienter() *orienter {
	o := &orienter{places: make([]place, len(s.labels)), factorUses: make([]int32, len(s.labels)), pricesOf: s.pricesOf}
	for w := range 1 + s.source.Public() {
		o.places[w].inA = true // of its binding row
	}
	for sides := range s.liveSides {
		for _, t := range sides.A {
			o.factorUses[t.Wire]++
			if mentions(sides.B, t.Wire) { // it is in both either way
				o.places[t.Wire] = place{inA: true, inB: true}
			}
		}
		for _, t := range sides.B {
			o.factorUses[t.Wire]++
		}
	}
	return o
}

// swaps reports whether A had better be B, and takes note of the choice.
func (o *orienter) swaps(sides r1cs.Row) bool {
	a, b := sides.A, sides.B
	swaps := o.surchargeAsB(a) < o.surchargeAsB(b)
	if swaps {
		a, b = b, a
	}
	for _, t := range a {
		o.places[t.Wire].inA = true
	}
	for _, t := range b {
		o.places[t.Wire].inB = true
	}
	return swaps
}

// shares is the number of parts into which a price is cut. It is large so that a wire's part is a whole number.
const shares = 1 << 20

// surchargeAsB is how much more a factor would cost as B than as A. It shares the price of each wire among all the
// factors that could then use it for nothing.
func (o *orienter) surchargeAsB(factor combination) (total cost.Time) {
	_, terms := factor.Split()
	for _, t := range terms {
		at, prices := o.places[t.Wire], o.pricesOf(t.Wire)
		var surcharge cost.Time
		if !at.inB {
			surcharge += prices.InB
		}
		if !at.inA {
			surcharge -= prices.InA
		}
		if surcharge != 0 {
			total += surcharge * (shares / cost.Time(o.factorUses[t.Wire]))
		}
	}
	return total
}

// orientedSides visits the live rows as finish would write them.
func (s *state) orientedSides(yield func(r1cs.Row) bool) {
	o := s.newOrienter()
	for sides := range s.liveSides {
		if o.swaps(sides) {
			sides.A, sides.B = sides.B, sides.A
		}
		if !yield(sides) {
			return
		}
	}
}
