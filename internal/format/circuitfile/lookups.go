package circuitfile

// This file has the sections that hold a circuit's lookups, from version 4 on.

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// addTables fills the sections of the tables and their queries, unless set is nil.
func (parts *sectionList) addTables(set *lookup.Set) {
	if set == nil {
		return
	}
	e := newEncoder(set.Pool)
	var origins []r1cs.Origin
	writeList(e, set.Tables, func(t lookup.Table) {
		e.uint(t.Width)
		e.uint(t.Bits)
		writeList(e, t.Values, e.element)
		e.labels(t.Wires)
		origins = append(origins, t.Origins...)
	})
	parts[lookupNumberSection] = e.numbers.bytes
	parts[lookupSection] = e.bytes
	parts[lookupOriginSection] = encodeOrigins(len(origins), func(i int) r1cs.Origin { return origins[i] })
}

// lookupTables reads them for rows with the given header. A range takes the place of bits, so it has no more entries
// than there are labels, and each width has one table. That keeps a few bytes from asking for tables of any size.
func (d *decoder) lookupTables(rows r1cs.Header, labels int, origins *originDecoder) []lookup.Table {
	hasRange := map[int]bool{} // by its bits
	tables := readList(d, func() (t lookup.Table) {
		t.Width = d.below(lookup.MostColumns + 1)
		t.Bits = d.below(bits.Len(uint(labels)))
		t.Values = readList(d, d.element)
		t.Wires = d.labels(rows.Wires)
		if t.IsRange() {
			require(t.Width == 1 && len(t.Values) == 0, "a range is malformed")
			require(!hasRange[t.Bits], "it has a range twice")
			hasRange[t.Bits] = true
		} else {
			require(t.Width > 0 && len(t.Values) > 0 && len(t.Values)%t.Width == 0, "a table is malformed")
		}
		require(len(t.Wires) > 0 && len(t.Wires)%t.Width == 0, "a query is malformed")
		for _, w := range t.Wires {
			require(int(w) > rows.Public(), "a query has a public wire")
		}
		for range len(t.Wires) / t.Width {
			t.Origins = append(t.Origins, origins.next())
		}
		return t
	})
	require(len(tables) > 0, "it has no lookups")
	d.end()
	origins.end()
	return tables
}

// addRecipes fills the sections of the recipes, unless set is nil. They have a table of numbers of their own, since the
// digest does not cover them.
func (parts *sectionList) addRecipes(set *lookup.Set) {
	if set == nil {
		return
	}
	e := newEncoder(set.Pool)
	addedWires := 0
	for _, recipe := range set.Recipes {
		addedWires += set.WiresOf(recipe)
	}
	e.uint(addedWires)
	near := 0
	writeList(e, set.Recipes, func(recipe lookup.Recipe) {
		e.uint(recipe.Table - lookup.NoTable)
		writeList(e, recipe.Sums, func(sum r1cs.Combination) { e.combination(sum, &near) })
	})
	parts[recipeNumberSection] = e.numbers.bytes
	parts[recipeSection] = e.bytes
}

// mostAddedPerByte keeps a small file from asking for many wires. A recipe takes some bytes, and has a wire for each
// column of a table.
const mostAddedPerByte = lookup.MostColumns

func (f *File) hasLookups() bool { return hasLookups(f.parts) }

func hasLookups(sections [][]byte) bool {
	return len(sections) > lookupSection && len(sections[lookupSection]) > 0
}

// labelCount returns the number of the source's wires and of those that the recipes add.
func (f *File) labelCount(source r1cs.Header) int {
	if !f.hasLookups() {
		return source.Wires
	}
	d := &decoder{bytes: f.parts[recipeSection]}
	return source.Wires + d.below(min(mostAddedPerByte*len(d.bytes), maxWires-source.Wires))
}

// readLookups reads the lookups of rows with the given header.
func (f *File) readLookups(prime *field.Field, rows r1cs.Header) *lookup.Set {
	set := &lookup.Set{Pool: prime.NewPool()}
	allLabels := f.labelCount(f.Circuit.Source.Header)
	d := newDecoder(set.Pool, f.parts[lookupNumberSection]).section(f.parts[lookupSection])
	set.Tables = d.lookupTables(rows, allLabels, f.origins(lookupOriginSection))

	d = newDecoder(set.Pool, f.parts[recipeNumberSection]).section(f.parts[recipeSection])
	known := f.Circuit.Source.Wires // how many labels have a value so far
	d.uint64()                      // labelCount has read this
	near := 0
	set.Recipes = readList(d, func() lookup.Recipe {
		recipe := lookup.Recipe{Table: d.below(len(set.Tables)+1) + lookup.NoTable}
		recipe.Sums = readList(d, func() r1cs.Combination { return d.combination(nil, &near, known) })
		wires := set.WiresOf(recipe)
		require(len(recipe.Sums) > 0 && len(recipe.Sums) <= wires, "a recipe is malformed")
		known += wires
		require(known <= allLabels, "a recipe has too many wires")
		return recipe
	})
	require(known == allLabels, "some wires have no recipe")
	d.end()
	return set
}
