package optimizer

import (
	"context"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// Options say how far to go, and what for.
type Options struct {
	// Level 1 removes constants and copies, and level 2 more, while that pays.
	Level int
	// RemovesMultiples makes level 1 also remove each wire that is a multiple of one other, plus a constant.
	// It keeps a + b = 1.
	RemovesMultiples bool
	// Gates prepares for PLONK, where each term costs, and so keeps most linear rows.
	Gates bool
	// KeepInputs makes the private inputs fixed wires, as the public ones are. That is for rows which go into a larger
	// circuit, so their own domain does not count.
	KeepInputs bool
	Revision   revision.Number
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

// run calls the passes, but for that on copies, which newState has run while it loaded the rows. Most leave linear
// rows behind, so eliminate follows each.
func (s *state) run() error {
	s.eliminate(s.isConstantOrCopy)
	if s.opts.RemovesMultiples {
		s.eliminate(s.isShiftedMultiple)
	}
	if s.opts.Level < 2 {
		return s.err
	}
	s.mergesProducts = true
	s.placeWires()

	// Bits come first, since what is known of them shows best before their sums are substituted into products.
	s.eliminate(s.isCheapOrWithoutBits)
	for range maxRounds {
		if !s.simplifyBits() {
			break
		}
		s.eliminate(s.isCheapOrWithoutBits)
	}

	s.dropUnused()
	s.eliminateWhileItPays()
	for round := range maxRounds {
		if !s.simplifyProducts(round) {
			break
		}
		s.eliminateWhileItPays()
	}
	return s.err
}

// simplifyBits is one round of the passes on bits.
func (s *state) simplifyBits() (hasChanged bool) {
	before := s.changes
	s.dropImpliedBooleans()
	s.splitBitSums()
	return s.changes != before && s.err == nil
}

// simplifyProducts is one round of the passes on products.
func (s *state) simplifyProducts(round int) (hasChanged bool) {
	before := s.changes
	s.dropUnused()
	if !s.opts.Gates { // the longer factor would cost the gate that the row saves
		s.factorProducts()
	}
	if round == 0 { // it sorts the monomials of all rows, which is too dear to repeat
		s.cancelMonomials()
	}
	return s.changes != before && s.err == nil
}
