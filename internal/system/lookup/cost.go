package lookup

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/system/field"
)

// This file says what it takes to prove lookups. Package logderiv lays out the rows and gates that are counted here,
// and its tests hold the two together.

// A Size counts what is added to one kind of system.
type Size struct {
	Constraints int // rows or gates
	Wires       int
	Nonzeros    int // the terms of rows, or the selectors of gates
}

// A Cost is what some part of the argument adds to the rows for Groth16, and what it adds to the gates for PLONK.
type Cost struct {
	Rows, Gates Size
}

// Plus returns the sum of two costs.
func (c Cost) Plus(other Cost) Cost {
	return Cost{Rows: c.Rows.plus(other.Rows), Gates: c.Gates.plus(other.Gates)}
}

// Times returns the cost of n such parts.
func (c Cost) Times(n int) Cost { return Cost{Rows: c.Rows.times(n), Gates: c.Gates.times(n)} }

func (s Size) plus(other Size) Size {
	return Size{s.Constraints + other.Constraints, s.Wires + other.Wires, s.Nonzeros + other.Nonzeros}
}

func (s Size) times(n int) Size { return Size{n * s.Constraints, n * s.Wires, n * s.Nonzeros} }

// QueryCost returns the cost of one query. Its own wires are not counted, since the rows have those.
func QueryCost(width int) Cost {
	return Cost{
		Rows:  Size{Constraints: width, Wires: width, Nonzeros: 4*width + 1},
		Gates: Size{Constraints: 3*width + 1, Wires: 2*width + 1, Nonzeros: 6*width + 3},
	}
}

// TableCost returns the cost of a table without its queries. Each value in it that is 0 saves one of these nonzeros.
func TableCost(entries, width int) Cost {
	entry := Cost{
		Rows:  Size{Constraints: 1, Wires: 2, Nonzeros: width + 4},
		Gates: Size{Constraints: width + 2, Wires: width + 2, Nonzeros: 3*width + 4},
	}
	// One row adds up the table's fractions. In gates, each query and entry was charged one addition, but the first
	// fraction needs none, and the last addition needs no wire for its result.
	sum := Cost{
		Rows:  Size{Constraints: 1},
		Gates: Size{Constraints: -1, Wires: -2, Nonzeros: -4},
	}
	return entry.Times(entries).Plus(sum)
}

// SharedCost returns the cost of what all tables share: the challenge, its powers, and for Groth16 the mask.
func (s *Set) SharedCost() Cost {
	challenge := Cost{Rows: Size{1, 1, 1}, Gates: Size{1, 1, 1}}
	mask := Cost{Rows: Size{1, 1, 1}}
	product := Cost{Rows: Size{1, 1, 3}, Gates: Size{1, 1, 2}}
	higherPowers := max(s.MaxWidth()-2, 0)
	return challenge.Plus(mask).Plus(product.Times(s.Squarings() + higherPowers))
}

// Cost returns exactly what proving the set adds to a system. That is nothing for a nil Set. Gates with lookups are
// never padded to plonk.MinSize.
func (s *Set) Cost() Cost {
	if s == nil {
		return Cost{}
	}
	total := s.SharedCost()
	for i := range s.Tables {
		t := &s.Tables[i]
		total = total.Plus(TableCost(t.Entries(), t.Width))
		total = total.Plus(QueryCost(t.Width).Times(t.Queries()))
		zeros := t.zeros()
		total.Rows.Nonzeros -= zeros
		total.Gates.Nonzeros -= zeros
	}
	return total
}

// zeros returns how many values of the entries are 0.
func (t *Table) zeros() int {
	if t.IsRange() {
		return 1
	}
	count := 0
	for _, v := range t.Values {
		if v == field.Zero {
			count++
		}
	}
	return count
}

// MaxWidth returns the width of the widest table.
func (s *Set) MaxWidth() int {
	widest := 0
	for i := range s.Tables {
		widest = max(widest, s.Tables[i].Width)
	}
	return widest
}

// Squarings returns how often the challenge is squared to give the weight of a column. It is the least k for which
// 2^k is above the entries plus the queries of each table with several columns, and 0 if there is no such table.
func (s *Set) Squarings() int {
	squarings := 0
	for i := range s.Tables {
		if t := &s.Tables[i]; t.Width > 1 {
			squarings = max(squarings, bits.Len(uint(t.Entries()+t.Queries())))
		}
	}
	return squarings
}
