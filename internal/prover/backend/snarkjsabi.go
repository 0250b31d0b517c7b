package backend

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"text/template"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/snark"
)

// This file gives gnark's Groth16 contract the function that snarkjs's has, so that it can take that one's place.

// snarkjsWrapper is the template of the contract that follows gnark's. It takes the number of public values.
//
//go:embed snarkjsabi.sol.tmpl
var snarkjsWrapper string

const snarkjsHeader = `// Deploy Groth16Verifier, at the end of this file.
// It inherits the key and the check from gnark's contract.
`

// checkSnarkjsABI refuses the keys and proofs that the arguments of snarkjs's function cannot hold.
func checkSnarkjsABI(scheme snark.Scheme, curve ecc.ID, hasCommitment bool, public int) error {
	switch {
	case scheme != snark.Groth16:
		return errors.New("the snarkjs ABI is only for Groth16, since gnark's PLONK proofs are not those of snarkjs; " +
			"use the gnark ABI")
	case hasCommitment:
		return errors.New("the snarkjs ABI is not for a circuit with lookups, since it has no place for " +
			"the proof's commitment; use the gnark ABI")
	case curve == ecc.BLS12_381:
		return errors.New("the snarkjs ABI is only for BN254, since a coordinate of BLS12-381 does not fit " +
			"into its uint256; use the gnark ABI")
	}
	return checkEVM(scheme, curve, public)
}

// WriteSnarkjsSolidity writes the contract Groth16Verifier for the key, after a comment that may be empty.
func WriteSnarkjsSolidity(w io.Writer, vk *snark.VerifyingKey, comment string) error {
	if err := checkSnarkjsABI(vk.Scheme, vk.Curve, vk.HasCommitment, vk.Public); err != nil {
		return err
	}
	var gnarks strings.Builder
	if err := WriteSolidity(&gnarks, vk, ""); err != nil {
		return err
	}
	base, err := asBaseContract(gnarks.String())
	if err != nil {
		return err
	}
	wrapper, err := template.New("wrapper").Parse(snarkjsWrapper)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, comment+snarkjsHeader+base); err != nil {
		return err
	}
	return wrapper.Execute(w, vk.Public)
}

// asBaseContract changes two declarations of gnark's contract, and none of its code. As an abstract contract it
// cannot be deployed by mistake. Its function gets another name, because some clients, such as ethers 5, cannot
// call an overloaded function by its name alone.
func asBaseContract(source string) (string, error) {
	for _, change := range []struct{ from, to string }{
		{"\ncontract Verifier {", "\nabstract contract GnarkVerifier {"},
		{" function verifyProof(", " function requireValidProof("},
	} {
		if strings.Count(source, change.from) != 1 {
			return "", fmt.Errorf("cannot wrap the contract of this version of gnark, which does not have one %q; "+
				"build with the version that llzkc's go.mod names", strings.TrimSpace(change.from))
		}
		source = strings.Replace(source, change.from, change.to, 1)
	}
	return source, nil
}

// SnarkjsCalldata returns the ABI encoding of a call to the contract of WriteSnarkjsSolidity, or to that of snarkjs,
// with its selector. The public values must be reduced.
func SnarkjsCalldata(proof *snark.Proof, public []*big.Int) (_ []byte, err error) {
	defer guard("encoding calldata", &err)
	if err := checkSnarkjsABI(proof.Scheme, proof.Curve, proof.HasCommitment, len(public)); err != nil {
		return nil, err
	}
	signature := fmt.Sprintf("verifyProof(uint256[2],uint256[2][2],uint256[2],uint256[%d])", len(public))
	// gnark and snarkjs both order the words as the pairing precompile does, where a coordinate in G2 has its
	// imaginary part first. proof.json has it last.
	points := proof.Groth16.(solidityProof).MarshalSolidity()
	return slices.Concat(selector(signature), points, words(public)), nil
}
