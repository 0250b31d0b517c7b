package witness

// This file takes circom's witness for a circuit that llzkc has compiled from the same source. Such a witness lacks the
// signals that circom has optimized away.

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Filled is what the source rows say about a witness that lacks some wires. If it is neither proved nor refuted, some
// rows still have several wires without a value. Those wires hold 0.
type Filled struct {
	r1cs.Assignment
	// IsProved says that the assignment satisfies every row.
	IsProved bool
	// IsRefuted says that no values of the missing wires satisfy every row. With those that the other rows force,
	// FailingRow fails.
	IsRefuted  bool
	FailingRow int
}

// Fill gives the wires of the source rows their values from circom's wires, which a placement names, and gives the
// others those that the rows force. It computes in the pool of placed.
func Fill(rows *r1cs.System, p *compiled.Placement, placed r1cs.Assignment) Filled {
	a := r1cs.Assignment{Pool: placed.Pool, Values: make([]field.Value, rows.Wires)}
	isGiven := make([]bool, rows.Wires)
	for wire, signal := range p.Signals {
		if int(signal) < rows.Wires {
			a.Values[signal] = placed.Values[wire]
			isGiven[signal] = true
		}
	}
	s := newSolver(rows, nil, a)
	missing := new(compiled.Unknown) // a wire is open while it has a cause, and no error here points at that
	for wire := range r1cs.Wire(rows.Wires) {
		if !isGiven[wire] {
			s.cause[wire] = missing
		}
	}
	s.watchRows()
	s.propagate()
	for i := range rows.Len() {
		row := rows.Row(i)
		if _, isStuck := s.stuck[i]; !isStuck && !a.Holds(&row) {
			return Filled{Assignment: a, IsRefuted: true, FailingRow: i}
		}
	}
	return Filled{Assignment: a, IsProved: len(s.stuck) == 0}
}
