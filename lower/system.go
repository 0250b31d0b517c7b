package lower

import (
	"io"
	"iter"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

// A System is a list of rows over numbered wires, in one prime field. Get one from [Module]. It does not
// change, so goroutines may share it.
type System handle.Handle

func newSystem(contents handle.Contents) *System {
	system := System(handle.New(contents))
	return &system
}

func (s *System) contents() handle.Contents { return handle.Open(handle.Handle(*s)) }

// A Row is the constraint A * B == C, where each side is the sum of its terms. A linear row has no terms in A
// and B, and so says that C is 0.
type Row struct {
	A, B, C []Term
	// Source is, for an optimized row, that of one of the rows that went into it.
	Source Source
}

// A Term is a multiple of a wire.
type Term struct {
	Coefficient *big.Int // from 1 to the prime minus 1
	Wire        int
}

// Wires counts the wires of a system. They are numbered as in circom: wire 0 always holds 1, and then come the
// public outputs, the public inputs, the private inputs, and all others.
type Wires struct {
	Total         int
	PublicOutputs int
	PublicInputs  int
	PrivateInputs int
}

// A Source says where a row or a gate comes from.
type Source struct {
	// Pos is the place of the op in the LLZK.
	Pos ir.Position
	// Frontend is the place in the frontend's file, such as a line of circom. It is zero if the LLZK has none.
	Frontend ir.Position
	// Component is the path of the component whose constraint it is, such as "main.hash[2]".
	Component string
}

// Prime returns the order of the field.
func (s *System) Prime() *big.Int { return s.contents().Rows.Pool.Prime() }

// Wires returns the numbers of wires.
func (s *System) Wires() Wires {
	h := s.contents().Rows.Header
	return Wires{Total: h.Wires, PublicOutputs: h.Outputs, PublicInputs: h.PublicInputs, PrivateInputs: h.PrivateInputs}
}

// Len returns the number of rows. A Groth16 prover adds one for the constant and each public wire.
func (s *System) Len() int { return s.contents().Rows.Len() }

// Rows visits copies of the rows, each with its number.
func (s *System) Rows() iter.Seq2[int, Row] {
	c := s.contents()
	terms := func(side r1cs.Combination) []Term {
		var copied []Term
		for _, t := range side {
			copied = append(copied, Term{Coefficient: c.Rows.Pool.Big(t.Coeff), Wire: int(t.Wire)})
		}
		return copied
	}
	return func(yield func(int, Row) bool) {
		for i := range c.Rows.Len() {
			row, source := c.Rows.Row(i), sourceOf(c.Circuit, c.Rows.Origin(i))
			if !yield(i, Row{A: terms(row.A), B: terms(row.B), C: terms(row.C), Source: source}) {
				return
			}
		}
	}
}

// Path returns the name of a wire's signal, such as "main.hash[2].out". Wire 0 is "one", and a wire that stands
// for no signal is such as "main.$aux7". Optimizing renumbers wires, but keeps their paths. A wire that
// s does not have gets "".
func (s *System) Path(wire int) string {
	c := s.contents()
	if wire < 0 || wire >= c.Rows.Wires {
		return ""
	}
	return c.Circuit.WireName(c.Rows.Label(r1cs.Wire(wire)))
}

// Print writes one line for each row, with the paths of its wires and its source. The form is for people to
// read, and may change.
func (s *System) Print(w io.Writer) error {
	c := s.contents()
	return c.Circuit.PrintRows(w, c.Rows)
}

func sourceOf(c *compiled.Circuit, origin r1cs.Origin) Source {
	site, component := c.Locate(origin)
	return Source{Pos: site.Pos, Frontend: site.Source, Component: component}
}
