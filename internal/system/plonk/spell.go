package plonk

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Spell writes a gate as an equation, such as "main.a*main.b - main.c + 1 == 0".
func (g *Gate) Spell(pool *field.Pool, name func(Wire) string) string {
	var summands []r1cs.Summand
	if g.QM != field.Zero {
		summands = append(summands, r1cs.Summand{Coeff: g.QM, Name: name(g.L) + "*" + name(g.R)})
	}
	wires := [...]Wire{g.L, g.R, g.O}
	for i, selector := range [...]field.Value{g.QL, g.QR, g.QO} {
		if selector != field.Zero {
			summands = append(summands, r1cs.Summand{Coeff: selector, Name: name(wires[i])})
		}
	}
	if g.QC != field.Zero {
		summands = append(summands, r1cs.Summand{Coeff: g.QC})
	}
	return r1cs.SpellSum(pool, summands) + " == 0"
}
