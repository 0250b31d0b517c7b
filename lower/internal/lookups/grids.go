package lookups

// This file finds the reads of tables that have several dimensions. Each index has selectors of its own, a and b, and a
// grid is a row a[i] * b[j] == p[i][j] for every pair.
//
// At most one a and one b are other than 0, so at most one p is, and it is the product of their guards. So the p are
// the selectors of a read with the keys of both, given the row guardOfA * guardOfB == guard. The rows of a and b must
// still be there when that read is replaced, so reads with more dimensions go first.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// keyTermsPerProduct bounds the keys of a grid by its size. The new rows repeat those keys, so many small grids over
// one long key would else take memory by the square of the circuit.
const keyTermsPerProduct = 16

// withGrids returns the reads, with the grids that can be made of them, and of those in turn.
func (e *editor) withGrids(reads []*read) []*read {
	for {
		grids := e.findGrids(reads)
		if len(grids) == 0 {
			return reads
		}
		reads = append(reads, grids...)
	}
}

// findGrids returns new grids over pairs of the given reads. No wire becomes a selector twice.
func (e *editor) findGrids(reads []*read) (grids []*read) {
	type pair struct{ outer, inner *read }
	type crossing struct{ outer, inner, row int } // two entries, and the row that multiplies their selectors
	owners := e.ownersOfSelectors(reads)
	isTaken := e.keptWires()
	var order []pair
	crossings := map[pair][]crossing{}
	for i := range e.rows.Len() {
		row := e.rows.Row(i)
		if len(row.A) != 1 || len(row.B) != 1 || len(row.C) != 1 {
			continue
		}
		a, b, product := owners[row.A[0].Wire], owners[row.B[0].Wire], row.C[0].Wire
		if a.read == nil || b.read == nil || a.read == b.read || owners[product].read != nil || isTaken[product] {
			continue
		}
		isTaken[product] = true
		if a.read.total[0].Wire > b.read.total[0].Wire { // the optimizer may have swapped the factors
			a, b = b, a
		}
		p := pair{a.read, b.read}
		if crossings[p] == nil {
			order = append(order, p)
		}
		crossings[p] = append(crossings[p], crossing{outer: a.entry, inner: b.entry, row: i})
	}

	for _, p := range order {
		size := int64(p.outer.entries()) * int64(p.inner.entries())
		if int64(len(crossings[p])) < size || len(p.outer.keys)+len(p.inner.keys) > lookup.MostColumns {
			continue
		}
		if p.outer.keyTerms()+p.inner.keyTerms() > keyTermsPerProduct*size {
			continue
		}
		rows := slices.Repeat([]int{noRow}, int(size))
		for _, c := range crossings[p] {
			rows[c.outer*p.inner.entries()+c.inner] = c.row
		}
		if !slices.Contains(rows, noRow) {
			grids = append(grids, e.gridOf(p.outer, p.inner, rows))
		}
	}
	return grids
}

func (r *read) keyTerms() (terms int64) {
	for _, key := range r.keys {
		terms += int64(len(key))
	}
	return terms
}

// gridOf returns the read for the products of two reads' selectors, given the row of each in row-major order.
func (e *editor) gridOf(outer, inner *read, rows []int) *read {
	r := &read{
		ownRows:   rows,
		keys:      slices.Concat(outer.keys, inner.keys),
		selectors: &selectors{factors: []*read{outer, inner}},
	}
	constants := make([][]field.Value, len(r.keys))
	for entry, i := range rows {
		ofOuter, ofInner := entry/inner.entries(), entry%inner.entries()
		// The row is ka*a * kb*b == kp*p. The guards have the terms wa*a and wb*b, whose product is this multiple of p.
		row := e.rows.Row(i)
		weights := e.pool.Mul(outer.total[ofOuter].Coeff, inner.total[ofInner].Coeff)
		perProduct := e.pool.Div(row.C[0].Coeff, e.pool.Mul(row.A[0].Coeff, row.B[0].Coeff))
		r.total = append(r.total, r1cs.Term{Coeff: e.pool.Mul(weights, perProduct), Wire: row.C[0].Wire})

		for number := range outer.keys {
			constants[number] = append(constants[number], e.valueAt(outer.columns[number], ofOuter))
		}
		for number := range inner.keys {
			at := len(outer.keys) + number
			constants[at] = append(constants[at], e.valueAt(inner.columns[number], ofInner))
		}
	}
	for _, values := range constants {
		r.columns = append(r.columns, e.columnOf(values))
	}
	return r
}
