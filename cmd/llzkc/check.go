package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Check that files are valid circom or LLZK",
		Long: `Read each file with its includes and verify it, without making constraints. Nothing is
printed for a valid file.

In LLZK, a syntax error ends the check of its file; other errors are all reported.
circom source with no main component is a library, and gets the checks that need none.
--main, --public and --field count only for circom source.`,
		Example: `  llzkc check circuit.circom
  llzkc check poseidon.circom --main 'Poseidon(2)'
  llzkc check -I lib circuit.llzk`,
		Args: oneOrMore("FILE"),
	}
	var opts circuits.Options
	addSourceFlags(cmd, &opts)
	addLimitFlags(cmd, &opts)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		faults := make([]error, len(args))
		for i, path := range args {
			source, err := readOperand(filekind.AsSource, path, opts)
			if err == nil {
				err = circuits.Check(cmd.Context(), nameOf(path), source, opts)
			}
			faults[i] = err
		}
		return errors.Join(faults...)
	}
	return cmd
}
