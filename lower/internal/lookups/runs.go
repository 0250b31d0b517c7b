package lookups

// This file finds runs. A bit has its own row, b*(b - 1) == 0, and a column in all other rows. If the column of c is
// twice that of b, those rows see the two only as b + 2c, however many rows they are and wherever the bits stand in
// them. A bit that is used in any other way, such as the top bit of a comparison, has a column like no other, and so
// is in no run.
//
// A column may also be -2 times the one before. The rows then see b - 2c, which is b + 2*(1 - c) - 2, and 1 - c is a
// bit as well.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// longestRun bounds the work of choosing widths. A longer run counts as several.
const longestRun = 512

// A runBit is one bit of a run.
type runBit struct {
	wire   wire
	ownRow int
	// isFlipped is set if its column is a negative multiple of that of the run's first bit.
	isFlipped bool
}

// A run lists its bits from the lowest weight up.
type run []runBit

const noRow = -1

// ownRowsOfBits returns, for each wire that may be removed, a row that says just that it is 0 or 1, or noRow.
func (e *editor) ownRowsOfBits() []int {
	isKept := e.keptWires()
	ownRows := make([]int, e.rows.Wires)
	for w := range ownRows {
		ownRows[w] = noRow
	}
	for i := range e.rows.Len() {
		if w, isBit := e.rows.Row(i).Bit(e.pool); isBit && !isKept[w] {
			ownRows[w] = i
		}
	}
	return ownRows
}

// A cell is one term of a column.
type cell struct {
	row, side uint32
	coeff     field.Value
}

// A runFinder is the state of one findRuns.
type runFinder struct {
	pool *field.Pool
	// The column of w is cells[starts[w]:starts[w+1]]. It is empty for a wire that is no bit.
	cells  []cell
	starts []int
	// higher gives the bit that follows each in its run, or r1cs.One.
	higher   []wire
	hasLower []bool
}

// findRuns returns the runs of two bits or more. No bit is in two.
func (e *editor) findRuns() []run {
	ownRows := e.ownRowsOfBits()
	f := &runFinder{pool: e.pool, higher: make([]wire, e.rows.Wires), hasLower: make([]bool, e.rows.Wires)}
	f.readColumns(e.rows, ownRows)
	var bits []wire
	for w := range wire(e.rows.Wires) {
		if len(f.column(w)) > 0 {
			bits = append(bits, w)
		}
	}
	f.linkNeighbours(bits)
	f.linkTheRest(bits)

	var runs []run
	for _, lowest := range bits {
		// In a small field the links may go in a circle. That has no lowest bit, and is left alone.
		if f.hasLower[lowest] || f.higher[lowest] == r1cs.One {
			continue
		}
		whole := f.runFrom(lowest, ownRows)
		for ; len(whole) > longestRun; whole = whole[longestRun:] {
			runs = append(runs, whole[:longestRun])
		}
		runs = append(runs, whole)
	}
	return runs
}

func (f *runFinder) column(w wire) []cell { return f.cells[f.starts[w]:f.starts[w+1]] }

func (f *runFinder) readColumns(rows *r1cs.System, ownRows []int) {
	eachCell := func(visit func(wire, cell)) {
		for i := range rows.Len() {
			for k, side := range sidesOf(rows.Row(i)) {
				for _, t := range side {
					if own := ownRows[t.Wire]; own != noRow && own != i {
						visit(t.Wire, cell{row: uint32(i), side: uint32(k), coeff: t.Coeff})
					}
				}
			}
		}
	}
	f.starts = make([]int, rows.Wires+1)
	eachCell(func(w wire, _ cell) { f.starts[w+1]++ })
	for w := range rows.Wires {
		f.starts[w+1] += f.starts[w]
	}
	f.cells = make([]cell, f.starts[rows.Wires])
	filled := make([]int32, rows.Wires)
	eachCell(func(w wire, c cell) {
		f.cells[f.starts[w]+int(filled[w])] = c
		filled[w]++
	})
}

// linkNeighbours links each bit to the next wire that is one, where that fits. Most runs are an array of bits.
func (f *runFinder) linkNeighbours(bits []wire) {
	for i := 1; i < len(bits); i++ {
		f.tryToLink(bits[i-1], bits[i])
	}
}

// linkTheRest finds by hashes the bits that follow each other in a run, and not among the wires.
func (f *runFinder) linkTheRest(bits []wire) {
	unclaimed := map[uint64][]wire{}
	for _, w := range bits {
		if !f.hasLower[w] {
			hash := f.hash(w, field.One)
			unclaimed[hash] = append(unclaimed[hash], w)
		}
	}
	for _, w := range bits {
		if f.higher[w] != r1cs.One {
			continue
		}
		hash := f.hash(w, f.pool.Int(2))
		if candidates := unclaimed[hash]; len(candidates) > 0 && f.tryToLink(w, candidates[0]) {
			unclaimed[hash] = candidates[1:]
		}
	}
}

// hash is of a multiple of a column, and is the same for its negative. It only proposes a link.
func (f *runFinder) hash(w wire, scale field.Value) (hash uint64) {
	const multiplier = 0x9e3779b97f4a7c15 // any odd number with mixed bits
	column := f.column(w)
	if f.pool.IsNegative(f.pool.Mul(scale, column[0].coeff)) {
		scale = f.pool.Neg(scale)
	}
	for _, c := range column {
		for _, part := range [...]uint64{uint64(c.row), uint64(c.side), uint64(f.pool.Mul(scale, c.coeff))} {
			hash = (hash ^ part) * multiplier
			hash ^= hash >> 32
		}
	}
	return hash
}

// tryToLink puts high after low, if its column is exactly 2 or -2 times that of low.
func (f *runFinder) tryToLink(low, high wire) bool {
	lowColumn, highColumn := f.column(low), f.column(high)
	if low == high || len(lowColumn) != len(highColumn) {
		return false
	}
	isFlipped := f.flips(low, high)
	for i, expected := range lowColumn {
		expected.coeff = f.pool.Add(expected.coeff, expected.coeff)
		if isFlipped {
			expected.coeff = f.pool.Neg(expected.coeff)
		}
		if highColumn[i] != expected {
			return false
		}
	}
	f.higher[low] = high
	f.hasLower[high] = true
	return true
}

// flips reports whether the column of high, if it can follow that of low at all, is -2 times that and not 2 times.
func (f *runFinder) flips(low, high wire) bool {
	coeff := f.column(low)[0].coeff
	return f.column(high)[0].coeff != f.pool.Add(coeff, coeff)
}

func (f *runFinder) runFrom(lowest wire, ownRows []int) run {
	bits := run{{wire: lowest, ownRow: ownRows[lowest]}}
	for {
		last := bits[len(bits)-1]
		next := f.higher[last.wire]
		if next == r1cs.One {
			return bits
		}
		isFlipped := last.isFlipped != f.flips(last.wire, next)
		bits = append(bits, runBit{wire: next, ownRow: ownRows[next], isFlipped: isFlipped})
	}
}
