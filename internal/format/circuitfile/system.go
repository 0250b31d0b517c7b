package circuitfile

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const maxWires = math.MaxInt32

func (e *encoder) header(h r1cs.Header) {
	for _, n := range []int{h.Wires, h.Outputs, h.PublicInputs, h.PrivateInputs} {
		e.uint(n)
	}
}

func (d *decoder) header() r1cs.Header {
	h := r1cs.Header{Wires: d.below(maxWires), Outputs: d.below(maxWires), PublicInputs: d.below(maxWires), PrivateInputs: d.below(maxWires)}
	require(h.Public()+h.PrivateInputs < h.Wires, "there are more inputs and outputs than wires")
	return h
}

// combination writes its first wire relative to near, and the others relative to the one before.
func (e *encoder) combination(c r1cs.Combination, near *int) {
	e.uint(len(c))
	for i, t := range c {
		if i == 0 {
			// The constant is far from any neighbour, and frequent, so it has a code of its own.
			if t.Wire == r1cs.One {
				e.uint(0)
			} else {
				e.uint64(zigzag(int64(t.Wire)-int64(*near)) + 1)
				*near = int(t.Wire)
			}
		} else if c[i-1].Wire == r1cs.One {
			e.signed(int64(t.Wire) - int64(*near))
			*near = int(t.Wire)
		} else {
			e.uint(int(t.Wire - c[i-1].Wire))
		}
		e.element(t.Coeff)
	}
}

// combination is most of the work of opening a file, so it reads one-byte numbers in line.
func (d *decoder) combination(c r1cs.Combination, near *int, wires int) r1cs.Combination {
	bytes, at, previous := d.bytes, d.at, int64(-1)
	count := uint64(bytes[at])
	if at++; count >= 0x80 {
		count, at = varint(bytes, at-1)
	}
	for range count {
		code, wire := uint64(bytes[at]), int64(0)
		if at++; code >= 0x80 {
			code, at = varint(bytes, at-1)
		}
		switch {
		case previous > 0:
			wire = previous + int64(code)
		case previous == 0:
			wire = int64(*near) + unzigzag(code)
			*near = int(wire)
		case code != 0:
			wire = int64(*near) + unzigzag(code-1)
			*near = int(wire)
		}
		code = uint64(bytes[at])
		if at++; code >= 0x80 {
			code, at = varint(bytes, at-1)
		}
		coeff := field.Value(unzigzag(code >> 1))
		if code&1 != 0 || coeff < field.MinusOne || coeff > field.One {
			coeff = d.elementOf(code)
		}
		require(wire > previous && wire < int64(wires) && coeff != field.Zero, "a row has a bad term")
		c, previous = append(c, r1cs.Term{Coeff: coeff, Wire: r1cs.Wire(wire)}), wire
	}
	d.at = at
	return c
}

func (e *encoder) rows(s *r1cs.System) {
	e.header(s.Header)
	e.uint(s.Len())
	e.uint(s.Nonzeros())
	near := 0
	for i := range s.Len() {
		row := s.Row(i)
		e.combination(row.A, &near)
		e.combination(row.B, &near)
		e.combination(row.C, &near)
	}
}

// rows fills s, whose header is known already.
func (d *decoder) rows(s *r1cs.System, origins *originDecoder) {
	d.eachRow(s.Header, s.Reserve, func(row r1cs.Row) { s.Append(row, origins.next()) })
	origins.end()
}

// eachRow reuses the row that it passes to visit.
func (d *decoder) eachRow(h r1cs.Header, reserve func(rows, terms int), visit func(r1cs.Row)) {
	require(d.header() == h, "the rows are for other wires")
	count, near := d.count(), 0
	reserve(count, d.count())
	var row r1cs.Row
	for range count {
		row.A = d.combination(row.A[:0], &near, h.Wires)
		row.B = d.combination(row.B[:0], &near, h.Wires)
		row.C = d.combination(row.C[:0], &near, h.Wires)
		visit(row)
	}
	d.end()
}

func (e *encoder) gates(s *plonk.System) {
	e.uint(s.Wires)
	e.uint(s.Public)
	e.labels(s.Labels)
	var near plonk.Wire
	writeList(e, s.Gates, func(g plonk.Gate) {
		for _, q := range [...]field.Value{g.QL, g.QR, g.QO, g.QM, g.QC} {
			e.element(q)
		}
		for _, w := range [...]plonk.Wire{g.L, g.R, g.O} {
			e.signed(int64(w) - int64(near))
			near = w
		}
	})
}

func (d *decoder) gates(pool *field.Pool, rows r1cs.Header, origins *originDecoder) *plonk.System {
	s := &plonk.System{Pool: pool, Wires: d.below(maxWires), Public: d.below(maxWires), Labels: d.labels(rows.Wires)}
	require(s.Public == rows.Public() && s.Public <= len(s.Labels), "the gates have other public wires than the rows")
	requireInOrder(s.Labels[:s.Public], 1)
	defined, near := len(s.Labels), 0
	const smallestGate = 8
	count := d.count()
	require(count <= len(d.bytes)/smallestGate, "the gates are cut short")
	s.Gates = make([]plonk.Gate, count)
	for i := range s.Gates {
		g := &s.Gates[i]
		g.QL, g.QR, g.QO, g.QM, g.QC, g.Origin = d.element(), d.element(), d.element(), d.element(), d.element(), origins.next()
		for _, w := range [...]*plonk.Wire{&g.L, &g.R, &g.O} {
			near = d.step(near, defined+1)
			*w = plonk.Wire(near)
		}
		known := max(defined, 1) // an unused slot names wire 0, even if there is none
		defines := int(g.O) == defined && g.QO != field.Zero
		require(int(max(g.L, g.R)) < known && (defines || int(g.O) < known), "a gate uses a wire before it is defined")
		if defines {
			defined++
		}
	}
	require(defined == s.Wires, "the gates do not define their wires")
	d.end()
	origins.end()
	return s
}

func (e *encoder) labels(labels []r1cs.Wire) {
	var previous r1cs.Wire
	writeList(e, labels, func(w r1cs.Wire) {
		e.signed(int64(w) - int64(previous))
		previous = w
	})
}

func (d *decoder) labels(bound int) []r1cs.Wire {
	labels, previous := make([]r1cs.Wire, d.count()), 0
	for i := range labels {
		previous = d.step(previous, bound)
		labels[i] = r1cs.Wire(previous)
	}
	return labels
}

func requireInOrder(labels []r1cs.Wire, first r1cs.Wire) {
	for i, label := range labels {
		require(label == first+r1cs.Wire(i), "a public wire has moved")
	}
}

func encodeOrigins(count int, origin func(int) r1cs.Origin) []byte {
	var e encoder
	var previous r1cs.Origin
	for i := range count {
		o := origin(i)
		e.signed(int64(o.Site) - int64(previous.Site))
		e.signed(int64(o.Component) - int64(previous.Component))
		previous = o
	}
	return e.bytes
}

type originDecoder struct {
	decoder
	sites, components int // the bounds
	site, component   int
}

func (d *originDecoder) next() r1cs.Origin {
	d.site, d.component = d.step(d.site, d.sites), d.step(d.component, d.components)
	return r1cs.Origin{Site: uint32(d.site), Component: uint32(d.component)}
}
