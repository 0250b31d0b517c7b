// Package load reads LLZK programs, as text or bytecode, together with the files that they include.
//
// For a file with the line
//
//	include.from "hash.llzk" as @hash
//
// [File] also reads hash.llzk, and attaches its module to that op. A symbol such as @hash::@Poseidon then
// resolves to the definition in the other file.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/includes"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/bytecode"
	"github.com/llzkc/llzkc/ir/text"
)

// Options say where included files are, and how much may be read.
type Options struct {
	// IncludeDirs are searched in order, after the folder of the including file.
	IncludeDirs []string
	// FS, if set, takes the place of the operating system's files. All paths are then as [fs.ValidPath]
	// has them, and an include that is absolute or climbs above the root is an error.
	FS fs.FS
	// OnInclude, if set, is called once for each included file, with the path that it is read from.
	OnInclude func(path string)
	// MaxFileSize is the most bytes in each file. 0 means 2 GiB, or 256 MiB for a pipe or a device.
	MaxFileSize int
	// MaxDepth is how deeply regions, types and attributes may nest, and includes too. 0 means 500, and
	// it can be 10,000 at most.
	MaxDepth int
}

// Parse reads one file and leaves its includes unloaded. The file is MLIR bytecode if it starts
// with that magic number, and otherwise text in UTF-8, or in UTF-16 with a byte-order mark.
func (o Options) Parse(name string, source []byte) (*ir.Op, error) {
	if err := cmp.Or(o.check(), readfile.CheckSize(name, len(source), o.MaxFileSize)); err != nil {
		return nil, err
	}
	if bytecode.Is(source) {
		return bytecode.Options{MaxDepth: o.MaxDepth}.Parse(name, source)
	}
	source, err := usertext.Decode(name, source)
	if err != nil {
		return nil, err
	}
	return text.Options{MaxDepth: o.MaxDepth}.Parse(name, source)
}

func (o Options) check() error {
	return limits.Limits{FileSize: o.MaxFileSize, Nesting: o.MaxDepth}.Check()
}

// File reads the file at path as [Source] does.
func File(path string, opts Options) (*ir.Op, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	read := readfile.Path
	if opts.FS != nil {
		read = includes.In(opts.FS).Read
	}
	source, err := read(path, opts.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Source(path, source, opts)
}

// Source reads source as [Options.Parse] does, as if it were the file called name, and attaches to every
// include.from the module of its file. Each file is read once, and a cycle is an error. The program
// is not verified.
//
// Without opts.FS, a program can include any file that the process may read.
func Source(name string, source []byte, opts Options) (*ir.Op, error) {
	l := loader{Options: opts, files: includes.In(opts.FS), loaded: map[string]*ir.Op{}}
	identity, _ := l.files.Identify(name) // source need not be in a file
	return l.load(file{path: name, identity: identity}, source)
}

type loader struct {
	Options
	files  includes.Files
	loaded map[string]*ir.Op // by identity
	chain  []file            // those whose includes are being loaded, outermost first
}

// A file has the path by which it was found, and an identity that all paths to it share.
type file struct{ path, identity string }

func (l *loader) load(f file, source []byte) (*ir.Op, error) {
	module, err := l.Parse(f.path, source)
	if err != nil {
		return nil, err
	}
	l.chain = append(l.chain, f)
	err = ir.Walk(module, ir.Visitor{Enter: func(op *ir.Op) error {
		switch op.Kind {
		case ir.Module:
			return nil
		case ir.IncludeFrom:
			return l.include(op, f.path)
		}
		return ir.ErrSkip
	}})
	l.chain = l.chain[:len(l.chain)-1]
	if err != nil {
		return nil, err
	}
	return module, nil
}

// include attaches its module to an include.from op in the file at the path from.
func (l *loader) include(op *ir.Op, from string) error {
	name := op.Attrs.Text("path")
	f, err := l.find(name, from)
	if err == nil && l.loaded[f.identity] == nil {
		l.loaded[f.identity], err = l.loadIncluded(f)
	}
	if located, ok := errors.AsType[*ir.Error](err); ok {
		located.Notes = append(located.Notes, ir.Note{Pos: op.Pos, Msg: "included from here"})
		return located
	}
	if err != nil {
		return ir.Errorf(op.Pos, "cannot include %q: %v", name, err)
	}
	op.SetIncluded(l.loaded[f.identity])
	return nil
}

func (l *loader) loadIncluded(f file) (*ir.Op, error) {
	start := slices.IndexFunc(l.chain, func(open file) bool { return open.identity == f.identity })
	if start >= 0 {
		var cycle []string
		for _, open := range l.chain[start:] {
			cycle = append(cycle, open.path)
		}
		return nil, fmt.Errorf("the includes form a cycle: %s -> %s", strings.Join(cycle, " -> "), f.path)
	}
	if limit := cmp.Or(l.MaxDepth, limits.DefaultNesting); len(l.chain) > limit {
		return nil, errors.New(limits.TooDeep(limit))
	}
	source, err := l.files.Read(f.path, l.MaxFileSize)
	if err != nil {
		return nil, err
	}
	if l.OnInclude != nil {
		l.OnInclude(f.path)
	}
	module, err := l.load(f, source)
	if err == nil && (module.Attrs.Has("sym_name") || !module.Attrs.Has("llzk.lang")) {
		return nil, errors.New("the file must hold one module, which has no name and has the attribute llzk.lang")
	}
	return module, err
}

func (l *loader) find(name, from string) (file, error) {
	paths, err := l.files.Candidates(name, from, l.IncludeDirs)
	if err != nil {
		return file{}, err
	}
	for _, path := range paths {
		if identity, err := l.files.Identify(path); !errors.Is(err, fs.ErrNotExist) {
			return file{path: path, identity: identity}, err
		}
	}
	return file{}, l.files.Absent(name, from, l.IncludeDirs)
}
