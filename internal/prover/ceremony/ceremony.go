// Package ceremony runs phase 2 of Groth16's setup on gnark's mpcsetup, and stores its states.
package ceremony

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/format/ptau"
)

// A State is a ceremony after some contributions. It is immutable.
type State struct {
	Number int    // of contributions so far
	Hash   []byte // covers the state and, through Previous, all before it
	// Previous is the Hash of the state that the last contribution was made to; empty at the start.
	Previous []byte
	curve    ecc.ID
	phase    phase
}

// A phase is gnark's state on one curve.
type phase interface {
	contribute() phase
	verify(next phase) error
	hashes() (own, previous []byte)
	encode() [sections][]byte
}

func newState(curve ecc.ID, number int, p phase) *State {
	s := &State{Number: number, curve: curve, phase: p}
	s.Hash, s.Previous = p.hashes()
	return s
}

// A Start is the state before any contribution, with the parts of the keys that none changes.
type Start struct {
	State *State
	seal  sealer
}

type sealer func(last phase, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey)

// New starts the ceremony of an R1CS. The file must be on its curve, and large enough for its domain.
func New(system constraint.ConstraintSystem, f *ptau.File, domain int) (*Start, error) {
	start := startBN254
	if f.Curve == ecc.BLS12_381 {
		start = startBLS12381
	}
	p, seal, err := start(system, f, domain)
	if err != nil {
		return nil, err
	}
	return &Start{newState(f.Curve, 0, p), seal}, nil
}

// Seal applies the beacon to the last state and returns the keys. It is deterministic.
func (s *Start) Seal(last *State, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey) {
	return s.seal(last.phase, beacon)
}

// Contribute returns the next state, made with a fresh secret that is not kept.
func (s *State) Contribute() *State { return newState(s.curve, s.Number+1, s.phase.contribute()) }

// ErrInvalid is the cause of the error for a state that does not follow from the one before.
var ErrInvalid = errors.New("the contribution does not verify")

// Verify checks that next is s with one more contribution, whose maker knew its secret.
func (s *State) Verify(next *State) error {
	switch {
	case next.curve != s.curve:
		return fmt.Errorf("%w: it is on %s, but the ceremony is on %s", ErrInvalid, next.curve, s.curve)
	case next.Number != s.Number+1:
		return fmt.Errorf("%w: it is number %d, but number %d comes next; give all contributions, in order", ErrInvalid, next.Number, s.Number+1)
	case !bytes.Equal(next.Previous, s.Hash) && s.Number == 0:
		return fmt.Errorf("%w: its ceremony did not start from this circuit and Powers of Tau file", ErrInvalid)
	case !bytes.Equal(next.Previous, s.Hash):
		return fmt.Errorf("%w: it was not made to the contribution before it", ErrInvalid)
	}
	if err := s.phase.verify(next.phase); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return nil
}
