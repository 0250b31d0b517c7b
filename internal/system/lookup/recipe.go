package lookup

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// NoTable is the Table of a recipe that is just a sum.
const NoTable = -1

// A Recipe gives added wires their honest values. Those are wires that the source rows do not have, such as one that
// stands for eight of their bits. Their labels go on where the source's wires end, in the order of the recipes.
//
// A recipe proves nothing: only the rows and the lookups restrict what a prover puts there.
type Recipe struct {
	// Sums are over labels: those of the source's wires, and of the wires of earlier recipes.
	Sums []r1cs.Combination
	// Without a Table there is one sum and one wire, which takes its value. With one there is a wire for each value
	// of an entry. They take the entry that starts with the values of the sums, or the first if none does.
	Table int
}

// WiresOf returns the number of wires that a recipe gives values to.
func (s *Set) WiresOf(r Recipe) int {
	if r.Table == NoTable {
		return 1
	}
	return s.Tables[r.Table].Width
}

// Extend takes an assignment of the source rows, which it only reads, and appends the values of the added wires.
func (s *Set) Extend(source r1cs.Assignment) r1cs.Assignment {
	a := r1cs.Assignment{Pool: s.Pool.Scratch(0), Values: make([]field.Value, len(source.Values))}
	for w, v := range source.Values {
		a.Values[w] = a.Pool.Import(source.Pool, v)
	}
	type tableAndColumns struct{ table, columns int }
	indexes := map[tableAndColumns]Index{}
	var sums []field.Value
	for _, recipe := range s.Recipes {
		sums = sums[:0]
		for _, sum := range recipe.Sums {
			sums = append(sums, sum.Eval(a.Pool, a.Values))
		}
		if recipe.Table == NoTable {
			a.Values = append(a.Values, sums[0])
			continue
		}
		table := &s.Tables[recipe.Table]
		wanted := tableAndColumns{recipe.Table, len(sums)}
		if _, isMade := indexes[wanted]; !isMade {
			indexes[wanted] = NewIndex(s.Pool, table, len(sums))
		}
		entry, _ := indexes[wanted].Find(a.Pool, sums) // 0 if there is none
		for column := range table.Width {
			a.Values = append(a.Values, table.Value(a.Pool, entry, column))
		}
	}
	return a
}
