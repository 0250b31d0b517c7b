package backend

import (
	"bytes"
	"errors"
	"fmt"
	"hash"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/solidity"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/std/recursion"

	"github.com/llzkc/llzkc/internal/snark"
)

// The challenges of a proof are hashes. A PLONK proof has several, and a commitment gives one more, which gnark calls
// its hash to the field. A Groth16 proof without a commitment has none.

// groth16ProverOptions makes Keccak the hash of a commitment, unless the options name another. That is the hash of
// gnark's contract, though not the default of its prover, and so one proof serves in Go and on chain.
func groth16ProverOptions(options []gnarkbackend.ProverOption) []gnarkbackend.ProverOption {
	return append(slices.Clip(options), func(config *gnarkbackend.ProverConfig) error {
		if config.HashToFieldFn != nil {
			return nil
		}
		return solidity.WithProverTargetSolidityVerifier(gnarkbackend.GROTH16)(config)
	})
}

// groth16VerifierOptions is groth16ProverOptions for the verifier.
func groth16VerifierOptions(options []gnarkbackend.VerifierOption) []gnarkbackend.VerifierOption {
	return append(slices.Clip(options), func(config *gnarkbackend.VerifierConfig) error {
		if config.HashToFieldFn != nil {
			return nil
		}
		return solidity.WithVerifierTargetSolidityVerifier(gnarkbackend.GROTH16)(config)
	})
}

// checkCommitmentHash refuses a hash that does not take all bytes, as MiMC takes only numbers below its prime. gnark
// ignores the error of such a hash, so the challenge would not depend on the commitment. A nil hash is the default.
func checkCommitmentHash(h hash.Hash) error {
	if h == nil {
		return nil
	}
	defer h.Reset()
	if _, err := h.Write(bytes.Repeat([]byte{0xff}, h.BlockSize())); err != nil {
		return errors.New("the hash to the field must take any bytes, which a plain MiMC does not; " +
			"with this one, false lookups could be proved")
	}
	return nil
}

// explainFailure returns the error for a proof that did not verify. It always wraps ErrInvalidProof.
//
// A proof does not record the hashes that gave its challenges, and with others it looks just like a false one. So
// this tries the hashes that provers are known to use, to tell the user which of the two it is.
func explainFailure(vk *snark.VerifyingKey, proof *snark.Proof, public witness.Witness, hadOptions bool) error {
	defaultHash := "SHA-256"
	if vk.Scheme == snark.Groth16 {
		if !vk.HasCommitment {
			return ErrInvalidProof
		}
		defaultHash = "Keccak-256"
	}
	if hadOptions && verifies(vk, proof, public) {
		return fmt.Errorf("%w with these options, because it was made with the default hash, %s; "+
			"make it with ProveWith and the matching prover options", ErrInvalidProof, defaultHash)
	}
	for _, outer := range []ecc.ID{ecc.BW6_761, ecc.BN254, ecc.BLS12_381, ecc.BLS12_377} {
		if verifies(vk, proof, public, withRecursionHash(outer, vk.Curve)) {
			return fmt.Errorf("%w here, because it was made with the hash for a verifier inside a gnark circuit "+
				"on %s; make another without prover options, or check this one in Go with VerifyWith",
				ErrInvalidProof, outer)
		}
	}
	return ErrInvalidProof
}

// withRecursionHash does what GetNativeVerifierOptions does in gnark's std/recursion/plonk and std/recursion/groth16.
// Importing those packages would link all of gnark's curve gadgets into every program.
func withRecursionHash(outer, inner ecc.ID) gnarkbackend.VerifierOption {
	return func(config *gnarkbackend.VerifierConfig) error {
		var err error
		// gnark resets the first two before each use, and the third only after it, so they cannot share one state.
		for _, h := range []*hash.Hash{&config.ChallengeHash, &config.KZGFoldingHash, &config.HashToFieldFn} {
			if *h, err = recursion.NewShort(outer.ScalarField(), inner.ScalarField()); err != nil {
				return err
			}
		}
		return nil
	}
}
