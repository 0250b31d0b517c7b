package compiled

import "github.com/llzkc/llzkc/internal/system/field"

// Given holds the values that an input gives.
type Given struct {
	Inputs    []field.Value       // the felts of all ports, in order and row-major
	Members   map[int]field.Value // by slot in main's memory
	Auxiliary map[int]field.Value // by wire
}

// Some holds values for any few of a circuit's signals.
type Some struct {
	Inputs  map[int]field.Value // by their place in [Given].Inputs
	Members map[int]field.Value // by slot in main's memory
}

// IsAuxiliary reports whether a number is that of a wire of Source that is no input and no member.
// With the names of a .sym file, all wires but the constant are given one by one, and so count as such.
func (c *Circuit) IsAuxiliary(wire int) bool {
	if c.Names != nil {
		return wire > 0 && wire < c.Source.Wires
	}
	if wire <= c.Source.Public()+c.Source.PrivateInputs || wire >= c.Source.Wires {
		return false
	}
	return c.Kind == FromR1CS || c.Wiring.Slots[wire] == NoSlot
}

// ComputesNothing reports whether @compute is empty although main has members, as in Halo2's circuits.
// The members must then be given.
func (c *Circuit) ComputesNothing() bool {
	entry := c.Compute.Funcs[c.Compute.Entry]
	return len(entry.Nodes) == entry.Params && len(c.Main.Parts) > 0
}
