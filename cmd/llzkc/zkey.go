package main

// This file has the commands that go between llzkc's keys and those of snarkjs.

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
)

func newExportVKeyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vkey KEY",
		Short: "Print the verification key of a .zkey file",
		Long: `Print the verification_key.json of a Groth16 .zkey file. Only the start of the file is read,
so this does not check the rest of it, nor its ceremony.`,
		Example: `  llzkc export vkey circuit.zkey -o verification_key.json`,
		Args:    operands("KEY"),
	}
	output := addOutputFlag(cmd, "output", "write the key to a `file` instead")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return exportFromVerifyingKey(cmd, args[0], *output, verifyingKeyOfZKey,
			func(key *circuits.VerifyingKey, w io.Writer) error { return writeMarshaled(key.MarshalJSON)(w) })
	}
	return cmd
}

// verifyingKeyOfZKey takes all that prove takes without --keys: also a pipe, a circuit file that holds a .zkey, and a
// key without a contribution. Those are read whole.
func verifyingKeyOfZKey(cmd *cobra.Command, path string) (*circuits.VerifyingKey, error) {
	if !mayBringKey(path) {
		return readVerifyingKey(cmd, path) // which names a file of another kind
	}
	if kindOfFile(path) == filekind.Zkey {
		if key, err := circuits.OpenVerifyingKey(path); err == nil {
			return key, nil
		}
	}
	circuit, err := compileOperand(cmd.Context(), path, circuits.Options{CacheDir: cacheDir()})
	if err != nil {
		return nil, err
	}
	key, err := circuit.ProvingKey()
	if err != nil {
		return nil, fmt.Errorf("%s holds no .zkey; for keys from 'llzkc setup', take the verification_key.json "+
			"in their folder", nameOf(path))
	}
	warnOfDevKey(cmd, key.VerifyingKey(), true)
	return key.VerifyingKey(), nil
}

const exportedZKeyNotice = "note: this .zkey takes the witnesses that 'llzkc witness --wtns' writes for the keys' " +
	"circuit.llzkc. Once llzkc has optimized a circuit, or compiled it from source, circom's .wasm does not fit it.\n" +
	"note: it carries no history of a ceremony, so 'snarkjs zkey verify' refuses it."

func newExportZKeyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "zkey CIRCUIT --keys DIR -o FILE",
		Short: "Write Groth16 keys as a .zkey file, for snarkjs and rapidsnark",
		Long: `Write Groth16 keys on BN254 or BLS12-381 as a .zkey file, with which snarkjs and rapidsnark
make proofs that the folder's verification_key.json accepts.

Its witness is the one from "llzkc witness DIR/circuit.llzkc INPUT --wtns FILE". circom's own
generator fits it only if the keys were set up for circom's .r1cs file with -O 0.

The file carries no history of a ceremony, and no mark of a development key.

` + circuitHelp,
		Example: `  llzkc export zkey keys/circuit.llzkc --keys keys -o circuit.zkey`,
		Args:    operands("CIRCUIT"),
	}
	p := prover{cmd: cmd, opts: addCompileFlags(cmd)}
	p.output = addOutputFlag(cmd, "output", "the `file` to write")
	cmd.Flags().StringVar(&p.keys, "keys", "", "`folder` that setup wrote")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case p.keys == "":
			return usageError(cmd, errMissingKeys)
		case *p.output == "":
			return usageError(cmd, errors.New("missing -o FILE"))
		case isZKey(p.keys):
			return usageError(cmd, errors.New("--keys is a .zkey file already; give the folder that setup wrote"))
		}
		ctx, file := cmd.Context(), publicFile(*p.output)
		if err := checkOutputs(ctx, args, file); err != nil {
			return err
		}
		key, err := p.open(args[0], "", file)
		if err != nil {
			return err
		}
		write := func(w io.Writer) error { return key.WriteZKey(ctx, w) }
		if err := writeFiles(ctx, withContents(file, write)); err != nil {
			return err
		}
		cmd.PrintErrln(exportedZKeyNotice)
		return nil
	}
	return cmd
}
