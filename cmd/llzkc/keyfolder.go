package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/atomicfile"
)

// The files of a key folder.
const (
	provingKeyName   = "proving.key"
	verifyingKeyName = "verification_key.json"
)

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

func (f keyFolder) file(name string) atomicfile.File {
	file := fileInFolder(*f.path, name)
	file.MustBeNew = !*f.force
	return file
}

func (f keyFolder) files() []atomicfile.File {
	return []atomicfile.File{f.file(provingKeyName), f.file(verifyingKeyName)}
}

// check finds, before the long work, what would keep the keys from being written.
func (f keyFolder) check(cmd *cobra.Command, operands ...string) error {
	if *f.path == "" {
		return usageError(cmd, errors.New("missing -o DIR"))
	}
	return suggestForce(checkOutputs(cmd.Context(), operands, f.files()...))
}

func (f keyFolder) write(ctx context.Context, key *circuits.ProvingKey) error {
	return suggestForce(writeFiles(ctx,
		withContents(f.file(provingKeyName), key.Save),
		withContents(f.file(verifyingKeyName), writeMarshaled(key.VerifyingKey().MarshalJSON)),
	))
}

// suggestForce says what to do if err is about a file that only --force replaces.
func suggestForce(err error) error {
	if _, exists := errors.AsType[*atomicfile.ExistsError](err); exists {
		return fmt.Errorf("%w; choose another place, or replace it with --force", err)
	}
	return err
}

// checkVerifyingKey refuses a key folder whose verification key would reject the proofs of its proving
// key. Proving does not need that file, so the folder may lack it.
func checkVerifyingKey(folder string, key *circuits.ProvingKey) error {
	path := filepath.Join(folder, verifyingKeyName)
	stored, err := parseFile(path, circuits.ParseVerifyingKey)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	const advice = "take both files from one setup, or remove " + verifyingKeyName
	keyPath := filepath.Join(folder, provingKeyName)
	if err != nil {
		return fmt.Errorf("%w\n%s is not the verification key of %s; %s", err, path, keyPath, advice)
	}
	if !stored.Equal(key.VerifyingKey()) {
		return fmt.Errorf("%s is not the verification key of %s, and would reject its proofs; %s", path, keyPath, advice)
	}
	return nil
}
