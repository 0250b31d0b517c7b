package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint CIRCUIT [INPUT]",
		Short: "Look for ways in which a circuit proves less than it seems to",
		Long: `Give each output a verdict: determined by the inputs, which is proved; free, which two
witnesses show; or undecided. INPUT is optional, and the first that the search tries.

Also report inputs, outputs and signals that no constraint touches, subcomponents that are
never constrained, assertions on witness values, outputs that can have any value, outputs of
subcomponents that nothing uses, range checks that restrict nothing, comparisons of values that
nothing bounds, and divisions by zero. A circuit without findings may still be unsound.

To accept a finding, write "// llzkc:accept KIND REASON" on its line or above it, or list
it in a baseline.`,
		Example: `  llzkc lint circuit.llzk
  llzkc lint circuit.circom --witnesses forged
  llzkc lint circuit.llzk input.json --json --strict
  llzkc lint circuit.circom --write-baseline lint.json --reason "audited in May"
  llzkc lint circuit.circom --baseline lint.json --strict --sarif > lint.sarif`,
		Args: func(cmd *cobra.Command, args []string) error {
			return operands([]string{"CIRCUIT", "INPUT"}[:min(max(len(args), 1), 2)]...)(cmd, args)
		},
	}
	opts := addCompileFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the findings as a JSON object")
	asSARIF := cmd.Flags().Bool("sarif", false, "print the findings as SARIF 2.1.0, for code scanning")
	strict := cmd.Flags().Bool("strict", false, "exit with status 2 if there is a finding that is not accepted")
	folder := cmd.Flags().String("witnesses", "", "write the two witnesses of each free output to this `folder`")
	baseline := addBaselineFlags(cmd)
	var witnessOpts circuits.WitnessOptions
	addReduceFlag(cmd, &witnessOpts.Reduce)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *asJSON && *asSARIF {
			return usageError(cmd, errors.New("--json and --sarif both print to standard output; choose one"))
		}
		entries, err := baseline.read(cmd, args)
		if err != nil {
			return err
		}
		if *folder != "" {
			if err := checkOutputs(cmd.Context(), args, forgeryFile(*folder, 1, "first")); err != nil {
				return err
			}
		}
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
		review, err := report.Review(circuits.ReviewOptions{ReadFile: readSourceFile, Baseline: entries})
		if err != nil {
			return err
		}
		switch {
		case *asJSON:
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(review)
		case *asSARIF:
			err = review.WriteSARIF(cmd.OutOrStdout(), ".")
		default:
			err = printReport(cmd, args[0], review)
		}
		if err != nil {
			return err
		}
		if err := writeForgeries(cmd, args, *folder, report); err != nil {
			return err
		}
		if err := baseline.finish(cmd, review); err != nil || !*strict || len(review.Findings) == 0 {
			return err
		}
		return fmt.Errorf("findings: %d", len(review.Findings))
	}
	return cmd
}

func printReport(cmd *cobra.Command, path string, report *circuits.LintReview) error {
	for i, text := range spellFindings(path, report.Findings) {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), text); err != nil {
			return err
		}
		// The evidence may hold the secrets of INPUT, which have no place in a report that is kept.
		if evidence := report.Findings[i].Evidence; evidence != nil {
			cmd.PrintErrln(evidence)
		}
	}
	// Scripts take each line of standard output for a finding that is open.
	for _, accepted := range report.Accepted {
		cmd.PrintErrln(accepted)
	}
	switch {
	case len(report.Findings) > 0:
	case len(report.Accepted) > 0:
		cmd.PrintErrf("no findings but the %d accepted\n", len(report.Accepted))
	default:
		cmd.PrintErrln("no findings")
	}
	printVerdicts(cmd, &report.LintReport)
	return nil
}
