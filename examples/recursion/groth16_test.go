package recursion_test

import (
	"context"
	"fmt"

	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/std/recursion/groth16"
	"github.com/consensys/gnark/test"

	"github.com/llzkc/llzkc/circuits"
)

// groth16Outer holds if Proof is a valid Groth16 proof of Claim.
type groth16Outer struct {
	Claim claim `gnark:",public"`
	Proof groth16.Proof[g1, g2]
	// The key is a constant of the circuit. As a secret variable, it could be any key that the prover likes.
	key groth16.VerifyingKey[g1, g2, gt] `gnark:"-"`
}

func (c *groth16Outer) Define(api frontend.API) error {
	public, err := c.Claim.scalars(api)
	if err != nil {
		return err
	}
	verifier, err := groth16.NewVerifier[scalar, g1, g2, gt](api)
	if err != nil {
		return err
	}
	// The outer prover chooses the proof's points, and gnark checks that they are in their groups only if asked.
	err = verifier.AssertProof(c.key, c.Proof, groth16.Witness[scalar]{Public: public}, groth16.WithSubgroupCheck())
	if err != nil {
		return err
	}
	// If the outer circuit is proved with Groth16, this ties that proof to the claim.
	return circuits.BindPublic(api, c.Claim)
}

// newGroth16Outer returns the circuit for an inner key. It is what frontend.Compile takes.
func newGroth16Outer(key *circuits.VerifyingKey) *groth16Outer {
	return &groth16Outer{key: must(groth16.ValueOfVerifyingKeyFixed[g1, g2, gt](must(key.GnarkGroth16())))}
}

// assignGroth16 returns the values of the circuit's variables. It is what frontend.NewWitness takes.
func assignGroth16(claim claim, proof *circuits.Proof) *groth16Outer {
	return &groth16Outer{Claim: claim, Proof: must(groth16.ValueOfProof[g1, g2](must(proof.GnarkGroth16())))}
}

func Example_groth16() {
	ctx := context.Background()
	key := setUpInner(ctx, circuits.Groth16)
	witness := innerWitness(ctx, key, 7)

	// Any Groth16 proof will do, also one from ParseProof. For a circuit with lookups, see lookups_test.go.
	proof := must(key.Prove(ctx, witness))

	// gnark's test engine runs the outer circuit. A program would compile it, set it up and prove it like any other.
	outer := newGroth16Outer(key.VerifyingKey())
	err := test.IsSolved(outer, assignGroth16(claimOf(witness.Public()), proof), outerCurve.ScalarField())
	fmt.Println("the outer circuit holds:", err == nil)
	// Output: the outer circuit holds: true
}
