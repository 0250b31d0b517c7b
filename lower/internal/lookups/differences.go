package lookups

// This file finds products of differences that must be zero:
//
//	(x - 3) * (x - 5) == p    p * (x - 8) == q    guard * q == 0
//
// If p and q are in no other row, they only hold the partial products, and the rows say that
// guard*(x - 3)(x - 5)(x - 8) is 0. In a field that is so exactly if the guard is 0 or x is one of the three. So they
// are a read with one key and no result. Outside a branch there is no guard, and the last row is p * (x - 8) == 0.

import (
	"encoding/binary"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A difference is a factor that is zero exactly if key is constant.
type difference struct {
	key      combination // it has no constant, and its first coefficient is 1
	name     string      // the same for equal keys, in one editor
	constant field.Value
	lead     field.Value // the first coefficient of the key in the factor
}

// differenceOf reads a factor as a difference, unless it is a constant.
func (e *editor) differenceOf(factor combination) (_ difference, exists bool) {
	constant, wires := factor.Split()
	if len(wires) == 0 {
		return difference{}, false
	}
	scale := e.pool.Inv(wires[0].Coeff)
	key := e.times(scale, wires)
	root := e.pool.Neg(e.pool.Mul(scale, constant))
	return difference{key: key, name: nameOf(key), constant: root, lead: wires[0].Coeff}, true
}

// addKey gives a read the key of d, with the constant of each entry. Both get back the size that they have in the
// factor of d, so that the table has the author's numbers and no fractions of them.
func (e *editor) addKey(r *read, d difference, constants []field.Value) {
	size := d.lead
	if e.pool.IsNegative(size) {
		size = e.pool.Neg(size)
	}
	asWritten := make([]field.Value, len(constants))
	for entry, constant := range constants {
		asWritten[entry] = e.pool.Mul(size, constant)
	}
	r.keys = append(r.keys, e.times(size, d.key))
	r.columns = append(r.columns, e.columnOf(asWritten))
}

// nameOf returns a text that is the same for two sums of one canonical pool exactly if they are equal.
func nameOf(sum combination) string {
	var name []byte
	for _, t := range sum {
		name = binary.LittleEndian.AppendUint32(name, uint32(t.Wire))
		name = binary.LittleEndian.AppendUint64(name, uint64(t.Coeff))
	}
	return string(name)
}

// A product is differences with one key, and the rows that multiply them.
type product struct {
	differences []difference
	rows        []int
}

// findDifferences returns a read for each product of differences that must be zero.
func (e *editor) findDifferences() (reads []*read) {
	definitions := e.partialProducts()
	for i := range e.rows.Len() {
		row := e.rows.Row(i)
		if row.IsLinear() || len(row.C) > 0 {
			continue
		}
		if isPartial := definitions.of(row.A) != noRow || definitions.of(row.B) != noRow; !isPartial {
			continue
		}
		ofA, ofB := e.productOf(row.A, definitions), e.productOf(row.B, definitions)
		whole, guard := ofA, row.B
		switch {
		case len(ofA.differences) > 0 && len(ofB.differences) > 0 && ofA.differences[0].name == ofB.differences[0].name:
			whole = product{slices.Concat(ofA.differences, ofB.differences), slices.Concat(ofA.rows, ofB.rows)}
			guard = r1cs.Alone(r1cs.One)
		case len(ofB.differences) > len(ofA.differences):
			whole, guard = ofB, row.A
		}
		var constants []field.Value
		for _, d := range whole.differences {
			constants = append(constants, d.constant)
		}
		// In order and without repeats, the same set is the same table however its product is written.
		slices.SortFunc(constants, e.compare)
		constants = slices.Compact(constants)
		if len(constants) >= fewestEntries {
			r := &read{ownRows: append([]int{i}, whole.rows...), guard: guard}
			e.addKey(r, whole.differences[0], constants)
			reads = append(reads, r)
		}
	}
	return reads
}

// compare orders elements as signed numbers.
func (e *editor) compare(a, b field.Value) int {
	switch {
	case a == b:
		return 0
	case e.pool.SignedLess(a, b):
		return -1
	}
	return 1
}

// definitions gives, for each wire that may be a partial product, the row that defines it, and else noRow.
type definitions []int

// of returns the row that defines a factor, if that is a multiple of a partial product.
func (d definitions) of(factor combination) int {
	if len(factor) != 1 {
		return noRow
	}
	return d[factor[0].Wire]
}

// partialProducts finds the wires p that have a row A*B == k*p, and just one more term in all rows.
func (e *editor) partialProducts() definitions {
	uses, isKept := e.uses(), e.keptWires()
	rows := slices.Repeat(definitions{noRow}, e.rows.Wires)
	for i := range e.rows.Len() {
		row := e.rows.Row(i)
		if !row.IsLinear() && len(row.C) == 1 && uses[row.C[0].Wire] == 2 && !isKept[row.C[0].Wire] {
			rows[row.C[0].Wire] = i
		}
	}
	return rows
}

// productOf takes a factor apart into differences with one key. The result is empty if it is anything else.
//
// A partial product is the factor of only one row, so no row is reached twice, from here or from another read.
func (e *editor) productOf(factor combination, partial definitions) (p product) {
	todo := []combination{factor}
	for len(todo) > 0 {
		factor = todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if i := partial.of(factor); i != noRow {
			p.rows = append(p.rows, i)
			todo = append(todo, e.rows.Row(i).A, e.rows.Row(i).B)
			continue
		}
		d, exists := e.differenceOf(factor)
		if !exists || (len(p.differences) > 0 && d.name != p.differences[0].name) {
			return product{}
		}
		p.differences = append(p.differences, d)
	}
	return p
}
