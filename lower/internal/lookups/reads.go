package lookups

// This file replaces reads with queries, where their table is read often enough to pay for it.
//
// Whatever its rows are, a read says this much: either its guard is 0 and so are all its results, or its keys are those
// of one entry and each result is the guard times that entry's value. With n and v the query, its new rows are
//
//	guard * (key - n) == 0    guard * v == result
//
// for each key and each result. They say just the same. If the guard is not 0, the keys are those of the query, and no
// other entry has them. If it is 0, the query may be any entry, and the results are 0. Outside a branch the guard is 1,
// and the optimizer then makes copies of these rows.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// fewestEntries keeps out the many pairs of rows that look like a read, such as those of a test for zero.
const fewestEntries = 3

// A read is some rows that one query can replace.
type read struct {
	ownRows []int // the rows that go
	// keys are sums that the rows compare with constants. columns has those constants for each key, and then the
	// values of each result, each with one element for each entry. No two entries have the same keys.
	keys    []combination
	columns []column
	// guard is set in a product of differences. In any other read it is the sum of the selectors.
	guard combination
	// selectors is set in a read that has those.
	*selectors
}

func (r *read) entries() int { return len(r.columns[0].shape) }

// A column is a list of constants, as origin + unit*shape. The shape starts with 0, and its first other value is 1.
// So the tables [1, 3, 7] and [10, 11, 13] have one shape, and can share their entries.
type column struct {
	origin, unit field.Value
	shape        []field.Value
}

// columnOf returns the column with the given values. Its unit is 0 if they are all the same.
func (e *editor) columnOf(values []field.Value) column {
	c := column{origin: values[0], shape: make([]field.Value, len(values))}
	other := slices.IndexFunc(values, func(v field.Value) bool { return v != c.origin })
	if other < 0 {
		return c
	}
	c.unit = e.pool.Sub(values[other], c.origin)
	inverse := e.pool.Inv(c.unit)
	for i, v := range values {
		c.shape[i] = e.pool.Mul(e.pool.Sub(v, c.origin), inverse)
	}
	return c
}

func (e *editor) valueAt(c column, entry int) field.Value {
	return e.pool.Add(c.origin, e.pool.Mul(c.unit, c.shape[entry]))
}

// shapeOf returns a text that is the same for two reads exactly if they can share a table.
func (e *editor) shapeOf(r *read) string {
	text := []byte{byte(len(r.keys)), byte(len(r.columns))}
	for _, c := range r.columns {
		text = append(text, lookup.Key(e.pool, c.shape)...)
	}
	return string(text)
}

// A sharedTable is a table of the draft, with the values of the first read that needed it.
type sharedTable struct {
	number int
	// origins and units are those of its columns, in the pool of the draft's lookups.
	origins, units []field.Value
}

func (e *editor) newSharedTable(r *read) *sharedTable {
	table := lookup.Table{Width: len(r.columns)}
	for entry := range r.entries() {
		for _, c := range r.columns {
			table.Values = append(table.Values, e.set.Pool.Import(e.pool, e.valueAt(c, entry)))
		}
	}
	shared := &sharedTable{number: e.addTable(table)}
	for _, c := range r.columns {
		shared.origins = append(shared.origins, e.set.Pool.Import(e.pool, c.origin))
		shared.units = append(shared.units, e.set.Pool.Import(e.pool, c.unit))
	}
	return shared
}

// A conversion turns a value x of a shared table into scale*x + shift, which a read has in its place.
type conversion struct{ scale, shift field.Value }

func (e *editor) conversionFor(table *sharedTable, number int, c column) conversion {
	scale := field.One // for a column whose values are all the same
	if c.unit != field.Zero {
		scale = e.pool.Div(c.unit, e.pool.Import(e.set.Pool, table.units[number]))
	}
	scaledOrigin := e.pool.Mul(scale, e.pool.Import(e.set.Pool, table.origins[number]))
	return conversion{scale: scale, shift: e.pool.Sub(c.origin, scaledOrigin)}
}

// worthwhile returns the reads whose table costs less than the rows that all of its reads save.
func (e *editor) worthwhile(reads []*read) []*read {
	shapes := make([]string, len(reads))
	readers := map[string]int{}
	for i, r := range reads {
		shapes[i] = e.shapeOf(r)
		readers[shapes[i]]++
	}
	var chosen []*read
	for i, r := range reads {
		_, isPaid := e.tables[shapes[i]]
		if e.opts.prices().tablePays(r, readers[shapes[i]], isPaid) {
			chosen = append(chosen, r)
		}
	}
	return chosen
}

// replaceReads replaces some reads, and commits the result.
func (e *editor) replaceReads(reads []*read) error {
	if len(reads) == 0 {
		return nil
	}
	isDropped := make([]bool, e.rows.Len())
	newRows := map[int][]r1cs.Row{} // by the row in whose place they go
	for _, r := range reads {
		for _, i := range r.ownRows {
			isDropped[i] = true
		}
		place := r.ownRows[0]
		newRows[place] = append(newRows[place], e.rowsOfQuery(r, e.rows.Origin(place))...)
	}

	// The new rows go through the substitution too, since one read may give the key of another.
	owners := e.ownersOfSelectors(reads)
	for i := range e.rows.Len() {
		rows := newRows[i]
		if !isDropped[i] {
			rows = []r1cs.Row{e.rows.Row(i)}
		}
		for _, row := range rows {
			row.A = e.withoutSelectors(row.A, owners)
			row.B = e.withoutSelectors(row.B, owners)
			row.C = e.withoutSelectors(row.C, owners)
			e.out.Append(row, e.rows.Origin(i))
		}
	}
	e.commit()
	return e.err
}

// rowsOfQuery adds the query of a read, and returns the rows that tie it to the keys and the results.
func (e *editor) rowsOfQuery(r *read, origin r1cs.Origin) (rows []r1cs.Row) {
	shape := e.shapeOf(r)
	if e.tables[shape] == nil {
		e.tables[shape] = e.newSharedTable(r)
	}
	table := e.tables[shape]
	conversions := make([]conversion, len(r.columns))
	for number, c := range r.columns {
		conversions[number] = e.conversionFor(table, number, c)
	}

	keysInTable := make([]combination, len(r.keys))
	for number, key := range r.keys {
		c := conversions[number]
		keysInTable[number] = e.times(e.pool.Inv(c.scale), e.plus(key, e.pool.Neg(c.shift), r1cs.Alone(r1cs.One)))
	}
	query := e.addRecipe(table.number, keysInTable...)
	e.addQuery(table.number, query, origin)
	valueOf := func(number int) combination {
		c := conversions[number]
		return e.plus(e.times(c.shift, r1cs.Alone(r1cs.One)), c.scale, r1cs.Alone(query+wire(number)))
	}

	guard := r.guard
	if r.selectors != nil {
		guard, rows = e.addGuardAndResults(r)
	}
	for number, key := range r.keys {
		rows = append(rows, r1cs.Row{A: guard, B: e.plus(key, field.MinusOne, valueOf(number))})
	}
	for number := len(r.keys); number < len(r.columns); number++ {
		rows = append(rows, r1cs.Row{A: guard, B: valueOf(number), C: r1cs.Alone(r.resultWires[number-len(r.keys)])})
	}
	return rows
}
