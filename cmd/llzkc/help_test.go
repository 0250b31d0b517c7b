package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Runnable() || cmd.HasSubCommands() {
			var stdout, stderr strings.Builder
			require.Zero(t, execute(t.Context(), append(strings.Fields(cmd.CommandPath())[1:], "--help"), &stdout, &stderr), &stderr)
			require.Contains(t, stdout.String(), "Examples:\n  "+cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	root := newRootCommand()
	addHelpCommands(root)
	visit(root)
}
