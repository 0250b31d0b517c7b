// Package ceremony runs the part of Groth16's setup that each circuit needs for itself, which is called phase 2.
// The protocol is that of gnark's mpcsetup, which makes and verifies the proof of each contribution. This package
// adds the checks that gnark leaves out, and the files. It also computes the long lists of points, so that it can
// use a prepared file, report progress, and stop when a context ends.
//
// Whoever knows the secret δ of a key can forge proofs. In a ceremony, δ is the product of the secrets of many
// parties, so one party that forgets its own is enough:
//
//	start, err := ceremony.New(ctx, system, powersOfTau, domain) // δ is 1; anyone can compute this state
//	first, err := start.State.Contribute(ctx)                    // each party does this to the latest state
//	err = start.State.Verify(first)                              // anyone can check each step
//	keys, err := start.Seal(ctx, first, beacon)
//
// The beacon is a public random value. It is the last contribution, so that no party can choose the result.
//
// A circuit with a commitment has a second secret, σ, which is made and checked in the same way. Whoever knows it can
// change committed wires once the challenge is known, and so prove false lookups.
//
// The proof of a party's secret shows that secret times the generator of G1, so σ times the generator may be known. A
// prover can then add a multiple of the generator to a commitment. As γ is 1 in these keys, that adds one constant to
// the output of every row. A binding row, w*0 = 0, holds only if that constant is 0.
package ceremony

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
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

func (s *State) hasCommitment() bool { return s.phase.Sigma != nil }

// Contribute returns the next state, made with fresh secrets that are not kept.
func (s *State) Contribute(ctx context.Context) (*State, error) {
	return s.contribute(progress.Start(ctx, "contributing", s.secretWork()))
}

func (s *State) contribute(meter *progress.Meter) (*State, error) {
	next := s.curve.NewPhase2(s.hasCommitment())
	*next.Previous = s.Hash
	if err := s.applySecrets(meter, s.curve.DrawSecrets(next), next); err != nil {
		return nil, err
	}
	return newState(s.curve, s.Number+1, next), nil
}

// applySecrets sets the points of next to those of s after a contribution.
func (s *State) applySecrets(meter *progress.Meter, secrets curves.Secrets, next curves.Phase2) error {
	if err := s.applyToDelta(meter, secrets.Delta, next); err != nil {
		return err
	}
	if !s.hasCommitment() {
		return nil
	}
	return s.applyToSigma(meter, secrets.Sigma, next.Sigma)
}

// applyToDelta multiplies δ by a secret, and divides both its lists by it.
func (s *State) applyToDelta(meter *progress.Meter, secret *big.Int, next curves.Phase2) error {
	inverse := new(big.Int).ModInverse(secret, s.curve.ID().ScalarField())
	wires, err := s.curve.InG1().Scale(meter, s.phase.Wires, inverse)
	if err != nil {
		return err
	}
	quotient, err := s.curve.InG1().Scale(meter, s.phase.Quotient, inverse)
	if err != nil {
		return err
	}
	next.DeltaG1.Set(s.phase.DeltaG1.Times(secret))
	next.DeltaG2.Set(s.phase.DeltaG2.Times(secret))
	next.Wires.Set(wires)
	next.Quotient.Set(quotient)
	return nil
}

// applyToSigma multiplies σ and its list by a secret.
func (s *State) applyToSigma(meter *progress.Meter, secret *big.Int, next *curves.Sigma) error {
	wires, err := s.curve.InG1().Scale(meter, s.phase.Sigma.Wires, secret)
	if err != nil {
		return err
	}
	next.G2.Set(s.phase.Sigma.G2.Times(secret))
	next.Wires.Set(wires)
	return nil
}

func (s *State) secretWork() int64 {
	wires := s.phase.Wires.Len()
	if s.hasCommitment() {
		wires += s.phase.Sigma.Wires.Len()
	}
	return secretWork(wires, s.phase.Quotient.Len())
}

// secretWork returns the work of applySecrets for so many private wires and points of the quotient.
func secretWork(wires, quotient int) int64 {
	return (int64(wires) + int64(quotient)) * curves.MultiplyWork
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
	case next.hasCommitment() != s.hasCommitment():
		return errors.New("only one of it and the ceremony is for a circuit with lookups")
	case addsNoSecret(s.curve.G1(), s.phase.DeltaG1, next.phase.DeltaG1):
		return errors.New("it adds no secret")
	case s.hasCommitment() && addsNoSecret(s.curve.G2(), s.phase.Sigma.G2, next.phase.Sigma.G2):
		return errors.New("it adds no secret for the commitment")
	}
	return s.curve.VerifyContribution(s.phase, next.phase)
}

// addsNoSecret finds two contributions to δ or σ that gnark accepts: the secret 1, which leaves the product as it is,
// and a secret that cancels all before it, which makes the product 1 again.
func addsNoSecret(group curves.Group, before, after curves.Point) bool {
	return after.Equal(before) || after.Equal(group.Generator)
}
