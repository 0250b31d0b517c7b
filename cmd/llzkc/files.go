package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/llzkc/llzkc/circuits"
)

// The permissions of new files, before the umask.
const (
	publicMode  fs.FileMode = 0o666
	privateMode fs.FileMode = 0o600
)

// An outputFile is a file that a flag may ask for.
type outputFile struct {
	path  string // "" if it was not asked for
	mode  fs.FileMode
	write func(io.Writer) error
}

// checkDistinct refuses an output path that would replace an operand or another output.
func checkDistinct(operands []string, outputs ...string) error {
	taken := slices.Clone(operands)
	for _, output := range outputs {
		if output == "" || isSpecial(output) {
			continue
		}
		for _, other := range taken {
			if other == stdinPath && isStdin(output) || other != stdinPath && sameFile(output, other) {
				return fmt.Errorf("writing %q would replace %q, which this command also uses; choose another name", output, nameOf(other))
			}
		}
		taken = append(taken, output)
	}
	return nil
}

// compileApart compiles a circuit, and refuses an output path that would replace one of its files.
func compileApart(ctx context.Context, path string, opts circuits.Options, outputs ...string) (*circuits.Circuit, error) {
	circuit, err := compileOperand(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return circuit, checkDistinct(append(circuit.Includes(), path), outputs...)
}

// sameFile reports whether two paths name one file, which need not exist yet.
func sameFile(a, b string) bool {
	bothExistAsOne := func(a, b string) bool {
		infoA, errA := os.Stat(a)
		infoB, errB := os.Stat(b)
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	return bothExistAsOne(a, b) || filepath.Base(a) == filepath.Base(b) && bothExistAsOne(filepath.Dir(a), filepath.Dir(b))
}

// isStdin reports whether standard input is redirected from the file at path.
func isStdin(path string) bool {
	info, err := os.Stat(path)
	stdin, stdinErr := os.Stdin.Stat()
	return err == nil && stdinErr == nil && os.SameFile(info, stdin)
}

// isSpecial reports whether path is a device, a pipe or the like, which must not be replaced.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// writeFiles writes each file under a temporary name, and renames them once all are complete. So a
// failure or an interrupt leaves no partial file, and the old ones as they were.
func writeFiles(ctx context.Context, files ...outputFile) error {
	return writeFilesIf(ctx, func() error { return nil }, files)
}

// writeFilesIf is writeFiles, but renames only if ready succeeds once all files are complete.
func writeFilesIf(ctx context.Context, ready func() error, files []outputFile) error {
	defer startWriting(ctx)()
	if err := ctx.Err(); err != nil {
		return err
	}
	type rename struct{ from, to string }
	var renames []rename
	for _, file := range files {
		if file.path == "" {
			continue
		}
		path, flags := file.path, os.O_WRONLY
		if !isSpecial(path) {
			target, _ := filepath.EvalSymlinks(path) // "" if there is no such file yet
			target = cmp.Or(target, path)
			path, flags = filepath.Join(filepath.Dir(target), ".llzkc-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL
			defer os.Remove(path)
			renames = append(renames, rename{path, target})
		}
		if err := file.writeAt(ctx, path, flags); err != nil {
			// The user has never heard of the temporary name.
			if pathError, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathError.Err
			}
			return fmt.Errorf("write %s: %w", file.path, err)
		}
	}
	if err := ready(); err != nil {
		return err
	}
	for _, r := range renames {
		if err := os.Rename(r.from, r.to); err != nil {
			return err
		}
	}
	return nil
}

func (file outputFile) writeAt(ctx context.Context, path string, flags int) error {
	f, err := os.OpenFile(path, flags, file.mode)
	if err != nil {
		return err
	}
	// A large circuit is encoded for seconds before its first byte is written.
	err = untilInterrupted(ctx, func(context.Context) error { return file.write(contextWriter{ctx, f}) })
	if err == nil && flags&os.O_CREATE != 0 {
		err = f.Sync()
	}
	return cmp.Or(err, f.Close(), ctx.Err())
}

// A contextWriter fails once its context has ended.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (w contextWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.w.Write(p)
}
