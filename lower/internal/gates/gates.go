package gates

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// Lower returns gates that an assignment of source can be extended to satisfy exactly if it satisfies the rows. If it
// does not, the first gate that it fails comes from a row that it fails. Lower does not change source.
func Lower(source *r1cs.System, number revision.Number) *plonk.System {
	system := &plonk.System{
		Pool:   source.Pool.Clone(),
		Wires:  source.Wires - 1,
		Public: source.Public(),
		Labels: make([]r1cs.Wire, source.Wires-1),
	}
	for w := range system.Labels {
		system.Labels[w] = rowWire(plonk.Wire(w))
	}
	if gate, found := strayWire(source); found {
		system.Gates = []plonk.Gate{gate}
		return system
	}
	m := newGateMaker(system, number)
	kinds := m.survey(source)
	for _, due := range [...]rowKind{oneWireProduct, linearRow, otherProduct} {
		for i, kind := range kinds {
			if kind == due {
				m.origin = source.Origin(i)
				m.lowerRow(source.Row(i), kind)
			}
		}
	}
	return system
}

// gateWire renumbers a wire for the gates, which have no wire for the constant 1. That wire, which is the one of an
// empty term, becomes 0, as plonk.Gate asks of a place that is not used.
func gateWire(w r1cs.Wire) plonk.Wire {
	if w == r1cs.One {
		return 0
	}
	return plonk.Wire(w - 1)
}

// rowWire is the inverse of gateWire.
func rowWire(w plonk.Wire) r1cs.Wire { return r1cs.Wire(w + 1) }

// strayWire looks for a wire that source names but does not have, which would be taken for an
// auxiliary one. It returns a gate that names the wire and never holds, for the backend to refuse.
func strayWire(source *r1cs.System) (_ plonk.Gate, found bool) {
	for i := range source.Len() {
		row := source.Row(i)
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			if len(side) == 0 {
				continue
			}
			if highest := side[len(side)-1].Wire; int(highest) >= source.Wires {
				return plonk.Gate{QC: field.One, L: gateWire(highest), Origin: source.Origin(i)}, true
			}
		}
	}
	return plonk.Gate{}, false
}

// A gateMaker is the state of one call of Lower. It numbers wires as the rows do, with the auxiliary ones after them,
// and renumbers them only when it makes a gate.
type gateMaker struct {
	system *plonk.System
	pool   *field.Pool // that of system; it is canonical, so coefficients can be compared with ==
	origin r1cs.Origin // that new gates get
	wires  []wireState

	revision revision.Number

	// The keys of these two come from keyOf.
	wanted map[uint64]int32      // how many sides of the products that are still to come are such a sum
	known  map[uint64][]knownSum // the sums that have been reduced to one term

	// scratch keeps mere comparisons out of the system's pool.
	scratch *field.Pool

	// The buffers.
	equation   r1cs.Combination // the linear row that is being lowered
	rightSide  r1cs.Combination // of the product that is being lowered: C, less all that has left the product
	shortening r1cs.Combination // the terms of shorten
}

func newGateMaker(system *plonk.System, number revision.Number) *gateMaker {
	return &gateMaker{
		system:   system,
		revision: number,
		pool:     system.Pool,
		wanted:   map[uint64]int32{},
		known:    map[uint64][]knownSum{},
		scratch:  system.Pool.NewPool().Scratch(0),
	}
}

func (m *gateMaker) lowerRow(row r1cs.Row, kind rowKind) {
	if kind != linearRow {
		m.lowerProduct(row)
		m.release(row)
		return
	}
	// One factor is a constant k, or is missing, so the row says C - k*other = 0.
	other := row.B
	k, isConstant := row.A.Constant()
	if !isConstant {
		other = row.A
		k, _ = row.B.Constant()
	}
	m.equation = append(m.equation[:0], row.C...)
	m.equation = m.subtract(m.equation, k, other)
	m.lowerLinear(m.equation)
}

// places holds the terms for l, r and o. A place with the zero Term is not used.
type places [3]r1cs.Term

// lowerLinear makes gates that require c to be zero. If the gates so far imply that, it makes none. If they make c
// another constant, it makes a gate that never holds.
func (m *gateMaker) lowerLinear(c r1cs.Combination) {
	constant, terms := c.Split()
	shift, rest := m.shorten(terms)
	total := m.pool.Add(constant, shift)
	var last places
	if at := m.findSumWire(terms, rest); at >= 0 {
		sumWire := rest[at]
		rest = append(m.addUp(slices.Delete(rest, at, at+1), len(last)-1), sumWire)
	} else {
		rest = m.addUp(rest, len(last))
	}
	copy(last[:], rest)
	if len(rest) > 0 || total != field.Zero {
		m.addGate(last, field.Zero, total)
	}
	m.rememberDefinition(constant, terms)
}

// findSumWire returns the position in rest of the wire that a linear row with the given terms gives to a long sum, or
// -1. That wire is best added last. A running total has rows such as t2 = t1 + a + b + ..., and other rows need t1 + a
// and t1 + a + b. Additions that start with t1 - t2 would be of no use to those.
//
// It guesses that this is the row's newest wire. A wrong guess only changes the order of additions.
func (m *gateMaker) findSumWire(terms, rest r1cs.Combination) int {
	const longSum = 32 // as in package rows, which makes such wires
	if !m.revision.SharesLongSums() || len(terms) <= longSum {
		return -1
	}
	newest := terms[len(terms)-1].Wire
	return slices.IndexFunc(rest, func(t r1cs.Term) bool { return t.Wire == newest })
}

// addGate appends the gate: the sum of terms + product*l*r + constant = 0.
func (m *gateMaker) addGate(terms places, product, constant field.Value) {
	l, r, o := terms[0], terms[1], terms[2]
	m.system.Gates = append(m.system.Gates, plonk.Gate{
		QL: l.Coeff, L: gateWire(l.Wire),
		QR: r.Coeff, R: gateWire(r.Wire),
		QO: o.Coeff, O: gateWire(o.Wire),
		QM:     product,
		QC:     constant,
		Origin: m.origin,
	})
	if product == field.Zero && o.Coeff != field.Zero {
		m.rememberLinearGate(terms)
	}
}
