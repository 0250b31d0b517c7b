package circuits_test

import (
	"bytes"
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// squaringChain squares its input 3,000 times, so that gnark works long enough to be seen at it.
const squaringChain = `module attributes {llzk.lang, llzk.main = !struct.type<@Chain>} {
  struct.def @Chain {
    function.def @compute(%x: !felt.type {llzk.pub}) -> !struct.type<@Chain> {
      %self = struct.new : !struct.type<@Chain>
      function.return %self : !struct.type<@Chain>
    }
    function.def @constrain(%self: !struct.type<@Chain>, %x: !felt.type {llzk.pub}) {
      %from = arith.constant 0 : index
      %to = arith.constant 3000 : index
      %step = arith.constant 1 : index
      %last = scf.for %i = %from to %to step %step iter_args(%power = %x) -> (!felt.type) {
        %square = felt.mul %power, %power
        scf.yield %square : !felt.type
      }
      constrain.eq %last, %x : !felt.type
      function.return
    }
  }
}`

// gnarkIsRunning reports whether some goroutine is inside a function of gnark's Groth16.
func gnarkIsRunning(function string) bool {
	stacks := make([]byte, 1<<22)
	stacks = stacks[:runtime.Stack(stacks, true)]
	return bytes.Contains(stacks, []byte("gnark/backend/groth16/bn254."+function+"("))
}

func TestLimiterWaitsForGnark(t *testing.T) {
	circuit, err := circuits.Compile(t.Context(), "chain.llzk", []byte(squaringChain), circuits.Options{})
	require.NoError(t, err)
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[1]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	for function, work := range map[string]func(context.Context) error{
		"Prove": func(ctx context.Context) error { _, err := key.Prove(ctx, witness); return err },
		"Setup": func(ctx context.Context) error { _, _, err := circuit.DevSetup(ctx); return err },
	} {
		limiter := circuits.NewLimiter(1)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for ctx.Err() == nil && !gnarkIsRunning(function) {
				time.Sleep(time.Millisecond)
			}
			cancel()
		}()
		for err = nil; err == nil; { // again if gnark was done before it was seen
			err = limiter.Do(ctx, work)
		}
		require.ErrorIs(t, err, context.Canceled)
		require.NoError(t, limiter.Do(t.Context(), func(context.Context) error {
			require.False(t, gnarkIsRunning(function), function)
			return nil
		}))
	}
}

func TestBatchTakesSlotsOfASharedLimiter(t *testing.T) {
	b, inputs := newBatch(t, circuits.Groth16), squares(1, 2, 3)
	opts := circuits.BatchOptions{Jobs: 3, Limiter: circuits.NewLimiter(1)}
	for _, earlier := range []int{0, 3} { // checking earlier results needs slots too
		require.NoError(t, opts.Limiter.Do(t.Context(), func(context.Context) error {
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			summary, err := b.key.ProveBatch(ctx, "in", strings.NewReader(inputs), b.path, opts)
			require.ErrorIs(t, err, context.DeadlineExceeded)
			require.Zero(t, summary)
			return nil
		}))
		summary, err := b.key.ProveBatch(t.Context(), "in", strings.NewReader(inputs), b.path, opts)
		require.NoError(t, err)
		require.Equal(t, circuits.BatchSummary{Proved: 3, Resumed: earlier}, summary)
	}
}
