package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

// publicFile describes an output that holds no secret. Its path is "" if no flag asked for it.
func publicFile(path string) atomicfile.File {
	return atomicfile.File{Path: path, Mode: atomicfile.Public}
}

// privateFile is publicFile for an output that only its owner may read.
func privateFile(path string) atomicfile.File {
	return atomicfile.File{Path: path, Mode: atomicfile.Private}
}

// fileInFolder describes a public output in a folder that is made if need be.
func fileInFolder(folder, name string) atomicfile.File {
	file := publicFile(filepath.Join(folder, name))
	file.MakeFolder = true
	return file
}

// withContents returns file with the function that writes it.
func withContents(file atomicfile.File, write func(io.Writer) error) atomicfile.File {
	file.Write = write
	return file
}

func writeMarshaled(marshal func() ([]byte, error)) func(io.Writer) error {
	return func(w io.Writer) error {
		data, err := marshal()
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	}
}

// checkOutputs finds what would keep the outputs from being written. Every command calls it before
// its work, with the paths that it reads.
func checkOutputs(ctx context.Context, operands []string, outputs ...atomicfile.File) error {
	for _, output := range outputs {
		// circom's flags take no file name, so its users type "--r1cs --sym".
		if strings.HasPrefix(output.Path, "--") {
			return fmt.Errorf("the flag before %q needs a file name; if this is one, put ./ before it", output.Path)
		}
	}
	if err := checkDistinct(operands, outputs...); err != nil {
		return err
	}
	defer startWriting(ctx)()
	return atomicfile.Check(ctx, outputs...)
}

// writeFiles writes the outputs whole or not at all, even if the command is interrupted.
func writeFiles(ctx context.Context, outputs ...atomicfile.File) error {
	defer startWriting(ctx)()
	return atomicfile.Write(ctx, outputs...)
}

// checkDistinct refuses an output that would replace an operand or another output.
func checkDistinct(operands []string, outputs ...atomicfile.File) error {
	clash := func(output, other string) error {
		return fmt.Errorf("writing %q would replace %q, which this command also uses; choose another name",
			output, other)
	}
	for i, output := range outputs {
		if output.Path == "" || isSpecial(output.Path) {
			continue
		}
		for _, operand := range operands {
			if isOperand(output.Path, operand) {
				return clash(output.Path, nameOf(operand))
			}
		}
		for _, other := range outputs[:i] {
			// Two outputs to /dev/stdout follow each other, also where that leads to a regular file.
			bothStreams := atomicfile.IsStream(output.Path) && atomicfile.IsStream(other.Path)
			if sameFile(output.Path, other.Path) && !bothStreams {
				return clash(output.Path, other.Path)
			}
		}
	}
	return nil
}

// compileApart compiles a circuit, and refuses an output that would replace one of its files.
func compileApart(
	ctx context.Context, path string, opts circuits.Options, outputs ...atomicfile.File,
) (*circuits.Circuit, error) {
	circuit, err := compileOperand(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return circuit, checkDistinct(append(circuit.Includes(), path), outputs...)
}

// isOperand reports whether path names the file that an operand is read from.
func isOperand(path, operand string) bool {
	if operand == stdinPath {
		return isRedirected(os.Stdin, path)
	}
	return sameFile(path, operand)
}

// sameFile reports whether two paths name one file, which need not exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return atomicfile.SameTarget(a, b)
}

// isRedirected reports whether a standard stream is redirected from or to the file at path.
func isRedirected(stream *os.File, path string) bool {
	info, err := os.Stat(path)
	streamInfo, streamErr := stream.Stat()
	return err == nil && streamErr == nil && os.SameFile(info, streamInfo)
}

// isSpecial reports whether path leads to a device, a pipe or the like, which holds nothing to lose.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
