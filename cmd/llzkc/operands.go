package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/filekind"
)

const (
	stdinPath = "-"
	stdinName = "<stdin>"
)

// checkStdin refuses a command line that would read standard input twice.
func checkStdin(cmd *cobra.Command, args []string) error {
	paths := slices.Clone(args)
	for _, name := range []string{"input", "batch"} {
		if flag := cmd.Flag(name); flag != nil {
			paths = append(paths, flag.Value.String())
		}
	}
	if first := slices.Index(paths, stdinPath); first >= 0 && slices.Contains(paths[first+1:], stdinPath) {
		return usageError(cmd, errors.New(`only one file can be "-", since standard input is read once`))
	}
	return nil
}

// nameOf returns what messages call an operand.
func nameOf(path string) string {
	if path == stdinPath {
		return stdinName
	}
	return path
}

// keptOpen is a file that others still look at.
type keptOpen struct{ fs.File }

func (keptOpen) Close() error { return nil }

func openOperand(path string) (fs.File, error) {
	if path == stdinPath {
		return keptOpen{os.Stdin}, nil
	}
	return os.Open(path)
}

// readOperand reads an operand, unless its start shows that it does not belong in its place.
func readOperand(place filekind.Place, path string, opts circuits.Options) ([]byte, error) {
	file, err := openOperand(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return filekind.ReadAll(nameOf(path), file, place, opts.Limits.FileSize)
}

// readInput reads the INPUT that goes with a CIRCUIT. If the two are swapped, the error is about the circuit.
func readInput(circuitPath, path string, opts circuits.Options) (circuits.Input, error) {
	data, err := readOperand(filekind.AsInput, path, opts)
	if err != nil && circuitPath != stdinPath {
		err = cmp.Or(filekind.RefusePath(circuitPath, filekind.AsCircuit), err)
	}
	return circuits.InputBytes(nameOf(path), data), err
}

// A compiler gives the circuit that an operand names.
type compiler func(ctx context.Context, path string, opts circuits.Options) (*circuits.Circuit, error)

func compileOperand(ctx context.Context, path string, opts circuits.Options) (*circuits.Circuit, error) {
	if path != stdinPath {
		return circuits.CompileFile(ctx, path, opts)
	}
	source, err := readOperand(filekind.AsCircuit, path, opts)
	if err != nil {
		return nil, err
	}
	return circuits.Compile(ctx, nameOf(path), source, opts)
}

// compileUnoptimized is compileOperand for a command that reads only the source's rows. It spares the time
// of optimizing, whatever level is asked for.
func compileUnoptimized(ctx context.Context, path string, opts circuits.Options) (*circuits.Circuit, error) {
	if kindOfFile(path) == filekind.Zkey { // it is never optimized, and is not read whole
		return compileOperand(ctx, path, opts)
	}
	source, err := readOperand(filekind.AsCircuit, path, opts)
	if err != nil {
		return nil, err
	}
	// Compile must still refuse a level that does not exist, or that is not a circuit file's own.
	optimizes := slices.Contains([]circuits.Optimization{"", circuits.O1, circuits.O2}, opts.Optimization)
	if optimizes && !circuitfile.Is(source) {
		opts.Optimization = circuits.O0
		opts.ShareLongSums = true
	}
	return circuits.Compile(ctx, nameOf(path), source, opts)
}
