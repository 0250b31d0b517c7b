package circuits_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// signalsJSON returns what "witness --all" prints, in which a key may stand twice.
func signalsJSON(w *circuits.Witness) string {
	var entries [][]byte
	for path, value := range w.Signals() {
		entries = append(entries, fmt.Appendf(nil, `%q: "%d"`, path, value))
	}
	return "{" + string(bytes.Join(entries, []byte(","))) + "}"
}

func everyChoice() (choices []circuits.Options) {
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			choices = append(choices, circuits.Options{Backend: backend, Optimization: level})
		}
	}
	return choices
}

func TestOwnWitnessesAreInputs(t *testing.T) {
	entries, err := os.ReadDir(testenv.Root("testdata", "cases"))
	require.NoError(t, err)
	for _, entry := range entries {
		f := folder(testenv.Root("testdata", "cases", entry.Name()))
		if !f.has("output.json") {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			var readers []*circuits.Circuit
			var written []circuits.Input
			for _, opts := range everyChoice() {
				circuit := f.compile(t, opts)
				readers = append(readers, circuit, reopened(t, circuit))
				wtns := bytesOf(t, f.witness(t, circuit, "input.json").WriteWTNS)
				written = append(written, circuits.InputBytes("w.wtns", wtns))
			}
			onlyWires, err := readers[0].Witness(t.Context(), written[0], circuits.WitnessOptions{})
			require.NoError(t, err)
			for _, w := range []*circuits.Witness{f.witness(t, readers[0], "input.json"), onlyWires} {
				written = append(written, circuits.InputBytes("all.json", []byte(signalsJSON(w))))
			}
			for _, circuit := range readers {
				for i, input := range written {
					witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
					require.NoError(t, err, "witness %d", i)
					outputs, err := json.Marshal(witness.Outputs())
					require.NoError(t, err)
					require.JSONEq(t, f.read(t, "output.json"), string(outputs), "witness %d", i)
				}
			}
		})
	}
}

func TestOptimizedWitnessesAreProvedOrRefused(t *testing.T) {
	const input = `{"x": 2, "main.x": 35, "main.cells": [2, 3], "main.cubes.v": [8, 27]}`
	for _, opts := range everyChoice() {
		for _, circuit := range freshAndSaved(t, "testdata/empty_compute_nested.llzk", opts) {
			wtns := bytesOf(t, requireOutputsOf(t, circuit, input, `{"x": "35"}`).WriteWTNS)
			witness, err := circuit.Witness(t.Context(), circuits.InputWTNS("w", wtns), circuits.WitnessOptions{})
			require.NoError(t, err)
			requireProves(t, circuit, witness, "[35]")
			require.Equal(t, wtns, bytesOf(t, witness.WriteWTNS))
			provingKey, _, err := circuit.DevSetup(t.Context())
			require.NoError(t, err)

			// The values are the end of the file, and x fixes every wire, so no single one may change.
			const header, width = 76, 32
			for lowByte := header + width; lowByte < len(wtns); lowByte += width {
				spoiled := slices.Clone(wtns)
				spoiled[lowByte] ^= 1
				_, err := circuit.Witness(t.Context(), circuits.InputWTNS("w", spoiled), circuits.WitnessOptions{})
				require.ErrorAs(t, err, new(*circuits.FalseError))
				require.Regexp(t, `^testdata/empty_compute_nested.llzk:\d+:\d+: a constraint fails in main`, err)

				opts := circuits.WitnessOptions{NoCheck: true}
				unchecked, err := circuit.Witness(t.Context(), circuits.InputWTNS("w", spoiled), opts)
				require.NoError(t, err)
				_, err = provingKey.Prove(t.Context(), unchecked)
				require.ErrorContains(t, err, "a constraint fails in main")
			}
		}
	}
}

func TestWitnessOfAnImportedCircuitIsAnInput(t *testing.T) {
	circuit, err := circuits.Compile(t.Context(), "c.r1cs", r1csOf(t, rootRows...), circuits.Options{})
	require.NoError(t, err)
	whole, err := circuit.Witness(t.Context(), wtnsOf(t, 36, 9, 3, 6), circuits.WitnessOptions{})
	require.NoError(t, err)
	require.Less(t, circuit.Size().Wires, 5)
	optimized := circuits.InputWTNS("w", bytesOf(t, whole.WriteWTNS))
	again, err := circuit.Witness(t.Context(), optimized, circuits.WitnessOptions{})
	require.NoError(t, err)
	require.Equal(t, maps.Collect(whole.Signals()), maps.Collect(again.Signals()))

	const ports = `"main.outputs[0]": 36, "main.public_inputs[0]": 9, "main.private_inputs[0]": 3`
	requireOutputsOf(t, circuit, `{`+ports+`, "main.$aux4": 6}`, `{"outputs": ["36"]}`)
	_, err = solve(t, circuit, `{`+ports+`, "main.$aux4": -6}`)
	require.ErrorContains(t, err, "row 2 (counting from 0): a constraint fails")
	_, err = solve(t, circuit, `{`+ports+`}`)
	require.ErrorAs(t, err, new(*circuits.InputError))
	require.ErrorContains(t, err, "main.$aux4 is missing")
	_, err = solve(t, circuit, `{"x": 3}`)
	require.ErrorContains(t, err, "c.r1cs has no program to compute a witness")
}
