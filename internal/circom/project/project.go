// Package project gathers a circom program: it parses a file and all that this includes, and finds the main component.
//
// # Where an include is looked for
//
//  1. In the folder of the including file, and then in each of [Options.IncludeDirs]. That is all that circom does.
//  2. In each node_modules folder above the including file, from the nearest on, and then in those above the first
//     file. So include "circomlib/circuits/poseidon.circom" needs no option.
//  3. If the including file belongs to an installed package: anywhere in the packages that this depends on, provided
//     that only one file fits. Semaphore has include "poseidon.circom", and leaves the rest to its users.
//
// The last step is not for the user's own files. There a missing "utils.circom" may just be missing, and must not be
// replaced by a stranger's. The error then names the folders that have such a file.
//
// Each file is read once, whatever the path to it, so includes may form cycles.
package project

import (
	"context"
	"errors"
	"io/fs"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/includes"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// Options say where the files are, and what main is. They mean what those of package circom mean.
type Options struct {
	Main        string
	Public      []string
	IncludeDirs []string
	FS          fs.FS
	OnInclude   func(path string)
	Limits      limits.Limits
}

// A Program is all the definitions that a file can use. Their names are not resolved yet.
type Program struct {
	// Definitions has those of the first file first. ByName has the same ones.
	Definitions []*syntax.Definition
	ByName      map[string]*syntax.Definition
	// Main is nil in a library.
	Main *syntax.Main

	first *syntax.Source
}

// A file is one of the program.
type file struct {
	location
	*syntax.File // nil if it has mistakes
	depth        int
	includedBy   []inclusion
	// moduleFolders is nil until it is first needed.
	moduleFolders []string
}

// A location says where a file is.
type location struct {
	path     string // by which messages know it
	identity string // which all paths to it share
	// home is the path beside which its includes are looked for. If the file is a link, circom looks beside the link
	// for the first file, and beside what it points to for any other.
	home string
}

// An inclusion is an include statement, with the file that it stands in.
type inclusion struct {
	syntax.Include
	in *file
}

type loader struct {
	Options
	ctx        context.Context
	system     includes.Files
	files      []*file
	byIdentity map[string]*file
	packages   packageIndex
	faults     syntax.Faults
}

// Load reads the program whose first file has the given name and contents. An error joins several *ir.Error values,
// unless it is about that file as a whole.
func Load(ctx context.Context, name string, data []byte, opts Options) (*Program, error) {
	if err := readfile.CheckSize(name, len(data), opts.Limits.FileSize); err != nil {
		return nil, err
	}
	l := &loader{Options: opts, ctx: ctx, system: includes.In(opts.FS), byIdentity: map[string]*file{}}
	l.add(l.locateFirst(name), data, 0)
	for i := 0; i < len(l.files) && !l.faults.IsFull(); i++ { // a file may add to the list
		l.followIncludes(l.files[i])
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if err := l.faults.Err(); err != nil {
		return nil, err
	}

	program := &Program{ByName: map[string]*syntax.Definition{}, first: l.files[0].Source}
	l.collectDefinitions(program)
	l.checkCustomPragmas()
	program.Main = l.chooseMain()
	if err := l.faults.Err(); err != nil {
		return nil, err
	}
	return program, nil
}

// add parses a file.
func (l *loader) add(at location, data []byte, depth int) *file {
	f := &file{location: at, depth: depth}
	l.files = append(l.files, f)
	l.byIdentity[at.identity] = f
	text, err := usertext.Decode(at.path, data)
	if err == nil {
		f.File, err = syntax.Parse(syntax.NewSource(at.path, string(text)), l.Limits.Nesting)
	}
	l.faults.Include(err)
	return f
}

func (l *loader) followIncludes(from *file) {
	if from.File == nil {
		return
	}
	for _, include := range from.Includes {
		if l.faults.IsFull() || l.ctx.Err() != nil {
			return
		}
		included, err := l.open(include.Path, from)
		if err != nil {
			l.faults.Add(include.Pos, "cannot include %q: %v", include.Path, err)
			continue
		}
		included.includedBy = append(included.includedBy, inclusion{Include: include, in: from})
	}
}

// open returns the file that an include names, and reads it first if it is new.
func (l *loader) open(name string, from *file) (*file, error) {
	at, err := l.find(name, from)
	if err != nil {
		return nil, err
	}
	if known := l.byIdentity[at.identity]; known != nil {
		return known, nil
	}
	if from.depth >= l.Limits.Nesting {
		return nil, errors.New(limits.TooDeep(l.Limits.Nesting))
	}
	data, err := l.system.Read(at.path, l.Limits.FileSize)
	if err != nil {
		return nil, err
	}
	if l.OnInclude != nil {
		l.OnInclude(at.path)
	}
	return l.add(at, data, from.depth+1), nil
}
