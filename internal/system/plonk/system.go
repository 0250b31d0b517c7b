// Package plonk holds PLONK constraint systems, as data.
//
// A [System] is a list of gates. A [Gate] is an equation over three wires, whose five constants are its selectors.
// The constraint out = x*y + 5, for example, is the gate with L = x, R = y and O = out, and with QM = -1, QO = 1 and
// QC = -5. Gates are made from rank-1 rows, the source system, by lower/internal/gates. That adds auxiliary wires
// for the partial sums of a row that is too long for one gate.
package plonk

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// MinSize is the least number of gates and public wires that gnark sets up; smaller systems are padded.
const MinSize = 2

// A Wire is a variable of a gate system. The public wires come first, then the other wires of the
// source system, then the auxiliary ones. There is no constant wire.
type Wire uint32

// A Gate is the constraint QL*L + QR*R + QO*O + QM*L*R + QC = 0.
// Where no selector uses L, R or O, that names wire 0.
type Gate struct {
	QL, QR, QO, QM, QC field.Value
	L, R, O            Wire
	Origin             r1cs.Origin
}

// A System is a list of gates.
//
// Auxiliary wires are numbered in the order of the gates that define them. The first gate to name
// one defines it: it has it as O, with QO = -1.
type System struct {
	// Pool is canonical and holds the selectors.
	Pool   *field.Pool
	Gates  []Gate
	Wires  int // all of them
	Public int
	// Labels gives, for each wire that is not auxiliary, the wire that it is in the source system.
	Labels []r1cs.Wire
}

// Size returns the number of rows that the prover pays for: one per gate and one per public wire.
func (s *System) Size() int { return max(len(s.Gates)+s.Public, MinSize) }

// Nonzeros returns the number of selectors that are not zero.
func (s *System) Nonzeros() int {
	count := 0
	for i := range s.Gates {
		g := &s.Gates[i]
		for _, q := range [...]field.Value{g.QL, g.QR, g.QO, g.QM, g.QC} {
			if q != field.Zero {
				count++
			}
		}
	}
	return count
}
