package circuits

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/llzkc/llzkc/internal/compiled"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/verify"
)

// CompileFS compiles or opens the file called name in fsys, such as an [embed.FS]. See [Compile] for
// the formats. Included files and Options.IncludeDirs are in fsys too, and an include that is
// absolute or climbs above its root is an error. [os.DirFS] follows symbolic links out of its folder;
// [os.Root.FS] does not.
func CompileFS(ctx context.Context, fsys fs.FS, name string, opts Options) (*Circuit, error) {
	if _, err := opts.resolve(); err != nil {
		return nil, err
	}
	source, err := readfile.FS(fsys, name, opts.Limits.FileSize)
	if err != nil {
		return nil, err
	}
	opts.files = fsys
	return Compile(ctx, name, source, opts)
}

// Includes returns the paths of the files that the circuit's source includes, directly or not. A
// circuit from a circuit file has none.
func (c *Circuit) Includes() []string { return slices.Clone(c.program.Includes) }

// Check reads LLZK with its includes as [Compile] does and verifies it, without compiling. Of opts
// it uses IncludeDirs and Limits. The error joins an *[ir.Error] for each fault, in source order.
func Check(ctx context.Context, name string, source []byte, opts Options) error {
	_, err := loadVerified(ctx, name, source, opts, nil)
	return err
}

// A sourceLowerer gives the source rows of one circuit, as a revision has them.
type sourceLowerer func(context.Context, revision.Number) (*compiled.Circuit, error)

// loadSource reads a circuit in any format but that of a circuit file. The result keeps what was read,
// so it does not depend on source or on the included files.
func loadSource(ctx context.Context, name string, source []byte, opts Options) (sourceLowerer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	overrides := compiled.Options{Main: opts.Main, Field: opts.Field, Semantics: string(opts.Semantics), Limits: limits.Limits(opts.Limits)}
	if iden3.IsR1CS(source) {
		program, err := compiled.Import(name, source, overrides)
		return func(context.Context, revision.Number) (*compiled.Circuit, error) { return program, nil }, err
	}
	var includes []string
	module, err := loadVerified(ctx, name, source, opts, func(path string) { includes = append(includes, path) })
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, number revision.Number) (*compiled.Circuit, error) {
		settings := overrides
		settings.Revision = number
		program, err := compiled.Compile(ctx, module, settings)
		if err != nil {
			return nil, err
		}
		program.Includes = includes
		return program, nil
	}, nil
}

func loadVerified(ctx context.Context, name string, source []byte, opts Options, onInclude func(path string)) (*ir.Op, error) {
	if err := cmp.Or(ctx.Err(), filekind.RefuseNonLLZK(name, source)); err != nil {
		return nil, err
	}
	module, err := load.Source(name, source, load.Options{
		IncludeDirs: opts.IncludeDirs, FS: opts.files, OnInclude: onInclude,
		MaxFileSize: opts.Limits.FileSize, MaxDepth: opts.Limits.Nesting,
	})
	if err != nil {
		return nil, err
	}
	if err := verify.Module(module); err != nil {
		return nil, err
	}
	return module, ctx.Err()
}
