package circuits_test

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func spellMismatches(t *testing.T, w *circuits.Witness, want string) string {
	t.Helper()
	mismatches, err := w.Compare(jsonOf(want))
	require.NoError(t, err)
	var texts []string
	for _, m := range mismatches {
		texts = append(texts, fmt.Sprintf("%s is %s, not %s", m.Path, m.Got, m.Want))
	}
	return strings.Join(texts, "; ")
}

func TestCompare(t *testing.T) {
	w, err := compileText(t, "loose.circom", looseCircom).Witness(t.Context(), jsonOf(`[3]`), circuits.WitnessOptions{})
	require.NoError(t, err)
	minusOne := new(big.Int).Sub(ecc.BN254.ScalarField(), big.NewInt(1)).String()
	for want, mismatches := range map[string]string{
		`{"out": 10, "p": {"x": 30, "y": [31, "30"]}}`: "",
		`{"p.x": 30, "main.same[1].out": "0x1e"}`:      "",
		`{"out": 11}`:                  "main.out is 10, not 11",
		`{"out": -1}`:                  "main.out is 10, not " + minusOne,
		`{"chain": [0, 5, 0], "a": 4}`: "main.a is 3, not 4; main.chain[0] is 4, not 0; main.chain[2] is 6, not 0",
	} {
		assert.Equal(t, mismatches, spellMismatches(t, w, want), want)
	}
	_, err = w.Compare(jsonOf(`{"otu": 10}`))
	require.ErrorAs(t, err, new(*circuits.InputError))
	require.ErrorContains(t, err, "did you mean out?")
}

func TestCompareReducesOnlyIfTheInputWas(t *testing.T) {
	circuit := compileText(t, "loose.circom", looseCircom)
	want := fmt.Sprintf(`{"out": "%s"}`, new(big.Int).Add(ecc.BN254.ScalarField(), big.NewInt(10)))
	reduced, err := circuit.Witness(t.Context(), jsonOf(`[3]`), circuits.WitnessOptions{Reduce: true})
	require.NoError(t, err)
	require.Empty(t, spellMismatches(t, reduced, want))

	strict, err := circuit.Witness(t.Context(), jsonOf(`[3]`), circuits.WitnessOptions{})
	require.NoError(t, err)
	_, err = strict.Compare(jsonOf(want))
	require.ErrorContains(t, err, "WitnessOptions.Reduce")
}

func TestAWitnessFromAFileHasOnlyItsOutputsToCompare(t *testing.T) {
	circuit := compileText(t, "loose.circom", looseCircom)
	computed, err := circuit.Witness(t.Context(), jsonOf(`[3]`), circuits.WitnessOptions{})
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, computed.WriteWTNS(&file))
	input := circuits.InputWTNS("w.wtns", file.Bytes())
	w, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	require.NoError(t, err)
	require.Equal(t, "main.p.y[1] is 30, not 1", spellMismatches(t, w, `{"out": 10, "p": {"x": 30, "y": [31, 1]}}`))
	_, err = w.Compare(jsonOf(`{"copy": 3}`))
	require.ErrorContains(t, err, "is the path of no signal")

	_, err = circuit.Tamper(t.Context(), input, jsonOf(`{"out": 1}`), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "w.wtns: this is a finished witness")
}
