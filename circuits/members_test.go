package circuits_test

import (
	"encoding/json"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// freshAndSaved compiles a file, and returns the circuit together with a copy that went through a circuit file.
func freshAndSaved(t *testing.T, path string, opts circuits.Options) []*circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), path, opts)
	require.NoError(t, err)
	return []*circuits.Circuit{circuit, reopened(t, circuit)}
}

func requireOutputsOf(t *testing.T, circuit *circuits.Circuit, input, want string) *circuits.Witness {
	t.Helper()
	witness, err := solve(t, circuit, input)
	require.NoError(t, err, input)
	outputs, err := json.Marshal(witness.Outputs())
	require.NoError(t, err)
	require.JSONEq(t, want, string(outputs), input)
	return witness
}

func TestBusesAsObjectsAndLists(t *testing.T) {
	for _, circuit := range freshAndSaved(t, "testdata/bus_input.llzk", circuits.Options{}) {
		for _, input := range []string{`{"p": {"x": 3, "y": 4}}`, `{"p": [3, 4]}`, `{"p.x": 3, "p.y": 4}`, `[3, 4]`} {
			requireOutputsOf(t, circuit, input, `{"r": "12"}`)
		}
	}
	// The inputs are public, and follow the two outputs: first both x, then both y.
	f := folder(testenv.Root("testdata", "cases", "circom_bus_entry"))
	for _, circuit := range freshAndSaved(t, f.path("circuit.llzk"), circuits.Options{}) {
		for _, input := range []circuits.Input{
			circuits.InputJSON("objects", []byte(`{"pts": [{"x": 1, "y": 30}, {"y": 40, "x": 2}]}`)),
			circuits.InputJSON("flat", []byte(`{"pts": [1, 30, 2, 40]}`)),
			circuits.InputByName(map[string][]*big.Int{"pts": integers(1, 30, 2, 40)}),
		} {
			witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
			require.NoError(t, err)
			require.Equal(t, integers(1, 2, 30, 40), witness.Public()[2:])
		}
	}
}

func TestMembersOfAnEmptyCompute(t *testing.T) {
	for _, backend := range backends {
		for _, circuit := range freshAndSaved(t, "testdata/empty_compute.llzk", circuits.Options{Backend: backend}) {
			witness := requireOutputsOf(t, circuit, `{"x": 3, "main.y": 27}`, `{"y": "27"}`)
			requireProves(t, circuit, witness, "[27]")

			_, err := solve(t, circuit, `{"x": 3, "main.y": 28}`)
			require.ErrorAs(t, err, new(*circuits.FalseError))
			require.ErrorContains(t, err, "a constraint fails in main\n  constraint: ")
			_, err = solve(t, circuit, `{"x": 3}`)
			require.ErrorContains(t, err, "give the members by path in the input")
			_, err = solve(t, circuit, `{"x": 3, "y": 27}`)
			require.ErrorContains(t, err, `its member is called "main.y"`)
		}
	}
}

func TestMembersInArraysAndSubcomponents(t *testing.T) {
	for _, circuit := range freshAndSaved(t, "testdata/empty_compute_nested.llzk", circuits.Options{}) {
		for _, input := range []string{
			`{"x": 2, "main.x": 35, "main.cells": [2, 3], "main.cubes[0].v": 8, "main.cubes[1]": {"v": 27}}`,
			`{"main.x": 35, "main.cells[1]": 3, "main.cells[0]": 2, "main.cubes": [{"v": 8}, {"v": 27}], "x": 2}`,
			`{"x": 2, "main": {"x": 35, "cells": [2, 3], "cubes.v": [8, 27]}}`,
			`{"main.x": 2, "main.x": 35, "main.cells": [2, 3], "main.cubes": [8, 27]}`,
		} {
			requireOutputsOf(t, circuit, input, `{"x": "35"}`)
		}
		witness, err := circuit.Witness(t.Context(), circuits.InputByName(map[string][]*big.Int{
			"x": integers(2), "main.x": integers(35), "main.cells": integers(2, 3), "main.cubes.v": integers(8, 27),
		}), circuits.WitnessOptions{})
		require.NoError(t, err)
		requireProves(t, circuit, witness, "[35]")

		_, err = solve(t, circuit, `{"x": 2, "main.x": 35, "main.cells": [2, 3], "main.cubes[0].v": 8}`)
		require.ErrorAs(t, err, new(*circuits.FalseError))
		require.ErrorContains(t, err, "fails in main.cubes[1]: main.cubes[1].v is not in the input")

		for input, want := range map[string]string{
			`{"x": 2, "main.cubes[2].v": 1}`:     `"main.cubes[2].v" is the path of no input or member`,
			`{"x": 2, "main.$aux1": 1}`:          `"main.$aux1" is the path of no input or member`,
			`{"x": 2, "main.cells": [1, 2, 3]}`:  `signal "main.cells" must be an array of shape [2], but it has length 3`,
			`{"x": 2, "main.x": 1, "main.x": 1}`: `signal "main.x" must be one integer, but it is given twice`,
			`{"main.cells": [2, 3]}`:             `input "x" must be one integer, but it is missing`,
		} {
			_, err = solve(t, circuit, input)
			require.ErrorAs(t, err, new(*circuits.InputError))
			require.ErrorContains(t, err, want)
		}
	}
}

func TestGivenMembersMustAgreeWithCompute(t *testing.T) {
	// @compute writes -x to out, and nothing to spare. No constraint holds either.
	source := sketch{members: "struct.member @spare : !f {llzk.pub}"}.source()
	circuit, err := circuits.Compile(t.Context(), "c", source, circuits.Options{})
	require.NoError(t, err)
	requireOutputsOf(t, circuit, `{"$arg0": -3, "main.out": 3, "main.spare": 7}`, `{"out": "3", "spare": "7"}`)
	_, err = solve(t, circuit, `{"$arg0": -3, "main.out": 4}`)
	require.ErrorAs(t, err, new(*circuits.InputError))
	require.ErrorContains(t, err, "@compute gives main.out another value than the input does")
}

func TestNoteOnAComponentThatWasNeverComputed(t *testing.T) {
	const path, note = "testdata/child_never_computed.llzk", ":30:7: note: main.k was never computed"
	for _, circuit := range freshAndSaved(t, path, circuits.Options{}) {
		_, err := solve(t, circuit, `{"v": [3, 4]}`)
		require.ErrorAs(t, err, new(*circuits.FalseError))
		require.ErrorContains(t, err, note)
	}
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	for name, c := range map[string]struct {
		constraint string
		noted      bool
	}{
		"a row of the parent that reads the child": {"constrain.eq %39, %first", true},
		"a row that has nothing to do with it":     {"constrain.eq %38, %first", false},
	} {
		edited := strings.Replace(string(source), "constrain.eq %38, %39", `%i0 = arith.constant 0 : index
			%first = array.read %34[%i0] : <2 x !felt.type<"bn128">>, !felt.type<"bn128">
			`+c.constraint, 1)
		circuit, err := circuits.Compile(t.Context(), "c", []byte(edited), circuits.Options{})
		require.NoError(t, err)
		_, err = solve(t, circuit, `{"v": [3, 0]}`)
		require.ErrorContains(t, err, "a constraint fails in main\n", name)
		require.Equal(t, c.noted, strings.Contains(err.Error(), note), name)
	}
}
