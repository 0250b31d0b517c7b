package circuits_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func ptauPath(name string) string { return testenv.Root("testdata", "ptau", name+".ptau") }

// productCircuit is a circuit of a few rows that names no field.
func productCircuit(t testing.TB, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), testenv.Root("cmd", "llzkc", "testdata", "product.llzk"), opts)
	require.NoError(t, err)
	return circuit
}

// provesProduct requires that the keys prove and verify 3*14 = 42, and nothing else with that proof.
func provesProduct(t *testing.T, circuit *circuits.Circuit, pk *circuits.ProvingKey, vk *circuits.VerifyingKey) {
	t.Helper()
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input.json", []byte(`{"n": 42, "factors": [3, 14]}`)), circuits.WitnessOptions{})
	require.NoError(t, err)
	proof, err := pk.Prove(t.Context(), witness)
	require.NoError(t, err)
	public := witness.Public()
	require.NoError(t, vk.Verify(public, proof))
	public[1].SetInt64(43)
	require.ErrorAs(t, vk.Verify(public, proof), new(*circuits.FalseError))
}

func TestSetupFromPtau(t *testing.T) {
	for _, backend := range backends {
		var keys [][]byte
		for _, file := range [][2]string{{"bn128", "bn254"}, {"bn128-prepared", "bn254"}, {"bls12381-prepared", "bls12381"}} {
			circuit := productCircuit(t, circuits.Options{Backend: backend, Field: file[1]})
			made, vk, err := circuit.Setup(t.Context(), ptauPath(file[0]))
			require.NoError(t, err)
			keys = append(keys, bytesOf(t, made.Save))
			pk, err := circuit.OpenProvingKey("proving.key", keys[len(keys)-1])
			require.NoError(t, err)
			require.False(t, vk.IsDev() || pk.IsDev())
			provesProduct(t, circuit, pk, vk)
		}
		// Only Groth16 adds a secret.
		require.Equal(t, backend == circuits.PLONK, bytes.Equal(keys[0], keys[1]))
	}
}

func TestUnfitPtauIsRefused(t *testing.T) {
	for _, backend := range backends {
		for _, c := range [][3]string{
			{"bn254", "bn128-new", "nobody has contributed"},
			{"bn254", "bls12381-prepared", "file is for bls12_381, but the circuit is on bn254"},
			{"bls12377", "bn128", "exist only for"},
		} {
			_, _, err := productCircuit(t, circuits.Options{Backend: backend, Field: c[0]}).Setup(t.Context(), ptauPath(c[1]))
			require.ErrorContains(t, err, c[2])
			require.ErrorContains(t, err, ptauPath(c[1]))
		}
	}
}

func TestPreparedPointsAreChecked(t *testing.T) {
	data, err := os.ReadFile(ptauPath("bn128-prepared"))
	require.NoError(t, err)
	circuit, at := productCircuit(t, circuits.Options{Backend: circuits.PLONK}), 12
	for data[at] != 12 {
		at += 12 + int(binary.LittleEndian.Uint64(data[at+4:]))
	}
	block := data[at+12+64*(1<<circuit.PtauPower()-1):]
	copy(block, slices.Concat(block[64:128], block[:64]))
	path := filepath.Join(t.TempDir(), "swapped.ptau")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	_, _, err = circuit.Setup(t.Context(), path)
	require.ErrorContains(t, err, "prepared points do not fit")
}

func TestForeignKeysAreRefusedByName(t *testing.T) {
	pk, _, err := productCircuit(t, circuits.Options{}).DevSetup(t.Context())
	require.NoError(t, err)
	data := bytesOf(t, pk.Save)
	opened, err := productCircuit(t, circuits.Options{}).OpenProvingKey("k", data)
	require.NoError(t, err)
	require.True(t, opened.IsDev() && opened.VerifyingKey().IsDev())
	for want, opts := range map[string]circuits.Options{
		`k is a key for the backend "groth16"`: {Backend: circuits.PLONK},
		`k is a key for the curve "bn254"`:     {Field: "bls12381"},
		"k was made for another circuit":       {Optimization: "0"},
	} {
		_, err := productCircuit(t, opts).OpenProvingKey("k", data)
		require.ErrorContains(t, err, want)
	}
}

// requireDamageFails cuts a file and flips its bits. use must fail, with little memory, even if the
// checksum is repaired, unless the byte is within the text spared.
func requireDamageFails(t *testing.T, good []byte, spared string, use func([]byte) error) {
	t.Helper()
	require.NoError(t, use(good))
	free := bytes.Index(good, []byte(spared))
	const dense, stride = 160, 29 // every byte of the header, and two of each point
	for at := 0; at < len(good)-4; at++ {
		if at > dense && at%stride != 0 || at >= free && at < free+len(spared) {
			continue
		}
		flipped := slices.Clone(good)
		flipped[at] ^= 1 << (at % 8)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for i, data := range [][]byte{good[:at], withChecksum(good[:at]), flipped, withChecksum(flipped)} {
			require.Error(t, use(data), "byte %d, damage %d", at, i)
		}
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(32<<20))
	}
}

func TestDamagedKeys(t *testing.T) {
	for _, backend := range backends {
		circuit := storedCircuit(t, "public_inputs", backend)
		good := stored(t, "public_inputs", string(backend), "proving.key")
		requireDamageFails(t, good, "0.16.3", func(data []byte) error {
			_, err := circuit.OpenProvingKey("proving.key", data)
			return err
		})
	}
}

func TestKeyWithWrongPointsGivesNoProof(t *testing.T) {
	for _, backend := range backends {
		circuit := storedCircuit(t, "public_inputs", backend)
		data := stored(t, "public_inputs", string(backend), "proving.key")
		const lengths, proverG1 = 48, 3
		at := lengths + 6*8
		for section := range proverG1 {
			at += int(binary.LittleEndian.Uint64(data[lengths+8*section:]))
		}
		copy(data[at:at+64], data[at+64:])
		pk, err := circuit.OpenProvingKey("proving.key", withChecksum(data))
		require.NoError(t, err)
		_, err = pk.Prove(t.Context(), storedFolder("public_inputs").witness(t, circuit, "input.json"))
		require.ErrorContains(t, err, "proof that does not verify")
		require.NotErrorAs(t, err, new(*circuits.FalseError))
	}
}

func FuzzOpenProvingKey(f *testing.F) {
	var compiled []*circuits.Circuit
	for _, backend := range backends {
		compiled = append(compiled, storedCircuit(f, "public_inputs", backend))
		f.Add(stored(f, "public_inputs", string(backend), "proving.key"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, circuit := range compiled {
			pk, err := circuit.OpenProvingKey("proving.key", withChecksum(data))
			if err == nil {
				_, err = pk.Prove(t.Context(), storedFolder("public_inputs").witness(t, circuit, "input.json"))
			}
			if err != nil {
				require.NotContains(t, err.Error(), "internal error while")
			}
		}
	})
}

func TestDegenerateKeysAreRefused(t *testing.T) {
	format := container.Format{Magic: "LLZKKEY\x00", Version: 1}
	for _, backend := range backends {
		for section, size := range map[int]int{1: 64, 2: 128} {
			file, err := format.Read(stored(t, "public_inputs", string(backend), "proving.key"), 6)
			require.NoError(t, err)
			clear(file.Sections[section][:size])
			var data bytes.Buffer
			require.NoError(t, format.Write(&data, file.Digest, file.Sections...))
			_, err = storedCircuit(t, "public_inputs", backend).OpenProvingKey("proving.key", data.Bytes())
			require.ErrorContains(t, err, "at infinity")
		}
	}
}
