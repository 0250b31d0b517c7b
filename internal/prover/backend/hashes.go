package backend

import (
	"fmt"

	"github.com/consensys/gnark-crypto/ecc"
	gnarkbackend "github.com/consensys/gnark/backend"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/std/recursion"

	"github.com/llzkc/llzkc/internal/snark"
)

// explainPLONKFailure returns the error for a PLONK proof that did not verify. It always wraps ErrInvalidProof.
//
// A PLONK proof does not record the hashes that gave its challenges, and with others it looks just like a false
// one. So this tries the hashes that provers are known to use, to tell the user which of the two it is.
func explainPLONKFailure(vk *snark.VerifyingKey, proof *snark.Proof, public witness.Witness, hadOptions bool) error {
	if hadOptions && gnarkplonk.Verify(proof.PLONK, vk.PLONK, public) == nil {
		return fmt.Errorf("%w with these options, because it was made with the default hash, SHA-256; "+
			"make it with ProveWith and the matching prover options", ErrInvalidProof)
	}
	for _, outer := range []ecc.ID{ecc.BW6_761, ecc.BN254, ecc.BLS12_381, ecc.BLS12_377} {
		if gnarkplonk.Verify(proof.PLONK, vk.PLONK, public, withRecursionHash(outer, vk.Curve)) == nil {
			return fmt.Errorf("%w here, because it was made with the hash for a verifier inside a gnark circuit "+
				"on %s; make another without prover options, or check this one in Go with VerifyWith",
				ErrInvalidProof, outer)
		}
	}
	return ErrInvalidProof
}

// withRecursionHash does what GetNativeVerifierOptions of gnark's std/recursion/plonk does. Importing that package
// would link all of gnark's curve gadgets into every program.
func withRecursionHash(outer, inner ecc.ID) gnarkbackend.VerifierOption {
	return func(config *gnarkbackend.VerifierConfig) error {
		hash, err := recursion.NewShort(outer.ScalarField(), inner.ScalarField())
		config.ChallengeHash, config.KZGFoldingHash = hash, hash // gnark resets a hash before each use
		return err
	}
}
