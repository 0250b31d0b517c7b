package zkeyprover

import (
	"crypto/rand"
	"errors"
	"math/big"

	"github.com/consensys/gnark/backend/groth16"

	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// checkBlindable refuses a bare proof that blinding would not hide. No key from a real setup leads to one.
//
// Blinding moves a point only within the subgroup of prime order. If a wire's point in the key had a part outside
// it, that part of the proof would give away the wire's value modulo a small number. And an A at infinity stays there.
func checkBlindable(bare curves.Groth16Proof) error {
	if !bare.A.IsInSubgroup() || !bare.B.IsInSubgroup() || !bare.C.IsInSubgroup() {
		return errors.New("the key has points outside the subgroup of prime order, through which a proof would " +
			"leak the witness; do not use this key")
	}
	if bare.A.IsInfinity() {
		return errors.New("the key's points for A cancel out, which a proof would show; do not use this key")
	}
	return nil
}

// freshBlinding returns two random numbers below a prime, of which r is not 0.
func freshBlinding(prime *big.Int) (r, s *big.Int, err error) {
	one := big.NewInt(1)
	if r, err = rand.Int(rand.Reader, new(big.Int).Sub(prime, one)); err != nil {
		return nil, nil, err
	}
	if s, err = rand.Int(rand.Reader, prime); err != nil {
		return nil, nil, err
	}
	return r.Add(r, one), s, nil
}

// blind returns the proof (A/r, r·(B + s·δ), C + s·A) for the bare proof (A, B, C).
//
// The verifier compares e(A, B) with a product that has the factor e(C, δ). Both gain the factor e(A, δ)^s, so the new
// proof verifies exactly if the bare one does. It hides the witness perfectly: r makes its first point uniform among
// those not at infinity, s makes its second uniform whatever the first is, and only one third point then verifies.
// That needs no trust in the key beyond checkBlindable, and a δ in the subgroup and not at infinity, as any Key has.
//
// This is the known way to rerandomize a Groth16 proof. The blinding of Groth's paper, which adds r·δ to A, gives the
// same distribution but for an A at infinity. It needs B in G1 as well, which is one more multi-exponentiation.
func blind(key *zkey.Key, bare curves.Groth16Proof, r, s *big.Int) *snark.Proof {
	id := key.Curve.ID()
	delta := key.Curve.Groth16VerifyingKey(key.VerifyingKey().Groth16).DeltaG2
	proof := &snark.Proof{Scheme: snark.Groth16, Curve: id, Groth16: groth16.NewProof(id)}
	blinded := key.Curve.Groth16Proof(proof.Groth16)
	blinded.A.Set(bare.A.Times(new(big.Int).ModInverse(r, id.ScalarField())))
	blinded.B.Set(bare.B.Plus(delta.Times(s)).Times(r))
	blinded.C.Set(bare.C.Plus(bare.A.Times(s)))
	return proof
}
