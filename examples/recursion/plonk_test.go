package recursion_test

import (
	"context"
	"fmt"

	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/std/recursion/plonk"
	"github.com/consensys/gnark/test"

	"github.com/llzkc/llzkc/circuits"
)

// plonkOuter holds if Proof is a valid PLONK proof of Claim.
type plonkOuter struct {
	Claim claim `gnark:",public"`
	Proof plonk.Proof[scalar, g1, g2]
	// The key is a constant of the circuit. As a secret variable, it could be any key that the prover likes.
	key plonk.VerifyingKey[scalar, g1, g2] `gnark:"-"`
}

func (c *plonkOuter) Define(api frontend.API) error {
	public, err := c.Claim.scalars(api)
	if err != nil {
		return err
	}
	verifier, err := plonk.NewVerifier[scalar, g1, g2, gt](api)
	if err != nil {
		return err
	}
	if err := verifier.AssertProof(c.key, c.Proof, plonk.Witness[scalar]{Public: public}); err != nil {
		return err
	}
	// If the outer circuit is proved with Groth16, this ties that proof to the claim.
	return circuits.BindPublic(api, c.Claim)
}

// newPLONKOuter returns the circuit for an inner circuit and its key. It is what frontend.Compile takes.
func newPLONKOuter(inner *circuits.Circuit, key *circuits.VerifyingKey) *plonkOuter {
	return &plonkOuter{
		Proof: plonk.PlaceholderProof[scalar, g1, g2](must(inner.Gnark())), // gives the proof's lists their lengths
		key:   must(plonk.ValueOfVerifyingKey[scalar, g1, g2](must(key.GnarkPLONK()))),
	}
}

// assignPLONK returns the values of the circuit's variables. It is what frontend.NewWitness takes.
func assignPLONK(claim claim, proof *circuits.Proof) *plonkOuter {
	return &plonkOuter{Claim: claim, Proof: must(plonk.ValueOfProof[scalar, g1, g2](must(proof.GnarkPLONK())))}
}

func Example_plonk() {
	ctx := context.Background()
	key := setUpInner(ctx, circuits.PLONK)
	witness := innerWitness(ctx, key, 7)

	// A PLONK prover gets its challenges by hashing what it has said so far, and the verifier must get the same.
	// Prove hashes with SHA-256, but the verifier in a circuit hashes with MiMC, which is far cheaper there. So
	// the proof must be made for the outer circuit.
	proverOption := plonk.GetNativeProverOptions(outerCurve.ScalarField(), innerCurve.ScalarField())
	proof := must(key.ProveWith(ctx, witness, proverOption))

	// The outer circuit fails on a wrong proof with no more than two numbers that differ. So check a proof first,
	// above all one from elsewhere. If it has the other hash, the error says so.
	verifierOption := plonk.GetNativeVerifierOptions(outerCurve.ScalarField(), innerCurve.ScalarField())
	err := key.VerifyingKey().VerifyWith(witness.Public(), proof, verifierOption)
	fmt.Println("the inner proof verifies:", err == nil)

	// gnark's test engine runs the outer circuit. A program would compile it, set it up and prove it like any other.
	outer := newPLONKOuter(key.Circuit(), key.VerifyingKey())
	err = test.IsSolved(outer, assignPLONK(claimOf(witness.Public()), proof), outerCurve.ScalarField())
	fmt.Println("the outer circuit holds:", err == nil)
	// Output:
	// the inner proof verifies: true
	// the outer circuit holds: true
}
