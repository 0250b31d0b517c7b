package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
)

const circuitHelp = "CIRCUIT is LLZK, as text or bytecode, or a circom .r1cs file."

const sizeFormat = `constraints:    %d
binding rows:   %d
wires:          %d
nonzeros:       %d
public outputs: %d
public inputs:  %d
private inputs: %d
`

func newCompileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compile CIRCUIT",
		Short: "Compile a circuit and print its sizes",
		Long: `Compile a circuit and print its sizes.

` + circuitHelp + `

For Groth16, "constraints" counts the rows, without the binding rows that tie a proof to
its public values. For PLONK it counts the gates and the public wires.`,
		Example: `  llzkc compile circuit.llzk -o circuit.llzkc
  llzkc compile circuit.llzk --r1cs circuit.r1cs --sym circuit.sym
  llzkc compile circuit.llzk --backend plonk --json
  llzkc compile circom.r1cs --r1cs optimized.r1cs`,
		Args: operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	output := addOutputFlag(cmd, "output", "write the compiled circuit, with its witness program, to a `file` that other commands take as CIRCUIT")
	r1cs := addOutputFlag(cmd, "r1cs", "write the rank-1 rows to a circom .r1cs `file`")
	sym := addOutputFlag(cmd, "sym", "write the names of the wires to a circom .sym `file`")
	asJSON := cmd.Flags().Bool("json", false, "print the sizes as a JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkDistinct(args, *output, *r1cs, *sym); err != nil {
			return err
		}
		circuit, err := compileApart(cmd.Context(), args[0], *opts, *output, *r1cs, *sym)
		if err != nil {
			return err
		}
		warnings, err := circuit.Warnings()
		if err != nil {
			return err
		}
		for _, warning := range warnings {
			cmd.PrintErrln(warning)
		}
		err = writeFiles(cmd.Context(), outputFile{*output, publicMode, circuit.Save},
			outputFile{*r1cs, publicMode, circuit.WriteR1CS}, outputFile{*sym, publicMode, circuit.WriteSym})
		if err != nil {
			return err
		}
		size := circuit.Size()
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(size)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), sizeFormat, size.Constraints, size.BindingRows, size.Wires,
			size.Nonzeros, size.PublicOutputs, size.PublicInputs, size.PrivateInputs)
		return err
	}
	return cmd
}
