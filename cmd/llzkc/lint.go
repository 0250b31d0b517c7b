package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint CIRCUIT [INPUT]",
		Short: "Look for ways in which a circuit proves less than it seems to",
		Long: `Report inputs, outputs and signals that no constraint touches, subcomponents that are never
constrained, assertions on witness values, which a dishonest prover can ignore, and outputs
of which the optimized constraints allow any value.

With INPUT, also search for outputs that can move while the inputs stay fixed. Each such
finding rests on a second witness. A circuit without findings may still be unsound.`,
		Example: `  llzkc lint circuit.llzk
  llzkc lint circuit.llzk input.json --json --strict`,
		Args: func(cmd *cobra.Command, args []string) error {
			return operands([]string{"CIRCUIT", "INPUT"}[:min(max(len(args), 1), 2)]...)(cmd, args)
		},
	}
	opts := addCompileFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the findings as a JSON object")
	strict := cmd.Flags().Bool("strict", false, "exit with status 2 if there is a finding")
	var witnessOpts circuits.WitnessOptions
	addReduceFlag(cmd, &witnessOpts.Reduce)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var circuit *circuits.Circuit
		var witness *circuits.Witness
		if len(args) == 2 {
			witnessOpts.Log = logOf(cmd)
			circuit, witness, err = solve(cmd.Context(), compileUnoptimized, args[0], args[1], *opts, witnessOpts)
		} else {
			circuit, err = compileUnoptimized(cmd.Context(), args[0], *opts)
		}
		if err != nil {
			return err
		}
		report, err := circuit.Lint(cmd.Context(), witness)
		if err != nil {
			return err
		}
		if err := printReport(cmd, args[0], report, *asJSON); err != nil || !*strict || len(report.Findings) == 0 {
			return err
		}
		return fmt.Errorf("findings: %d", len(report.Findings))
	}
	return cmd
}

func printReport(cmd *cobra.Command, path string, report *circuits.LintReport, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	}
	for _, finding := range spellFindings(path, report.Findings) {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), finding); err != nil {
			return err
		}
	}
	if len(report.Findings) == 0 {
		cmd.PrintErrln("no findings")
	}
	if report.Undecided > 0 {
		cmd.PrintErrf("note: the search could not decide on %d of the outputs\n", report.Undecided)
	}
	return nil
}
