package gates

// This file reads all rows before any is lowered. What it finds only steers the lowering.

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A rowKind says when a row is lowered. Only earlier gates may be used to simplify a row, so the rows that teach
// something about wires go first.
type rowKind uint8

const (
	oneWireProduct rowKind = iota // such as x*(x - 1) = 0, which makes x a bit
	linearRow                     // such as s = x + y, which gives a sum a wire
	otherProduct
)

func kindOf(row r1cs.Row) rowKind {
	_, xs := row.A.Split()
	_, ys := row.B.Split()
	switch {
	case len(xs) == 0 || len(ys) == 0:
		return linearRow
	case len(xs) == 1 && len(ys) == 1 && xs[0].Wire == ys[0].Wire && len(row.C) <= 1:
		return oneWireProduct
	}
	return otherProduct
}

// A wireState is what is known of a wire.
type wireState struct {
	// coeff is the wire's coefficient in the sum that is being shortened, and otherwise zero.
	coeff field.Value
	// linearGates are the latest linear gates on three wires that have this one, the latest first. They are counted
	// from 1, and 0 ends the list. Keeping only a few bounds the time that shorten takes.
	linearGates [4]uint32
	// sums counts the sums of several terms that the wire is in, up to what fits.
	sums  uint16
	isBit bool
	// company is a hash of which sums those are. Wires that always occur together have the same.
	company uint32
}

// survey returns the kind of each row, finds which wires and sums recur, and makes room for the gates.
func (m *gateMaker) survey(source *r1cs.System) []rowKind {
	// Each term beyond a row's third may need an addition. But room for all could be far too much, since shared
	// ones are made once, so this stops at two for each row.
	surplusTerms := max(source.Nonzeros()-3*source.Len(), 0)
	additions := min(surplusTerms, 2*source.Len())
	m.system.Gates = make([]plonk.Gate, 0, source.Len()+additions)
	m.wires = make([]wireState, source.Wires, source.Wires+additions)

	kinds := make([]rowKind, source.Len())
	sideNumber := uint64(0)
	for i := range kinds {
		row := source.Row(i)
		kinds[i] = kindOf(row)
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			sideNumber++
			_, terms := side.Split()
			if len(terms) < 2 {
				continue
			}
			if kinds[i] != linearRow {
				m.wanted[keyOf(terms)]++
			}
			m.countSum(terms, uint32(scramble(sideNumber)))
		}
	}
	return kinds
}

// countSum notes that the wires of terms are in the sum that has the given tag.
func (m *gateMaker) countSum(terms r1cs.Combination, tag uint32) {
	for _, t := range terms {
		w := &m.wires[t.Wire]
		w.company += tag
		if w.sums < math.MaxUint16 {
			w.sums++
		}
	}
}

// keyOf hashes the wires of a sum, and so is blind to its scale. It adds up a scramble of each, so the key of the sum
// without one wire takes just a subtraction. Equal keys prove nothing.
func keyOf(terms r1cs.Combination) (key uint64) {
	for _, t := range terms {
		key += scramble(uint64(t.Wire))
	}
	return key
}

// scramble hashes a number. Unlike hash/maphash it has no random seed, so the gates are the same on every run.
func scramble(x uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // 2^64 over that ratio, the multiplier of Fibonacci hashing
	for range 2 {
		x *= goldenRatio
		x ^= x >> 32 // the high half is the better mixed
	}
	return x
}
