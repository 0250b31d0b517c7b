package lookups

// This file finds selectors: wires s that each have a row s * (key - constant) == 0 for every one of some keys.
//
// If no two have the same constants, at most one of them can be other than 0: the one whose constants the keys are.
// Their sum, the guard, is then that one's value, and any other sum of them is the guard times its coefficient there.
// That makes them a read, whatever the other rows say of them. In particular it does not rest on a row that makes the
// guard 1: such a row stays, with the guard in place of the sum.
//
// Authors often say as well that each selector is a bit. As at most one is other than 0, some of them are all bits
// exactly if their sum is one. So a single row for that sum takes the place of theirs.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// selectors is the part of a read that has one wire for each entry.
type selectors struct {
	// total is the guard, as a sum with a term for each entry, in their order. It is not normal in a grid.
	total combination
	// bits is the sum of the selectors whose bit rows are among the read's own. It may be empty.
	bits combination
	// factors are the two reads of whose selectors these are the products, in a grid.
	factors []*read

	// forms has the sums of these selectors that other rows have, by nameOf. Each column of a result has one in
	// resultSums, as its honest value.
	forms      map[string]form
	resultSums []combination

	// The wires that take the place of the selectors, once they are added.
	guardWire   wire
	resultWires []wire
}

func (s *selectors) dimensions() int {
	if s.factors == nil {
		return 1
	}
	return s.factors[0].dimensions() + s.factors[1].dimensions()
}

// A candidate is a wire that may be a selector.
type candidate struct {
	differences []difference // that it is multiplied with, to give 0
	ownRows     []int
	bitRow      int // says that it is 0 or 1, unless it is noRow
	// The first other row that has it, which is mostly the one that adds the selectors up, and its term there.
	sumRow int
	term   r1cs.Term
}

// findSelectors returns the reads of one dimension, still without their results. Reads at one index differ in the row
// that adds them up.
func (e *editor) findSelectors() (reads []*read) {
	type family struct {
		sumRow int
		keys   string
	}
	var order []family
	members := map[family][]*candidate{}
	for _, c := range e.candidates() {
		if c == nil || c.sumRow == noRow || len(c.differences) > lookup.MostColumns {
			continue
		}
		slices.SortStableFunc(c.differences, byWiresOfKey)
		var names []string
		for _, d := range c.differences {
			names = append(names, d.name, "\xff\xff\xff\xff") // no term starts so, since there is no such wire
		}
		f := family{sumRow: c.sumRow, keys: strings.Join(names, "")}
		if members[f] == nil {
			order = append(order, f)
		}
		members[f] = append(members[f], c)
	}
	for _, f := range order {
		if distinct := e.withDistinctConstants(members[f]); len(distinct) >= 2 {
			reads = append(reads, e.readOf(distinct))
		}
	}
	return reads
}

func byWiresOfKey(a, b difference) int {
	return slices.CompareFunc(a.key, b.key, func(x, y r1cs.Term) int { return cmp.Compare(x.Wire, y.Wire) })
}

// candidates returns one for each wire that may be removed, and is a whole factor of a product that must be zero.
func (e *editor) candidates() []*candidate {
	isKept, bitRows := e.keptWires(), e.ownRowsOfBits()
	candidates := make([]*candidate, e.rows.Wires)
	consider := func(i int, selector, other combination) {
		if len(selector) != 1 || isKept[selector[0].Wire] {
			return
		}
		w := selector[0].Wire
		if other.Coefficient(w) != field.Zero { // such as the row of a bit
			return
		}
		d, exists := e.differenceOf(other)
		if !exists {
			return
		}
		if candidates[w] == nil {
			candidates[w] = &candidate{bitRow: bitRows[w], sumRow: noRow}
		}
		candidates[w].differences = append(candidates[w].differences, d)
		candidates[w].ownRows = append(candidates[w].ownRows, i)
	}
	for i := range e.rows.Len() {
		if row := e.rows.Row(i); len(row.C) == 0 {
			consider(i, row.A, row.B)
			consider(i, row.B, row.A)
		}
	}
	for i := range e.rows.Len() {
		for _, side := range sidesOf(e.rows.Row(i)) {
			for _, t := range side {
				c := candidates[t.Wire]
				if c == nil || c.sumRow != noRow || c.bitRow == i {
					continue
				}
				if _, isOwn := slices.BinarySearch(c.ownRows, i); !isOwn {
					c.sumRow, c.term = i, t
				}
			}
		}
	}
	return candidates
}

// withDistinctConstants leaves out each candidate with the constants of an earlier one. Both could be other than 0 at
// once. It keeps its wire and its rows.
func (e *editor) withDistinctConstants(family []*candidate) (distinct []*candidate) {
	isSeen := map[string]bool{}
	for _, c := range family {
		var constants []field.Value
		for _, d := range c.differences {
			constants = append(constants, d.constant)
		}
		if key := lookup.Key(e.pool, constants); !isSeen[key] {
			isSeen[key] = true
			distinct = append(distinct, c)
		}
	}
	return distinct
}

func (e *editor) readOf(family []*candidate) *read {
	r := &read{selectors: &selectors{}}
	// With the first weight 1, a row which says that the sum is 1 makes the guard 1, and not -1 or a fraction.
	scale := e.pool.Inv(family[0].term.Coeff)
	for _, c := range family {
		r.total = append(r.total, r1cs.Term{Coeff: e.pool.Mul(scale, c.term.Coeff), Wire: c.term.Wire})
		r.ownRows = append(r.ownRows, c.ownRows...)
		if c.bitRow != noRow {
			r.bits = append(r.bits, r1cs.Term{Coeff: field.One, Wire: c.term.Wire})
			r.ownRows = append(r.ownRows, c.bitRow)
		}
	}
	constants := make([]field.Value, len(family))
	for number, d := range family[0].differences {
		for entry, c := range family {
			constants[entry] = c.differences[number].constant
		}
		e.addKey(r, d, constants)
	}
	return r
}

// addGuardAndResults adds the wires that take the place of a read's selectors. A row is needed for the guard of a grid,
// and one for selectors that are bits.
func (e *editor) addGuardAndResults(r *read) (guard combination, rows []r1cs.Row) {
	r.guardWire = e.addWire(r.total)
	for _, sum := range r.resultSums {
		r.resultWires = append(r.resultWires, e.addWire(sum))
	}
	guard = r1cs.Alone(r.guardWire)
	if r.factors != nil {
		normal := func(factor *read) combination { return e.times(field.One, factor.total) }
		rows = append(rows, r1cs.Row{A: normal(r.factors[0]), B: normal(r.factors[1]), C: guard})
	}
	if len(r.bits) > 0 {
		rows = append(rows, r1cs.Row{A: r.bits, B: e.plus(r.bits, field.MinusOne, r1cs.Alone(r1cs.One))})
	}
	return guard, rows
}
