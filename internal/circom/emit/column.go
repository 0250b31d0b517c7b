package emit

// This file finds out how an operand changes over the rounds of the loops around it.

import (
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// A round describes a Repeat: it has count rounds, of width operands each.
type round struct{ count, width int }

// A column is the values that one operand of one statement takes.
type column struct {
	first int64 // in the first round of every loop
	// steps says by how much it changes from one round of each loop to the next. It is for a column without a table.
	steps []int64
	// table has its values, in row-major order over the loops that are marked in isVaried.
	table    []int64
	isVaried []bool
}

// operands are those of a trace. Both sides share them, so each column is looked at once.
type operands struct {
	values  []int64
	columns map[int]column // by the position of the first value
}

func newOperands(b trace.Body) *operands {
	return &operands{values: b.Operands, columns: map[int]column{}}
}

// columnAt returns the column that starts at a position, within the given loops. Only that of an index may have
// steps other than 0, since adding to a field.Value is no arithmetic of the field.
func (o *operands) columnAt(position int, loops []round, isIndex bool) column {
	if len(loops) == 0 {
		return column{first: o.values[position]}
	}
	c, isKnown := o.columns[position]
	if isKnown {
		return c
	}
	c = column{first: o.values[position], steps: make([]int64, len(loops))}
	if isIndex {
		for d, loop := range loops {
			c.steps[d] = o.values[position+loop.width] - c.first
		}
	}
	if !o.growsEvenly(position, loops, c.first, c.steps) {
		c = o.tableAt(position, loops)
	}
	o.columns[position] = c
	return c
}

// growsEvenly reports whether every value of a column is what its first value and its steps predict.
func (o *operands) growsEvenly(position int, loops []round, expected int64, steps []int64) bool {
	if len(loops) == 0 {
		return o.values[position] == expected
	}
	for i := range loops[0].count {
		if !o.growsEvenly(position+i*loops[0].width, loops[1:], expected+int64(i)*steps[0], steps[1:]) {
			return false
		}
	}
	return true
}

func (o *operands) tableAt(position int, loops []round) column {
	c := column{isVaried: make([]bool, len(loops))}
	counts := make([]int, len(loops))
	for d, loop := range loops {
		counts[d] = loop.count
	}
	positionOf := func(rounds []int) int {
		at := position
		for d, i := range rounds {
			at += i * loops[d].width
		}
		return at
	}
	for rounds := range allIndices(counts) {
		at := positionOf(rounds)
		for d, i := range rounds {
			inFirstRound := o.values[at-i*loops[d].width]
			c.isVaried[d] = c.isVaried[d] || o.values[at] != inFirstRound
		}
	}
	for d := range counts {
		if !c.isVaried[d] {
			counts[d] = 1
		}
	}
	for rounds := range allIndices(counts) {
		c.table = append(c.table, o.values[positionOf(rounds)])
	}
	return c
}
