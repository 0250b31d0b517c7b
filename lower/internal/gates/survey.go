package gates

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A rowKind says when a row is lowered: those that teach something about wires go first.
type rowKind uint8

const (
	quadraticRow rowKind = iota // its factors have one wire, the same, so it may make that a bit
	linearRow
	productRow
)

func kindOf(row r1cs.Row) rowKind {
	_, xs := row.A.Split()
	_, ys := row.B.Split()
	switch {
	case len(xs) == 0 || len(ys) == 0:
		return linearRow
	case len(xs) == 1 && len(ys) == 1 && xs[0].Wire == ys[0].Wire && len(row.C) <= 1:
		return quadraticRow
	}
	return productRow
}

// A wireState is what the lowering knows of a wire.
type wireState struct {
	// coeff is the wire's coefficient in the sum that is being shortened, and otherwise zero.
	coeff field.Value
	// additions are the latest linear gates on three wires that name this one, counted from 1.
	additions [4]uint32
	// sums counts the sums that the wire stands in. Wires that stand in the same ones have the
	// same company. Both only steer the order of additions.
	sums    uint16
	isBit   bool
	company uint32
}

// survey finds which wires and sums recur, and makes room for the gates.
func (l *lowering) survey(source *r1cs.System) []rowKind {
	kinds := make([]rowKind, source.Len())
	// Room for every addition could be far too much, since shared ones are made once.
	additions := min(max(source.Nonzeros()-3*source.Len(), 0), 2*source.Len())
	l.Gates = make([]plonk.Gate, 0, source.Len()+additions)
	l.wires = make([]wireState, source.Wires, source.Wires+additions)
	for i := range kinds {
		row := source.Row(i)
		kinds[i] = kindOf(row)
		for side, c := range [...]r1cs.Combination{row.A, row.B, row.C} {
			_, terms := c.Split()
			if len(terms) < 2 {
				continue
			}
			if kinds[i] != linearRow {
				l.wanted[keyOf(terms)]++
			}
			company := uint32(scramble(uint64(3*i + side + 1)))
			for _, t := range terms {
				w := &l.wires[t.Wire]
				w.sums, w.company = min(w.sums, math.MaxUint16-1)+1, w.company+company
			}
		}
	}
	return kinds
}

// keyOf hashes the wires of a sum, and so is blind to its scale. Leaving a wire out subtracts its
// scramble. Equal keys prove nothing.
func keyOf(terms r1cs.Combination) (key uint64) {
	for _, t := range terms {
		key += scramble(uint64(t.Wire))
	}
	return key
}

// scramble needs no seed, unlike hash/maphash, so the gates are the same on every run.
func scramble(x uint64) uint64 {
	for range 2 {
		x *= 0x9e3779b97f4a7c15
		x ^= x >> 32
	}
	return x
}
