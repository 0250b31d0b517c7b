package circuits_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
)

const (
	squareInput   = `{"x": 3, "a": 4, "b": 5, "tag": 77}`
	squareOutputs = `{"powers":[["3","9"],["27","81"]],"double":"6"}`
)

func compileSquare(t *testing.T, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), "testdata/square.llzk", opts)
	require.NoError(t, err)
	return circuit
}

func solve(t *testing.T, circuit *circuits.Circuit, input string) (*circuits.Witness, error) {
	return circuit.Witness(t.Context(), circuits.InputJSON("in.json", []byte(input)), circuits.WitnessOptions{})
}

func TestOutputsAndPublicValuesAreInOrder(t *testing.T) {
	witness, err := solve(t, compileSquare(t, circuits.Options{}), squareInput)
	require.NoError(t, err)
	outputs, err := json.Marshal(witness.Outputs())
	require.NoError(t, err)
	require.Equal(t, squareOutputs, string(outputs))
	require.Equal(t, "[3 9 27 81 6 4 5 77]", fmt.Sprint(witness.Public()))
}

func TestOutputsJSON(t *testing.T) {
	text, err := json.Marshal(circuits.Outputs{{Name: `"`, Dims: []int{2, 0}}})
	require.NoError(t, err)
	require.Equal(t, `{"\"":[[],[]]}`, string(text))
	_, err = json.Marshal(circuits.Outputs{{Name: "short", Dims: []int{2}}})
	require.ErrorContains(t, err, "0 values for the shape [2]")
}

func TestZeroOptionsAreGroth16AtO2(t *testing.T) {
	size := compileSquare(t, circuits.Options{}).Size()
	require.Equal(t, compileSquare(t, circuits.Options{Backend: circuits.Groth16, Optimization: circuits.O2}).Size(), size)
	require.Equal(t, []int{5, 3, 1, 1 + 5 + 3}, []int{size.PublicOutputs, size.PublicInputs, size.PrivateInputs, size.BindingRows})
	require.Zero(t, compileSquare(t, circuits.Options{Backend: circuits.PLONK}).Size().BindingRows)
}

func TestBadOptions(t *testing.T) {
	for want, opts := range map[string]circuits.Options{
		`unknown backend "stark"`:        {Backend: "stark"},
		`unknown optimization level "3"`: {Optimization: "3"},
		`unknown semantics "noir"`:       {Semantics: "noir"},
		"Absent":                         {Main: "Absent"},
		"bn255":                          {Field: "bn255"},
	} {
		_, err := circuits.CompileFile(t.Context(), "testdata/square.llzk", opts)
		require.ErrorContains(t, err, want)
	}
}

func TestKindsOfError(t *testing.T) {
	circuit := compileSquare(t, circuits.Options{})

	_, err := solve(t, circuit, `{"x": 123456789, "a": 4, "b": 5, "tag": 0}`)
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.NotErrorAs(t, err, new(*circuits.InputError))
	require.Regexp(t, `^testdata/square.llzk:26:\d+: `, err.Error())
	require.NotContains(t, err.Error(), "123456789")

	_, err = solve(t, circuit, `{"x": 3}`)
	require.ErrorAs(t, err, new(*circuits.InputError))
	require.ErrorAs(t, err, new(*ir.Error))
	require.NotErrorAs(t, err, new(*circuits.FalseError))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	source := "// é\n" + folder("testdata").read(t, "square.llzk")
	for _, form := range []encoding.Encoding{
		unicode.UTF8,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		save := func(text string) string {
			saved, err := form.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			require.NoError(t, err)
			return saved
		}
		circuit, err := circuits.Compile(t.Context(), "square.llzk", []byte(save(source)), circuits.Options{})
		require.NoError(t, err, form)
		witness, err := solve(t, circuit, save(squareInput+"\n"))
		require.NoError(t, err, form)
		outputs, err := json.Marshal(witness.Outputs())
		require.NoError(t, err)
		require.Equal(t, squareOutputs, string(outputs), form)
	}
}

func TestProofs(t *testing.T) {
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			t.Run(string(backend)+"/O"+string(level), func(t *testing.T) {
				t.Parallel()
				testProofs(t, circuits.Options{Backend: backend, Optimization: level})
			})
		}
	}
}

func testProofs(t *testing.T, opts circuits.Options) {
	circuit := compileSquare(t, opts)
	provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	witness, err := solve(t, circuit, squareInput)
	require.NoError(t, err)
	proof, err := provingKey.Prove(t.Context(), witness)
	require.NoError(t, err)
	require.NoError(t, verifyingKey.Verify(witness.Public(), proof))

	for i := range witness.Public() {
		public := witness.Public()
		public[i].Add(public[i], big.NewInt(1))
		require.ErrorAs(t, verifyingKey.Verify(public, proof), new(*circuits.FalseError), "changed value %d", i)
	}
	const a, b = 5, 6
	public := witness.Public()
	public[a], public[b] = public[b], public[a]
	require.ErrorAs(t, verifyingKey.Verify(public, proof), new(*circuits.FalseError), "same sum")

	prime, four := ecc.BN254.ScalarField(), big.NewInt(4)
	for _, alias := range []*big.Int{new(big.Int).Add(four, prime), new(big.Int).Sub(four, prime), nil} {
		public = witness.Public()
		public[a] = alias
		require.ErrorAs(t, verifyingKey.Verify(public, proof), new(*circuits.InputError))
	}
	require.ErrorAs(t, verifyingKey.Verify(witness.Public()[1:], proof), new(*circuits.InputError))
	require.Error(t, verifyingKey.Verify(witness.Public(), nil))

	unchecked, err := circuit.Witness(t.Context(), circuits.InputJSON("in.json", []byte("[3, 4, 6, 0]")), circuits.WitnessOptions{NoCheck: true})
	require.NoError(t, err)
	_, err = provingKey.Prove(t.Context(), unchecked)
	require.ErrorAs(t, err, new(*circuits.FalseError))

	foreign, err := solve(t, compileSquare(t, opts), squareInput)
	require.NoError(t, err)
	_, err = provingKey.Prove(t.Context(), foreign)
	require.ErrorContains(t, err, "does not come from the circuit")
}

func TestGoroutinesShareEverything(t *testing.T) {
	const large = `["0x10000000000000000", "0x100000000000000000000000000000000", 0, -1]`
	for _, backend := range backends {
		circuit := compileSquare(t, circuits.Options{Backend: backend})
		provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
		require.NoError(t, err)
		shared, err := solve(t, circuit, large)
		require.NoError(t, err)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				own, err := solve(t, circuit, large)
				proof, proveErr := provingKey.Prove(t.Context(), shared)
				if assert.NoError(t, err) && assert.NoError(t, proveErr) {
					assert.NoError(t, verifyingKey.Verify(own.Public(), proof))
				}
			})
		}
		group.Wait()
	}
}

func TestCancellation(t *testing.T) {
	circuit := compileSquare(t, circuits.Options{})
	witness, err := solve(t, circuit, squareInput)
	require.NoError(t, err)
	provingKey, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = circuits.CompileFile(ctx, "testdata/square.llzk", circuits.Options{})
	require.ErrorIs(t, err, context.Canceled)
	_, err = circuit.Witness(ctx, circuits.InputJSON("in.json", []byte(squareInput)), circuits.WitnessOptions{})
	require.ErrorIs(t, err, context.Canceled)
	_, _, err = circuit.DevSetup(ctx)
	require.ErrorIs(t, err, context.Canceled)
	_, err = provingKey.Prove(ctx, witness)
	require.ErrorIs(t, err, context.Canceled)
}
