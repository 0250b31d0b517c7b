// Package circom is the frontend for circom 2: it reads a .circom file with its includes, and gives ordinary LLZK.
//
// Each stage is a package:
//
//   - syntax parses one file into a tree.
//   - project follows the includes, and finds the main component.
//   - check resolves the names, and refuses what circom refuses from the text alone, also in code that never runs.
//   - interpret runs the program without a witness. It refuses what only that shows, such as a constraint that is not
//     quadratic, and leaves a record of all that depends on signals.
//   - trace is that record, in which loops are still loops.
//   - emit turns it into LLZK.
package circom

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/llzkc/llzkc/internal/circom/check"
	"github.com/llzkc/llzkc/internal/circom/emit"
	"github.com/llzkc/llzkc/internal/circom/interpret"
	"github.com/llzkc/llzkc/internal/circom/project"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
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

// Compile returns the LLZK for the file with the given name and contents.
func Compile(ctx context.Context, name string, data []byte, opts Options) (*ir.Op, error) {
	f, program, err := load(ctx, name, data, opts)
	if err != nil {
		return nil, err
	}
	circuit, err := run(ctx, program, f, opts)
	if err != nil {
		return nil, err
	}
	return emit.Module(ctx, circuit, opts.Limits)
}

// Check is Compile without a result. A file that has no main is a library, and gets the checks that need none.
func Check(ctx context.Context, name string, data []byte, opts Options) error {
	f, program, err := load(ctx, name, data, opts)
	if err != nil {
		return err
	}
	if program.Main == nil && len(opts.Public) == 0 {
		return nil
	}
	_, err = run(ctx, program, f, opts)
	return err
}

// load returns the field, and the program with its names resolved.
func load(ctx context.Context, name string, data []byte, opts Options) (*field.Field, *project.Program, error) {
	f, err := field.Parse(cmp.Or(opts.Field, "bn128"))
	if err != nil {
		return nil, nil, err
	}
	program, err := project.Load(ctx, name, data, project.Options{
		Main:        opts.Main,
		Public:      opts.Public,
		IncludeDirs: opts.IncludeDirs,
		FS:          opts.FS,
		OnInclude:   opts.OnInclude,
		Limits:      opts.Limits,
	})
	if err != nil {
		return nil, nil, err
	}
	return f, program, check.Program(ctx, program, opts.Limits)
}

func run(ctx context.Context, program *project.Program, f *field.Field, opts Options) (*trace.Circuit, error) {
	if err := program.RequireMain(); err != nil {
		return nil, err
	}
	return interpret.Run(ctx, program.Main, f, opts.Limits)
}
