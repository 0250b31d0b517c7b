package circuits_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir/text"
)

func TestCompileModuleRefusesWhatCompileDoes(t *testing.T) {
	_, err := circuits.CompileModule(t.Context(), nil, circuits.Options{})
	require.ErrorContains(t, err, "there is no module")

	module, err := text.Parse("sum.llzk", []byte(sumSource))
	require.NoError(t, err)
	_, err = circuits.CompileModule(t.Context(), module, circuits.Options{Backend: "stark"})
	require.ErrorContains(t, err, `unknown backend "stark"`)

	module, err = text.Parse("sum.llzk", []byte(strings.Replace(sumSource, "readm %self[@out]", "readm %self[@in]", 1)))
	require.NoError(t, err)
	_, err = circuits.CompileModule(t.Context(), module, circuits.Options{})
	require.ErrorContains(t, err, "sum.llzk:8:14: struct.readm: ")
	require.ErrorContains(t, err, "has no member @in")

	module, err = text.Parse("c.llzk", []byte(`module attributes {llzk.lang} { include.from "lib" as @lib }`))
	require.NoError(t, err)
	_, err = circuits.CompileModule(t.Context(), module, circuits.Options{Main: "lib::Main"})
	require.ErrorContains(t, err, "load")
}

func TestProgressOfACircuitFile(t *testing.T) {
	circuit, err := circuits.Compile(t.Context(), "sum.llzk", []byte(sumSource), circuits.Options{})
	require.NoError(t, err)
	var steps []string
	opts := circuits.Options{Progress: func(step string) { steps = append(steps, step) }}
	circuit, err = circuits.Compile(t.Context(), "sum.llzkc", bytesOf(t, circuit.Save), opts)
	require.NoError(t, err)
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[3, 5]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	_, err = key.Prove(t.Context(), witness)
	require.NoError(t, err)
	require.Equal(t, []string{"setting up", "proving"}, steps)
}

func TestUnknownStageIsRefused(t *testing.T) {
	err := compileFactors().Dump(t.Context(), io.Discard, "wires")
	require.ErrorContains(t, err, `unknown stage "wires"`)
}
