package witness

import (
	"math"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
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

// A Component is one instance of a struct in main's memory.
type Component struct {
	Address int
	Layout  *scalar.Layout
}

// Assign gives all wires of system their values. It fails by returning an unknown that the rows do
// not determine.
func (w *Wiring) Assign(system *r1cs.System, pool *field.Pool, memory, inputs []field.Value) (r1cs.Assignment, *Unknown) {
	a := r1cs.Assignment{Pool: pool, Values: grow.Make[[]field.Value](len(w.Slots), len(w.Slots))}
	a.Values[r1cs.One] = field.One
	for wire, slot := range w.Slots {
		if slot != NoSlot {
			a.Values[wire] = memory[slot]
		}
	}
	for i, wire := range w.Inputs {
		a.Values[wire] = inputs[i]
	}
	if len(w.Unknowns) > 0 {
		return a, w.solveUnknowns(system, a)
	}
	for i := range w.Hints {
		w.Hints[i].Apply(a)
	}
	return a, nil
}
