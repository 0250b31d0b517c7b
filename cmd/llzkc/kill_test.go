package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestBatchSurvivesKill(t *testing.T) {
	const count = 150
	dir := t.TempDir()
	inputs, results := filepath.Join(dir, "inputs.jsonl"), filepath.Join(dir, "results.jsonl")
	var lines []byte
	for line := 1; line <= count; line++ {
		lines = fmt.Appendf(lines, "[%d, [2, %d]]\n", 2*(line+2), line+2) // the output is the line's number
	}
	require.NoError(t, os.WriteFile(inputs, lines, 0o666))
	require.Zero(t, execute(t.Context(), []string{"setup", "testdata/product.llzk", "--dev", "-o", dir}, io.Discard, io.Discard))
	// TestMain puts llzkc on the PATH.
	batch := func() *exec.Cmd {
		return exec.CommandContext(t.Context(), "llzkc", "prove", "testdata/product.llzk", "--batch", inputs, "--keys", dir, "-o", results, "--jobs", "3")
	}
	finished := func() string {
		text, _ := os.ReadFile(results)
		return string(text[:strings.LastIndexByte(string(text), '\n')+1])
	}

	kept, interrupted := "", 0
	for range 3 {
		cmd, wanted := batch(), min(strings.Count(kept, "\n")+5, count)
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool { return strings.Count(finished(), "\n") >= wanted }, time.Minute, time.Millisecond)
		require.NoError(t, cmd.Process.Kill())
		_ = cmd.Wait()
		require.True(t, strings.HasPrefix(finished(), kept), "a finished proof was lost or made again")
		if kept = finished(); strings.Count(kept, "\n") < count {
			interrupted++
		}
	}
	require.NotZero(t, interrupted)

	// Of two runs at once, one may be turned away, but the batch gets done.
	first, second := batch(), batch()
	require.NoError(t, first.Start())
	secondErr := second.Run()
	require.True(t, first.Wait() == nil || secondErr == nil)
	require.True(t, strings.HasPrefix(finished(), kept), "a finished proof was lost or made again")

	keyFile, err := os.ReadFile(filepath.Join(dir, "verification_key.json"))
	require.NoError(t, err)
	key, err := circuits.ParseVerifyingKey("key", keyFile)
	require.NoError(t, err)
	seen := map[int]bool{}
	for line := range strings.Lines(finished()) {
		var result struct {
			Line          int
			Outputs       struct{ Gap string }
			Public, Proof json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(line), &result))
		require.False(t, seen[result.Line])
		seen[result.Line] = true
		require.Equal(t, strconv.Itoa(result.Line), result.Outputs.Gap)
		public, err := circuits.ParsePublic("public", result.Public)
		require.NoError(t, err)
		proof, err := circuits.ParseProof("proof", result.Proof)
		require.NoError(t, err)
		require.NoError(t, key.Verify(public, proof))
	}
	require.Len(t, seen, count)
}
