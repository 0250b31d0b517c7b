package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/text"
)

func newFmtCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "fmt FILE",
		Short: "Print LLZK text or bytecode as text",
		Long: `Print a file of LLZK text or MLIR bytecode as text, to standard output. Aliases are
expanded and comments are dropped. Includes are not read, and the program is not verified.`,
		Example: "  llzkc fmt circuit.llzk > readable.llzk",
		Args:    operands("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := os.ReadFile(args[0])
			if err != nil {
				return err
			}
			module, err := load.Parse(args[0], source)
			if err != nil {
				return err
			}
			return text.Print(contextWriter{cmd.Context(), cmd.OutOrStdout()}, module)
		},
	}
}
