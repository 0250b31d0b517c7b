package witness

// This file deals with an input that gives more than the inputs of main: some members, or every wire.

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// AssignAll is for an input that gives every wire of Source by name. It does not check the rows.
func AssignAll(c *compiled.Circuit, pool *field.Pool, given compiled.Given) (r1cs.Assignment, error) {
	a := r1cs.Assignment{Pool: pool, Values: make([]field.Value, c.Source.Wires)}
	a.Values[r1cs.One] = field.One
	if c.Kind == compiled.FromR1CS {
		copy(a.Values[1:], given.Inputs)
	} else {
		for i, wire := range c.Wiring.Inputs {
			a.Values[wire] = given.Inputs[i]
		}
	}
	for wire := range a.Values {
		var found bool
		switch {
		case c.IsAuxiliary(wire):
			a.Values[wire], found = given.Auxiliary[wire]
		case c.Kind == compiled.FromLLZK && c.Wiring.Slots[wire] != compiled.NoSlot:
			a.Values[wire], found = given.Members[int(c.Wiring.Slots[wire])]
		default: // the constant 1, or an input
			continue
		}
		if !found && c.Names != nil {
			return r1cs.Assignment{}, fmt.Errorf("%s is missing; an input that gives wires by their paths "+
				"must give every wire of %s", c.PrintableName(r1cs.Wire(wire)), c.File)
		}
		if !found {
			return r1cs.Assignment{}, fmt.Errorf(
				"%s is missing; an input that gives an auxiliary wire must give every wire",
				c.PrintableName(r1cs.Wire(wire)))
		}
	}
	return a, nil
}

// A ConflictError says that the input gives a member one value, and @compute another.
type ConflictError struct{ Path string }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("@compute gives %s another value than the input does; leave it out, "+
		"or give a .wtns file to prove values that @compute does not give", e.Path)
}

// restoreMembers puts the given members back into memory after @compute has run. It returns a conflict
// for the first of them that @compute has changed.
func restoreMembers(c *compiled.Circuit, pool *field.Pool, memory []field.Value, members map[int]field.Value) error {
	first := len(memory)
	for slot, v := range members {
		if !pool.Equal(memory[slot], v) {
			first = min(first, slot)
			memory[slot] = v
		}
	}
	if first == len(memory) {
		return nil
	}
	return &ConflictError{usertext.Printable(c.SlotPath(first))}
}
