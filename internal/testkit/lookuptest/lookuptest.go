// Package lookuptest builds a small system with lookups, for the tests of whatever proves them or stores their keys.
package lookuptest

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// The wires of the sample that [New] returns. Its one row says that Number is Low + 4*High.
const (
	Number    r1cs.Wire = iota + 1 // the public one
	Low                            // below 4
	High                           // below 4
	Unchecked                      // in no row and no query
	Octal                          // below 8
	Base                           // Base and Square are (0, 0), (1, 1), (2, 4) or (3, 9)
	Square
	Odd // 1, 3 or -1
	X   // X, Y and Z are (1, 0, 1/2) or (0, 5, 6)
	Y
	Z
	wires
)

// A Sample is a system with lookups, and values that satisfy it.
type Sample struct {
	Rows       *r1cs.System
	Lookups    *lookup.Set
	Assignment r1cs.Assignment
}

// New returns a sample with tables of each kind. No row names a wire after High, so only a lookup can refuse another
// value for one of those.
func New(f *field.Field) Sample {
	rows := r1cstest.System(f, int(wires), 1, r1cstest.Row{2: {Number: -1, Low: 1, High: 4}})
	pool := f.NewPool()
	lookups := &lookup.Set{Pool: pool, Tables: []lookup.Table{
		Range(2, High, Low),
		Range(3, Octal),
		Table(2, []field.Value{0, 0, 1, 1, 2, 4, 3, 9}, Base, Square),
		Table(1, []field.Value{1, 3, -1}, Odd),
		Table(3, []field.Value{1, 0, pool.Inv(2), 0, 5, 6}, X, Y, Z),
	}}
	a := r1cstest.Assign(rows, 15, 3, 3, 99, 7, 2, 4, -1, 1, 0, 0)
	a.Values[Z] = a.Pool.Inv(2)
	return Sample{Rows: rows, Lookups: lookups, Assignment: a}
}

// Small returns a sample that the smallest Powers of Tau file of the tests is large enough for. Its Low and High are
// bits, and it has no wire after those.
func Small(f *field.Field) Sample {
	rows := r1cstest.System(f, int(High)+1, 1, r1cstest.Row{2: {Number: -1, Low: 1, High: 2}})
	lookups := &lookup.Set{Pool: f.NewPool(), Tables: []lookup.Table{Range(1, Low, High)}}
	return Sample{Rows: rows, Lookups: lookups, Assignment: r1cstest.Assign(rows, 2, 0, 1)}
}

// Public returns the public values of the sample's assignment.
func (s Sample) Public() []field.Value { return []field.Value{s.Assignment.Values[Number]} }

// Range returns the table of the numbers below 2^bits, with a query for each wire.
func Range(bits int, queries ...r1cs.Wire) lookup.Table {
	return lookup.Table{Width: 1, Bits: bits, Wires: queries, Origins: make([]r1cs.Origin, len(queries))}
}

// Table returns a table of constants. Its entries and its queries are given one after the other.
func Table(width int, entries []field.Value, queries ...r1cs.Wire) lookup.Table {
	return lookup.Table{Width: width, Values: entries, Wires: queries, Origins: make([]r1cs.Origin, len(queries)/width)}
}
