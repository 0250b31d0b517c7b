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

// Contribute returns the next state, made with a fresh secret that is not kept.
func (s *State) Contribute(ctx context.Context) (*State, error) {
	return s.contribute(progress.Start(ctx, "contributing", s.secretWork()))
}

func (s *State) contribute(meter *progress.Meter) (*State, error) {
	next := s.curve.NewPhase2()
	*next.Previous = s.Hash
	if err := s.applySecret(meter, s.curve.DrawSecret(next), next); err != nil {
		return nil, err
	}
	return newState(s.curve, s.Number+1, next), nil
}

// applySecret sets the points of next to those of s, with δ multiplied by a secret and both lists divided by it.
func (s *State) applySecret(meter *progress.Meter, secret *big.Int, next curves.Phase2) error {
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

func (s *State) secretWork() int64 { return secretWork(s.phase.Wires.Len(), s.phase.Quotient.Len()) }

// secretWork returns the work of applySecret for lists of these lengths.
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
	}
	// gnark accepts the secret 1, which leaves δ as it is. It also accepts a secret that cancels all before it,
	// which makes δ 1 again.
	delta := next.phase.DeltaG1
	if delta.Equal(s.phase.DeltaG1) || delta.Equal(s.curve.G1().Generator) {
		return errors.New("it adds no secret")
	}
	return s.curve.VerifyContribution(s.phase, next.phase)
}
