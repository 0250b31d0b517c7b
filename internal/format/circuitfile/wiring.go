package circuitfile

import (
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

func (e *encoder) port(p r1cs.Port) {
	e.text(p.Name)
	e.flag(p.Public)
	e.uint(int(p.Wire))
	e.uint(int(p.Site))
	writeList(e, p.Dims, e.uint)
}

func (d *decoder) port(wires int) r1cs.Port {
	var p r1cs.Port
	p.Name = d.text()
	p.Public = d.flag()
	p.Wire = r1cs.Wire(d.below(wires + 1))
	p.Site = uint32(d.below(math.MaxInt32))
	// An array of shape [1000000][0] has no leaves, but walking it still takes time. So a size of 0 counts as 1 here.
	span := 1
	for range d.count() {
		size := d.below(maxWires)
		span = limits.Product(span, max(size, 1))
		require(span < maxWires, "an input or output is too large")
		p.Dims = append(p.Dims, size)
	}
	require(p.Len() <= wires-int(p.Wire), "an input or output lies beyond the wires")
	return p
}

// witnessProgram writes all that a circuit from a .r1cs file lacks: the two programs, and the wiring.
func (e *encoder) witnessProgram(c *compiled.Circuit) {
	layouts := &layoutNumbers{numbers: map[*scalar.Layout]int{}}
	layouts.add(c.Main)
	for _, p := range []*scalar.Sliced{c.Compute, c.Assertions} {
		for _, f := range p.Funcs {
			layouts.add(f.Component)
		}
	}
	e.tables(c.Compute.Tables)
	e.layouts(layouts)
	e.layout(layouts, c.Main)
	e.program(c.Compute, layouts)
	e.program(c.Assertions, layouts)
	e.wiring(c.Wiring, layouts)
}

func (d *decoder) witnessProgram(c *compiled.Circuit) {
	tables := d.tables()
	for _, port := range slices.Concat(c.Inputs, c.Outputs) {
		require(int(port.Site) < len(tables.Sites), "a site is missing")
	}
	layouts := d.layouts(c.Limits.ArraySize, len(tables.Sites))
	c.Main = d.layout(layouts)
	// The compiler allows more code to a circuit with more signals, so the reader does too.
	maxCode := limits.Product(limits.Scale(c.Main.Size), c.Limits.CodeSize)
	maxSize := max(c.Limits.ArraySize, maxCode)
	c.Compute = d.program(tables, layouts, maxSize)
	c.Assertions = d.program(tables, layouts, maxSize)
	c.Wiring = d.wiring(c, layouts)
	d.end()
}

func (e *encoder) wiring(w *compiled.Wiring, layouts *layoutNumbers) {
	e.labels(w.Inputs)
	var previousSlot int64
	writeList(e, w.Slots, func(slot uint32) {
		fromOne := int64(slot + 1) // NoSlot is the largest uint32, and so becomes 0
		e.step(previousSlot, fromOne)
		previousSlot = fromOne
	})
	near := 0
	writeList(e, w.Hints, func(h compiled.Hint) {
		e.uint(int(h.Op))
		e.uint(int(h.Out))
		e.uint(h.Count)
		writeList(e, h.Inputs, func(c r1cs.Combination) { e.combination(c, &near) })
	})
	writeList(e, w.Unknowns, func(u compiled.Unknown) {
		e.uint(int(u.Wire))
		e.uint(int(u.Site))
	})
	var previousAddress int64
	writeList(e, w.Components, func(c compiled.Component) {
		e.step(previousAddress, int64(c.Address))
		e.layout(layouts, c.Layout)
		previousAddress = int64(c.Address)
	})
}

// wiring reads the wiring of a circuit whose other parts are known.
func (d *decoder) wiring(c *compiled.Circuit, layouts []*scalar.Layout) *compiled.Wiring {
	wires := c.Source.Wires
	w := &compiled.Wiring{Inputs: d.labels(wires)}
	require(len(w.Inputs) == c.Source.PublicInputs+c.Source.PrivateInputs, "some inputs have no wire")
	require(d.count() == wires, "some wires have no source")
	w.Slots = make([]uint32, wires)
	fromOne := 0
	for i := range w.Slots {
		fromOne = d.step(fromOne, c.Main.Size+1)
		w.Slots[i] = uint32(fromOne) - 1 // 0 becomes NoSlot
	}
	near := 0
	for range d.count() {
		var h compiled.Hint
		h.Op = scalar.Op(d.below(int(scalar.NumOps)))
		h.Out = r1cs.Wire(d.below(wires + 1))
		h.Count = d.below(wires - int(h.Out) + 1)
		for range d.count() {
			h.Inputs = append(h.Inputs, d.combination(nil, &near, wires))
		}
		w.Hints = append(w.Hints, h)
	}
	w.Unknowns = readList(d, func() compiled.Unknown {
		return compiled.Unknown{Wire: r1cs.Wire(d.below(wires)), Site: uint32(d.below(len(c.Compute.Sites)))}
	})
	address := 0
	w.Components = readList(d, func() compiled.Component {
		address = d.step(address, math.MaxInt32)
		return compiled.Component{Address: address, Layout: d.layout(layouts)}
	})
	return w
}
