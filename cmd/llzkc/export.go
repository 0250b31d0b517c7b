package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

func newExportCommand() *cobra.Command {
	const formats = "solidity, calldata, vkey, zkey or gnark"
	cmd := &cobra.Command{
		Use:   "export FORMAT",
		Short: "Export a Solidity verifier, its calldata, keys for snarkjs, or gnark's own files",
		Example: `  llzkc export solidity keys/verification_key.json -o Verifier.sol
  llzkc export calldata out/public.json out/proof.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError(cmd, fmt.Errorf("unknown format %q; use %s", args[0], formats))
			}
			return usageError(cmd, errors.New("missing FORMAT: "+formats))
		},
	}
	cmd.AddCommand(
		newExportSolidityCommand(),
		newExportCalldataCommand(),
		newExportVKeyCommand(),
		newExportZKeyCommand(),
		newExportGnarkCommand(),
	)
	return cmd
}

func newExportSolidityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solidity KEY",
		Short: "Print the verifier contract of a verification key",
		Long: `Print the verifier contract of a verification key, or of a .zkey file. It is gnark's, which
for Groth16 reverts on a bad proof.

With --abi snarkjs it is Groth16Verifier, which can take the place of the contract of snarkjs:
verifyProof(a, b, c, public) returns false for a bad proof. That needs Groth16 on BN254,
and a circuit without lookups.`,
		Example: `  llzkc export solidity keys/verification_key.json -o Verifier.sol
  llzkc export solidity keys/verification_key.json --abi snarkjs -o Groth16Verifier.sol`,
		Args: operands("KEY"),
	}
	abi := addABIFlag(cmd)
	output := addOutputFlag(cmd, "output", "write the contract to a `file` instead")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return exportFromVerifyingKey(cmd, args[0], *output, readVerifyingKey,
			func(key *circuits.VerifyingKey, w io.Writer) error { return key.WriteSolidityWith(w, *abi) })
	}
	return cmd
}

// exportFromVerifyingKey reads a KEY, and writes something made of it to a file, or prints it if output is empty.
func exportFromVerifyingKey(
	cmd *cobra.Command, keyPath, output string,
	read func(cmd *cobra.Command, path string) (*circuits.VerifyingKey, error),
	export func(*circuits.VerifyingKey, io.Writer) error,
) error {
	if err := checkOutputs(cmd.Context(), []string{keyPath}, publicFile(output)); err != nil {
		return err
	}
	key, err := read(cmd, keyPath)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error { return export(key, w) }
	if output == "" {
		return write(cmd.OutOrStdout())
	}
	return writeFiles(cmd.Context(), withContents(publicFile(output), write))
}

func newExportCalldataCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calldata PUBLIC PROOF",
		Short: "Print the call that asks the verifier contract to check a proof",
		Long: `Print the call to the contract of "export solidity" in hexadecimal: the function's selector
and its ABI-encoded arguments. The proof is not verified.

With --abi snarkjs the call also fits the contract that snarkjs wrote for the key.`,
		Example: `  llzkc export calldata out/public.json out/proof.json
  llzkc export calldata out/public.json out/proof.json --abi snarkjs`,
		Args: operands("PUBLIC", "PROOF"),
	}
	abi := addABIFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		public, proof, err := readClaim(args[0], args[1])
		if err != nil {
			return err
		}
		data, err := circuits.CalldataWith(public, proof, *abi)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%#x\n", data)
		return err
	}
	return cmd
}

// addABIFlag gives cmd the flag that says how the contract is called, and returns what it sets.
func addABIFlag(cmd *cobra.Command) *circuits.ABI {
	abi := new(circuits.ABI)
	cmd.Flags().StringVar((*string)(abi), "abi", "",
		"`name` of the contract's interface: gnark or snarkjs (default gnark)")
	completeWith(cmd, "abi", string(circuits.GnarkABI), string(circuits.SnarkjsABI))
	return abi
}

func newExportGnarkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gnark CIRCUIT -o DIR",
		Short: "Write the constraint system, keys and witness in gnark's own encodings",
		Long: `Write files for the ReadFrom methods of gnark's types into a folder:

  system.gnark                          the constraint system
  proving.gnark, verifying.gnark        the keys, with --keys
  witness.gnark, public.gnark           the full and the public witness, with --input

Only you can read witness.gnark. The keys lose their development mark.

` + inputHelp,
		Example: `  llzkc export gnark circuit.llzk --keys keys --input input.json -o native`,
		Args:    operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	dir := addOutputFlag(cmd, "output", "the `folder` to write to, which is made if need be")
	keys := addOutputFlag(cmd, "keys", "also export the keys in the `folder` that setup wrote")
	input := addOutputFlag(cmd, "input", "also export the witness for the INPUT in a `file`")
	var witnessOpts circuits.WitnessOptions
	addReduceFlag(cmd, &witnessOpts.Reduce)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dir == "" {
			return usageError(cmd, errors.New("missing -o DIR"))
		}
		folder := gnarkFolder(*dir)
		outputs := folder.outputs(*keys != "", *input != "")
		if err := checkOutputs(cmd.Context(), []string{args[0], *input}, outputs...); err != nil {
			return err
		}
		var circuit *circuits.Circuit
		var key *circuits.ProvingKey
		var err error
		if *keys == "" {
			circuit, err = compileApart(cmd.Context(), args[0], *opts, outputs...)
		} else {
			key, err = (&prover{cmd: cmd, opts: opts, keys: *keys}).open(args[0], *input, outputs...)
		}
		if err != nil {
			return err
		}
		if key != nil {
			circuit = key.Circuit()
		}
		witnessOpts.Log = logOf(cmd)
		files, err := folder.files(cmd.Context(), circuit, key, args[0], *input, *opts, witnessOpts)
		if err != nil {
			return err
		}
		return writeFiles(cmd.Context(), files...)
	}
	return cmd
}

// A gnarkFolder is where "export gnark" writes.
type gnarkFolder string

func (f gnarkFolder) file(stem string) atomicfile.File { return fileInFolder(string(f), stem+".gnark") }

// outputs describes the files that [gnarkFolder.files] will fill.
func (f gnarkFolder) outputs(withKeys, withWitness bool) []atomicfile.File {
	outputs := []atomicfile.File{f.file("system")}
	if withKeys {
		outputs = append(outputs, f.file("proving"), f.file("verifying"))
	}
	if withWitness {
		outputs = append(outputs, f.file("witness"), f.file("public"))
	}
	return outputs
}

// files leaves out the keys if key is nil, and the witness if inputPath is empty.
func (f gnarkFolder) files(
	ctx context.Context, circuit *circuits.Circuit, key *circuits.ProvingKey,
	circuitPath, inputPath string, opts circuits.Options, witnessOpts circuits.WitnessOptions,
) ([]atomicfile.File, error) {
	system, err := circuit.Gnark()
	if err != nil {
		return nil, err
	}
	files := []atomicfile.File{withContents(f.file("system"), writeTo(system))}
	if key != nil {
		files = append(files, withContents(f.file("proving"), key.WriteGnark))
		files = append(files, withContents(f.file("verifying"), key.VerifyingKey().WriteGnark))
	}
	if inputPath == "" {
		return files, nil
	}
	input, err := readInput(circuitPath, inputPath, opts)
	if err != nil {
		return nil, err
	}
	witness, err := circuit.Witness(ctx, input, witnessOpts)
	if err != nil {
		return nil, err
	}
	full, err := witness.Gnark()
	if err != nil {
		return nil, err
	}
	public, err := full.Public()
	if err != nil {
		return nil, err
	}
	witnessFile := withContents(f.file("witness"), writeTo(full))
	witnessFile.Mode = atomicfile.Private
	return append(files, witnessFile, withContents(f.file("public"), writeTo(public))), nil
}

func writeTo(object io.WriterTo) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := object.WriteTo(w)
		return err
	}
}
