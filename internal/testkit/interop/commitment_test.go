package interop_test

import (
	"encoding/json"
	"math/big"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// proveTwice sets a sample up, and returns the JSON of its key and of two proofs of one witness.
func proveTwice(t *testing.T, b circuits.Backend, s lookuptest.Sample) (key, proof, another []byte) {
	circuit := must(backend.FromRows(s.Rows, s.Lookups))
	if b == circuits.PLONK {
		circuit = must(backend.FromGates(lowertest.Gates(s.Rows), s.Lookups))
	}
	pk, vk, err := circuit.ThrowawaySetup()
	require.NoError(t, err)
	prove := func() []byte { return must(prooffile.MarshalProof(must(pk.Prove(s.Assignment)))) }
	return must(prooffile.MarshalKey(vk, true)), prove(), prove()
}

func membersOf(t *testing.T, file []byte) (members map[string]json.RawMessage) {
	require.NoError(t, json.Unmarshal(file, &members))
	return members
}

// sampleContract is the contract of a sample, with the calls of gnarkContract. More calls each replace some members
// of the proof with those of another, and must fail.
func sampleContract(t *testing.T, b circuits.Backend, s lookuptest.Sample, replaced map[string][]string) contract {
	key, proof, another := proveTwice(t, b, s)
	public := []*big.Int{s.Rows.Pool.Big(s.Public()[0])}
	c := gnarkContract(t, b, must(circuits.ParseVerifyingKey("key", key)), public, must(circuits.ParseProof("proof", proof)))
	rejected := c.Calls[1].want
	for about, names := range replaced {
		mixed := membersOf(t, proof)
		for _, name := range names {
			mixed[name] = membersOf(t, another)[name]
		}
		data := must(circuits.Calldata(public, must(circuits.ParseProof("mixed", must(json.Marshal(mixed))))))
		c.Calls = append(c.Calls, call{about: about, Data: data, want: rejected})
	}
	t.Logf("%s on %s, lookups %t: %d bytes of calldata", b, s.Rows.Pool.Curve(), s.Lookups != nil, len(c.Calls[0].Data))
	return c
}

// With -v this prints the gas of each contract, and on BN254 also that of the same rows without their lookups.
func TestSolidityWithACommitment(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	replaced := map[circuits.Backend]map[string][]string{
		circuits.Groth16: {
			"another commitment":                {"commitment"},
			"another proof of knowledge":        {"commitment_pok"},
			"another commitment with its proof": {"commitment", "commitment_pok"},
		},
		circuits.PLONK: {
			"another commitment":   {"commitment"},
			"another value of Qcp": {"eval_qcp"},
		},
	}
	var contracts []contract
	for _, b := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
		plain := lookuptest.Small(must(field.Named("bn254")))
		plain.Lookups = nil
		contracts = append(contracts, sampleContract(t, b, plain, nil))
		for _, curve := range []string{"bn254", "bls12381"} {
			contracts = append(contracts, sampleContract(t, b, lookuptest.Small(must(field.Named(curve))), replaced[b]))
		}
	}
	checkOnEVM(t, contracts...)
}

func TestSolidityOfACircuitWithLookups(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	input := must(os.ReadFile(testenv.Root("examples", "lookups", "input.json")))
	for _, b := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
		opts := circuits.Options{Backend: b, Lookups: true}
		circuit, witness := solve(t, testenv.Root("examples", "lookups", "payroll.circom"), string(input), opts)
		require.True(t, circuit.HasLookups())
		checkFromFiles(t, circuit, witness)
	}
}

// snarkjs does not look at the protocol. It must not get as far as a verdict, which would leave out the commitment.
func TestSnarkjsCannotReadACommitment(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	f := folder{t, t.TempDir()}
	s := lookuptest.Small(must(field.Named("bn254")))
	key, proof, _ := proveTwice(t, circuits.Groth16, s)
	s.Lookups = nil
	plainKey, plainProof, _ := proveTwice(t, circuits.Groth16, s)
	f.write("key.json", key)
	f.write("proof.json", proof)
	f.write("plain_key.json", plainKey)
	f.write("plain_proof.json", plainProof)
	f.write("public.json", []byte(`["2"]`))
	require.Contains(t, f.snarkjs(true, "groth16 verify plain_key.json public.json plain_proof.json"), "OK!")
	require.Contains(t, f.snarkjs(false, "groth16 verify key.json public.json plain_proof.json"), "TypeError")
	require.Contains(t, f.snarkjs(false, "groth16 verify plain_key.json public.json proof.json"), "TypeError")
}
