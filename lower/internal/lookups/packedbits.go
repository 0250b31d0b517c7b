package lookups

// This file brings back the bits that an optimizer has eliminated. Both llzkc's and circom's solve x == a + 2b + 4c
// for one of its bits, and leave
//
//	(x - 2b - 4c) * (x - 2b - 4c - 1) == 0
//
// That is a packed bit: a row which says that a sum is 0 or 1. With a wire for the sum it is again
//
//	a * (a - 1) == 0    x - 2b - 4c - a == 0
//
// which says the same, since the second row leaves a no other value than the sum. Now a is part of the run, and the
// linear row can later be solved for x.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// unpackBits gives a wire to each packed bit that may belong to a run.
func (d *draft) unpackBits() {
	e := d.edit()
	ownRows := e.ownRowsOfBits()
	e.out.Reserve(d.rows.Len(), d.rows.Nonzeros())
	for i := range d.rows.Len() {
		row, origin := d.rows.Row(i), d.rows.Origin(i)
		isOtherBit := func(t r1cs.Term) bool { return ownRows[t.Wire] != noRow && ownRows[t.Wire] != i }
		var sum combination
		if len(row.A) > 1 && slices.ContainsFunc(row.A, isOtherBit) {
			sum = e.packedBit(row)
		}
		if sum == nil {
			e.out.Append(row, origin)
			continue
		}
		bit := r1cs.Alone(e.addWire(sum))
		e.out.Append(r1cs.Row{A: bit, B: e.plus(bit, field.MinusOne, r1cs.Alone(r1cs.One))}, origin)
		e.out.Append(r1cs.Row{C: e.plus(sum, field.MinusOne, bit)}, origin)
	}
	d.rows = e.out // no wire has gone, and the added ones are last, so there is nothing to renumber
}

// packedBit returns the sum of which a row says exactly that it is 0 or 1, or nil if there is none.
func (e *editor) packedBit(row r1cs.Row) combination {
	if sum := e.packedInFactor(row.A, row.B, row.C); sum != nil {
		return sum
	}
	return e.packedInFactor(row.B, row.A, row.C)
}

// packedInFactor is packedBit for a row a*b == c in which c is a multiple of a, as in a*b == 0 and a*a == a.
func (e *editor) packedInFactor(a, b, c combination) combination {
	constantOfA, wiresOfA := a.Split()
	constantOfB, wiresOfB := b.Split()
	if len(wiresOfA) == 0 || len(wiresOfA) != len(wiresOfB) {
		return nil
	}
	slope, isParallel := e.ratio(wiresOfA, wiresOfB)
	if !isParallel {
		return nil
	}
	k, isMultiple := e.ratio(a, c)
	if !isMultiple {
		return nil
	}
	// The row is a*(b - k) == 0, and b - k is slope*a + shift. So a is 0 or -shift/slope.
	shift := e.pool.Sub(e.pool.Sub(constantOfB, k), e.pool.Mul(slope, constantOfA))
	if shift == field.Zero {
		return nil
	}
	return e.times(e.pool.Neg(e.pool.Div(slope, shift)), a)
}
