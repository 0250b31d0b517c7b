package optimizer

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxEnumerated is the most bits whose values a pass tries out.
const maxEnumerated = 4

// residual returns A*B - C where the wires in ones are 1 and all others are 0.
func (s *state) residual(sides r1cs.Row, ones []wire) field.Value {
	eval := func(c combination) (sum field.Value) {
		for _, t := range c {
			if t.Wire == r1cs.One || slices.Contains(ones, t.Wire) {
				sum = s.pool.Add(sum, t.Coeff)
			}
		}
		return sum
	}
	return s.pool.Sub(s.pool.Mul(eval(sides.A), eval(sides.B)), eval(sides.C))
}

// explicitBits marks each wire that a row of its own restricts to 0 and 1, and reports that row.
func (s *state) explicitBits(found func(wire, rowID)) []bool {
	bits := make([]bool, len(s.labels))
	for id, r := range s.live {
		if w, isBit := r.sides().Bit(s.pool); isBit {
			if bits[w] = true; found != nil {
				found(w, id)
			}
		}
	}
	return bits
}

// inferBits returns the wires that can only be 0 or 1: the explicit ones, and those that a row
// computes from such wires. It calls implied with each explicit row that the others imply.
//
// A wire that has served to show that another is a bit is never itself shown to be one afterwards,
// so no chain of reasons is circular.
func (s *state) inferBits(implied func(rowID)) []bool {
	explicit := make([]rowID, len(s.labels)) // plus one
	bits := s.explicitBits(func(w wire, id rowID) { explicit[w] = id + 1 })
	settled := make([]bool, len(s.labels))
	var todo []rowID
	for id, r := range s.live {
		if len(r.terms) <= 3*(maxEnumerated+2) {
			todo = append(todo, id)
		}
	}
	var wires []wire
	for next := 0; next < len(todo) && s.proceed(1); next++ {
		sides := s.rows[todo[next]].sides()
		if len(s.rows[todo[next]].terms) > 3*(maxEnumerated+2) {
			continue
		}
		wires = wires[:0]
		wiresOf(sides, func(w wire) { wires = append(wires, w) })
		if len(wires) < 2 || len(wires) > maxEnumerated+1 {
			continue
		}
		for i, out := range wires {
			isOtherUnknown := func(w wire) bool { return w != out && !bits[w] }
			if settled[out] || slices.ContainsFunc(wires, isOtherUnknown) || !onlyInC(sides, out) {
				continue
			}
			if !s.yieldsBit(sides, slices.Concat(wires[:i], wires[i+1:]), out) {
				continue
			}
			for _, w := range wires {
				settled[w] = true
			}
			if bits[out] {
				implied(explicit[out] - 1)
			} else {
				bits[out] = true
				s.rowsWith(out, func(id rowID) { todo = append(todo, id) })
			}
			break
		}
	}
	return bits
}

// yieldsBit reports whether the row, solved for out, gives 0 or 1 for all bits in inputs.
func (s *state) yieldsBit(sides r1cs.Row, inputs []wire, out wire) bool {
	weight := sides.C.Coefficient(out)
	ones := make([]wire, 0, maxEnumerated)
	for pattern := range 1 << len(inputs) {
		ones = ones[:0]
		for i, w := range inputs {
			if pattern>>i&1 != 0 {
				ones = append(ones, w)
			}
		}
		if value := s.residual(sides, ones); value != field.Zero && value != weight {
			return false
		}
	}
	return true
}

// dropImpliedBooleans drops b*(b-1) = 0 where b is, say, the product or the xor of two bits.
func (s *state) dropImpliedBooleans() { s.inferBits(s.drop) }
