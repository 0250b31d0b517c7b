package rows

// This file remembers what the rows so far say about values. Three rules keep that sound:
//
//   - A fact is recorded only after the rows that imply it have been added. So it cannot be used to leave those out.
//   - A fact comes only from rows and from other facts, and never from a type or from the range of an index.
//   - A fact that needs an arm to be taken is kept in that arm. It is found only while rowMaker.arm is that arm or
//     one within it.

import (
	"iter"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// facts are what holds whenever one arm is taken, or what holds always. Keys that are strings come from rowMaker.key.
type facts struct {
	// bits has the bits of some values. That they are those of the value may need the arm. But each is 0 or 1
	// whichever arms are taken.
	bits       map[string][]expr
	wireRanges map[r1cs.Wire]*span
	sumRanges  map[string]*span // for what a range check says about several wires together
}

// factsOf returns the facts that are kept in an arm, or for nil those that hold always.
func (m *rowMaker) factsOf(a *arm) *facts {
	if a == nil {
		return &m.always
	}
	return &a.facts
}

// factsInForce yields the facts of the current arm, then those of the arms around it, and last those that hold always.
func (m *rowMaker) factsInForce() iter.Seq[*facts] {
	return func(yield func(*facts) bool) {
		for a := m.arm; a != nil; a = a.outer {
			m.spend(1)
			if !yield(&a.facts) {
				return
			}
		}
		yield(&m.always)
	}
}

// record sets an entry of a map, which it makes if need be. Most arms learn nothing, and so have no maps.
func record[K comparable, V any](entries *map[K]V, key K, value V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = value
}

// recordBits notes that x has the given bits if an arm is taken.
func (m *rowMaker) recordBits(x expr, bits []expr, within *arm) {
	record(&m.factsOf(within).bits, m.key(x), bits)
}

// recordedBits returns the bits that have been noted for exactly x.
func (m *rowMaker) recordedBits(x expr) (bits []expr, found bool) {
	key := m.key(x)
	for f := range m.factsInForce() {
		if bits, found = f.bits[key]; found {
			return bits, true
		}
	}
	return nil, false
}

// markBit notes that a wire is 0 or 1 whichever arms are taken. Millions of wires may be, so those get no span each.
func (m *rowMaker) markBit(w r1cs.Wire) {
	if missing := int(w) + 1 - len(m.bitWires); missing > 0 {
		m.bitWires = append(m.bitWires, make([]bool, missing)...)
	}
	m.bitWires[w] = true
}

func (m *rowMaker) isBit(w r1cs.Wire) bool { return int(w) < len(m.bitWires) && m.bitWires[w] }

// narrowWire notes that a wire is in s, besides all that is known of it.
func (m *rowMaker) narrowWire(w r1cs.Wire, s *span) {
	if s == nil {
		return
	}
	if s.arm == nil && s.isTruthValue() {
		m.markBit(w)
		return
	}
	s = m.intersection(m.rangeOfWire(w), s)
	record(&m.factsOf(s.arm).wireRanges, w, s)
}

func (m *rowMaker) rangeOfWire(w r1cs.Wire) *span {
	if m.isBit(w) {
		return m.spanUpTo(big.NewInt(1), nil)
	}
	for f := range m.factsInForce() {
		if s := f.wireRanges[w]; s != nil {
			return s
		}
	}
	return nil
}

// recordSumRange notes that exactly the flat x is in s.
func (m *rowMaker) recordSumRange(x expr, s *span) {
	if s != nil {
		record(&m.factsOf(s.arm).sumRanges, m.key(x), s)
	}
}

// recordedSumRange returns the range that has been noted for exactly the flat x.
func (m *rowMaker) recordedSumRange(x expr) *span {
	for f := range m.factsInForce() {
		if len(f.sumRanges) == 0 {
			continue // which spares making the key
		}
		if s := f.sumRanges[m.key(x)]; s != nil {
			return s
		}
	}
	return nil
}
