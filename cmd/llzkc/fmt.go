package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/text"
)

func newFmtCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt FILE",
		Short: "Print LLZK text or bytecode as text",
		Long: `Print a file of LLZK text or MLIR bytecode as text, to standard output. Aliases are
expanded and comments are dropped. Includes are not read, and the program is not verified.`,
		Example: "  llzkc fmt circuit.llzk > readable.llzk",
		Args:    operands("FILE"),
	}
	var opts circuits.Options
	addLimitFlags(cmd, &opts, option.FileSize, option.Nesting)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := readOperand(filekind.AsSource, args[0], opts)
		if err != nil {
			return err
		}
		if circom.IsSource(nameOf(args[0]), source) {
			return fmt.Errorf("%s: this is circom source, and fmt prints only LLZK; "+
				`"llzkc compile --llzk FILE" writes its LLZK`, nameOf(args[0]))
		}
		module, err := load.Options{MaxDepth: opts.Limits.Nesting}.Parse(nameOf(args[0]), source)
		if err != nil {
			return err
		}
		return text.Print(atomicfile.NewContextWriter(cmd.Context(), cmd.OutOrStdout()), module)
	}
	return cmd
}
