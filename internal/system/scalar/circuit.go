package scalar

import "github.com/llzkc/llzkc/internal/system/r1cs"

// A Circuit is what evaluation hands on: the main component as two programs, which are not yet sliced.
type Circuit struct {
	Compute, Constrain *Program
	Main               *Layout
	// Inputs are main's arguments, and Outputs its public members. They have no wires yet.
	Inputs, Outputs []r1cs.Port
	// OutputSlots says where each of Outputs starts in main's memory.
	OutputSlots []int
}
