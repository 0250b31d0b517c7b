package main

import (
	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

func newFlattenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "flatten CIRCUIT",
		Short: "Print the constraints as one straight-line LLZK function",
		Long: `Print the main component as LLZK with scalar members and one straight-line @constrain,
for analyzers such as Picus. Its @compute is empty.

The default is -O 0, which keeps every signal. A higher level may remove private inputs.`,
		Example: "  llzkc flatten circuit.llzk > flat.llzk",
		Args:    operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	opts.Optimization, cmd.Flag("optimize").Usage = circuits.O0, "optimization `level`: 0 (the default), 1 or 2"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		circuit, err := circuits.CompileFile(cmd.Context(), args[0], *opts)
		if err != nil {
			return err
		}
		return circuit.WriteFlattened(cmd.OutOrStdout())
	}
	return cmd
}
