package main

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is what the Go toolchain stamped: a release, or a pseudo-version with the commit.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}

// addHelpCommands adds cobra's own commands, with examples. They keep the output that root has now.
func addHelpCommands(root *cobra.Command) {
	root.AddCommand(newLimitsTopic())
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  llzkc help prove\n  llzkc help limits"
		case "completion":
			cmd.Example = "  llzkc completion bash > ~/.local/share/bash-completion/completions/llzkc"
			cmd.RunE = func(cmd *cobra.Command, _ []string) error {
				return usageError(cmd, errors.New("missing bash, fish, powershell or zsh"))
			}
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + shell.CommandPath() + " > llzkc-completion"
			}
		}
	}
}

// completeWith makes the shell offer values for a flag, and no file names.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
