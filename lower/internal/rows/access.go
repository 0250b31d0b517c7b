package rows

// This file reads and writes arrays at an index that comes from wires.
//
// It gives each element a selector, which is 1 for the element that is accessed and 0 for the others. For an index
// i into [a, b, c] the rows are
//
//	s0 * i == 0
//	s1 * (i - 1) == 0
//	s2 * (i - 2) == 0
//	s0 + s1 + s2 == 1
//
// The first three make every selector 0 but that of i. The last then makes that one 1, and cannot hold if i is out
// of bounds. A read is s0*a + s1*b + s2*c, and a write chooses for each element by its selector.

import (
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// indexBits is the width of an index.
const indexBits = 64

// access lowers an Index node. It requires x to be within a dimension of the given size. The operand outer is the
// Index node of the dimension before, or a constant if there is none.
func (m *rowMaker) access(x expr, outer scalar.Ref, size int) expr {
	// An index from -2^63 to 2^64-1 may have overflowed, but only to a negative one, which is out of bounds as well.
	// Beyond that range it might overflow into the dimension.
	if x.index.high.BitLen() > indexBits || !x.index.low.IsInt64() {
		m.refuse(mayOverflow)
	}
	m.noteAccess(x)
	selectors := m.selectorsOf(x, size)
	if !outer.IsConstant() {
		selectors = m.combineSelectors(m.selectorsAt(outer), selectors)
	}
	// Only Pick, IntEqual and the next Index use the result, all through its selectors. So it has no value, and a
	// range that makes boundedIndex refuse any other use.
	return expr{index: &index{low: new(big.Int), high: powerOfTwo(indexBits), selectors: selectors}}
}

// selectorsAt returns the selectors of an Index node of the current frame.
func (m *rowMaker) selectorsAt(r scalar.Ref) []expr { return m.frame.value(r).index.selectors }

// combineSelectors returns those of two dimensions together, in row-major order.
func (m *rowMaker) combineSelectors(outer, inner []expr) (selectors []expr) {
	for _, a := range outer {
		for _, b := range inner {
			selectors = append(selectors, m.flat(m.mul(a, b)))
		}
	}
	return selectors
}

// selectorsOf requires x to be from 0 to size-1, and returns a selector for each of those positions.
func (m *rowMaker) selectorsOf(x expr, size int) []expr {
	// The range is part of the key, since it says which integer the felt stands for.
	key := fmt.Sprint(size, x.index.low, x.index.high, ":", m.key(x))
	if known := m.knownSelectors[key]; known != nil {
		return known
	}
	// A position outside the range gets the constant 0. Those within it are different felts, since the range fits
	// the field, so at most one of the differences is zero.
	first, end := x.index.positionsWithin(size)
	var differences []combination
	for position := first; position < end; position++ {
		difference := m.minus(x, m.constant(m.pool.Int(int64(position))))
		differences = append(differences, m.linear(difference))
	}
	selectors := make([]expr, size)
	copy(selectors[first:], m.selectZeroGroup(differences, len(differences)))
	for _, selector := range selectors[first:end] {
		m.learnRange(selector, m.spanUpTo(big.NewInt(1), m.arm))
	}
	if m.arm == nil { // in an arm, they add up to 1 only if it is taken
		m.knownSelectors[key] = selectors
	}
	return selectors
}

// positionsWithin returns the part of the range that is from 0 to size-1. It is from first up to, but without, end.
func (i *index) positionsWithin(size int) (first, end int) {
	first = int(min(max(i.low.Int64(), 0), int64(size)))
	if !i.high.IsInt64() {
		return first, size
	}
	last := min(i.high.Int64(), int64(size-1))
	return first, max(first, int(last+1))
}

// selectZeroGroup takes values as count groups of equal length, and requires one group to be all zero. It returns a
// selector for each group. The rows selector*value = 0 make it 0 unless its group is all zero, and the selectors
// must add up to 1, so not all are 0. If only one group is all zero, its selector is therefore 1.
//
// Only the sum restricts: in an arm that is not taken, all selectors may be 0.
func (m *rowMaker) selectZeroGroup(values []combination, count int) []expr {
	if count == 0 {
		m.never("no element can be the one that it asks for")
		return nil
	}
	width := len(values) / count
	first := m.hintWires(scalar.ConstrainIn, count, values...)
	selectors := make([]expr, count)
	for i := range selectors {
		selectors[i] = m.wire(first + r1cs.Wire(i))
		for _, value := range values[i*width:][:width] {
			m.addZeroRow(m.mul(selectors[i], expr{terms: value}))
		}
	}
	m.require(m.minus(m.one(), m.total(selectors)))
	return selectors
}

// pick returns the entry of table whose selector is 1.
func (m *rowMaker) pick(selectors, table []expr) expr {
	products := make([]expr, len(table))
	for k := range table {
		products[k] = m.mul(selectors[k], table[k])
	}
	return m.carryRange(m.total(products), m.rangeOfAny(table...).restingOn(m.arm))
}

// pickIndex lowers a Pick from a table of indices.
func (m *rowMaker) pickIndex(n *scalar.Node) expr {
	list := m.frame.fn.List(n)
	table := make([]expr, len(list))
	for k, r := range list {
		table[k] = m.boundedIndex(r)
	}
	low, high := m.commonRange(table...)
	return m.withRange(m.pick(m.selectorsAt(n.A), table), low, high)
}
