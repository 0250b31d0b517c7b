package optimizer

// This file drops a row that restricts nothing, because a private wire of its own can always satisfy it. If no other
// row has x, then a * b = x goes: whatever a and b are, x can be their product.
//
// Having a wire of its own is not enough. a * x = 1 says that a is not 0, and x * x = a that a is a square, so those
// stay.

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

func (s *state) dropUnused() {
	c := s.takeCensus()
	var lone []wire // the wires that are not fixed, and were in one row only when they were listed
	listIfLone := func(w wire) {
		if _, isLone := c.onlyRow(w); isLone && !s.isFixed(w) {
			lone = append(lone, w)
		}
	}
	for w := range c {
		listIfLone(wire(w))
	}
	known := map[rowID]zeroingFactors{}
	for len(lone) > 0 && s.proceed(1) {
		w := lone[len(lone)-1]
		lone = lone[:len(lone)-1]
		id, isLone := c.onlyRow(w)
		if !isLone {
			continue // its row has been dropped meanwhile
		}
		equation, found := s.satisfyingEquation(w, id, known)
		if !found {
			continue
		}
		s.noteRemoval(w, equation)
		wiresOf(s.rows[id].sides(), func(other wire) {
			c.remove(other, id)
			listIfLone(other)
		})
		s.drop(id)
	}
}

// satisfyingEquation returns an equation with w only in C. Its solution for w satisfies the row, whatever the row's
// other wires hold.
func (s *state) satisfyingEquation(w wire, id rowID, known map[rowID]zeroingFactors) (_ r1cs.Row, found bool) {
	sides := s.rows[id].sides()
	if onlyInC(sides, w) {
		return sides, true
	}
	zeroing := s.zeroingFactorsOf(id, known)
	switch {
	case zeroing.a && mentions(sides.A, w):
		return r1cs.Row{C: sides.A}, true
	case zeroing.b && mentions(sides.B, w):
		return r1cs.Row{C: sides.B}, true
	}
	return r1cs.Row{}, false
}

// zeroingFactors says of each factor of a row whether the row holds once that factor is zero. For A, that is so in
// A*B = 0 and in A*B = kA.
type zeroingFactors struct{ a, b bool }

// maxUnnoted is the length up to which comparing two sides again is cheaper than remembering.
const maxUnnoted = 8

// zeroingFactorsOf notes the answer for a long row in known, since it may be asked once for each of the row's wires.
func (s *state) zeroingFactorsOf(id rowID, known map[rowID]zeroingFactors) zeroingFactors {
	if zeroing, isKnown := known[id]; isKnown {
		return zeroing
	}
	sides := s.rows[id].sides()
	if len(sides.C) == 0 {
		return zeroingFactors{a: true, b: true}
	}
	zeroing := zeroingFactors{a: s.isMultiple(sides.A, sides.C), b: s.isMultiple(sides.B, sides.C)}
	if len(sides.C) > maxUnnoted {
		known[id] = zeroing
	}
	return zeroing
}
