// Package lookup holds lookups, as data. docs/lookups.md is the longer account.
//
// A lookup is a constraint beside the rows: it says that the values of some wires are one of the entries of a constant
// table. Those wires are a query. The statement "x is a byte" takes eight rows and eight bits, but only one query of
// the table of the numbers 0 to 255.
//
// A system with lookups holds if its rows hold and each query is in its table. The rows alone say less than the
// circuit does, so they must never be proved or exported without the lookups.
package lookup

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Set is all the lookups of one system of rows. A system without any has a nil Set.
type Set struct {
	// Pool is canonical, and holds the entries and the coefficients of the recipes.
	Pool   *field.Pool
	Tables []Table
	// Recipes give their values to the wires that the source rows do not have.
	Recipes []Recipe
}

// MostColumns is the width of the widest table that llzkc makes, or reads from a file. A query costs a row for each
// column. And a witness takes an index of a table for each number of keys that recipes ask for, so without this bound
// its memory would grow with the square of the width.
const MostColumns = 16

// A Table is a list of distinct entries, with the queries that must be among them. It has at least one of each.
type Table struct {
	// Width is the number of values in an entry, and of wires in a query.
	Width int
	// Bits is above 0 for a range, whose entries are the numbers from 0 to 2^Bits - 1. Its Width is 1.
	Bits int
	// Values holds the entries of any other table, one after the other.
	Values []field.Value
	// Wires holds the queries, one after the other. They are private wires of the rows, and none is in two places.
	Wires []r1cs.Wire
	// Origins says where each query comes from.
	Origins []r1cs.Origin
}

// IsRange reports whether the entries are the numbers below a power of two, which are not stored.
func (t *Table) IsRange() bool { return t.Bits > 0 }

// Entries returns the number of entries. A range must be narrow enough to be written out.
func (t *Table) Entries() int {
	if t.IsRange() {
		return 1 << t.Bits
	}
	return len(t.Values) / t.Width
}

// Value returns one value of an entry. pool is that of the set, or one that was made from it.
func (t *Table) Value(pool *field.Pool, entry, column int) field.Value {
	if t.IsRange() {
		return pool.Int(int64(entry))
	}
	return t.Values[entry*t.Width+column]
}

// Queries returns the number of queries.
func (t *Table) Queries() int { return len(t.Origins) }

// Query returns the wires of query i.
func (t *Table) Query(i int) []r1cs.Wire { return t.Wires[i*t.Width:][:t.Width] }

// Pin returns a copy of the set's rows with a row w*1 = w for each wire of a query. It is for analyses that take a wire
// which the rows do not hold in place for one that can have any value. A nil Set returns rows itself.
func (s *Set) Pin(rows *r1cs.System) *r1cs.System {
	if s == nil {
		return rows
	}
	pinned := rows.Clone()
	one := r1cs.Alone(r1cs.One)
	for _, table := range s.Tables {
		for i, w := range table.Wires {
			wire := r1cs.Alone(w)
			pinned.Append(r1cs.Row{A: wire, B: one, C: wire}, table.Origins[i/table.Width])
		}
	}
	return pinned
}
