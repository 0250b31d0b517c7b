package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run CIRCUIT INPUT",
		Short: "Compile, prove and verify with a throwaway setup, and print the outputs",
		Long: `Compile a circuit, compute its witness, make throwaway keys, prove, and verify the proof.
Print the outputs as a JSON object. The keys and the proof are not kept. A .zkey file is
proved with its own keys.

` + inputHelp,
		Example: `  llzkc run circuit.circom input.json
  llzkc run circuit.llzk input.json --backend plonk
  llzkc run circom.r1cs circom.wtns`,
		Args: operands("CIRCUIT", "INPUT"),
	}
	opts := addCompileFlags(cmd)
	witnessOpts := circuits.WitnessOptions{ShowValues: true}
	addReduceFlag(cmd, &witnessOpts.Reduce)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		witnessOpts.Log = logOf(cmd)
		circuit, witness, err := solve(ctx, compileOperand, args[0], args[1], *opts, witnessOpts)
		if err != nil {
			return err
		}
		provingKey, err := keyToRun(cmd, circuit)
		if err != nil {
			return err
		}
		proof, err := provingKey.Prove(ctx, witness)
		if err != nil {
			return err
		}
		if err := provingKey.VerifyingKey().Verify(witness.Public(), proof); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "proof verified (%s, constraints: %d)\n",
			circuit.Backend(), circuit.Size().Constraints)
		return json.NewEncoder(cmd.OutOrStdout()).Encode(witness.Outputs())
	}
	return cmd
}

// keyToRun returns the circuit's own key, or else a throwaway one.
func keyToRun(cmd *cobra.Command, circuit *circuits.Circuit) (*circuits.ProvingKey, error) {
	if key, err := circuit.ProvingKey(); err == nil {
		warnOfDevKey(cmd, key.VerifyingKey(), true)
		return key, nil
	}
	cmd.PrintErrln("warning: this setup is throwaway. Whoever runs it could forge proofs, " +
		"so it is for development only.")
	key, _, err := circuit.DevSetup(cmd.Context())
	return key, err
}
