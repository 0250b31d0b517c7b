package circuits

import (
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// WriteSym writes the names of the wires of [Circuit.WriteR1CS] as a circom .sym file. For circom source it has
// every signal, as circom's has. Those that no constraint reads come last, and have the wire -1 at every level.
// A circuit that has the names of a .sym file keeps all its lines, with the new wires.
func (c *Circuit) WriteSym(w io.Writer) error {
	if err := c.refusePlaced(".sym"); err != nil {
		return err
	}
	if c.program.Names != nil {
		return iden3.WriteSymbolLines(w, c.importedSymbols)
	}
	if c.program.HasSourceNames() {
		return iden3.WriteSymbols(w, c.listedWires(), c.signalSymbols)
	}
	return iden3.WriteSymbols(w, c.listedWires(), c.wireSymbols)
}

// importedSymbols yields the lines of the circuit's .sym file, each with the wire that it has after optimization.
func (c *Circuit) importedSymbols(yield func(iden3.SymbolLine) bool) {
	optimized := iden3.WiresByLabel(c.listedWires()) // the labels of those rows are the wires of the .r1cs file
	for _, symbol := range c.program.Names.Symbols {
		if symbol.Wire != iden3.NoWire && symbol.Wire < len(optimized) {
			symbol.Wire = int(optimized[symbol.Wire])
		} else {
			symbol.Wire = iden3.NoWire
		}
		if !yield(symbol) {
			return
		}
	}
}

// relabeled returns optimized rows with the labels of [Circuit.WriteSym].
func (c *Circuit) relabeled(rows *r1cs.System) *r1cs.System {
	names := c.program.Names
	if names == nil {
		return rows
	}
	labeled := *rows
	labeled.Labels = make([]r1cs.Wire, rows.Wires)
	for wire := range r1cs.Wire(rows.Wires) {
		labeled.Labels[wire] = r1cs.Wire(names.Symbol(rows.Label(wire)).Label)
	}
	return &labeled
}

// wireSymbols yields the named wires. Those whose paths differ only in the last step share a component.
func (c *Circuit) wireSymbols(yield func(iden3.Symbol) bool) {
	components := map[string]int{}
	for wire := r1cs.One + 1; int(wire) < c.program.Source.Wires; wire++ {
		name := c.program.WireName(wire)
		if name == "" {
			continue
		}
		owner := name[:strings.LastIndexByte(name, '.')+1]
		component, known := components[owner]
		if !known {
			component = len(components)
			components[owner] = component
		}
		if !yield(iden3.Symbol{Label: wire, Component: component, Name: name}) {
			return
		}
	}
}

// signalSymbols yields the wires, and then the signals that have none. As in circom, all components of one instance
// of a template have one number, and main has the last.
func (c *Circuit) signalSymbols(yield func(iden3.Symbol) bool) {
	program := c.program
	instances := numberInstances(program.Main)
	ofSlot := func(label r1cs.Wire, slot int) iden3.Symbol {
		owner := instances[program.Main.ComponentAt(slot)]
		return iden3.Symbol{Label: label, Component: owner, Name: program.SlotPath(slot)}
	}
	label := r1cs.One + 1
	for ; int(label) < program.Source.Wires; label++ {
		var symbol iden3.Symbol
		if slot := program.Wiring.Slots[label]; slot != compiled.NoSlot {
			symbol = ofSlot(label, int(slot))
		} else {
			symbol = iden3.Symbol{Label: label, Component: instances[program.Main], Name: program.WireName(label)}
		}
		if !yield(symbol) {
			return
		}
	}
	for slot := range program.UnreadSlots() {
		if !yield(ofSlot(label, slot)) {
			return
		}
		label++
	}
}

// numberInstances numbers the layouts of components from 0, each after those within it.
func numberInstances(main *scalar.Layout) map[*scalar.Layout]int {
	numbers := map[*scalar.Layout]int{}
	main.EachDistinct(func(l *scalar.Layout) {
		if l.Struct != "" {
			numbers[l] = len(numbers)
		}
	})
	return numbers
}

// labels returns how many labels there are in [Circuit.WriteSym], with that of the constant 1.
func (c *Circuit) labels() int {
	program := c.program
	if names := program.Names; names != nil {
		return names.Symbols[len(names.Symbols)-1].Label + 1
	}
	if !program.HasSourceNames() {
		return program.Source.Wires
	}
	labels := program.Main.Signals()
	for _, slot := range program.Wiring.Slots {
		if slot == compiled.NoSlot {
			labels++
		}
	}
	return labels
}
