package compiled

import (
	"iter"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Placement says which signal of a circuit each wire of circom's system is. circom keeps other signals than llzkc
// does, in another order, and a key that was made from its .r1cs file takes their values in that order.
type Placement struct {
	// File names the .sym file that the order is from.
	File string
	// Signals has an entry for each of circom's wires, the constant included.
	Signals []Signal
}

// A Signal is a wire of the source rows. A signal that no constraint reads has no such wire, though circom may give it
// one. Its number is then Source.Wires plus its slot in main's memory.
type Signal uint32

// UnreadSignal returns the Signal of a slot that has no wire.
func (c *Circuit) UnreadSignal(slot int) Signal { return Signal(c.Source.Wires + slot) }

// UnreadSlots visits the slots of the signals that have no wire, in order.
func (c *Circuit) UnreadSlots() iter.Seq[int] {
	return func(yield func(int) bool) {
		hasWire := make([]bool, c.Main.Size)
		for _, slot := range c.Wiring.Slots {
			if slot != NoSlot {
				hasWire[slot] = true
			}
		}
		more := true // Walk cannot be stopped, only kept from going deeper
		c.Main.Walk(func(p scalar.Place) bool {
			if more && p.IsSignal() && !hasWire[p.Address] {
				more = yield(p.Address)
			}
			return more
		})
	}
}

// SignalName returns the path of a signal.
func (c *Circuit) SignalName(s Signal) string {
	if int(s) < c.Source.Wires {
		return c.WireName(r1cs.Wire(s))
	}
	return c.SlotPath(int(s) - c.Source.Wires)
}

// Select returns the values of circom's wires, from those of the source rows and of main's memory. Without a memory,
// the signals that no constraint reads get 0, which serves as well as any value.
func (p *Placement) Select(source r1cs.Assignment, memory []field.Value) r1cs.Assignment {
	values := grow.Make[[]field.Value](len(p.Signals), len(p.Signals))
	for wire, signal := range p.Signals {
		if slot := int(signal) - len(source.Values); slot < 0 {
			values[wire] = source.Values[signal]
		} else if memory != nil {
			values[wire] = memory[slot]
		}
	}
	return r1cs.Assignment{Pool: source.Pool, Values: values}
}
