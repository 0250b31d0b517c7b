package recursion_test

import (
	"testing"

	"github.com/consensys/gnark/std/recursion/groth16"
	"github.com/consensys/gnark/std/recursion/plonk"
	"github.com/consensys/gnark/test"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// setUpWithLookups returns a key for an inner circuit with lookups and two public values, and a witness.
func setUpWithLookups(t *testing.T, backend circuits.Backend) (*circuits.ProvingKey, *circuits.Witness) {
	options := circuits.Options{Backend: backend, Field: "bls12-377", Lookups: true, Main: "Payroll(8)"}
	circuit := must(circuits.CompileFile(t.Context(), "../lookups/payroll.circom", options))
	require.True(t, circuit.HasLookups())
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	input := must(circuits.InputFile("../lookups/input.json"))
	return key, must(circuit.Witness(t.Context(), input, circuits.WitnessOptions{}))
}

// With lookups a Groth16 proof has a commitment, whose hash must be the one that the outer circuit computes.
func TestGroth16WithLookups(t *testing.T) {
	key, witness := setUpWithLookups(t, circuits.Groth16)
	outer := newGroth16Outer(key.VerifyingKey())
	outer.Proof = groth16.PlaceholderProof[g1, g2](must(key.Circuit().Gnark())) // makes room for the commitment
	claim := claimOf(witness.Public())

	option := groth16.GetNativeProverOptions(outerCurve.ScalarField(), innerCurve.ScalarField())
	proof := must(key.ProveWith(t.Context(), witness, option))
	require.NoError(t, test.IsSolved(outer, assignGroth16(claim, proof), outerCurve.ScalarField()))

	withKeccak := must(key.Prove(t.Context(), witness))
	requireRejected(t, outer, assignGroth16(claim, withKeccak), "AssertProof")
}

func TestPLONKWithLookups(t *testing.T) {
	key, witness := setUpWithLookups(t, circuits.PLONK)
	outer := newPLONKOuter(key.Circuit(), key.VerifyingKey())
	option := plonk.GetNativeProverOptions(outerCurve.ScalarField(), innerCurve.ScalarField())
	proof := must(key.ProveWith(t.Context(), witness, option))
	require.NoError(t, test.IsSolved(outer, assignPLONK(claimOf(witness.Public()), proof), outerCurve.ScalarField()))
}
