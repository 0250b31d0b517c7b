package suite

// This file sees to it that each circuit is compiled once, and is kept no longer than it is needed.

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/internal/support/includes"
)

// A CompileError says that the circuit of a case does not compile. All of its cases get the same one.
type CompileError struct{ err error }

func (e *CompileError) Error() string { return "the circuit does not compile:\n" + e.err.Error() }
func (e *CompileError) Unwrap() error { return e.err }

// A circuitKey is equal for settings that give the same circuit, whichever test file they are from.
type circuitKey struct {
	path, main, field string
	public, include   string // lists, spelled out
	hasPublic         bool   // an empty list makes all inputs private, and no list leaves that to the source
}

func keyOf(s testfile.Settings) circuitKey {
	var include []string
	for _, folder := range s.Include {
		include = append(include, identity(folder))
	}
	return circuitKey{
		// A link to the file itself is not followed, since includes are sought beside the link.
		path:      filepath.Join(identity(filepath.Dir(s.Circuit)), filepath.Base(s.Circuit)),
		main:      s.Main,
		field:     s.Field,
		public:    fmt.Sprintf("%q", s.Public),
		include:   fmt.Sprintf("%q", include),
		hasPublic: s.Public != nil,
	}
}

// identity returns a name that all paths to a folder share. One that is not there keeps its path.
func identity(folder string) string {
	if name, err := includes.In(nil).Identify(folder); err == nil {
		return name
	}
	return folder
}

// A compilation is what the cases of one circuit share. It has neither a circuit nor an error until the first runs.
type compilation struct {
	casesLeft  int
	countsRows bool
	circuit    *circuits.Circuit
	err        error
}

func (r *Runner) compilationFor(s testfile.Settings) *compilation {
	key := keyOf(s)
	if r.compilations[key] == nil {
		r.compilations[key] = &compilation{}
	}
	return r.compilations[key]
}

// circuitFor returns the circuit for one more case.
func (r *Runner) circuitFor(ctx context.Context, s testfile.Settings) (*circuits.Circuit, error) {
	shared := r.compilationFor(s)
	if shared.circuit == nil && shared.err == nil {
		var err error
		if shared.circuit, err = r.compile(ctx, s, shared.countsRows); err != nil {
			shared.err = &CompileError{err}
		}
	}
	circuit := shared.circuit
	shared.casesLeft--
	if shared.casesLeft == 0 {
		shared.circuit = nil // it may take gigabytes
	}
	return circuit, shared.err
}

func (r *Runner) compile(ctx context.Context, s testfile.Settings, countsRows bool) (*circuits.Circuit, error) {
	opts := r.base
	opts.Main = s.Main
	opts.Public = s.Public
	opts.Field = s.Field
	opts.IncludeDirs = slices.Concat(s.Include, r.base.IncludeDirs)
	switch kind := filekind.OfPath(s.Circuit); {
	case kind == filekind.R1CS || kind == filekind.Zkey:
		return nil, fmt.Errorf("%s: a .r1cs or a .zkey file cannot compute a witness; give the circom source",
			s.Circuit)
	case kind != filekind.CircuitFile && !countsRows:
		// Witnesses are checked against the source rows, so only a count of rows needs the optimizer.
		opts.Optimization = circuits.O0
		opts.ShareLongSums = true
	}
	return circuits.CompileFile(ctx, s.Circuit, opts)
}
