package backend

import (
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	"golang.org/x/crypto/sha3"
)

const wordBytes = 32

func checkEVM(scheme Scheme, curve ecc.ID, public int) error {
	if curve != ecc.BN254 && curve != ecc.BLS12_381 {
		return fmt.Errorf("there is no Solidity verifier for %s: the EVM has pairings only for BN254 and BLS12-381", curve)
	}
	if scheme == Groth16 && public == 0 {
		return errors.New("the Groth16 Solidity verifier needs at least one public value; make an input or output public, or use the plonk backend")
	}
	return nil
}

// WriteSolidity writes gnark's verifier contract for the key, after a comment that may be empty.
func (vk *VerifyingKey) WriteSolidity(w io.Writer, comment string) (err error) {
	defer guard("exporting Solidity", &err)
	if err := checkEVM(vk.Scheme, vk.Curve, vk.Public); err != nil {
		return err
	}
	if _, err := io.WriteString(w, comment); err != nil {
		return err
	}
	if vk.Scheme == Groth16 {
		return scratchCopy(vk.Groth16).ExportSolidity(w)
	}
	return vk.PLONK.ExportSolidity(w)
}

// Calldata returns the ABI encoding of a call to the contract of WriteSolidity, with its selector.
// The public values must be reduced.
func (p *Proof) Calldata(public []*big.Int) (_ []byte, err error) {
	defer guard("encoding calldata", &err)
	if err := checkEVM(p.Scheme, p.Curve, len(public)); err != nil {
		return nil, err
	}
	type marshaler interface{ MarshalSolidity() []byte }
	var values []byte
	for _, x := range public {
		values = append(values, x.FillBytes(make([]byte, wordBytes))...)
	}
	// A proof is a whole number of words, so it needs no padding.
	if p.Scheme == Groth16 {
		proof := p.Groth16.(marshaler).MarshalSolidity()
		return call(fmt.Sprintf("verifyProof(bytes,uint256[%d])", len(public)),
			word(wordBytes+len(values)), values, word(len(proof)), proof), nil
	}
	proof := p.PLONK.(marshaler).MarshalSolidity()
	return call("Verify(bytes,uint256[])",
		word(2*wordBytes), word(3*wordBytes+len(proof)), word(len(proof)), proof, word(len(public)), values), nil
}

func word(n int) []byte { return big.NewInt(int64(n)).FillBytes(make([]byte, wordBytes)) }

func call(signature string, arguments ...[]byte) []byte {
	hash := sha3.NewLegacyKeccak256()
	hash.Write([]byte(signature))
	data := hash.Sum(nil)[:4]
	for _, argument := range arguments {
		data = append(data, argument...)
	}
	return data
}
