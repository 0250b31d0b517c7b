package backend

import (
	"errors"
	"fmt"
	"slices"

	gnarkbackend "github.com/consensys/gnark/backend"

	"github.com/llzkc/llzkc/internal/snark"
)

// Options are gnark's settings for making one proof, with those that verify it. They may share a hash's state, so
// they serve one call at a time.
type Options struct {
	Prover   []gnarkbackend.ProverOption
	Verifier []gnarkbackend.VerifierOption
}

// OptionsOf checks a caller's options for proofs under a key, and derives the verifier's: it must hash as the prover
// does.
func OptionsOf(vk *snark.VerifyingKey, options []gnarkbackend.ProverOption) (_ Options, err error) {
	defer guard("applying the prover options", &err)
	if len(options) == 0 {
		return Options{}, nil
	}
	if slices.ContainsFunc(options, func(option gnarkbackend.ProverOption) bool { return option == nil }) {
		return Options{}, errors.New("a prover option is nil")
	}
	config, err := gnarkbackend.NewProverConfig(options...)
	if err != nil {
		return Options{}, fmt.Errorf("gnark refused a prover option: %w", err)
	}
	// gnark would panic in a goroutine of its own, where nothing can recover.
	if config.ChallengeHash == nil || config.KZGFoldingHash == nil {
		return Options{}, errors.New("a prover option sets a hash to nil")
	}
	if vk.HasCommitment {
		if err := checkCommitmentHash(config.HashToFieldFn); err != nil {
			return Options{}, err
		}
	}
	// gnark appends to this slice, which is the caller's, and which other proofs may be using.
	config.SolverOpts = slices.Clip(config.SolverOpts)
	useConfig := func(target *gnarkbackend.ProverConfig) error {
		*target = config
		return nil
	}
	return Options{
		Prover: []gnarkbackend.ProverOption{useConfig},
		Verifier: []gnarkbackend.VerifierOption{
			gnarkbackend.WithVerifierChallengeHashFunction(config.ChallengeHash),
			gnarkbackend.WithVerifierKZGFoldingHashFunction(config.KZGFoldingHash),
			gnarkbackend.WithVerifierHashToFieldFunction(config.HashToFieldFn),
		},
	}, nil
}

// checkVerifierOptions refuses options that cannot work, whose failure would else be taken for a false proof.
func checkVerifierOptions(vk *snark.VerifyingKey, options []gnarkbackend.VerifierOption) error {
	if slices.ContainsFunc(options, func(option gnarkbackend.VerifierOption) bool { return option == nil }) {
		return errors.New("a verifier option is nil")
	}
	config, err := gnarkbackend.NewVerifierConfig(options...)
	if err != nil {
		return fmt.Errorf("gnark refused a verifier option: %w", err)
	}
	if config.ChallengeHash == nil || config.KZGFoldingHash == nil {
		return errors.New("a verifier option sets a hash to nil")
	}
	if vk.HasCommitment {
		return checkCommitmentHash(config.HashToFieldFn)
	}
	return nil
}
