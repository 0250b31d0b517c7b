package optimizer

// This file finds bits, and drops the rows that say again that a wire is one. Of
//
//	a*(a-1) = 0    b*(b-1) = 0    c*(c-1) = 0    a * b = c
//
// the third can go. It is sound because the other three leave c no value but 0 and 1, which the pass sees by trying
// all values of a and b.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	// maxInputBits is the most bits whose values are tried out.
	maxInputBits = 4
	// maxTriedTerms is the most terms that a row over those can have: in each of three sides, the bits, the wire
	// that they give, and a constant.
	maxTriedTerms = 3 * (maxInputBits + 2)
)

// dropImpliedBooleans drops b*(b-1) = 0 where b is, say, the product or the xor of two bits.
func (s *state) dropImpliedBooleans() { s.inferBits(s.drop) }

// explicitBits marks each wire that a row of its own restricts to 0 and 1. It tells found, unless that is nil, of each
// such row.
func (s *state) explicitBits(found func(wire, rowID)) []bool {
	isBit := make([]bool, len(s.labels))
	for id, r := range s.live {
		w, restricts := r.sides().Bit(s.pool)
		if !restricts {
			continue
		}
		isBit[w] = true
		if found != nil {
			found(w, id)
		}
	}
	return isBit
}

// inferBits marks the wires that can only be 0 or 1: the explicit bits, and those that a row computes from other
// bits. It calls implied with the row of each explicit bit that is of the second kind too.
//
// Reasons must not go in a circle. With a = 1 - b, either is a bit if the other is, but one of them has to keep its
// row. So once a wire has been a reason or a conclusion, it is never a conclusion again.
func (s *state) inferBits(implied func(rowID)) []bool {
	ownRow := make([]rowID, len(s.labels)) // of each explicit bit
	isBit := s.explicitBits(func(w wire, id rowID) { ownRow[w] = id })
	isSettled := make([]bool, len(s.labels))
	var todo []rowID
	for id, r := range s.live {
		if len(r.terms) <= maxTriedTerms {
			todo = append(todo, id)
		}
	}
	var wires []wire
	for next := 0; next < len(todo) && s.proceed(1); next++ {
		r := &s.rows[todo[next]]
		if len(r.terms) > maxTriedTerms {
			continue
		}
		wires = wires[:0]
		wiresOf(r.sides(), func(w wire) { wires = append(wires, w) })
		out, found := s.computedBit(r.sides(), wires, isBit, isSettled)
		if !found {
			continue
		}
		for _, w := range wires {
			isSettled[w] = true
		}
		if isBit[out] {
			implied(ownRow[out]) // it was not settled, so it is no inferred bit
			continue
		}
		isBit[out] = true
		s.rowsWith(out, func(id rowID) { todo = append(todo, id) })
	}
	return isBit
}

// computedBit looks among the wires of a row for one that is not settled, and that the row makes a bit given that
// all the others are.
func (s *state) computedBit(sides r1cs.Row, wires []wire, isBit, isSettled []bool) (_ wire, found bool) {
	if inputs := len(wires) - 1; inputs < 1 || inputs > maxInputBits {
		return r1cs.One, false
	}
	for i, out := range wires {
		isOtherAndNoBit := func(w wire) bool { return w != out && !isBit[w] }
		if isSettled[out] || slices.ContainsFunc(wires, isOtherAndNoBit) || !onlyInC(sides, out) {
			continue
		}
		inputs := append(make([]wire, 0, maxInputBits), wires[:i]...)
		inputs = append(inputs, wires[i+1:]...)
		if s.yieldsBit(sides, inputs, out) {
			return out, true
		}
	}
	return r1cs.One, false
}

// yieldsBit reports whether the row, solved for out, gives 0 or 1 for all values of the bits in inputs.
func (s *state) yieldsBit(sides r1cs.Row, inputs []wire, out wire) bool {
	weight := sides.C.Coefficient(out)
	var a, b, c valuesByPattern
	s.tabulate(&a, sides.A, inputs)
	s.tabulate(&b, sides.B, inputs)
	s.tabulate(&c, sides.C, inputs)
	for pattern := range 1 << len(inputs) {
		// The row says that weight*out makes up for what is lacking while out is 0.
		lack := s.pool.Sub(s.pool.Mul(a[pattern], b[pattern]), c[pattern])
		if lack != field.Zero && lack != weight {
			return false
		}
	}
	return true
}

// A valuesByPattern holds the value of a sum for each choice of some bits. Bit i of the index is the value of the i-th.
type valuesByPattern [1 << maxInputBits]field.Value

// tabulate fills in the values of sum for all values of the bits in inputs. Its other wires count as 0.
func (s *state) tabulate(values *valuesByPattern, sum combination, inputs []wire) {
	values[0] = sum.Coefficient(r1cs.One)
	for i, w := range inputs {
		weight := sum.Coefficient(w)
		for lower := range 1 << i {
			values[1<<i|lower] = s.pool.Add(values[lower], weight)
		}
	}
}
