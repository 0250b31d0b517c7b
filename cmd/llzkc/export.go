package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export FORMAT",
		Short: "Export a Solidity verifier, its calldata, or gnark's own files",
		Example: `  llzkc export solidity keys/verification_key.json -o Verifier.sol
  llzkc export calldata out/public.json out/proof.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError(cmd, fmt.Errorf("unknown format %q; use solidity, calldata or gnark", args[0]))
			}
			return usageError(cmd, errors.New("missing FORMAT: solidity, calldata or gnark"))
		},
	}
	cmd.AddCommand(newExportSolidityCommand(), newExportCalldataCommand(), newExportGnarkCommand())
	return cmd
}

func newExportSolidityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solidity KEY",
		Short:   "Print the verifier contract of a verification key",
		Example: `  llzkc export solidity keys/verification_key.json -o Verifier.sol`,
		Args:    operands("KEY"),
	}
	output := addOutputFlag(cmd, "output", "write the contract to a `file` instead")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkDistinct(args, *output); err != nil {
			return err
		}
		key, err := readVerifyingKey(cmd, args[0])
		if err != nil {
			return err
		}
		if *output == "" {
			return key.WriteSolidity(cmd.OutOrStdout())
		}
		return writeFiles(cmd.Context(), outputFile{*output, publicMode, key.WriteSolidity})
	}
	return cmd
}

func newExportCalldataCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "calldata PUBLIC PROOF",
		Short: "Print the call that asks the verifier contract to check a proof",
		Long: `Print the call to the contract of "export solidity" in hexadecimal: the function's selector
and its ABI-encoded arguments. The proof is not verified.`,
		Example: `  llzkc export calldata out/public.json out/proof.json`,
		Args:    operands("PUBLIC", "PROOF"),
		RunE: func(cmd *cobra.Command, args []string) error {
			public, proof, err := readClaim(args[0], args[1])
			if err != nil {
				return err
			}
			data, err := circuits.Calldata(public, proof)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%#x\n", data)
			return err
		},
	}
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
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dir == "" {
			return usageError(cmd, errors.New("missing -o DIR"))
		}
		folder := gnarkFolder(*dir)
		var circuit *circuits.Circuit
		var key *circuits.ProvingKey
		err := checkDistinct([]string{*input}, folder.all()...)
		switch {
		case err != nil:
		case *keys != "":
			circuit, key, err = (&prover{cmd: cmd, opts: opts, keys: *keys}).open(args[0], *input, folder.all()...)
		default:
			circuit, err = compileApart(cmd.Context(), args[0], *opts, folder.all()...)
		}
		if err != nil {
			return err
		}
		files, err := folder.files(cmd.Context(), circuit, key, *input, *opts)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(*dir, 0o777); err != nil {
			return err
		}
		return writeFiles(cmd.Context(), files...)
	}
	return cmd
}

// A gnarkFolder is where "export gnark" writes.
type gnarkFolder string

func (f gnarkFolder) path(stem string) string { return filepath.Join(string(f), stem+".gnark") }

func (f gnarkFolder) all() []string {
	return []string{f.path("system"), f.path("proving"), f.path("verifying"), f.path("witness"), f.path("public")}
}

// files leaves out the keys if key is nil, and the witness if inputPath is empty.
func (f gnarkFolder) files(ctx context.Context, circuit *circuits.Circuit, key *circuits.ProvingKey, inputPath string, opts circuits.Options) ([]outputFile, error) {
	system, err := circuit.Gnark()
	if err != nil {
		return nil, err
	}
	files := []outputFile{{f.path("system"), publicMode, writeTo(system)}}
	if key != nil {
		files = append(files, outputFile{f.path("proving"), publicMode, key.WriteGnark}, outputFile{f.path("verifying"), publicMode, key.VerifyingKey().WriteGnark})
	}
	if inputPath == "" {
		return files, nil
	}
	input, err := readInput(inputPath, opts)
	if err != nil {
		return nil, err
	}
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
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
	return append(files, outputFile{f.path("witness"), privateMode, writeTo(full)}, outputFile{f.path("public"), publicMode, writeTo(public)}), nil
}

func writeTo(object io.WriterTo) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := object.WriteTo(w)
		return err
	}
}
