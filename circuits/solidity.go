package circuits

import (
	"io"
	"math/big"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

const devComment = `// WARNING: this verifier holds a development key. Whoever ran its setup could forge proofs.
// Do not let it guard anything of value.
`

// WriteSolidity writes gnark's verifier contract for the key. That of a development key starts with
// a warning. There is no contract for BLS12-377 and BW6-761, nor for Groth16 without public values.
func (vk *VerifyingKey) WriteSolidity(w io.Writer) error {
	if vk == nil || vk.key == nil {
		return errNoKey
	}
	if vk.dev {
		return backend.WriteSolidity(w, vk.key, devComment)
	}
	return backend.WriteSolidity(w, vk.key, "")
}

// Calldata returns the call that asks the contract of [VerifyingKey.WriteSolidity] to verify a
// proof: the function's selector and its ABI-encoded arguments. It does not verify the proof. The
// error is an [*InputError] if a value is outside [0, p).
func Calldata(public []*big.Int, proof *Proof) ([]byte, error) {
	if proof == nil || proof.proof == nil {
		return nil, errNoProof
	}
	if err := checkReduced(public, proof.proof.Curve.ScalarField()); err != nil {
		return nil, err
	}
	return backend.Calldata(proof.proof, public)
}
