package recursion_test

import (
	"math/big"
	"testing"

	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/std/recursion/plonk"
	"github.com/consensys/gnark/test"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// requireRejected requires that the outer circuit fails in the named function of gnark.
func requireRejected(t *testing.T, outer, assignment frontend.Circuit, function string) {
	t.Helper()
	require.ErrorContains(t, test.IsSolved(outer, assignment, outerCurve.ScalarField()), function)
}

func TestGroth16OuterRejects(t *testing.T) {
	key := setUpInner(t.Context(), circuits.Groth16)
	proof := must(key.Prove(t.Context(), innerWitness(t.Context(), key, 7)))
	outer := newGroth16Outer(key.VerifyingKey())

	requireRejected(t, outer, assignGroth16(claim{3233, 8}, proof), "AssertProof")
	sevenPlusPrime := new(big.Int).Add(big.NewInt(7), innerCurve.ScalarField())
	requireRejected(t, outer, assignGroth16(claim{3233, sevenPlusPrime}, proof), "AssertIsInRange")

	spoiled := assignGroth16(claim{3233, 7}, proof)
	spoiled.Proof.Krs = spoiled.Proof.Ar
	requireRejected(t, outer, spoiled, "AssertProof")

	// The prover brings a key of its own, and a proof that holds for that key.
	ownKey := setUpInner(t.Context(), circuits.Groth16)
	forged := assignGroth16(claim{3233, 7}, must(ownKey.Prove(t.Context(), innerWitness(t.Context(), ownKey, 7))))
	forged.key = newGroth16Outer(ownKey.VerifyingKey()).key
	requireRejected(t, outer, forged, "AssertProof")
}

func TestPLONKOuterRejects(t *testing.T) {
	key := setUpInner(t.Context(), circuits.PLONK)
	option := plonk.GetNativeProverOptions(outerCurve.ScalarField(), innerCurve.ScalarField())
	proof := must(key.ProveWith(t.Context(), innerWitness(t.Context(), key, 7), option))
	outer := newPLONKOuter(key.Circuit(), key.VerifyingKey())

	requireRejected(t, outer, assignPLONK(claim{3233, 8}, proof), "assertIsEqual")

	// Only the last check, the pairing, can see that this point is wrong.
	spoiled := assignPLONK(claim{3233, 7}, proof)
	spoiled.Proof.ZShiftedOpening.Quotient = spoiled.Proof.Z.G1El
	requireRejected(t, outer, spoiled, "PairingCheck")
}

func TestErrorsNameThePLONKHash(t *testing.T) {
	key := setUpInner(t.Context(), circuits.PLONK)
	witness := innerWitness(t.Context(), key, 7)
	outer, inner := outerCurve.ScalarField(), innerCurve.ScalarField()

	plain := must(key.Prove(t.Context(), witness))
	err := key.VerifyingKey().VerifyWith(witness.Public(), plain, plonk.GetNativeVerifierOptions(outer, inner))
	require.ErrorContains(t, err, "it was made with the default hash")
	require.ErrorAs(t, err, new(*circuits.FalseError))

	forOuter := must(key.ProveWith(t.Context(), witness, plonk.GetNativeProverOptions(outer, inner)))
	err = key.VerifyingKey().Verify(witness.Public(), forOuter)
	require.ErrorContains(t, err, "the hash for a verifier inside a gnark circuit on bw6_761")
	require.ErrorAs(t, err, new(*circuits.FalseError))

	err = key.VerifyingKey().Verify([]*big.Int{big.NewInt(3233), big.NewInt(8)}, forOuter)
	require.EqualError(t, err, "the proof does not verify")
}

// The test engine has no constraints, and BindPublic does nothing on it.
func TestCompiledOuter(t *testing.T) {
	if !testenv.Long() {
		t.Skip("LLZKC_LONG_TESTS is not set")
	}
	key := setUpInner(t.Context(), circuits.Groth16)
	proof := must(key.Prove(t.Context(), innerWitness(t.Context(), key, 7)))
	system := must(frontend.Compile(outerCurve.ScalarField(), r1cs.NewBuilder, newGroth16Outer(key.VerifyingKey())))
	solve := func(claim claim) error {
		return system.IsSolved(must(frontend.NewWitness(assignGroth16(claim, proof), outerCurve.ScalarField())))
	}
	require.NoError(t, solve(claim{3233, 7}))
	require.ErrorContains(t, solve(claim{3233, 8}), "is not satisfied")
}
