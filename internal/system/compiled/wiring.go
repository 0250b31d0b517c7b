package compiled

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// NoSlot is the slot of a wire that is no member of a component.
const NoSlot = math.MaxUint32

// Wiring says where each wire of the unoptimized system gets its value.
type Wiring struct {
	Inputs []r1cs.Wire // the wire of each input leaf, in the order of the arguments
	Slots  []uint32    // for each wire, its slot in main's memory
	Hints  []Hint      // each needs only the wires of those before it
	// Unknowns are the wires that only the rows determine.
	Unknowns []Unknown
	// Components is what r1cs.Origin.Component refers to.
	Components []Component
}

// A Component is one use of a struct, with its place in main's memory.
type Component struct {
	Address int
	Layout  *scalar.Layout
}

// A Hint gives the Count auxiliary wires from Out on their values. Only rows make those binding.
type Hint struct {
	// Op is one of these:
	//   - Bit: the wires are the low bits of the one input.
	//   - ConstrainIn: the inputs are Count groups of equal length. The wire of the first group
	//     that is all zero is 1, and the others are 0.
	//   - Mul with three inputs: the one wire is the product of the first two, plus the third, the addend.
	//   - Any other arithmetic on felts: the one wire is Op of the two inputs, or 0 where Op fails.
	Op     scalar.Op
	Inputs []r1cs.Combination
	Out    r1cs.Wire
	Count  int
}

// HasAddend reports whether h is a Mul with three inputs.
func (h Hint) HasAddend() bool { return h.Op == scalar.Mul && len(h.Inputs) == 3 }

// An Unknown is the wire of an llzk.nondet that a constraint uses.
type Unknown struct {
	Wire r1cs.Wire
	Site uint32
}
