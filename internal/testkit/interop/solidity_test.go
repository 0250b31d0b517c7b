package interop_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// checkContract requires that the key's contract accepts the proof, and rejects it for other values.
func checkContract(t *testing.T, backend circuits.Backend, vk *circuits.VerifyingKey, public []*big.Int, proof *circuits.Proof) {
	t.Helper()
	var source, stderr strings.Builder
	require.NoError(t, vk.WriteSolidity(&source))
	accepted, rejected := "", "revert"
	if backend == circuits.PLONK {
		accepted, rejected = strings.Repeat("0", 63)+"1", strings.Repeat("0", 64)
	}
	calls, want := [][]byte{must(circuits.Calldata(public, proof))}, []string{accepted}
	if len(public) > 0 {
		calls, want = append(calls, must(circuits.Calldata(changed(public), proof))), append(want, rejected)
	}
	cmd := exec.CommandContext(t.Context(), "node", "testdata/evm.cjs", filepath.Dir(testenv.NPM(t)))
	cmd.Stdin = bytes.NewReader(must(json.Marshal(struct {
		Source string   `json:"source"`
		Calls  [][]byte `json:"calls"`
	}{source.String(), calls})))
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	require.JSONEq(t, string(must(json.Marshal(want))), string(output))
}

// checkFromFiles exports from the JSON files, as the command does.
func checkFromFiles(t *testing.T, circuit *circuits.Circuit, witness *circuits.Witness) {
	t.Helper()
	pk, vk, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	proof := must(pk.Prove(t.Context(), witness))
	vk = must(circuits.ParseVerifyingKey("key", must(vk.MarshalJSON())))
	proof = must(circuits.ParseProof("proof", must(proof.MarshalJSON())))
	checkContract(t, circuit.Backend(), vk, witness.Public(), proof)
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
