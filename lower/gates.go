package lower

import (
	"io"
	"iter"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

// Gates is a PLONK system: a list of gates over numbered wires. Get one from [System.Gates]. It does not
// change, so goroutines may share it.
//
// There is no wire for the constant 1, so wire w of the rows is wire w-1 here. The wires that hold partial sums
// and products come last.
type Gates handle.Handle

// A Gate is the constraint QL*L + QR*R + QO*O + QM*L*R + QC == 0.
type Gate struct {
	QL, QR, QO, QM, QC *big.Int // from 0 to the prime minus 1
	L, R, O            int      // wires; one that no selector uses is 0
	Source             Source
}

// Gates returns gates that the wires of s can be extended to satisfy exactly if they satisfy its rows. There are
// fewest if s was optimized with ForGates.
func (s *System) Gates() *Gates {
	contents := s.contents()
	contents.Gates = gates.Lower(contents.Rows, contents.Revision)
	result := Gates(handle.New(contents))
	return &result
}

func (g *Gates) contents() handle.Contents { return handle.Open(handle.Handle(*g)) }

// Len returns the number of gates. A PLONK prover adds one for each public wire.
func (g *Gates) Len() int { return len(g.contents().Gates.Gates) }

// Wires returns the numbers of wires.
func (g *Gates) Wires() Wires {
	c := g.contents()
	wires := newSystem(c).Wires()
	wires.Total = c.Gates.Wires
	return wires
}

// All visits copies of the gates, each with its number.
func (g *Gates) All() iter.Seq2[int, Gate] {
	c := g.contents()
	number := c.Gates.Pool.Big
	return func(yield func(int, Gate) bool) {
		for i, gate := range c.Gates.Gates {
			copied := Gate{
				QL: number(gate.QL), QR: number(gate.QR), QO: number(gate.QO), QM: number(gate.QM), QC: number(gate.QC),
				L: int(gate.L), R: int(gate.R), O: int(gate.O),
				Source: sourceOf(c.Circuit, gate.Origin),
			}
			if !yield(i, copied) {
				return
			}
		}
	}
}

// Path is like [System.Path]. A wire that the rows do not have is such as "$gate7".
func (g *Gates) Path(wire int) string {
	c := g.contents()
	if wire < 0 || wire >= c.Gates.Wires {
		return ""
	}
	return c.Circuit.GateWireName(c.Systems, plonk.Wire(wire))
}

// Print is like [System.Print].
func (g *Gates) Print(w io.Writer) error {
	c := g.contents()
	return c.Circuit.PrintGates(w, c.Systems)
}
