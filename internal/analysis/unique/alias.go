package unique

// This file deals with bits whose weights add up to the prime or more. A number x and its alias x + p then give the
// same sum, so the bits are determined only if other rows keep their number below the prime.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// aliasEffort bounds the terms that are read after each bit is assumed.
const aliasEffort = 20_000

// useAliasCheck takes a sum of open variables whose difference is zero, and reports whether it made them known.
func (p *prover) useAliasCheck(open equations.Sum) bool {
	if slices.ContainsFunc(open, func(t equations.Term) bool { return !p.Range(t.Var).IsBit() }) {
		return false
	}
	for _, unit := range open.Units() {
		if bits := p.bitsByPlace(open, unit); bits != nil && p.isBelowPrime(bits) {
			p.learnAll(open)
			return true
		}
	}
	return false
}

// bitsByPlace returns the variable with the weight unit*2^i for each place i of the prime, or One where there is none.
// It returns nil if that leaves a term over.
func (p *prover) bitsByPlace(sum equations.Sum, unit *big.Int) []equations.Var {
	bits := make([]equations.Var, p.Prime.BitLen())
	scale := p.Inv(unit)
	for _, t := range sum {
		p.Work++
		weight := p.Unsigned(p.Mul(t.Coeff, scale))
		place := weight.BitLen() - 1
		if weight.TrailingZeroBits() != uint(place) || bits[place] != equations.One {
			return nil
		}
		bits[place] = t.Var
	}
	return bits
}

// isBelowPrime proves that some bits never spell a number above p-1. Such a number would agree with p-1 from the top
// down to some place, and have a 1 there where p-1 has a 0. Each of those places is refuted in turn.
func (p *prover) isBelowPrime(bits []equations.Var) bool {
	start := p.Mark()
	defer p.Undo(start)
	greatest := new(big.Int).Sub(p.Prime, p.One)
	for place, bit := range slices.Backward(bits) {
		digit := big.NewInt(int64(greatest.Bit(place)))
		if bit == equations.One { // which counts as 0
			if digit.Sign() != 0 {
				return true
			}
			continue
		}
		if digit.Sign() == 0 && p.mayBeOne(bit, start) {
			return false
		}
		p.Assume(bit, bounds.Only(digit))
		if !p.Propagate(aliasEffort) {
			return true // no number agrees with p-1 this far
		}
	}
	return true
}

func (p *prover) mayBeOne(bit equations.Var, start bounds.Mark) bool {
	defer p.Undo(p.Mark())
	p.Assume(bit, bounds.Only(p.One))
	return p.Propagate(aliasEffort) && !p.IsRefutedByResidues(start)
}
