package circuits_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestHalo2StyleNeedsOnlyAMain(t *testing.T) {
	const path = "testdata/halo2.llzk"
	_, err := circuits.CompileFile(t.Context(), path, circuits.Options{})
	require.ErrorContains(t, err, "Options.Main")

	circuit, err := circuits.CompileFile(t.Context(), path, circuits.Options{Main: "Gate", Optimization: circuits.O0})
	require.NoError(t, err)
	size := circuit.Size()
	require.Equal(t, 2, size.Constraints)
	require.Equal(t, 4, size.Wires, "one, the output, the input and the advice cell")
	require.Equal(t, 1, size.PublicOutputs)

	_, err = solve(t, circuit, `{"x": 3}`)
	require.Error(t, err, "an empty @compute cannot give a witness")
}

func TestGoldilocksDoesAllButProve(t *testing.T) {
	const prime = 1<<64 - 1<<32 + 1
	for _, backend := range backends {
		circuit, err := circuits.CompileFile(t.Context(), "testdata/goldilocks.llzk", circuits.Options{Backend: backend})
		require.NoError(t, err)

		// The square of 2^32 is 2^64, which is 2^32 - 1 in this field.
		witness, err := solve(t, circuit, `{"x": "4294967296"}`)
		require.NoError(t, err)
		outputs, err := json.Marshal(witness.Outputs())
		require.NoError(t, err)
		require.JSONEq(t, `{"out": "4294967295"}`, string(outputs))

		var file bytes.Buffer
		require.NoError(t, circuit.WriteR1CS(&file))
		widthAndPrime := binary.LittleEndian.AppendUint64([]byte{8, 0, 0, 0}, prime)
		require.Equal(t, widthAndPrime, file.Bytes()[24:36], "the start of the header section")

		_, _, err = circuit.DevSetup(t.Context())
		require.ErrorContains(t, err, "cannot prove over the field of prime 18446744069414584321")
	}
}

// What circom's output leaves open does not depend on how felts are compared.
func TestTemplatedOutputUnderLLZKSemantics(t *testing.T) {
	for _, name := range []string{"circom_anonymous_in_loop", "circom_templated_early_return", "circom_unequal_result"} {
		f := folder(testenv.Root("testdata", "cases", name))
		f.checkWitnesses(t, f.compile(t, circuits.Options{Semantics: circuits.LLZK}))
	}
}

// Only circom is known to mean something definite by these forms.
func TestOtherLanguagesGetNoneOfCircomsReadings(t *testing.T) {
	for name, message := range map[string]string{
		"circom_anonymous_in_loop":      "has no value at compile time",
		"circom_family_large_argument":  "must be known at compile time",
		"circom_templated_early_return": "llzk.nondet",
		"circom_unequal_result":         "is given where",
	} {
		source := folder(testenv.Root("testdata", "cases", name)).read(t, "circuit.llzk")
		other := bytes.Replace([]byte(source), []byte(`llzk.lang = "circom"`), []byte("llzk.lang"), 1)
		_, err := circuits.Compile(t.Context(), name, other, circuits.Options{})
		require.ErrorContains(t, err, message, name)
	}
}

func TestMutableGlobalsStartAnewForEachWitness(t *testing.T) {
	f := folder(testenv.Root("testdata", "cases", "global_mutable"))
	circuit := f.compile(t, circuits.Options{})
	for range 2 {
		f.checkWitnesses(t, circuit)
	}
}

// circom's frontend has written llzk.lang without a value.
func TestCircomSemanticsNameAnUnnamedLanguage(t *testing.T) {
	f := folder(testenv.Root("testdata", "cases", "circom_unequal_result"))
	unnamed := strings.Replace(f.read(t, "circuit.llzk"), `llzk.lang = "circom"`, "llzk.lang", 1)
	_, err := circuits.Compile(t.Context(), "unnamed.llzk", []byte(unnamed), circuits.Options{})
	require.ErrorContains(t, err, "array.type")

	circuit, err := circuits.Compile(t.Context(), "unnamed.llzk", []byte(unnamed), circuits.Options{Semantics: circuits.Circom})
	require.NoError(t, err)
	f.checkWitnesses(t, circuit)
}
