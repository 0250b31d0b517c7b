package circuits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/verify"
)

// CompileFS compiles or opens the file called name in fsys, such as an [embed.FS]. See [Compile] for
// the formats. Included files and Options.IncludeDirs, Wasm and Names are in fsys too, and an include that
// is absolute or climbs above its root is an error. [os.DirFS] follows symbolic links out of its folder;
// [os.Root.FS] does not.
func CompileFS(ctx context.Context, fsys fs.FS, name string, opts Options) (*Circuit, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil; use CompileFile for a file on the disk")
	}
	opts.files = fsys
	return CompileFile(ctx, name, opts)
}

// Includes returns the paths of the other files that were read for the circuit: those that its source includes,
// directly or not, and [Options].Wasm and Names. A circuit file includes none.
func (c *Circuit) Includes() []string {
	var paths []string
	if c.source != nil {
		paths = slices.Clone(c.source.includes)
	}
	for _, path := range []string{c.options.Wasm, c.options.Names} {
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// Check reads LLZK with its includes as [Compile] does and verifies it, without compiling. Of opts
// it uses IncludeDirs and Limits. The error joins an *[ir.Error] for each fault, in source order.
//
// It also checks circom source, with the options that [Compile] takes for that, as far as can be done without
// making rows. A file with no main component is a library, and gets the checks that need none.
func Check(ctx context.Context, name string, source []byte, opts Options) error {
	if err := cmp.Or(ctx.Err(), filekind.Refuse(name, source, filekind.AsSource)); err != nil {
		return err
	}
	if circom.IsSource(name, source) {
		return checkCircom(ctx, name, source, opts)
	}
	read, err := readLLZK(name, source, opts)
	if err != nil {
		return err
	}
	if err := verify.Module(read.module); err != nil {
		return err
	}
	return ctx.Err()
}

// A source is a circuit as it was read, in any format but that of a circuit file. It does not depend on the
// bytes or on the included files any more, so it can be compiled again at another revision.
type source struct {
	module   *ir.Op            // of LLZK
	isCircom bool              // whether the module was made from circom source
	includes []string          // the paths of the files that the source includes
	imported *compiled.Circuit // of a .r1cs file, in place of a module
}

func readSource(ctx context.Context, name string, data []byte, opts Options) (*source, error) {
	if err := cmp.Or(ctx.Err(), filekind.Refuse(name, data, filekind.AsCircuit)); err != nil {
		return nil, err
	}
	switch {
	case iden3.IsR1CS(data):
		return importR1CS(name, data, opts)
	case circom.IsSource(name, data):
		return readCircom(ctx, name, data, opts)
	}
	return readLLZK(name, data, opts)
}

func importR1CS(name string, data []byte, opts Options) (*source, error) {
	if err := opts.checkForOthers(name); err != nil {
		return nil, err
	}
	rows, err := readR1CS(data, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &source{imported: compiled.FromRows(name, rows)}, nil
}

func readLLZK(name string, data []byte, opts Options) (*source, error) {
	if err := opts.checkForOthers(name); err != nil {
		return nil, err
	}
	var includes []string
	module, err := load.Source(name, data, load.Options{
		IncludeDirs: opts.IncludeDirs,
		FS:          opts.files,
		OnInclude:   func(path string) { includes = append(includes, path) },
		MaxFileSize: opts.Limits.FileSize,
		MaxDepth:    opts.Limits.Nesting,
	})
	if err != nil {
		return nil, err
	}
	return &source{module: module, includes: includes}, nil
}

func readR1CS(data []byte, opts Options) (*r1cs.System, error) {
	if opts.Main != "" || opts.Semantics != "" {
		return nil, fmt.Errorf("%s and %s are for LLZK and circom source; leave them out for a .r1cs file",
			option.Main, option.Semantics)
	}
	rows, err := iden3.ReadR1CS(data)
	if err != nil {
		return nil, err
	}
	if rows.Len() > opts.Limits.Rows {
		return nil, errors.New(limits.Exceeded("the circuit has too many rows", opts.Limits.Rows, option.Rows))
	}
	return rows, checkAskedField(rows.Pool.Field, opts)
}

// checkAskedField refuses an Options.Field that is not the field of a file.
func checkAskedField(ofFile *field.Field, opts Options) error {
	if opts.Field == "" {
		return nil
	}
	asked, err := field.Parse(opts.Field)
	if err != nil {
		return err
	}
	if prime := ofFile.Prime(); prime.Cmp(asked.Prime()) != 0 {
		return fmt.Errorf("the rows are over the prime %s, not over %q; leave out %s", prime, opts.Field, option.Field)
	}
	return nil
}
