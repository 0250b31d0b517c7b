package circuits_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func bn254Field(t *testing.T) *field.Field {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	return f
}

// r1csOf returns a .r1cs file with the wires one, an output, a public input, a private one and another.
func r1csOf(t *testing.T, rows ...r1cstest.Row) []byte {
	s := r1cstest.System(bn254Field(t), 5, 1, rows...)
	s.Outputs, s.PrivateInputs = 1, 1
	var file bytes.Buffer
	require.NoError(t, iden3.WriteR1CS(&file, s, s.Wires))
	return file.Bytes()
}

// wtnsOf returns a .wtns input with the given values after the constant.
func wtnsOf(t *testing.T, values ...int64) circuits.Input {
	var file bytes.Buffer
	require.NoError(t, iden3.WriteWitness(&file, r1cstest.Assign(r1cstest.System(bn254Field(t), 1+len(values), 0), values...)))
	return circuits.InputWTNS("in.wtns", file.Bytes())
}

// The output is the square of twice a root of the public input. Lowering LLZK never gives the last three rows.
var rootRows = []r1cstest.Row{
	{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 1}},
	{{0, 0, 0, 0, 1}, {0, 0, 0, 0, 1}, {0, 1}},
	{{2}, {0, 0, 0, 1}, {0, 0, 0, 0, 1}},
	{{2}, {3}, {6}},
	{{0, 1}, {}, {}},
}

// requireProves requires a proof that holds for the public values want, and not for others.
func requireProves(t *testing.T, circuit *circuits.Circuit, witness *circuits.Witness, want string) {
	t.Helper()
	provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	proof, err := provingKey.Prove(t.Context(), witness)
	require.NoError(t, err)
	public := witness.Public()
	require.Equal(t, want, fmt.Sprint(public))
	require.NoError(t, verifyingKey.Verify(public, proof))
	public[0].SetInt64(1)
	require.ErrorAs(t, verifyingKey.Verify(public, proof), new(*circuits.FalseError))
}

func TestImportedRowsAreProved(t *testing.T) {
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			circuit, err := circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows...), circuits.Options{Backend: backend, Optimization: level, Field: "bn128"})
			require.NoError(t, err)
			witness, err := circuit.Witness(t.Context(), wtnsOf(t, 36, 9, 3, 6), circuits.WitnessOptions{})
			require.NoError(t, err)
			outputs, err := json.Marshal(witness.Outputs())
			require.NoError(t, err)
			require.JSONEq(t, `{"outputs":["36"]}`, string(outputs))
			requireProves(t, circuit, witness, "[36 9]")

			// Only row 2 fails, and the optimizer removes it.
			const failure = "c.r1cs: row 2 (counting from 0): a constraint fails\n  constraint: 2 * main.private_inputs[0] == main.$aux4"
			_, err = circuit.Witness(t.Context(), wtnsOf(t, 36, 9, 3, -6), circuits.WitnessOptions{})
			require.ErrorAs(t, err, new(*circuits.FalseError))
			require.EqualError(t, err, failure)
			unchecked, err := circuit.Witness(t.Context(), wtnsOf(t, 36, 9, 3, -6), circuits.WitnessOptions{NoCheck: true})
			require.NoError(t, err)
			provingKey, _, err := circuit.DevSetup(t.Context())
			require.NoError(t, err)
			_, err = provingKey.Prove(t.Context(), unchecked)
			require.EqualError(t, err, failure)
		}
	}
}

func TestImportedWiresAreNamedByRole(t *testing.T) {
	circuit, err := circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows...), circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err)
	var sym, flat strings.Builder
	require.NoError(t, circuit.WriteSym(&sym))
	require.Equal(t, "1,1,0,main.outputs[0]\n2,2,0,main.public_inputs[0]\n3,3,0,main.private_inputs[0]\n4,4,0,main.$aux4\n", sym.String())
	require.NoError(t, circuit.WriteFlattened(&flat))
	again, err := circuits.Compile(t.Context(), "flat.llzk", []byte(flat.String()), circuits.Options{})
	require.NoError(t, err)
	require.Equal(t, 1, again.Size().PublicOutputs)
}

func TestImportRefusals(t *testing.T) {
	for want, opts := range map[string]circuits.Options{
		`not over "bls12-381"`:         {Field: "bls12-381"},
		"unknown field":                {Field: "absent"},
		"Options.Main and":             {Main: "Main"},
		"Options.Semantics are for LL": {Semantics: circuits.Circom},
	} {
		_, err := circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows...), opts)
		require.ErrorContains(t, err, want)
	}
	_, err := circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows...)[:100], circuits.Options{})
	require.ErrorContains(t, err, "c.r1cs: the file is cut short")

	_, err = circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows[0], r1cstest.Row{{2}, {3}, {7}}), circuits.Options{})
	require.ErrorContains(t, err, "c.r1cs: row 1 (counting from 0): no input can satisfy")
	require.NotErrorAs(t, err, new(*circuits.FalseError))
}

func TestAllWiresProveAnEmptyCompute(t *testing.T) {
	for _, backend := range backends {
		circuit, err := circuits.CompileFile(t.Context(), "testdata/halo2.llzk", circuits.Options{Main: "Gate", Backend: backend})
		require.NoError(t, err)
		witness, err := circuit.Witness(t.Context(), wtnsOf(t, 9, 3, 3), circuits.WitnessOptions{})
		require.NoError(t, err)
		requireProves(t, circuit, witness, "[9]")

		_, err = circuit.Witness(t.Context(), wtnsOf(t, 9, 4, 3), circuits.WitnessOptions{})
		require.ErrorAs(t, err, new(*circuits.FalseError))
		require.ErrorContains(t, err, "halo2.llzk:12:")
		require.NotContains(t, err.Error(), ".wtns")
		_, err = solve(t, circuit, `{"x": 3}`)
		require.ErrorContains(t, err, "give a .wtns file")

		for _, values := range [][]int64{{}, {9}, {9, 3, 3, 0}} {
			_, err = circuit.Witness(t.Context(), wtnsOf(t, values...), circuits.WitnessOptions{NoCheck: true})
			require.ErrorAs(t, err, new(*circuits.InputError))
			require.ErrorContains(t, err, "but the circuit has 4 wires; give every wire of Options.Optimization 0")
		}
	}
}
