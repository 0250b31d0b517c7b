package gates

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Lower returns gates that an assignment of source can be extended to satisfy exactly if it
// satisfies the rows. It does not change source.
//
// A row is only ever rewritten with what the gates before it enforce. So no reasoning is circular,
// and the first gate that an extended assignment fails comes from a row that it fails.
func Lower(source *r1cs.System) *plonk.System {
	s := &plonk.System{
		Pool:   source.Pool.Clone(),
		Wires:  source.Wires - 1,
		Public: source.Public(),
		Labels: make([]r1cs.Wire, source.Wires-1),
	}
	for w := range s.Labels {
		s.Labels[w] = r1cs.Wire(w + 1)
	}
	if gate, found := strayWire(source); found {
		s.Gates = []plonk.Gate{gate}
		return s
	}
	l := lowering{
		System:  s,
		scratch: source.Pool.NewPool().Scratch(0),
		wanted:  map[uint64]int32{},
		known:   map[uint64][]knownSum{},
	}
	kinds := l.survey(source)
	for _, due := range [...]rowKind{quadraticRow, linearRow, productRow} {
		for i, kind := range kinds {
			if kind == due {
				l.origin = source.Origin(i)
				l.row(source.Row(i), kind)
			}
		}
	}
	return s
}

// strayWire looks for a wire that source names but does not have, which would be taken for an
// auxiliary one. It returns a gate that names the wire and never holds, for the backend to refuse.
func strayWire(source *r1cs.System) (plonk.Gate, bool) {
	for i := range source.Len() {
		row := source.Row(i)
		for _, c := range [...]r1cs.Combination{row.A, row.B, row.C} {
			if n := len(c); n > 0 && int(c[n-1].Wire) >= source.Wires {
				return plonk.Gate{QC: field.One, L: plonk.Wire(c[n-1].Wire - 1), Origin: source.Origin(i)}, true
			}
		}
	}
	return plonk.Gate{}, false
}

// A lowering numbers wires as the source does, with the auxiliary ones after them.
type lowering struct {
	*plonk.System
	origin r1cs.Origin
	wires  []wireState
	// wanted counts, by key, the sides of products that are still to come.
	wanted map[uint64]int32
	known  map[uint64][]knownSum
	// scratch keeps mere comparisons out of the system's pool.
	scratch *field.Pool
	// The buffers hold a linear row, a product's C, and a sum on its way to one term.
	equation, result, pending r1cs.Combination
}

func (l *lowering) row(row r1cs.Row, kind rowKind) {
	if kind != linearRow {
		l.product(row)
		l.release(row)
		return
	}
	k, ok := row.A.Constant()
	if !ok {
		k, _ = row.B.Constant()
		row.B = row.A
	}
	l.equation = l.subtract(append(l.equation[:0], row.C...), k, row.B)
	l.linear(l.equation)
}

// linear constrains c to be zero. A constant other than zero gives a gate that never holds.
func (l *lowering) linear(c r1cs.Combination) {
	constant, terms := c.Split()
	shift, rest := l.shorten(terms)
	var slots [3]r1cs.Term
	total := l.Pool.Add(constant, shift)
	if copy(slots[:], l.addUp(rest, len(slots))) > 0 || total != field.Zero {
		l.emit(slots, field.Zero, total)
	}
	l.rememberDefinition(constant, terms)
}

// emit appends a gate. A slot that holds the zero term is unused.
func (l *lowering) emit(slots [3]r1cs.Term, product, constant field.Value) {
	wire := func(t r1cs.Term) plonk.Wire { return plonk.Wire(max(t.Wire, 1) - 1) }
	l.Gates = append(l.Gates, plonk.Gate{
		QL: slots[0].Coeff, QR: slots[1].Coeff, QO: slots[2].Coeff, QM: product, QC: constant,
		L: wire(slots[0]), R: wire(slots[1]), O: wire(slots[2]),
		Origin: l.origin,
	})
	if product == field.Zero && slots[2].Coeff != field.Zero {
		l.rememberAddition(slots)
	}
}
