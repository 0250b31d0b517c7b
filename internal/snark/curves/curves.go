// Package curves holds all code that differs from curve to curve, so that no other package has any.
//
// gnark has a copy of each of its types for each curve. Its keys for BN254 and for BLS12-381 have the same
// fields, but no common type reaches those, and Go's generics cannot name a field. This package bridges that
// with views. A view is a struct whose fields point into one of gnark's objects, and whose type is the same on
// every curve. For example, this sets α in a verifying key on any curve:
//
//	curve, _ := curves.Of(id)
//	alpha, err := curve.G1().Decode(data, 1)
//	curve.Groth16VerifyingKey(key).AlphaG1.Set(alpha.At(0))
//
// The views name gnark's fields in plain Go, so a field that gnark renames fails to compile. Mixing curves or
// groups is a bug in the caller, and panics.
//
// The package also computes with long lists of points, in code that is written once for all curves. [Arithmetic]
// makes keys: many sums with the circuit's coefficients, which are public. [ZKeyCurve] makes proofs: a few long sums
// with the values of a witness.
//
// To add an operation, declare it in [Curve] and write it in bn254.go. One that only the curves with Powers of
// Tau files need goes into [PtauCurve] and bn254_ptau.go, and one for .zkey files into [ZKeyCurve] and
// bn254_zkey.go. Then run "go generate", which copies those files for the other curves. A test fails while a copy is
// stale.
package curves

//go:generate go run ./copycurves

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/kzg"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A Curve is one of the curves that gnark proves on.
type Curve interface {
	ID() ecc.ID
	// G1 and G2 return the two groups whose points the curve's pairing takes.
	G1() Group
	G2() Group

	// NewR1CS and NewSparseR1CS return empty constraint systems, for Groth16 and for PLONK.
	NewR1CS(capacity int) constraint.R1CS[constraint.U64]
	NewSparseR1CS(capacity int) constraint.SparseR1CS[constraint.U64]
	// Element returns the curve's fr.Element with these limbs, which is what gnark's witness.Fill takes.
	Element(limbs field.Limbs) any
	// SRSOfSecret returns the reference string for a PLONK domain of the given size, from a τ that is known.
	SRSOfSecret(domain uint64, tau *big.Int) (SRS, error)

	// These return views of gnark's objects, which must be on this curve.
	Groth16Proof(groth16.Proof) Groth16Proof
	Groth16VerifyingKey(groth16.VerifyingKey) Groth16VerifyingKey
	Groth16ProvingKey(groth16.ProvingKey) Groth16ProvingKey
	PLONKProof(plonk.Proof) PLONKProof
	PLONKVerifyingKey(plonk.VerifyingKey) PLONKVerifyingKey
	PLONKProvingKey(plonk.ProvingKey) PLONKProvingKey
}

// All returns the curves that gnark proves on.
func All() []Curve {
	return []Curve{bn254Curve{}, bls12381Curve{}, bls12377Curve{}, bw6761Curve{}}
}

// Of returns the curve with an ID, or false if gnark does not prove on it.
func Of(id ecc.ID) (Curve, bool) { return find(All(), id) }

func find[C Curve](candidates []C, id ecc.ID) (curve C, found bool) {
	for _, candidate := range candidates {
		if candidate.ID() == id {
			return candidate, true
		}
	}
	return curve, false
}

// An SRS is the structured reference string that PLONK's keys are made from: multiples of a generator by the
// powers of a secret, τ. gnark wants it in two forms.
type SRS struct {
	Canonical kzg.SRS // commits to a polynomial that is given by its coefficients
	Lagrange  kzg.SRS // commits to one that is given by its values on the domain
}

// BlindingPowers is how many more powers of τ than the size of its domain PLONK needs. The prover hides its
// polynomials by adding random terms of higher degree.
const BlindingPowers = 3
