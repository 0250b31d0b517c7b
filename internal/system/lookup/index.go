package lookup

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An Index finds the entries of a table by their first values. Goroutines may share it.
type Index struct {
	isRange bool
	bits    int
	entries map[string]int
}

// NewIndex returns an index over the first columns of a table, whose values are in pool. Of several entries that
// start alike, it finds the first.
func NewIndex(pool *field.Pool, t *Table, columns int) Index {
	if t.IsRange() {
		return Index{isRange: true, bits: t.Bits}
	}
	index := Index{entries: make(map[string]int, t.Entries())}
	for entry := t.Entries() - 1; entry >= 0; entry-- {
		index.entries[Key(pool, t.Values[entry*t.Width:][:columns])] = entry
	}
	return index
}

// Find returns the number of the entry that starts with values, which are in pool.
func (x Index) Find(pool *field.Pool, values []field.Value) (entry int, found bool) {
	if !x.isRange {
		entry, found = x.entries[Key(pool, values)]
		return entry, found
	}
	if pool.BitLen(values[0]) > x.bits {
		return 0, false
	}
	number, _ := pool.Uint64(values[0])
	return int(number), true
}

// FindQuery is Find for the values that an assignment gives the wires of a query.
func (x Index) FindQuery(a r1cs.Assignment, query []r1cs.Wire) (entry int, found bool) {
	values := make([]field.Value, 0, MostColumns)
	for _, w := range query {
		values = append(values, a.Values[w])
	}
	return x.Find(a.Pool, values)
}

// Key returns a text that is the same for two lists of values exactly if they are equal, whatever their pools are.
func Key(pool *field.Pool, values []field.Value) string {
	var key []byte
	for _, v := range values {
		key = pool.AppendBytes(key, v)
	}
	return string(key)
}
