package unique

// This file deals with a square root whose range leaves no room for the other root.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// useSquare looks for a row like x*x = y with y known. Two different values of x would add up to a certain constant,
// here 0, which they cannot if x is in [0, 100].
func (p *prover) useSquare(source *equations.Row) {
	if source.IsLinear() {
		return
	}
	row := &equations.Row{A: p.Substitute(source.A), B: p.Substitute(source.B), C: source.C.Filter(p.isOpen)}
	v, isAlone := equations.SoleVar(row.A, row.B, row.C)
	if !isAlone || !row.A.Has(v) || !row.B.Has(v) || p.IsUnbounded(v) || p.isBitRow(v, row) {
		return
	}
	quadratic, linear, _ := p.Quadratic(v, row)
	sumOfRoots := p.Neg(p.Div(linear, quadratic))
	// Two different integers of the range add up to one from 2*Low + 1 to 2*High - 1.
	r := p.Range(v)
	least := new(big.Int).Add(r.Low, r.Low)
	least.Add(least, p.One)
	greatest := new(big.Int).Add(r.High, r.High)
	greatest.Sub(greatest, p.One)
	firstMatch := p.Unsigned(p.Sub(sumOfRoots, least))
	if firstMatch.Add(firstMatch, least).Cmp(greatest) > 0 {
		p.learn(v)
	}
}

// isBitRow spares useSquare its division in the most common case.
func (p *prover) isBitRow(v equations.Var, row *equations.Row) bool {
	return len(row.C) == 0 && p.Range(v).IsBit()
}
