package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestPreparingIsSuggestedOnlyWhereItSavesTime(t *testing.T) {
	note := func(name string, power int) string {
		var stderr strings.Builder
		cmd := new(cobra.Command)
		cmd.SetErr(&stderr)
		suggestPreparing(cmd, testenv.Root("testdata", "ptau", name), power)
		return stderr.String()
	}
	require.Contains(t, note("bn128.ptau", 12), "snarkjs powersoftau prepare phase2")
	require.Empty(t, note("bn128.ptau", 11))
	for _, name := range []string{"bn128-prepared.ptau", "README.md", "absent.ptau", "."} {
		require.Empty(t, note(name, 12), name)
	}
}
