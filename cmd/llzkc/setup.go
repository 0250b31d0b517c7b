package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

const ptauUsage = "snarkjs Powers of Tau `file`, prepared or not"

func newSetupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup CIRCUIT (--ptau FILE | --dev) -o DIR",
		Short: "Make the proving and verification keys of a circuit",
		Long: `Make the keys of a circuit, and write DIR/proving.key and DIR/verification_key.json.

PLONK's keys follow from the circuit and the Powers of Tau file alone. Groth16's take one
more secret, which this command draws and forgets, so their users must trust whoever ran
it; "llzkc ceremony" spreads that trust over several parties.

Keys fit one constraint system. Keep the file from "llzkc compile -o" beside them, since
another release may optimize the source differently.`,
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
		circuit, err := compileOperand(ctx, args[0], *opts)
		if err != nil {
			return err
		}
		var key *circuits.ProvingKey
		if *dev {
			cmd.PrintErrln("warning: these keys are throwaway. Whoever makes them could forge proofs, so they are for development only.")
			key, _, err = circuit.DevSetup(ctx)
		} else {
			key, _, err = circuit.Setup(ctx, *ptau)
		}
		if err != nil {
			return err
		}
		if !*dev && circuit.Backend() == circuits.Groth16 {
			cmd.PrintErrln(`note: whoever relies on these keys trusts this machine to have forgotten its secret; "llzkc ceremony" spreads that trust.`)
		}
		return folder.write(ctx, key)
	}
	return cmd
}

// A keyFolder is where a command writes keys. Keys that are replaced are lost for good.
type keyFolder struct {
	path  *string
	force *bool
}

func addKeyFolderFlags(cmd *cobra.Command) keyFolder {
	return keyFolder{
		addOutputFlag(cmd, "output", "`folder` for proving.key and verification_key.json"),
		cmd.Flags().Bool("force", false, "replace keys that are in the folder"),
	}
}

func (f keyFolder) files() []string {
	return []string{filepath.Join(*f.path, "proving.key"), filepath.Join(*f.path, "verification_key.json")}
}

// check finds, before the long work, what would keep the keys from being written.
func (f keyFolder) check(cmd *cobra.Command, operands ...string) error {
	if *f.path == "" {
		return usageError(cmd, errors.New("missing -o DIR"))
	}
	if err := checkDistinct(operands, f.files()...); err != nil {
		return err
	}
	return checkFree(*f.force, f.files()...)
}

func (f keyFolder) write(ctx context.Context, key *circuits.ProvingKey) error {
	verifying, err := key.VerifyingKey().MarshalJSON()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(*f.path, 0o777); err != nil {
		return err
	}
	return writeNew(ctx, *f.force, outputFile{f.files()[0], publicMode, key.Save},
		outputFile{f.files()[1], publicMode, func(w io.Writer) error {
			_, err := w.Write(verifying)
			return err
		}})
}

// checkFree refuses a path that is taken, unless force is set, or that no folder can lead to.
func checkFree(force bool, paths ...string) error {
	for _, path := range paths {
		switch _, err := os.Lstat(path); {
		case err == nil && !force:
			return fmt.Errorf("%s exists already; choose another place, or replace it with --force", path)
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return err
		}
	}
	return nil
}

// writeNew is writeFiles for files that only force may replace. It claims their names once their
// contents are written, so that of two commands that race, one fails.
func writeNew(ctx context.Context, force bool, files ...outputFile) error {
	if force {
		return writeFiles(ctx, files...)
	}
	defer startWriting(ctx)()
	var claimed []string
	claim := func() error {
		for _, file := range files {
			f, err := os.OpenFile(file.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.mode)
			if err != nil {
				return cmp.Or(checkFree(false, file.path), err)
			}
			claimed = append(claimed, file.path)
			if err := f.Close(); err != nil {
				return err
			}
		}
		return nil
	}
	err := writeFilesIf(ctx, claim, files)
	if err != nil {
		for _, path := range claimed {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
