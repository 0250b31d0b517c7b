package circuits

import (
	"fmt"
	"io"
	"math/big"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

// An ABI is the way in which a verifier contract is called. The empty one means [GnarkABI].
type ABI string

const (
	// GnarkABI is that of gnark's contracts. For Groth16 it is verifyProof(bytes, uint256[N]), which
	// reverts for a bad proof, and for PLONK Verify(bytes, uint256[]).
	GnarkABI ABI = "gnark"
	// SnarkjsABI is that of snarkjs's contract Groth16Verifier: verifyProof(a, b, c, public), which
	// returns false for a bad proof. It is only for Groth16 on BN254, without lookups.
	SnarkjsABI ABI = "snarkjs"
)

func (abi ABI) unknown() error {
	return fmt.Errorf("unknown ABI %q; use gnark or snarkjs", string(abi))
}

const devComment = `// WARNING: this verifier holds a development key. Whoever ran its setup could forge proofs.
// Do not let it guard anything of value.
`

// WriteSolidity writes gnark's verifier contract for the key. That of a development key starts with
// a warning. There is no contract for BLS12-377 and BW6-761, nor for Groth16 without public values.
func (vk *VerifyingKey) WriteSolidity(w io.Writer) error { return vk.WriteSolidityWith(w, GnarkABI) }

// WriteSolidityWith is [VerifyingKey.WriteSolidity] for a contract with the given ABI.
func (vk *VerifyingKey) WriteSolidityWith(w io.Writer, abi ABI) error {
	if vk == nil || vk.key == nil {
		return errNoKey
	}
	comment := ""
	if vk.dev {
		comment = devComment
	}
	switch abi {
	case "", GnarkABI:
		return backend.WriteSolidity(w, vk.key, comment)
	case SnarkjsABI:
		return backend.WriteSnarkjsSolidity(w, vk.key, comment)
	}
	return abi.unknown()
}

// Calldata returns the call that asks the contract of [VerifyingKey.WriteSolidity] to verify a
// proof: the function's selector and its ABI-encoded arguments. It does not verify the proof. The
// error is an [*InputError] if a value is outside [0, p).
func Calldata(public []*big.Int, proof *Proof) ([]byte, error) {
	return CalldataWith(public, proof, GnarkABI)
}

// CalldataWith is [Calldata] for a contract with the given ABI. With [SnarkjsABI], that may also be
// the contract that snarkjs wrote for the key.
func CalldataWith(public []*big.Int, proof *Proof, abi ABI) ([]byte, error) {
	if proof == nil || proof.proof == nil {
		return nil, errNoProof
	}
	if err := checkReduced(public, proof.proof.Curve.ScalarField()); err != nil {
		return nil, err
	}
	switch abi {
	case "", GnarkABI:
		return backend.Calldata(proof.proof, public)
	case SnarkjsABI:
		return backend.SnarkjsCalldata(proof.proof, public)
	}
	return nil, abi.unknown()
}
