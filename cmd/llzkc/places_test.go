package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestFilesInTheWrongPlace(t *testing.T) {
	var samples samples
	testscript.Run(t, testscript.Params{
		Files:               []string{filepath.Join("testdata", "places", "places.txtar")},
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", testenv.Root())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "sample": samples.add, "place": samples.tryAll, "sparse": sparse,
		},
	})
}

// A sample is a file, and what a message must call it.
type sample struct{ file, noun string }

type samples []sample

// add is the script command "sample FILE NOUN".
func (s *samples) add(_ *testscript.TestScript, _ bool, args []string) {
	*s = append(*s, sample{args[0], args[1]})
}

// tryAll is the script command "place NOUN RIGHT ARGS...". It runs llzkc with each sample in place of the argument
// FILE, except for the samples in the list RIGHT, and requires a message that names both the sample and the place.
func (s *samples) tryAll(ts *testscript.TestScript, _ bool, args []string) {
	place, right := args[0], strings.Split(args[1], ",")
	for _, sample := range *s {
		if slices.Contains(right, sample.file) {
			continue
		}
		command := slices.Concat([]string{"2", "llzkc"}, args[2:])
		command[slices.Index(command, "FILE")] = sample.file
		exits(ts, false, command)
		if want := sample.file + ": this is " + sample.noun + ", not " + place; !strings.Contains(ts.ReadFile("stderr"), want) {
			ts.Fatalf("%v does not say %q", command, want)
		}
	}
}

// sparse is the script command "sparse FILE SIZE START". It writes a file that starts with a Go string. The rest is a
// hole, and takes no room.
func sparse(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 0, 64)
	ts.Check(err)
	start, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(start), 0o600))
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}
