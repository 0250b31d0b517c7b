package circuits_test

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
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

func TestCheckInputRefusesSomeWiresWhereAllAreNeeded(t *testing.T) {
	for _, name := range []string{"r1cs.llzkc", "zkey.llzkc"} {
		circuit, err := circuits.CompileFile(t.Context(), testenv.Root("testdata", "formats", "v3", name), circuits.Options{})
		require.NoError(t, err)
		for _, text := range []string{`{}`, `[]`, `{"main.n": 35}`} {
			input := circuits.InputJSON("input", []byte(text))
			_, ofWitness := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
			require.Error(t, ofWitness)
			assert.EqualError(t, circuit.CheckInput(t.Context(), input, circuits.WitnessOptions{}), ofWitness.Error())
		}
	}
}

func TestConcurrentWitnessFilesShareOneRunOfTheOptimizer(t *testing.T) {
	const source = `pragma circom 2.1.0;
template Cube() {
    signal input a;
    signal sum <== a + 1;
    signal square <== sum * sum;
    signal output cube <== square * sum;
}
component main = Cube();`
	runsFor := func(witnesses int) int32 {
		var runs atomic.Int32
		count := func(step string) {
			if step == "optimizing" {
				runs.Add(1)
				time.Sleep(10 * time.Millisecond) // for the others to arrive
			}
		}
		circuit, err := circuits.Compile(t.Context(), "cube.circom", []byte(source), circuits.Options{Progress: count})
		require.NoError(t, err)
		witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte(`[2]`)), circuits.WitnessOptions{})
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, witness.WriteWTNS(&file))
		runs.Store(0)
		var checks sync.WaitGroup
		for range witnesses {
			checks.Go(func() {
				assert.NoError(t, circuit.CheckInput(t.Context(), circuits.InputBytes("input", file.Bytes()), circuits.WitnessOptions{}))
			})
		}
		checks.Wait()
		return runs.Load()
	}
	ofOne := runsFor(1)
	require.Positive(t, ofOne)
	require.Equal(t, ofOne, runsFor(8))
}
