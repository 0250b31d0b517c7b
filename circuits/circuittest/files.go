package circuittest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/internal/suite"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// FileOptions are what the flags of "llzkc test" say.
type FileOptions struct {
	// IncludeDirs are searched after the folders that a test file names.
	IncludeDirs []string
	Limits      circuits.Limits
}

// RunFiles runs the test files that match a pattern of [filepath.Glob], such as "testdata/*.test.json". Each file is a
// subtest, and each of its cases is a subtest of that. A circuit is compiled once for all of the files, and only if one
// of its cases runs. It is an error if no file matches. docs/testing.md has the format.
func RunFiles(t *testing.T, pattern string, opts FileOptions) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatalf("%q: %v", pattern, err)
	}
	if len(paths) == 0 {
		t.Fatalf("no test file matches %q", pattern)
	}
	cases, faults := make([][]testfile.Case, len(paths)), make([]error, len(paths))
	for i, path := range paths {
		cases[i], faults[i] = readFile(path, opts.Limits.FileSize)
	}
	base := circuits.Options{IncludeDirs: opts.IncludeDirs, Limits: opts.Limits}
	runner := suite.NewRunner(slices.Concat(cases...), base)
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			reportOnFile(t, faults[i])
			for _, c := range cases[i] {
				t.Run(c.Name, func(t *testing.T) {
					var log suite.Log
					outcome := runner.Run(t.Context(), c, &log)
					fmt.Fprint(t.Output(), log.String())
					reportOnFile(t, outcome)
				})
			}
		})
	}
}

func readFile(path string, limit int) ([]testfile.Case, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := filekind.ReadAll(path, file, filekind.AsTests, limit)
	if err != nil {
		return nil, err
	}
	return testfile.Parse(path, data)
}

// reportOnFile fails a test unless err is nil. The message has a place in the test file, and needs none in Go source.
func reportOnFile(t *testing.T, err error) {
	if err != nil {
		fmt.Fprintln(t.Output(), usertext.Harmless(option.AsTestKeys(err.Error())))
		t.Fail()
	}
}
