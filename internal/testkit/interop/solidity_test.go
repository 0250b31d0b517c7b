package interop_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// gnarkContract is the key's contract for gnark's ABI. It must accept the proof, and reject it for other values.
func gnarkContract(t *testing.T, backend circuits.Backend, vk *circuits.VerifyingKey, public []*big.Int, proof *circuits.Proof) contract {
	t.Helper()
	var source strings.Builder
	require.NoError(t, vk.WriteSolidity(&source))
	name, accepted, rejected := "Verifier", returnsNothing, reverts
	if backend == circuits.PLONK {
		name, accepted, rejected = "PlonkVerifier", returnsTrue, returnsFalse
	}
	calls := []call{{about: "a good proof", Data: must(circuits.Calldata(public, proof)), want: accepted}}
	if len(public) > 0 {
		calls = append(calls, call{about: "another public value", Data: must(circuits.Calldata(changed(public), proof)), want: rejected})
	}
	return contract{Source: source.String(), Name: name, Optimize: true, Calls: calls}
}

// checkFromFiles exports from the JSON files, as the command does.
func checkFromFiles(t *testing.T, circuit *circuits.Circuit, witness *circuits.Witness) {
	t.Helper()
	pk, vk, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	proof := must(pk.Prove(t.Context(), witness))
	vk = must(circuits.ParseVerifyingKey("key", must(vk.MarshalJSON())))
	proof = must(circuits.ParseProof("proof", must(proof.MarshalJSON())))
	checkOnEVM(t, gnarkContract(t, circuit.Backend(), vk, witness.Public(), proof))
}

func TestSolidity(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	for _, backend := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
		for _, curve := range []string{"bn128", "bls12381"} {
			t.Run(string(backend)+"/"+curve, func(t *testing.T) {
				t.Parallel()
				circuit, witness := product(t, circuits.Options{Backend: backend, Field: curve})
				checkFromFiles(t, circuit, witness)
			})
		}
	}
}

func TestSolidityWithoutPublicValues(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	circuit, witness := solve(t, "testdata/private.llzk", `[1]`, circuits.Options{Backend: circuits.PLONK})
	require.Empty(t, witness.Public())
	checkFromFiles(t, circuit, witness)
}
