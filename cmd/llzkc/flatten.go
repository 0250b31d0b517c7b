package main

import (
	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/filekind"
)

func newFlattenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "flatten CIRCUIT",
		Short: "Print the constraints as one straight-line LLZK function",
		Long: `Print the main component as LLZK with scalar members and one straight-line @constrain,
for analyzers such as Picus. Its @compute is empty.

The default is -O 0, which keeps every signal. A higher level may remove private inputs.
A file from "llzkc compile -o" is printed at the level that it was compiled with.`,
		Example: "  llzkc flatten circuit.llzk > flat.llzk",
		Args:    operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	cmd.Flag("optimize").Usage = "optimization `level`: 0 (the default), 1 or 2"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := readOperand(filekind.AsCircuit, args[0], *opts)
		if err != nil {
			return err
		}
		if opts.Optimization == "" && !circuitfile.Is(source) {
			opts.Optimization = circuits.O0
		}
		circuit, err := circuits.Compile(cmd.Context(), nameOf(args[0]), source, *opts)
		if err != nil {
			return err
		}
		return circuit.WriteFlattened(cmd.OutOrStdout())
	}
	return cmd
}
