package backend

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/snark"

	"github.com/consensys/gnark-crypto/ecc"
	"golang.org/x/crypto/sha3"
)

// The sizes in an ABI encoding, which is how a call to a contract is spelled.
const (
	selectorBytes = 4 // the start of the hash of the function's signature
	wordBytes     = 32
)

// checkEVM refuses the keys and proofs that no contract can check.
func checkEVM(scheme snark.Scheme, curve ecc.ID, public int) error {
	if curve != ecc.BN254 && curve != ecc.BLS12_381 {
		return fmt.Errorf("there is no Solidity verifier for %s: "+
			"the EVM has pairings only for BN254 and BLS12-381", curve)
	}
	if scheme == snark.Groth16 && public == 0 {
		return errors.New("the Groth16 Solidity verifier needs at least one public value; " +
			"make an input or output public, or use the plonk backend with the gnark ABI")
	}
	return nil
}

// WriteSolidity writes gnark's verifier contract for the key, after a comment that may be empty.
func WriteSolidity(w io.Writer, vk *snark.VerifyingKey, comment string) (err error) {
	defer guard("exporting Solidity", &err)
	if err := checkEVM(vk.Scheme, vk.Curve, vk.Public); err != nil {
		return err
	}
	if _, err := io.WriteString(w, comment); err != nil {
		return err
	}
	if vk.Scheme == snark.Groth16 {
		return scratchCopy(vk.Groth16).ExportSolidity(w)
	}
	return vk.PLONK.ExportSolidity(w)
}

// Calldata returns the ABI encoding of a call to the contract of WriteSolidity, with its selector.
// The public values must be reduced.
func Calldata(proof *snark.Proof, public []*big.Int) (_ []byte, err error) {
	defer guard("encoding calldata", &err)
	if err := checkEVM(proof.Scheme, proof.Curve, len(public)); err != nil {
		return nil, err
	}
	values := words(public)
	if proof.Scheme == snark.Groth16 {
		return groth16Call(proof.Groth16.(solidityProof), values), nil
	}
	return plonkCall(proof.PLONK.(solidityProof), values), nil
}

// A solidityProof is one of gnark's proofs on a curve that has a contract.
type solidityProof interface{ MarshalSolidity() []byte }

// In the two calls below, an argument of fixed size stands in its place. One of varying size comes after all
// others, as its length and its contents, and only its offset stands in its place. A proof is a whole number of
// words, so it needs no padding.

func groth16Call(proof solidityProof, values []byte) []byte {
	signature := fmt.Sprintf("verifyProof(bytes,uint256[%d])", len(values)/wordBytes)
	proofBytes := proof.MarshalSolidity()
	proofOffset := wordBytes + len(values)
	return slices.Concat(selector(signature), word(proofOffset), values, word(len(proofBytes)), proofBytes)
}

func plonkCall(proof solidityProof, values []byte) []byte {
	proofBytes := proof.MarshalSolidity()
	proofOffset := 2 * wordBytes // after the two offsets
	valuesOffset := proofOffset + wordBytes + len(proofBytes)
	return slices.Concat(
		selector("Verify(bytes,uint256[])"), word(proofOffset), word(valuesOffset),
		word(len(proofBytes)), proofBytes,
		word(len(values)/wordBytes), values,
	)
}

func words(numbers []*big.Int) []byte {
	var encoded []byte
	for _, x := range numbers {
		encoded = append(encoded, x.FillBytes(make([]byte, wordBytes))...)
	}
	return encoded
}

func word(n int) []byte { return words([]*big.Int{big.NewInt(int64(n))}) }

func selector(signature string) []byte {
	hash := sha3.NewLegacyKeccak256()
	hash.Write([]byte(signature))
	return hash.Sum(nil)[:selectorBytes]
}
