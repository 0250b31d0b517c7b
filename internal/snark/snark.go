// Package snark holds gnark's proofs and verifying keys as data, each with its proof system and its curve.
//
// The prover makes and checks them, and the file formats read and write them, so they lie below both. gnark's
// own types are opaque interfaces. Package curves gives access to the points inside them.
package snark

import (
	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
)

// A Scheme is a proof system.
type Scheme uint8

// The schemes that gnark has.
const (
	Groth16 Scheme = iota
	PLONK
)

func (s Scheme) String() string {
	if s == PLONK {
		return "plonk"
	}
	return "groth16"
}

// A Proof is gnark's proof, without the public values. Only the field of its scheme is set.
type Proof struct {
	Scheme Scheme
	Curve  ecc.ID
	// HasCommitment is set for a circuit with lookups. Its proofs have one commitment, and all others have none.
	HasCommitment bool
	Groth16       groth16.Proof
	PLONK         plonk.Proof
}

// A VerifyingKey checks the proofs of one circuit, and does not need that circuit. Only the field of its scheme
// is set.
type VerifyingKey struct {
	Scheme        Scheme
	Curve         ecc.ID
	Public        int  // the number of public values
	HasCommitment bool // as in a Proof
	Groth16       groth16.VerifyingKey
	PLONK         plonk.VerifyingKey
}
