package rows

// This file estimates how often the terms of each value will be written out, for longsums.go.

import (
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A demand says how often the terms of a value are needed. Each count stops at the greatest int32.
type demand struct {
	copies  int32 // into a row or into another sum
	ownRows int32 // those of the copies that go into rows
	// rows counts all rows that the terms end up in, also by way of other sums. A row that they reach in two ways
	// counts twice, so it may be far too high.
	rows int32
	// rowsAlongChain counts the rows that they reach through other sums, but only along one chain of those. So no row
	// counts twice.
	rowsAlongChain int32
}

func addCounts(a, b int32) int32 { return a + min(b, math.MaxInt32-a) }

// addRows notes that so many rows have the value.
func (d *demand) addRows(count int32) {
	d.copies = addCounts(d.copies, count)
	d.ownRows = addCounts(d.ownRows, count)
	d.rows = addCounts(d.rows, count)
}

// addSum notes that the value is part of a sum, for which there is the given demand.
func (d *demand) addSum(sum demand) {
	d.copies = addCounts(d.copies, 1)
	d.rows = addCounts(d.rows, sum.rows)
	d.rowsAlongChain = max(d.rowsAlongChain, addCounts(sum.ownRows, sum.rowsAlongChain))
}

// demandsOf returns the demand for each node of a function. It goes backwards, so that it has seen the users of a
// node before the node. A call or a return counts as one row, and the function at its other end counts for itself.
func demandsOf(f *scalar.Func) []demand {
	demands := make([]demand, len(f.Nodes))
	var ofConstants demand
	of := func(r scalar.Ref) *demand {
		if r.IsConstant() {
			return &ofConstants
		}
		return &demands[r]
	}
	addOneRow := func(r *scalar.Ref) { of(*r).addRows(1) }
	for _, r := range f.Results {
		addOneRow(&r)
	}
	for i, n := range slices.Backward(f.Nodes) {
		switch {
		case isLinear(&n), n.Op == scalar.IntAdd, n.Op == scalar.IntSub:
			of(n.A).addSum(demands[i])
			of(n.B).addSum(demands[i])
		case n.Op == scalar.BoolOr, n.Op == scalar.BoolXor: // A + B and a multiple of A*B
			n.EachOperand(addOneRow)
			of(n.A).addSum(demands[i])
			of(n.B).addSum(demands[i])
		case n.Op == scalar.Select: // A*(B - C) + C
			n.EachOperand(addOneRow)
			of(n.C).addSum(demands[i])
		case n.Op == scalar.Index: // a row for each element
			of(n.A).addRows(int32(n.C))
		case n.Op == scalar.If: // a row for each constraint of both arms, which is at most one for each of their nodes
			end := f.Nodes[n.B].B
			of(n.A).addRows(int32(end) - int32(i))
		case n.Op == scalar.ConstrainIn: // the wanted entry has a row for each entry of the table
			list, width := f.List(&n), int(n.A)
			for _, r := range list[:width] {
				of(r).addRows(int32(len(list)/width - 1))
			}
			for _, r := range list[width:] {
				addOneRow(&r)
			}
		case n.Op == scalar.Call, n.Op == scalar.Pick:
			for _, r := range f.List(&n) {
				addOneRow(&r)
			}
		default:
			n.EachOperand(addOneRow)
		}
	}
	return demands
}
