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
	p := r1cs.Port{Name: d.text(), Public: d.flag(), Wire: r1cs.Wire(d.below(wires + 1)), Site: uint32(d.below(math.MaxInt32))}
	span := 1 // what the leaves would be if no size were 0, which bounds the work of nesting them
	for range d.count() {
		size := d.below(maxWires)
		span = limits.Product(span, max(size, 1))
		require(span < maxWires, "an input or output is too large")
		p.Dims = append(p.Dims, size)
	}
	require(p.Len() <= wires-int(p.Wire), "an input or output lies beyond the wires")
	return p
}

// witnessProgram writes all that an imported circuit lacks.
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
	e.uint(layouts.numbers[c.Main] - 1)
	e.program(c.Compute, layouts)
	e.program(c.Assertions, layouts)

	w, previous, near := c.Wiring, int64(0), 0
	e.labels(w.Inputs)
	writeList(e, w.Slots, func(slot uint32) {
		e.signed(int64(slot+1) - previous) // NoSlot becomes 0
		previous = int64(slot + 1)
	})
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
	previous = 0
	writeList(e, w.Components, func(c compiled.Component) {
		e.signed(int64(c.Address) - previous)
		e.uint(layouts.numbers[c.Layout] - 1)
		previous = int64(c.Address)
	})
}

func (d *decoder) witnessProgram(c *compiled.Circuit) {
	tables := d.tables()
	for _, port := range slices.Concat(c.Inputs, c.Outputs) {
		require(int(port.Site) < len(tables.Sites), "a site is missing")
	}
	layouts, wires := d.layouts(c.Limits.ArraySize, len(tables.Sites)), c.Source.Wires
	layout := func() *scalar.Layout { return layouts[1+d.below(len(layouts)-1)] }
	c.Main = layout()
	maxSize := max(c.Limits.ArraySize, limits.Product(limits.Scale(c.Main.Size), c.Limits.CodeSize))
	c.Compute, c.Assertions = d.program(tables, layouts, maxSize), d.program(tables, layouts, maxSize)

	w, previous, near := &compiled.Wiring{Inputs: d.labels(wires)}, 0, 0
	require(len(w.Inputs) == c.Source.PublicInputs+c.Source.PrivateInputs, "some inputs have no wire")
	require(d.count() == wires, "some wires have no source")
	w.Slots = make([]uint32, wires)
	for i := range w.Slots {
		previous = d.step(previous, c.Main.Size+1)
		w.Slots[i] = uint32(previous) - 1
	}
	for range d.count() {
		h := compiled.Hint{Op: scalar.Op(d.below(int(scalar.NumOps))), Out: r1cs.Wire(d.below(wires + 1))}
		h.Count = d.below(wires - int(h.Out) + 1)
		for range d.count() {
			h.Inputs = append(h.Inputs, d.combination(nil, &near, wires))
		}
		w.Hints = append(w.Hints, h)
	}
	w.Unknowns = readList(d, func() compiled.Unknown {
		return compiled.Unknown{Wire: r1cs.Wire(d.below(wires)), Site: uint32(d.below(len(tables.Sites)))}
	})
	previous = 0
	w.Components = readList(d, func() compiled.Component {
		previous = d.step(previous, math.MaxInt32)
		return compiled.Component{Address: previous, Layout: layout()}
	})
	c.Wiring = w
	d.end()
}
