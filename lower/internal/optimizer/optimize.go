// Package optimizer makes rank-1 systems smaller.
//
// Every pass keeps this invariant: a solution of the system before is a solution after, and a
// solution after can be extended, by computing the removed wires, to one before. Public wires are
// never removed, so the same public values are provable. No pass adds a wire or changes what one
// means. docs/optimizer.md gives the argument for each pass.
package optimizer

import (
	"context"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Options say how far to go, and what for.
type Options struct {
	// Level 1 removes constants and copies, and level 2 all that it can.
	Level int
	// Gates prepares for PLONK, where each term costs, and so keeps most linear rows.
	Gates bool
	// KeepInputs treats the private inputs as public.
	KeepInputs bool
}

// A Contradiction says that no assignment satisfies the system.
type Contradiction struct {
	Origin r1cs.Origin // of a row that cannot hold together with the others
}

func (*Contradiction) Error() string {
	return "no input can satisfy the circuit: the other constraints contradict this one"
}

// maxRounds bounds the time. A round that finds something is seldom followed by more than one other.
const maxRounds = 8

// Run returns the optimized system, with a pool of its own. The source is not changed.
func Run(ctx context.Context, source *r1cs.System, opts Options) (*r1cs.System, error) {
	s := newState(ctx, source, opts)
	if err := s.run(); err != nil {
		return nil, err
	}
	return s.finish(), nil
}

func (s *state) run() error {
	s.eliminate(s.isConstantOrCopy)
	if s.opts.Level >= 2 {
		// What is known of bits shows best before their sums are substituted into products.
		s.mergesProducts = true
		s.eliminate(s.isCheapOrWithoutBits)
		for round := 0; round < maxRounds && s.simplifyBits(); round++ {
			s.eliminate(s.isCheapOrWithoutBits)
		}
		s.dropUnused()
		s.eliminate(s.isWorthwhile)
		for round := 0; round < maxRounds && s.simplifyProducts(round == 0); round++ {
			s.eliminate(s.isWorthwhile)
		}
	}
	return s.err
}

func (s *state) simplifyBits() bool {
	before := s.changes
	s.dropImpliedBooleans()
	s.splitBitSums()
	return s.changes != before && s.err == nil
}

func (s *state) simplifyProducts(thorough bool) bool {
	before := s.changes
	s.dropUnused()
	if !s.opts.Gates {
		s.factorProducts()
	}
	if thorough {
		s.cancelMonomials()
	}
	return s.changes != before && s.err == nil
}
