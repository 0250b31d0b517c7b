package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/ptau"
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
	ptauPath := cmd.Flags().String("ptau", "", ptauUsage)
	dev := cmd.Flags().Bool("dev", false, "make throwaway keys, for development only")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dev == (*ptauPath != "") {
			return usageError(cmd, errors.New("give either --ptau FILE or, for development only, --dev"))
		}
		if err := folder.check(cmd, args[0], *ptauPath); err != nil {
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
			suggestPreparing(cmd, *ptauPath, circuit.PtauPower())
			key, _, err = circuit.Setup(ctx, *ptauPath)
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

// leastSlowPower is the power from which an unprepared Powers of Tau file costs some seconds.
const leastSlowPower = 12

// suggestPreparing says how to save time, before a long setup from an unprepared file. power is what the circuit
// needs. Any fault of the file is left for the setup to report.
func suggestPreparing(cmd *cobra.Command, path string, power int) {
	info, err := os.Stat(path)
	if power < leastSlowPower || err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	if powers, err := ptau.Open(file, info.Size()); err == nil && !powers.Prepared() {
		cmd.PrintErrln(`note: the Powers of Tau file is not prepared, so most of this run goes into preparing it. ` +
			`Take the prepared file of its ceremony, or run "snarkjs powersoftau prepare phase2" once; ` +
			`the result is the same.`)
	}
}
