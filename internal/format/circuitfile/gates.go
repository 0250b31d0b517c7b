package circuitfile

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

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
			e.step(int64(near), int64(w))
			near = w
		}
	})
}

// gates reads the gates that were made from rows with the given header.
//
// The first wires are those of the rows, and have labels. Each further wire must be defined by a gate, in the order of
// their numbers: that gate has it in its O, and has only earlier wires in L and R. A witness is extended that way.
func (d *decoder) gates(pool *field.Pool, rows r1cs.Header, origins *originDecoder) *plonk.System {
	s := &plonk.System{Pool: pool}
	s.Wires = d.below(maxWires)
	s.Public = d.below(maxWires)
	s.Labels = d.labels(rows.Wires)
	require(s.Public == rows.Public() && s.Public <= len(s.Labels), "the gates have other public wires than the rows")
	requireInOrder(s.Labels[:s.Public], r1cs.One+1) // gates have no wire for the constant
	defined := len(s.Labels)                        // how many wires have a value so far
	near := 0
	const smallestGate = 8 // bytes: five coefficients and three wires
	count := d.count()
	require(count <= len(d.bytes)/smallestGate, "the gates are cut short")
	s.Gates = make([]plonk.Gate, count)
	for i := range s.Gates {
		g := &s.Gates[i]
		g.QL = d.element()
		g.QR = d.element()
		g.QO = d.element()
		g.QM = d.element()
		g.QC = d.element()
		g.Origin = origins.next()
		for _, w := range [...]*plonk.Wire{&g.L, &g.R, &g.O} {
			near = d.step(near, defined+1)
			*w = plonk.Wire(near)
		}
		known := max(defined, 1) // an unused slot names wire 0, even if there is none
		defines := int(g.O) == defined && g.QO != field.Zero
		hasValues := int(g.L) < known && int(g.R) < known && (defines || int(g.O) < known)
		require(hasValues, "a gate uses a wire before it is defined")
		if defines {
			defined++
		}
	}
	require(defined == s.Wires, "the gates do not define their wires")
	d.end()
	origins.end()
	return s
}
