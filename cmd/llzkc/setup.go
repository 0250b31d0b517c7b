package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

const ptauUsage = "snarkjs Powers of Tau `file`, prepared or not"

func newSetupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup CIRCUIT (--ptau FILE | --dev) -o DIR",
		Short: "Make the proving and verification keys of a circuit",
		Long: `Make the keys of a circuit, and write DIR/proving.key, DIR/verification_key.json and
DIR/circuit.llzkc, the compiled circuit that they fit.

PLONK's keys follow from the circuit and the Powers of Tau file alone. Groth16's take one
more secret, which this command draws and forgets, so their users must trust whoever ran
it; "llzkc ceremony" spreads that trust over several parties.`,
		Example: `  llzkc setup circuit.llzkc --ptau powers.ptau -o keys
  llzkc setup circuit.llzk --backend plonk --dev -o keys`,
		Args: operands("CIRCUIT"),
	}
	opts, folder := addCompileFlags(cmd), addKeyFolderFlags(cmd)
	ptau := cmd.Flags().String("ptau", "", ptauUsage)
	dev := cmd.Flags().Bool("dev", false, "make throwaway keys, for development only")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dev == (*ptau != "") {
			return usageError(cmd, errors.New("give either --ptau FILE or, for development only, --dev"))
		}
		if err := folder.check(cmd, args[0], *ptau); err != nil {
			return err
		}
		ctx := cmd.Context()
		circuit, err := compileApart(ctx, args[0], *opts, folder.files()...)
		if err != nil {
			return err
		}
		var key *circuits.ProvingKey
		if *dev {
			cmd.PrintErrln("warning: these keys are throwaway. Whoever makes them could forge proofs, " +
				"so they are for development only.")
			key, _, err = circuit.DevSetup(ctx)
		} else {
			key, _, err = circuit.Setup(ctx, *ptau)
		}
		if err != nil {
			return err
		}
		if !*dev && circuit.Backend() == circuits.Groth16 {
			cmd.PrintErrln(`note: whoever relies on these keys trusts this machine to have forgotten its secret; ` +
				`"llzkc ceremony" spreads that trust.`)
		}
		return folder.write(cmd, key)
	}
	return cmd
}
