package rows

// This file finds the bits of a value more cheaply than by splitting a whole felt. A word is a value that has fewer
// bits than the prime, such as one that has been range-checked.

import (
	"math/big"
	"slices"
)

// learnBits is told that the rows so far make the flat x the value of some bits, if the current arm is taken.
func (m *rowMaker) learnBits(x expr, bits []expr) {
	if m.tracksRanges && len(bits) < m.pool.Bits() {
		m.recordBits(x, bits, m.arm)
		m.learnRange(x, m.spanUpTo(allOnes(len(bits)), m.arm))
	}
}

// bitsOfWord returns the bits of the flat x, if the rows so far make it a word. They are its bits if the current arm
// is taken.
func (m *rowMaker) bitsOfWord(x expr) (bits []expr, isWord bool) {
	if bits, found := m.bitsAtHand(x); found {
		return bits, true
	}
	s := m.rangeOf(x)
	if !s.isNatural() || s.high.BitLen() >= m.pool.Bits() {
		return nil, false
	}
	// A rotation shifts one value both ways. To split the value, and not its multiple, serves for both.
	if unshifted, places := m.undoLeftShift(x); places > 0 {
		return append(make([]expr, places), m.bitsOf(unshifted)...), true
	}
	// The range implies these rows, so they restrict nothing. They stand as far outside as the range holds.
	m.within(s.arm, func() { bits = m.decompose(x, s.high.BitLen()) })
	m.recordBits(x, bits, s.arm)
	return bits, true
}

// undoLeftShift returns y and places such that x is y*2^places, with no wrapping around the prime. places is 0 if it
// finds none.
func (m *rowMaker) undoLeftShift(x expr) (y expr, places int) {
	places = m.pool.Bits()
	for _, t := range x.terms {
		places = min(places, int(m.pool.SignedBig(t.Coeff).TrailingZeroBits()))
	}
	if places == 0 {
		return expr{}, 0
	}
	y = m.scaled(x, m.pool.Inv(m.pool.FromBig(powerOfTwo(places))))
	if m.greatest(y).BitLen()+places >= m.pool.Bits() {
		return expr{}, 0
	}
	return y, places
}

// bitsAtHand returns the bits of the flat x if that takes no rows. So it is if they are on record, or if x is a sum of
// words with known bits in which nothing carries. With two bytes, for example, lo + 256*hi has the bits of lo and
// then those of hi, and 255 - lo has those of lo flipped.
func (m *rowMaker) bitsAtHand(x expr) (bits []expr, found bool) {
	if bits, found = m.recordedBits(x); found {
		return bits, true
	}
	constant, wires := x.terms.Split()
	rest := m.pool.Big(constant) // what has not been placed yet, besides the wires
	for _, t := range wires {
		word, isKnown := []expr{m.wire(t.Wire)}, true
		if !m.isBit(t.Wire) {
			word, isKnown = m.recordedBits(word[0])
		}
		if !isKnown {
			return nil, false
		}
		weight := m.pool.SignedBig(t.Coeff)
		if weight.Sign() < 0 { // -word is its flipped bits, less 11...1
			rest.Add(rest, new(big.Int).Mul(weight, allOnes(len(word))))
			word = m.flipped(word)
			weight.Neg(weight)
		}
		if bits, found = m.placeMultiple(bits, word, weight); !found {
			return nil, false
		}
	}
	return m.placeMultiple(bits, []expr{m.one()}, rest.Mod(rest, m.prime))
}

// placeMultiple adds weight*word to bits, by putting a copy of the word at each place where weight has a 1. It fails
// if two bits would share a place, or if the result would be no word.
func (m *rowMaker) placeMultiple(bits, word []expr, weight *big.Int) (_ []expr, fits bool) {
	for shift := range weight.BitLen() {
		if weight.Bit(shift) == 0 {
			continue
		}
		m.spend(len(word))
		for i, bit := range word {
			if bit.isConstantZero() {
				continue
			}
			place := shift + i
			if place+1 >= m.pool.Bits() || !bitAt(bits, place).isConstantZero() {
				return nil, false
			}
			bits = append(bits, make([]expr, max(0, place+1-len(bits)))...)
			bits[place] = bit
		}
	}
	return bits, true
}

func (m *rowMaker) flipped(bits []expr) []expr {
	flipped := slices.Clone(bits)
	for i, bit := range bits {
		flipped[i] = m.not(bit)
	}
	return flipped
}
