package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

// A keyFolder is where a command writes keys.
type keyFolder struct {
	path  *string
	force *bool
}

func addKeyFolderFlags(cmd *cobra.Command) keyFolder {
	return keyFolder{
		addOutputFlag(cmd, "output", "`folder` for proving.key, verification_key.json and circuit.llzkc"),
		cmd.Flags().Bool("force", false, "replace keys that are in the folder"),
	}
}

func (f keyFolder) folder() circuits.KeyFolder {
	return circuits.KeyFolder{Path: *f.path, Replace: *f.force}
}

// files returns the outputs that must not be among the operands. circuit.llzkc may be one: it is then
// written again with the same circuit.
func (f keyFolder) files() []atomicfile.File {
	return []atomicfile.File{publicFile(f.folder().ProvingKeyPath()), publicFile(f.folder().VerifyingKeyPath())}
}

// check finds, before the long work, what would keep the keys from being written.
func (f keyFolder) check(cmd *cobra.Command, operands ...string) error {
	if *f.path == "" {
		return usageError(cmd, errors.New("missing -o DIR"))
	}
	if err := checkDistinct(operands, f.files()...); err != nil {
		return err
	}
	defer startWriting(cmd.Context())()
	return suggestForce(f.folder().CheckWritable(cmd.Context()))
}

func (f keyFolder) write(cmd *cobra.Command, key *circuits.ProvingKey) error {
	defer startWriting(cmd.Context())()
	wroteCircuit, err := f.folder().Save(cmd.Context(), key)
	if err != nil {
		return suggestForce(err)
	}
	if !wroteCircuit {
		cmd.PrintErrf("note: %q holds another circuit than these keys are for, and is left as it is.\n",
			f.folder().CircuitPath())
	}
	return nil
}

// suggestForce says what to do if err is about a file that only --force replaces.
func suggestForce(err error) error {
	if _, exists := errors.AsType[*atomicfile.ExistsError](err); exists {
		return fmt.Errorf("%w; choose another place, or replace it with --force", err)
	}
	return err
}
