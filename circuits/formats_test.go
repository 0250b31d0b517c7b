package circuits_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// The files under testdata/formats stand for those that users keep. If a test here fails, fix the
// code: the files must never be made again.

func storedFolder(path ...string) folder {
	return folder(filepath.Join(testenv.Root("testdata", "formats", "v1"), filepath.Join(path...)))
}

func stored(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(string(storedFolder(path...)))
	require.NoError(t, err)
	return data
}

func storedCircuit(t testing.TB, name string, backend circuits.Backend) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), name, stored(t, name, string(backend)+".llzkc"), circuits.Options{})
	require.NoError(t, err)
	require.Equal(t, backend, circuit.Backend())
	return circuit
}

func storedFiles(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(string(storedFolder(pattern)))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func TestStoredCircuits(t *testing.T) {
	for _, path := range storedFiles(t, "*/output.json") {
		f, name := folder(filepath.Dir(path)), filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			for _, backend := range backends {
				circuit := storedCircuit(t, name, backend)
				f.checkWitnesses(t, circuit)
				f.checkProof(t, circuit)
			}
		})
	}
}

func TestStoredCircuitWithLogsAndNames(t *testing.T) {
	f := folder(testenv.Root("testdata", "formats", "v2", "names_and_logs"))
	circuit, err := circuits.CompileFile(t.Context(), f.path("groth16.llzkc"), circuits.Options{})
	require.NoError(t, err)
	f.checkWitnesses(t, circuit)
	f.checkProof(t, circuit)
	lines, err := loggedBy(t, circuit, `{"x": 3, "main.grid[1][0].result": 81}`)
	require.NoError(t, err)
	require.Equal(t, linesForThree, lines)
}

// An older release would ignore the addend of a hint, and compute a wrong witness. So it must refuse the version.
func TestStoredCircuitWithAddends(t *testing.T) {
	f := folder(testenv.Root("testdata", "formats", "v5"))
	for _, backend := range backends {
		circuit, err := circuits.CompileFile(t.Context(), f.path(string(backend)+".llzkc"), circuits.Options{})
		require.NoError(t, err)
		require.False(t, circuit.HasLookups())
		f.checkWitnesses(t, circuit)
		f.checkProof(t, circuit)
	}
	for revision, version := range map[int]uint32{1: 1, 2: 5} {
		var file bytes.Buffer
		require.NoError(t, f.compile(t, circuits.Options{Revision: revision}).Save(&file))
		const magicBytes = 8
		require.Equal(t, version, binary.LittleEndian.Uint32(file.Bytes()[magicBytes:]), "revision %d", revision)
	}
}

// storedWithAttachments lists the samples of version 3, which all hold the circuit of the kit.
var storedWithAttachments = []string{"zkey.llzkc", "r1cs.llzkc", "source.llzkc"}

func TestStoredCircuitsWithAttachments(t *testing.T) {
	k := kitOn("bn254")
	for _, name := range storedWithAttachments {
		t.Run(name, func(t *testing.T) {
			circuit, err := circuits.CompileFile(t.Context(), testenv.Root("testdata", "formats", "v3", name), circuits.Options{})
			require.NoError(t, err)
			require.Equal(t, []circuits.InputPort{
				{Name: "n", Shape: []int{}, Public: true}, {Name: "factors", Shape: []int{2}},
			}, circuit.Inputs())
			key := k.keyOf(t, circuit)
			k.requireProof(t, key, k.input(t, "../input.json"))
			k.requireProof(t, key, k.input(t, "kit.wtns"))
			_, err = proveInput(t.Context(), key, circuits.InputJSON("false.json", []byte(falseKitInput)))
			require.ErrorAs(t, err, new(*circuits.FalseError))
		})
	}
}

// verifyStoredProof reads the three files that a verifier needs, and requires that the proof holds.
func verifyStoredProof(t *testing.T, keys folder) (*circuits.VerifyingKey, []*big.Int, *circuits.Proof) {
	t.Helper()
	vk, err := circuits.ParseVerifyingKey("key", []byte(keys.read(t, "verification_key.json")))
	require.NoError(t, err)
	public, err := circuits.ParsePublic("public", []byte(keys.read(t, "public.json")))
	require.NoError(t, err)
	proof, err := circuits.ParseProof("proof", []byte(keys.read(t, "proof.json")))
	require.NoError(t, err)
	require.NoError(t, vk.Verify(public, proof))
	return vk, public, proof
}

func TestStoredKeysAndProofs(t *testing.T) {
	for _, path := range storedFiles(t, "*/*/proving.key") {
		keys := folder(filepath.Dir(path))
		f, backend := folder(filepath.Dir(string(keys))), filepath.Base(string(keys))
		name := filepath.Base(string(f))
		t.Run(name+"/"+backend, func(t *testing.T) {
			vk, public, oldProof := verifyStoredProof(t, keys)

			circuit := storedCircuit(t, name, circuits.Backend(backend))
			pk, err := circuit.OpenProvingKey(path, []byte(keys.read(t, "proving.key")))
			require.NoError(t, err)
			require.Equal(t, name != "public_inputs", pk.IsDev())
			require.Equal(t, pk.IsDev(), vk.IsDev())
			proof, err := pk.Prove(t.Context(), f.witness(t, circuit, "input.json"))
			require.NoError(t, err)
			require.NoError(t, vk.Verify(public, proof))
			public[0].SetInt64(int64(1 - public[0].Sign()))
			require.ErrorAs(t, vk.Verify(public, oldProof), new(*circuits.FalseError))
		})
	}
}

func TestStoredCeremony(t *testing.T) {
	ceremony := startCeremony(t, storedCircuit(t, "public_inputs", circuits.Groth16), "bn128")
	hashes := ""
	for number := range 3 {
		next := openContribution(t, stored(t, "ceremony", fmt.Sprint(number, ".ceremony")))
		require.NoError(t, ceremony.Add(t.Context(), next))
		hashes += fmt.Sprintln(next.Number(), next.Hash())
	}
	require.Equal(t, string(stored(t, "ceremony", "hashes.txt")), hashes)
	beacon, err := hex.DecodeString("000102030405060708090a0b0c0d0e0f")
	require.NoError(t, err)
	_, vk, err := ceremony.Finalize(t.Context(), beacon)
	require.NoError(t, err)
	published, err := vk.MarshalJSON()
	require.NoError(t, err)
	require.JSONEq(t, string(stored(t, "public_inputs", "groth16", "verification_key.json")), string(published))
	require.NoError(t, ceremony.Add(t.Context(), contribute(t, ceremony.Latest())))
}

func sampleWithLookups(path ...string) folder {
	return folder(filepath.Join(testenv.Root("testdata", "formats", "v4"), filepath.Join(path...)))
}

func TestStoredKeysAndProofsWithLookups(t *testing.T) {
	for _, backend := range backends {
		keys := sampleWithLookups(string(backend))
		pk, err := circuits.KeyFolder{Path: string(keys)}.Open(t.Context(), circuits.Options{})
		require.NoError(t, err)
		require.True(t, pk.Circuit().HasLookups())
		sampleWithLookups().checkWitnesses(t, pk.Circuit())

		vk, public, oldProof := verifyStoredProof(t, keys)
		proof, err := pk.Prove(t.Context(), sampleWithLookups().witness(t, pk.Circuit(), "input.json"))
		require.NoError(t, err)
		require.NoError(t, vk.Verify(public, proof))
		public[0].SetInt64(0)
		require.ErrorAs(t, vk.Verify(public, oldProof), new(*circuits.FalseError))
	}
}

func TestStoredCeremonyWithLookups(t *testing.T) {
	keys := sampleWithLookups("groth16")
	circuit, err := circuits.CompileFile(t.Context(), keys.path("circuit.llzkc"), circuits.Options{})
	require.NoError(t, err)
	ceremony, err := circuit.StartCeremony(t.Context(), knownPtau(t, 8))
	require.NoError(t, err)
	for _, name := range []string{"0.ceremony", "1.ceremony"} {
		contribution := openContribution(t, []byte(sampleWithLookups("ceremony").read(t, name)))
		require.NoError(t, ceremony.Add(t.Context(), contribution))
	}
	beacon, err := hex.DecodeString("000102030405060708090a0b0c0d0e0f")
	require.NoError(t, err)
	_, vk, err := ceremony.Finalize(t.Context(), beacon)
	require.NoError(t, err)
	published, err := vk.MarshalJSON()
	require.NoError(t, err)
	require.JSONEq(t, keys.read(t, "verification_key.json"), string(published))
}
