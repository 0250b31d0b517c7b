package circuits_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func bytesOf(t testing.TB, write func(io.Writer) error) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, write(&out))
	return out.Bytes()
}

func reopened(t *testing.T, circuit *circuits.Circuit) *circuits.Circuit {
	t.Helper()
	opened, err := circuits.Compile(t.Context(), "saved", bytesOf(t, circuit.Save), circuits.Options{})
	require.NoError(t, err)
	return opened
}

func TestSavedCircuitsAreWhole(t *testing.T) {
	inputs, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "output.json"))
	require.NoError(t, err)
	require.NotEmpty(t, inputs)
	for _, input := range inputs {
		f := folder(filepath.Dir(input))
		t.Run(filepath.Base(string(f)), func(t *testing.T) {
			for _, opts := range []circuits.Options{{Optimization: circuits.O0}, {}, {Backend: circuits.PLONK}} {
				circuit := f.compile(t, opts)
				unchecked, err := reopened(t, circuit).Witness(t.Context(), f.input(t, "input.json"), circuits.WitnessOptions{NoCheck: true})
				require.NoError(t, err)
				require.Equal(t, bytesOf(t, f.witness(t, circuit, "input.json").WriteWTNS), bytesOf(t, unchecked.WriteWTNS))

				opened := reopened(t, circuit)
				require.Equal(t, circuit.Size(), opened.Size())
				require.Equal(t, circuit.Digest(), opened.Digest())
				require.Equal(t, circuit.Backend(), opened.Backend())
				f.checkWitnesses(t, opened)
				require.Equal(t, bytesOf(t, circuit.WriteSym), bytesOf(t, opened.WriteSym))
				require.Equal(t, bytesOf(t, circuit.WriteR1CS), bytesOf(t, opened.WriteR1CS))
				require.Equal(t, bytesOf(t, circuit.Save), bytesOf(t, opened.Save))
				if f.has("reject.json") {
					_, want := circuit.Witness(t.Context(), f.input(t, "reject.json"), circuits.WitnessOptions{})
					_, got := opened.Witness(t.Context(), f.input(t, "reject.json"), circuits.WitnessOptions{})
					require.EqualError(t, got, want.Error())
				}
			}
		})
	}
}

func TestSavedCircuitsProveAndKeepTheirOptions(t *testing.T) {
	f := folder(testenv.Root("testdata", "cases", "public_inputs"))
	for _, backend := range backends {
		f.checkProof(t, reopened(t, f.compile(t, circuits.Options{Backend: backend})))
	}
	circuit := f.compile(t, circuits.Options{})
	require.NotEqual(t, circuit.Digest(), f.compile(t, circuits.Options{Backend: circuits.PLONK}).Digest())
	imported, err := circuits.Compile(t.Context(), "c.r1cs", bytesOf(t, circuit.WriteR1CS), circuits.Options{})
	require.NoError(t, err)
	wtns := circuits.InputWTNS("c.wtns", bytesOf(t, f.witness(t, circuit, "input.json").WriteWTNS))
	_, err = reopened(t, imported).Witness(t.Context(), wtns, circuits.WitnessOptions{})
	require.NoError(t, err)

	saved := bytesOf(t, circuit.Save)
	for want, opts := range map[string]circuits.Options{
		"compiled for groth16, not for plonk":                              {Backend: circuits.PLONK},
		"compiled with Options.Optimization 2, not Options.Optimization 0": {Optimization: circuits.O0},
		"is compiled already":                                              {Field: "goldilocks"},
	} {
		_, err := circuits.Compile(t.Context(), "saved", saved, opts)
		require.ErrorContains(t, err, want)
	}
}

// withChecksum repairs the checksum, so that damage reaches the decoder.
func withChecksum(data []byte) []byte {
	body := slices.Clone(data[:max(len(data)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

// useCircuitFile does all that needs the file's contents. Any error will do, but no panic.
func useCircuitFile(t *testing.T, data []byte, input circuits.Input) {
	circuit, err := circuits.Compile(t.Context(), "saved", data, circuits.Options{Limits: circuits.Limits{Steps: 1_000_000}})
	if err != nil {
		return
	}
	_, _, _ = circuit.WriteR1CS(io.Discard), circuit.WriteSym(io.Discard), circuit.Save(io.Discard)
	if witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{}); err == nil {
		require.NoError(t, witness.WriteWTNS(io.Discard))
		require.Len(t, witness.Public(), circuit.Size().PublicOutputs+circuit.Size().PublicInputs)
		_ = witness.Outputs()
	}
}

var damagedCases = []string{"circom_concrete_subcomponent", "noir_nondet_selectors", "constrain_in"}

func TestDamagedCircuitFiles(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, name := range damagedCases {
		f := folder(testenv.Root("testdata", "cases", name))
		saved, input := bytesOf(t, f.compile(t, circuits.Options{Backend: circuits.PLONK}).Save), f.input(t, "input.json")
		for i := 8; i < len(saved); i++ {
			flipped := slices.Clone(saved)
			flipped[i] ^= 1 << rng.IntN(8)
			for _, damaged := range [][]byte{saved[:i], flipped} {
				_, err := circuits.Compile(t.Context(), "saved", damaged, circuits.Options{})
				require.ErrorContains(t, err, "circuit file")
			}
			useCircuitFile(t, withChecksum(flipped), input)
		}
	}
}

func TestDamagedAttachments(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, name := range storedWithAttachments {
		saved, err := os.ReadFile(testenv.Root("testdata", "formats", "v3", name))
		require.NoError(t, err)
		for range 200 {
			flipped := slices.Clone(saved)
			flipped[8+rng.IntN(len(saved)-8)] ^= 1 << rng.IntN(8)
			_, err := circuits.Compile(t.Context(), "saved", flipped, circuits.Options{})
			require.ErrorContains(t, err, "circuit file")
			useCircuitFile(t, withChecksum(flipped), circuits.InputJSON("input", []byte(kitInput)))
		}
	}
}

func TestAStoredPlacementKeepsThePublicValuesInOrder(t *testing.T) {
	saved := bytesOf(t, kitOn("bn254").source(t).Save)
	// The six wires follow the name of the .sym file, as steps from 0: 0, +1, +1 and so on, each doubled.
	at := bytes.LastIndex(saved, []byte("kit.sym\x06\x00\x02\x02")) + len("kit.sym\x06\x00")
	saved[at], saved[at+1] = 4, 1 // +2 and -1
	_, err := circuits.Compile(t.Context(), "saved", withChecksum(saved), circuits.Options{})
	require.ErrorContains(t, err, "the public values are placed in another order")
}

func FuzzCircuitFile(f *testing.F) {
	for _, name := range storedWithAttachments {
		saved, err := os.ReadFile(testenv.Root("testdata", "formats", "v3", name))
		require.NoError(f, err)
		f.Add(saved, []byte(kitInput))
	}
	for _, name := range damagedCases {
		dir := testenv.Root("testdata", "cases", name)
		circuit, err := circuits.CompileFile(f.Context(), filepath.Join(dir, "circuit.llzk"), circuits.Options{Backend: circuits.PLONK})
		require.NoError(f, err)
		input, err := os.ReadFile(filepath.Join(dir, "input.json"))
		require.NoError(f, err)
		f.Add(bytesOf(f, circuit.Save), input)
	}
	f.Fuzz(func(t *testing.T, data, input []byte) {
		useCircuitFile(t, withChecksum(data), circuits.InputJSON("input", input))
	})
}

// The sections of the lookups are the last five, and only their origins and recipes are outside the digest.
func TestDamagedLookups(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for _, c := range []lookupCase{payrollCase(), tablesCase()} {
		circuit := c.compile(t, circuits.Options{})
		saved := bytesOf(t, circuit.Save)
		const lengthsAt, sections = 48, 22
		size := 0
		for section := sections - 5; section < sections; section++ {
			size += int(binary.LittleEndian.Uint64(saved[lengthsAt+8*section:]))
		}
		wtns := circuits.InputWTNS("honest.wtns", bytesOf(t, c.witness(t, circuit).WriteWTNS))
		refused := 0
		for range 200 {
			flipped := slices.Clone(saved)
			flipped[len(saved)-5-rng.IntN(size)] ^= 1 << rng.IntN(8)
			damaged, err := circuits.Compile(t.Context(), "saved", withChecksum(flipped), circuits.Options{})
			if err == nil {
				err = damaged.Dump(t.Context(), io.Discard, circuits.Rows)
			}
			if err != nil {
				require.ErrorContains(t, err, "circuit file")
				refused++
				continue
			}
			w, err := damaged.Witness(t.Context(), wtns, circuits.WitnessOptions{})
			require.NoError(t, err)
			if _, err := w.Gnark(); err != nil {
				require.ErrorContains(t, err, "does not satisfy")
			}
		}
		require.Positive(t, refused)
	}
}
