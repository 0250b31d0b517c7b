package circuitfile

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const maxWires = math.MaxInt32

func (e *encoder) header(h r1cs.Header) {
	for _, n := range []int{h.Wires, h.Outputs, h.PublicInputs, h.PrivateInputs} {
		e.uint(n)
	}
}

func (d *decoder) header() r1cs.Header {
	var h r1cs.Header
	h.Wires = d.below(maxWires)
	h.Outputs = d.below(maxWires)
	h.PublicInputs = d.below(maxWires)
	h.PrivateInputs = d.below(maxWires)
	require(h.Public()+h.PrivateInputs < h.Wires, "there are more inputs and outputs than wires")
	return h
}

// combination writes the number of terms, and then each term's wire and coefficient. The wires ascend.
//
// Rows that follow each other use wires that are close. So the first wire that is not the constant is written as a step
// from near, which is that wire of the combination before, and each later wire as its distance from the one before it.
// The constant is frequent and far from all others, so at the start it has the code 0, and steps there have 1 added.
// With near at 100, the wires 0, 103 and 105 become 0, a step of +3, and 2.
func (e *encoder) combination(c r1cs.Combination, near *int) {
	e.uint(len(c))
	for i, t := range c {
		switch {
		case i == 0 && t.Wire == r1cs.One:
			e.uint(0)
		case i == 0:
			e.uint64(zigzag(int64(t.Wire)-int64(*near)) + 1)
			*near = int(t.Wire)
		case c[i-1].Wire == r1cs.One:
			e.step(int64(*near), int64(t.Wire))
			*near = int(t.Wire)
		default:
			e.uint(int(t.Wire - c[i-1].Wire))
		}
		e.element(t.Coeff)
	}
}

// combination appends the terms to c. It is most of the work of opening a file. So it keeps its place in local
// variables, and three times it spells out the quick case of a varint that has one byte.
func (d *decoder) combination(c r1cs.Combination, near *int, wires int) r1cs.Combination {
	const noWire, constantWire = -1, int64(r1cs.One)
	bytes, at := d.bytes, d.at
	previous := int64(noWire)

	count := uint64(bytes[at])
	at++
	if count >= moreBytes {
		count, at = varint(bytes, at-1)
	}
	for range count {
		code := uint64(bytes[at])
		at++
		if code >= moreBytes {
			code, at = varint(bytes, at-1)
		}
		wire := constantWire
		switch {
		case previous > constantWire:
			wire = previous + int64(code)
		case previous == constantWire:
			wire = int64(*near) + unzigzag(code)
			*near = int(wire)
		case code != 0:
			wire = int64(*near) + unzigzag(code-1)
			*near = int(wire)
		}

		code = uint64(bytes[at])
		at++
		if code >= moreBytes {
			code, at = varint(bytes, at-1)
		}
		// Most coefficients are 1 or -1, which are the same Value in every field, and need no call.
		coeff := field.Value(unzigzag(code >> 1))
		isLarge := code&1 != 0
		if isLarge || coeff < field.MinusOne || coeff > field.One {
			coeff = d.elementOf(code)
		}
		require(wire > previous && wire < int64(wires) && coeff != field.Zero, "a row has a bad term")
		c = append(c, r1cs.Term{Coeff: coeff, Wire: r1cs.Wire(wire)})
		previous = wire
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
	d.eachRow(s.Header, s.Reserve, func(row *r1cs.Row) { s.Append(*row, origins.next()) })
	origins.end()
}

// eachRow tells reserve how much is coming, and then passes each row to visit. It reuses the memory of the row.
func (d *decoder) eachRow(h r1cs.Header, reserve func(rows, terms int), visit func(*r1cs.Row)) {
	require(d.header() == h, "the rows are for other wires")
	count := d.count()
	terms := d.count()
	reserve(count, terms)
	near := 0
	var row r1cs.Row
	for range count {
		row.A, row.B = row.A[:0], row.B[:0]
		if isLinear := d.bytes[d.at]|d.bytes[d.at+1] == 0; isLinear { // most rows are, and this spares two calls
			d.at += 2
		} else {
			row.A = d.combination(row.A, &near, h.Wires)
			row.B = d.combination(row.B, &near, h.Wires)
		}
		row.C = d.combination(row.C[:0], &near, h.Wires)
		visit(&row)
	}
	d.end()
}

// labels writes a list of wires, such as the source wire of each optimized wire.
func (e *encoder) labels(labels []r1cs.Wire) {
	var previous r1cs.Wire
	writeList(e, labels, func(w r1cs.Wire) {
		e.step(int64(previous), int64(w))
		previous = w
	})
}

func (d *decoder) labels(bound int) []r1cs.Wire {
	labels := make([]r1cs.Wire, d.count())
	previous := 0
	for i := range labels {
		previous = d.step(previous, bound)
		labels[i] = r1cs.Wire(previous)
	}
	return labels
}

// requireInOrder requires that the labels count up from first. Else a proof would be for other public values.
func requireInOrder(labels []r1cs.Wire, first r1cs.Wire) {
	for i, label := range labels {
		require(label == first+r1cs.Wire(i), "a public wire has moved")
	}
}
