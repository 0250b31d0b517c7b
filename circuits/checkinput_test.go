package circuits_test

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestCheckInputRefusesOnlyWhatIsMalformed(t *testing.T) {
	const source = `pragma circom 2.1.0;
template Product() {
    signal input n, factors[2];
    assert(n != 1);
    factors[0] * factors[1] === n;
}
component main {public [n]} = Product();`
	const prime = `"21888242871839275222246405745257275088548364400416034343698204186575808495617"`
	ctx := t.Context()
	circuit, err := circuits.Compile(ctx, "product.circom", []byte(source), circuits.Options{})
	require.NoError(t, err)
	wtnsOf := func(input string) string {
		witness, err := circuit.Witness(ctx, circuits.InputJSON("input", []byte(input)), circuits.WitnessOptions{NoCheck: true})
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, witness.WriteWTNS(&file))
		return file.String()
	}
	check := func(text string, opts circuits.WitnessOptions) error {
		return circuit.CheckInput(ctx, circuits.InputBytes("input", []byte(text)), opts)
	}

	// True, with a constraint that fails, and with an assertion that does.
	for _, text := range []string{`[6, [2, 3]]`, `[7, [2, 3]]`, `[1, [1, 1]]`, wtnsOf(`[6, [2, 3]]`), wtnsOf(`[7, [2, 3]]`)} {
		assert.NoError(t, check(text, circuits.WitnessOptions{}), "%q", text)
	}
	for text, reason := range map[string]string{
		`[6, [2, 3]`:                "not valid JSON",
		`{"n": 6}`:                  "factors",
		`[6, [2, 3, 4]]`:            "factors",
		`[` + prime + `, [0, 0]]`:   "WitnessOptions.Reduce",
		wtnsOf(`[6, [2, 3]]`)[:100]: "input",
	} {
		err := check(text, circuits.WitnessOptions{})
		_, isMalformed := errors.AsType[*circuits.InputError](err)
		assert.True(t, isMalformed, "%q: %v", text, err)
		assert.ErrorContains(t, err, reason)
		_, ofWitness := circuit.Witness(ctx, circuits.InputBytes("input", []byte(text)), circuits.WitnessOptions{})
		assert.EqualError(t, err, ofWitness.Error())
	}
	assert.NoError(t, check(`[`+prime+`, [0, 0]]`, circuits.WitnessOptions{Reduce: true}))

	ended, cancel := context.WithCancel(ctx)
	cancel()
	assert.ErrorIs(t, circuit.CheckInput(ended, circuits.InputJSON("input", nil), circuits.WitnessOptions{}), context.Canceled)
}
