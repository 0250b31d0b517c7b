package circuits_test

import (
	"bytes"
	"encoding/hex"
	"io/fs"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func firstReleaseFolder(name string) folder {
	return folder(testenv.Root("testdata", "revisions", name))
}

// requireProofFits proves an input, and checks the proof with the verification key in the folder.
func requireProofFits(t *testing.T, keys circuits.KeyFolder, pk *circuits.ProvingKey, c *circuits.Circuit, input string) []*big.Int {
	t.Helper()
	witness, err := solve(t, c, input)
	require.NoError(t, err)
	proof, err := pk.Prove(t.Context(), witness)
	require.NoError(t, err)
	published, err := os.ReadFile(keys.VerifyingKeyPath())
	require.NoError(t, err)
	vk, err := circuits.ParseVerifyingKey("key", published)
	require.NoError(t, err)
	require.NoError(t, vk.Verify(witness.Public(), proof))
	return witness.Public()
}

func TestKeysOfTheFirstReleaseFitTheirSource(t *testing.T) {
	f := firstReleaseFolder("repeated_division")
	for _, backend := range backends {
		keys := circuits.KeyFolder{Path: f.path(string(backend))}
		keyFile := []byte(folder(keys.Path).read(t, "proving.key"))
		latest := f.compile(t, circuits.Options{Backend: backend})
		pk, err := latest.OpenProvingKey("proving.key", keyFile)
		require.NoError(t, err)
		require.NotEqual(t, latest.Digest(), pk.Circuit().Digest(), "the sample must need the earlier revision")
		for _, circuit := range []*circuits.Circuit{latest, pk.Circuit()} {
			require.Equal(t, "1", requireProofFits(t, keys, pk, circuit, `{"x": 1}`)[0].String())
		}

		pk, err = keys.OpenFor(t.Context(), "circuit.llzk", []byte(f.read(t, "circuit.llzk")), circuits.Options{Backend: backend})
		require.NoError(t, err)
		requireProofFits(t, keys, pk, pk.Circuit(), `{"x": 7}`)

		_, err = f.compile(t, circuits.Options{Backend: backend, Revision: 2}).OpenProvingKey("proving.key", keyFile)
		require.ErrorContains(t, err, "made for another circuit", "a revision that is asked for is the only one")
	}
}

func TestCeremonyOfTheFirstReleaseFitsItsSource(t *testing.T) {
	f := firstReleaseFolder("repeated_division")
	latest := f.compile(t, circuits.Options{})
	ceremony := startCeremony(t, latest, "bn128")
	require.NoError(t, ceremony.Add(t.Context(), openContribution(t, []byte(f.read(t, "1.ceremony")))))
	beacon, err := hex.DecodeString("000102030405060708090a0b0c0d0e0f")
	require.NoError(t, err)
	pk, _, err := ceremony.Finalize(t.Context(), beacon)
	require.NoError(t, err)
	requireProofFits(t, circuits.KeyFolder{Path: f.path("groth16")}, pk, latest, `{"x": 7}`)
}

func TestKeysForUnsoundRowsAreRefused(t *testing.T) {
	f := firstReleaseFolder("one_child_index")
	keyFile := []byte(f.read(t, "groth16/proving.key"))
	_, err := f.compile(t, circuits.Options{}).OpenProvingKey("proving.key", keyFile)
	require.ErrorContains(t, err, "circuit.llzk:36:12: the first release dropped this constraint")
	require.ErrorContains(t, err, "proving.key was made with that revision")

	otherKey := []byte(firstReleaseFolder("repeated_division").read(t, "groth16/proving.key"))
	_, err = f.compile(t, circuits.Options{}).OpenProvingKey("proving.key", otherKey)
	require.ErrorContains(t, err, "made for another circuit")
}

// The keys here stand for those of a release with another optimizer.
func TestKeyFolderOutlivesTheOptimizer(t *testing.T) {
	f := folder(testenv.Root("examples", "merkle"))
	source, input := f.read(t, "circuit.llzk"), f.read(t, "input.json")
	for _, backend := range backends {
		opts := circuits.Options{Backend: backend}
		older := f.compile(t, circuits.Options{Backend: backend, Optimization: circuits.O0})
		older.ClaimLevel(circuits.O2)
		require.NotEqual(t, f.compile(t, opts).Digest(), older.Digest())
		pk, _, err := older.DevSetup(t.Context())
		require.NoError(t, err)
		keys := circuits.KeyFolder{Path: t.TempDir()}
		_, err = keys.Save(t.Context(), pk)
		require.NoError(t, err)

		pk, err = keys.Open(t.Context(), circuits.Options{})
		require.NoError(t, err)
		requireProofFits(t, keys, pk, pk.Circuit(), input)

		pk, err = keys.OpenFor(t.Context(), f.path("circuit.llzk"), []byte("// A new comment.\n"+source), opts)
		require.NoError(t, err)
		requireProofFits(t, keys, pk, pk.Circuit(), input)
		var saved bytes.Buffer
		require.NoError(t, pk.Circuit().Save(&saved))
		reopened, err := circuits.Compile(t.Context(), "saved", saved.Bytes(), circuits.Options{})
		require.NoError(t, err)
		require.NoError(t, reopened.Save(&bytes.Buffer{}), "every part of the file must decode")

		changed := strings.ReplaceAll(source, "felt.add", "felt.sub")
		_, err = keys.OpenFor(t.Context(), f.path("circuit.llzk"), []byte(changed), opts)
		require.ErrorContains(t, err, "circuit.llzk have changed since the keys were made")

		require.NoError(t, os.Remove(keys.CircuitPath()))
		_, err = keys.OpenFor(t.Context(), f.path("circuit.llzk"), []byte(source), opts)
		require.ErrorContains(t, err, "made for another circuit")
		_, err = keys.Save(t.Context(), pk)
		require.ErrorIs(t, err, fs.ErrExist)
	}
}
