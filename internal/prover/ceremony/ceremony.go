// Package ceremony runs the part of Groth16's setup that each circuit needs for itself, which is called phase 2.
// gnark's mpcsetup does the cryptography. This package adds the checks that gnark leaves out, and the files.
//
// Whoever knows the secret δ of a key can forge proofs. In a ceremony, δ is the product of the secrets of many
// parties, so one party that forgets its own is enough:
//
//	start, err := ceremony.New(system, powersOfTau, domain) // δ is 1; anyone can compute this state
//	first := start.State.Contribute()                       // each party does this to the latest state
//	err = start.State.Verify(first)                         // anyone can check each step
//	provingKey, verifyingKey := start.Seal(first, beacon)
//
// The beacon is a public random value. It is the last contribution, so that no party can choose the result.
package ceremony

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// A State is a ceremony after some contributions. It is immutable.
type State struct {
	Number int    // of contributions so far
	Hash   []byte // covers the state and, through Previous, all before it
	// Previous is the Hash of the state that the last contribution was made to; empty at the start.
	Previous []byte

	curve curves.PtauCurve
	phase curves.Phase2
}

func newState(curve curves.PtauCurve, number int, phase curves.Phase2) *State {
	hash := sha256.New()
	_, _ = phase.Gnark.WriteTo(hash) // writing to a hash cannot fail
	return &State{Number: number, Hash: hash.Sum(nil), Previous: *phase.Previous, curve: curve, phase: phase}
}

// A Start is the state before any contribution, with the parts of the keys that none changes.
type Start struct {
	State *State
	seal  curves.Sealer
}

// New starts the ceremony of an R1CS. The file must be on its curve, and large enough for its domain.
func New(system constraint.ConstraintSystem, file *ptau.File, domain int) (*Start, error) {
	powers, err := file.ReadPowers(domain)
	if err != nil {
		return nil, err
	}
	phase, seal := file.Curve.StartPhase2(system, powers)
	return &Start{State: newState(file.Curve, 0, phase), seal: seal}, nil
}

// Seal applies the beacon to the last state and returns the keys. It is deterministic.
func (s *Start) Seal(last *State, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey) {
	return s.seal(last.phase, beacon)
}

// Contribute returns the next state, made with a fresh secret that is not kept.
func (s *State) Contribute() *State {
	return newState(s.curve, s.Number+1, s.curve.Contribute(s.phase))
}

// ErrInvalid is the cause of the error for a state that does not follow from the one before.
var ErrInvalid = errors.New("the contribution does not verify")

// Verify checks that next is s with one more contribution, whose maker knew its secret.
func (s *State) Verify(next *State) error {
	if err := s.checkStep(next); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return nil
}

// checkStep says why next does not follow from s.
func (s *State) checkStep(next *State) error {
	followsThisState := bytes.Equal(next.Previous, s.Hash)
	switch {
	case next.curve.ID() != s.curve.ID():
		return fmt.Errorf("it is on %s, but the ceremony is on %s", next.curve.ID(), s.curve.ID())
	case next.Number != s.Number+1:
		return fmt.Errorf("it is number %d, but number %d comes next; give all contributions, in order",
			next.Number, s.Number+1)
	case !followsThisState && s.Number == 0:
		return errors.New("its ceremony did not start from this circuit and Powers of Tau file")
	case !followsThisState:
		return errors.New("it was not made to the contribution before it")
	}
	// gnark accepts the secret 1, which leaves δ as it is. It also accepts a secret that cancels all before it,
	// which makes δ 1 again.
	delta := next.phase.DeltaG1
	if delta.Equal(s.phase.DeltaG1) || delta.Equal(s.curve.G1().Generator) {
		return errors.New("it adds no secret")
	}
	return s.curve.VerifyContribution(s.phase, next.phase)
}
