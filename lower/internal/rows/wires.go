package rows

// This file adds wires and rows to the system. No other file does.

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// noWire marks a slot or a product that has no wire yet. It is free for that, since wire 0 is the constant 1.
const noWire = r1cs.One

const (
	// termsPerRow scales the limit on rows to one on terms, so that a few huge rows cannot fill the memory.
	termsPerRow = 16
	// maxTerms keeps the positions of terms within the 32 bits that r1cs.System has for them.
	maxTerms = 1 << 31
)

// addPortWires makes the first wires, in circom's order: the constant 1, the outputs, the public inputs and the
// private inputs. It returns the arguments of the entry, which are main's address and the inputs as declared.
func (m *rowMaker) addPortWires(circuit *scalar.Circuit) []expr {
	m.newWire() // r1cs.One
	for number, output := range circuit.Outputs {
		for i := range output.Len() {
			m.slotWire(circuit.OutputSlots[number] + i)
		}
		m.system.Outputs += output.Len()
	}
	for _, input := range circuit.Inputs {
		if input.Public {
			m.system.PublicInputs += input.Len()
		} else {
			m.system.PrivateInputs += input.Len()
		}
	}
	nextPublic := m.newWires(m.system.PublicInputs)
	nextPrivate := m.newWires(m.system.PrivateInputs)

	args := make([]expr, 0, 1+m.system.PublicInputs+m.system.PrivateInputs)
	args = append(args, addressOf(0))
	for _, input := range circuit.Inputs {
		next := &nextPrivate
		if input.Public {
			next = &nextPublic
		}
		for range input.Len() {
			args = append(args, m.wire(*next))
			m.wiring.Inputs = append(m.wiring.Inputs, *next)
			*next++
		}
	}
	return args
}

func (m *rowMaker) newWire() r1cs.Wire {
	m.wiring.Slots = append(grow.By(m.wiring.Slots, 1), compiled.NoSlot)
	m.system.Wires++
	return r1cs.Wire(m.system.Wires - 1)
}

// newWires makes count wires in a run, and returns the first.
func (m *rowMaker) newWires(count int) r1cs.Wire {
	first := r1cs.Wire(m.system.Wires)
	for range count {
		m.newWire()
	}
	return first
}

// slotWire returns the wire of a slot of main's memory. Every read of a slot gets the same wire, which is what ties
// the constraints of a component to those of its parent.
func (m *rowMaker) slotWire(slot int) r1cs.Wire {
	if m.wireOfSlot[slot] == noWire {
		w := m.newWire()
		m.wireOfSlot[slot] = w
		m.wiring.Slots[w] = uint32(slot)
	}
	return m.wireOfSlot[slot]
}

// hintWires makes the wires of a compiled.Hint and returns the first. Nothing constrains them yet.
func (m *rowMaker) hintWires(op scalar.Op, count int, inputs ...combination) r1cs.Wire {
	first := m.newWires(count)
	m.wiring.Hints = append(m.wiring.Hints, compiled.Hint{Op: op, Inputs: inputs, Out: first, Count: count})
	return first
}

// unknownWire makes the wire of an llzk.nondet. It has no hint: the witness machine solves the rows for it.
func (m *rowMaker) unknownWire(site uint32) r1cs.Wire {
	w := m.newWire()
	m.wiring.Unknowns = append(m.wiring.Unknowns, compiled.Unknown{Wire: w, Site: site})
	return w
}

// addRow adds a row, which holds whichever arms are taken.
func (m *rowMaker) addRow(row r1cs.Row) {
	termLimit := min(termsPerRow*int64(m.opts.Limits.Rows), maxTerms)
	if m.system.Len() >= m.opts.Limits.Rows || int64(m.system.Nonzeros()) >= termLimit {
		m.tooManyRows()
	}
	m.system.Append(row, m.origin)
}
