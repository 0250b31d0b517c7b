// Package circom is the frontend for circom 2: it reads a .circom file with its includes, and gives ordinary LLZK.
package circom

import (
	"context"
	"errors"
	"io/fs"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
)

// Options say what to compile.
type Options struct {
	// Main, such as "Poseidon(2)", stands in for the file's main component. Public then names its public inputs.
	// Without Main, a Public that is not nil replaces the list in the file.
	Main   string
	Public []string
	// Field is a name or a prime, as field.Parse takes it. It is BN254's if empty.
	Field string
	// IncludeDirs are circom's -l.
	IncludeDirs []string
	// FS is where includes are, if not on disk.
	FS fs.FS
	// OnInclude, if set, is told the path of each file that is included.
	OnInclude func(path string)
	// Limits must have its defaults filled in.
	Limits limits.Limits
}

// IsSource reports whether a file is circom, going by its name or its text.
func IsSource(name string, data []byte) bool { return false }

// Compile returns the LLZK for the file with the given name and contents.
func Compile(ctx context.Context, name string, data []byte, opts Options) (*ir.Op, error) {
	return nil, errors.New("not written yet")
}

// Check is Compile without a result. A file that has no main is a library, and gets the checks that need none.
func Check(ctx context.Context, name string, data []byte, opts Options) error {
	return errors.New("not written yet")
}
