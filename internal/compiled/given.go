package compiled

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
)

// InputForm says which values an input for the circuit may give. An imported circuit has no members, so
// its outputs count as ports.
func (c *Circuit) InputForm() inputs.Form {
	form := inputs.Form{Members: c.Main, IsAuxiliary: c.isAuxiliary}
	var ranks map[string][]int
	hasDot := func(p Port) bool { return strings.Contains(p.Name, ".") }
	if !c.IsImported() && slices.ContainsFunc(c.Inputs, hasDot) {
		ranks = c.busRanks()
	}
	ports := c.Inputs
	if c.IsImported() {
		ports = slices.Concat(c.Outputs, c.Inputs)
	}
	for _, port := range ports {
		form.Ports = append(form.Ports, inputs.Port{Name: port.Name, Dims: port.Dims, Ranks: ranks[port.Name]})
	}
	return form
}

// isAuxiliary reports whether a number is that of a wire of Source that is no input and no member.
func (c *Circuit) isAuxiliary(wire int) bool {
	if wire <= c.Source.Public()+c.Source.PrivateInputs || wire >= c.Source.Wires {
		return false
	}
	return c.IsImported() || c.Wiring.Slots[wire] == witness.NoSlot
}

// AssignAll is for an input that gives every wire of Source by name. It does not check the rows.
func (c *Circuit) AssignAll(pool *field.Pool, given inputs.Values) (r1cs.Assignment, error) {
	a := r1cs.Assignment{Pool: pool, Values: make([]field.Value, c.Source.Wires)}
	a.Values[r1cs.One] = field.One
	if c.IsImported() {
		copy(a.Values[1:], given.Inputs)
	} else {
		for i, wire := range c.Wiring.Inputs {
			a.Values[wire] = given.Inputs[i]
		}
	}
	for wire := range a.Values {
		var found bool
		switch {
		case c.isAuxiliary(wire):
			a.Values[wire], found = given.Auxiliary[wire]
		case !c.IsImported() && c.Wiring.Slots[wire] != witness.NoSlot:
			a.Values[wire], found = given.Members[int(c.Wiring.Slots[wire])]
		default:
			continue
		}
		if !found {
			return r1cs.Assignment{}, fmt.Errorf("%s is missing; an input that gives an auxiliary wire must give every wire",
				c.printableName(r1cs.Wire(wire)))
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
func (c *Circuit) restoreMembers(pool *field.Pool, memory []field.Value, members map[int]field.Value) (conflict error) {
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
	return &ConflictError{c.printableSlot(first)}
}
