package main

import (
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/prooffile"
)

func newVerifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify KEY PUBLIC PROOF",
		Short: "Verify a proof against a verification key and public values",
		Long: `Verify a proof. It needs neither the circuit nor the proving key, and Groth16 files may
also come from snarkjs. KEY may also be a .zkey file.

The exit status is 0 if the proof holds, 1 if it is well-formed and does not hold, and 2
if a file is malformed or the three do not fit together.`,
		Example: `  llzkc verify keys/verification_key.json out/public.json out/proof.json`,
		Args:    operands("KEY", "PUBLIC", "PROOF"),
		RunE: func(cmd *cobra.Command, args []string) error {
			key, err := readVerifyingKey(cmd, args[0])
			if err != nil {
				return err
			}
			public, proof, err := readClaim(args[1], args[2])
			if err != nil {
				return err
			}
			if err := key.Verify(public, proof); err != nil {
				return fmt.Errorf("%s with %s: %w", nameOf(args[2]), nameOf(args[1]), err)
			}
			cmd.PrintErrln("proof verified")
			return nil
		},
	}
}

func readVerifyingKey(cmd *cobra.Command, path string) (*circuits.VerifyingKey, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; give the key in it, %s",
			path, filepath.Join(path, "verification_key.json"))
	}
	var key *circuits.VerifyingKey
	var err error
	if path == stdinPath {
		key, err = parseFile(filekind.AsVerificationKey, path, circuits.ParseVerifyingKey)
	} else {
		key, err = circuits.OpenVerifyingKey(path)
	}
	if err != nil {
		return nil, err
	}
	warnOfDevKey(cmd, key, false)
	return key, nil
}

func readClaim(publicPath, proofPath string) ([]*big.Int, *circuits.Proof, error) {
	public, err := parseFile(filekind.AsPublic, publicPath, circuits.ParsePublic)
	if err != nil {
		return nil, nil, err
	}
	proof, err := parseFile(filekind.AsProof, proofPath, circuits.ParseProof)
	return public, proof, err
}

// parseFile reads no more of a file than parse needs to find it too large.
func parseFile[T any](place filekind.Place, path string, parse func(string, []byte) (T, error)) (none T, _ error) {
	f, err := openOperand(path)
	if err != nil {
		return none, err
	}
	defer f.Close()
	whole, err := filekind.Peek(nameOf(path), f, place)
	if err != nil {
		return none, err
	}
	data, err := io.ReadAll(io.LimitReader(whole, prooffile.MaxBytes+1))
	if err != nil {
		return none, err
	}
	return parse(nameOf(path), data)
}
