package circuits_test

import (
	"encoding/binary"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// These tests take a circuit with lookups, whose proofs have a commitment, through setups, files and batches.

// knownPtau writes a Powers of Tau file for BN254 with τ = 3, α = 5 and β = 7. No circuit that gains from lookups
// fits into the files of testdata.
func knownPtau(t *testing.T, power int) string {
	curve, _ := curves.Of(ecc.BN254)
	powers := func(group curves.Group, first int64, count int) []byte {
		points := []curves.Point{group.Generator.Times(big.NewInt(first))}
		for len(points) < count {
			points = append(points, points[len(points)-1].Times(big.NewInt(3)))
		}
		return group.Encode(group.List(points...))
	}
	prime := ecc.BN254.BaseField().Bytes()
	slices.Reverse(prime)
	number := func(x int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(x)) }
	g1, g2, n := curve.G1(), curve.G2(), 1<<power
	var sections []iden3.Contents
	for _, data := range [][]byte{
		slices.Concat(number(len(prime)), prime, number(power), number(power)),
		powers(g1, 1, 2*n-1), powers(g2, 1, n), powers(g1, 5, n), powers(g1, 7, n), powers(g2, 7, 1),
	} {
		sections = append(sections, iden3.Contents{Size: int64(len(data)), Write: func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}})
	}
	file := bytesOf(t, func(w io.Writer) error { return iden3.Frame{Magic: "ptau", Version: 1}.Write(w, sections...) })
	path := filepath.Join(t.TempDir(), "known.ptau")
	require.NoError(t, os.WriteFile(path, file, 0o600))
	return path
}

// provesThroughFiles proves with a key of the payroll circuit. Keys and proof each pass through their file.
func provesThroughFiles(t *testing.T, made *circuits.ProvingKey) {
	t.Helper()
	circuit := reopened(t, made.Circuit())
	pk, err := circuit.OpenProvingKey("proving.key", bytesOf(t, made.Save))
	require.NoError(t, err)
	keyText, err := made.VerifyingKey().MarshalJSON()
	require.NoError(t, err)
	vk, err := circuits.ParseVerifyingKey("key", keyText)
	require.NoError(t, err)
	require.True(t, vk.Equal(pk.VerifyingKey()))
	require.False(t, vk.IsDev())

	w := payrollCase().witness(t, circuit)
	proof, err := pk.Prove(t.Context(), w)
	require.NoError(t, err)
	proofText, err := proof.MarshalJSON()
	require.NoError(t, err)
	require.Contains(t, string(proofText), `"commitment"`)
	proof, err = circuits.ParseProof("proof", proofText)
	require.NoError(t, err)
	public := w.Public()
	require.NoError(t, vk.Verify(public, proof))
	public[0].Add(public[0], big.NewInt(1))
	require.ErrorAs(t, vk.Verify(public, proof), new(*circuits.FalseError))
}

func TestSetupFromPtauWithLookups(t *testing.T) {
	for _, backend := range backends {
		circuit := payrollCase().compile(t, circuits.Options{Backend: backend})
		_, _, err := circuit.Setup(t.Context(), knownPtau(t, circuit.PtauPower()-1))
		require.ErrorContains(t, err, "but the circuit needs power")
		pk, _, err := circuit.Setup(t.Context(), knownPtau(t, circuit.PtauPower()))
		require.NoError(t, err)
		provesThroughFiles(t, pk)
	}
}

func TestCeremonyWithLookups(t *testing.T) {
	circuit := payrollCase().compile(t, circuits.Options{})
	ceremony, err := circuit.StartCeremony(t.Context(), knownPtau(t, circuit.PtauPower()))
	require.NoError(t, err)
	for range 2 {
		require.NoError(t, ceremony.Add(t.Context(), contribute(t, ceremony.Latest())))
	}

	// The file ends with the points of the committed wires, and its checksum.
	const pointBytes, checksumBytes = 64, 4
	data := bytesOf(t, contribute(t, ceremony.Latest()).Save)
	lastPoint := len(data) - checksumBytes - pointBytes
	copy(data[lastPoint:][:pointBytes], data[lastPoint-pointBytes:])
	err = ceremony.Add(t.Context(), openContribution(t, withChecksum(data)))
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.ErrorContains(t, err, "contribution to σ")

	pk, vk, err := ceremony.Finalize(t.Context(), []byte(beacon))
	require.NoError(t, err)
	provesThroughFiles(t, pk)
	_, again, err := ceremony.Finalize(t.Context(), []byte(beacon))
	require.NoError(t, err)
	require.True(t, vk.Equal(again))
}

func TestBatchWithLookups(t *testing.T) {
	const fits = `{"salary": [1, 2, 3, 4, 5, 6, 7, 4294967295], "minimum": 4}` + "\n"
	onePast := strings.Replace(fits, "4294967295", "4294967296", 1)
	for _, backend := range backends {
		key, _, err := payrollCase().compile(t, circuits.Options{Backend: backend}).DevSetup(t.Context())
		require.NoError(t, err)
		b := batchFixture{t, key, filepath.Join(t.TempDir(), "results.jsonl")}
		for _, inputs := range []string{fits + onePast + fits, fits + onePast + fits + fits} { // the second run resumes
			_, err = b.run(inputs)
			require.NoError(t, err)
		}
		results := b.results()
		for line, status := range map[int]string{1: "proved", 2: "false", 3: "proved", 4: "proved"} {
			require.Equal(t, status, results[line].Status, "line %d", line)
		}
	}
}
