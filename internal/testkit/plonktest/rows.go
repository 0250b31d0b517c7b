// Package plonktest lets tests search gate systems as they do rank-1 systems.
package plonktest

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Rows returns one row for each gate. Gate wire w is wire w+1, so the public wires have the numbers
// that they have in the source.
func Rows(gates *plonk.System) *r1cs.System {
	s := r1cs.NewSystem(r1cs.Header{Wires: gates.Wires + 1, PublicInputs: gates.Public}, gates.Pool.Clone())
	term := func(coeff field.Value, w plonk.Wire) r1cs.Term {
		return r1cs.Term{Coeff: coeff, Wire: r1cs.Wire(w + 1)}
	}
	normal := func(terms ...r1cs.Term) r1cs.Combination { return r1cs.Normalize(s.Pool, terms) }
	for _, g := range gates.Gates {
		s.Append(r1cs.Row{
			A: normal(term(g.QM, g.L)),
			B: normal(term(field.MinusOne, g.R)),
			C: normal(term(g.QL, g.L), term(g.QR, g.R), term(g.QO, g.O), r1cs.Term{Coeff: g.QC, Wire: r1cs.One}),
		}, g.Origin)
	}
	return s
}
