package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"llzkc": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", testenv.Root("testdata", "cases"))
			env.Setenv("KIT", testenv.Root("internal", "format", "zkey", "testdata"))
			env.Setenv("LLZKC_CACHE_DIR", filepath.Join(env.WorkDir, "cache"))
			circuit, err := os.ReadFile(filepath.Join("testdata", "product.llzk"))
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(env.WorkDir, "product.llzk"), circuit, 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "reports": reports},
	})
}

// exits is the script command "exits STATUS PROGRAM ARGS...". The failure must leave standard
// output empty.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	reports(ts, negated, args)
	if ts.ReadFile("stdout") != "" {
		ts.Fatalf("a failure printed to standard output")
	}
}

// reports is exits for a command whose result is a report, also when it fails.
func reports(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits|reports STATUS PROGRAM ARGS...")
	}
	status, err := strconv.Atoi(args[0])
	ts.Check(err)
	if got, want := fmt.Sprint(ts.Exec(args[1], args[2:]...)), fmt.Sprint("exit status ", status); got != want {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	require.Equal(t, 2, execute(ctx, []string{"compile", "testdata/product.llzk"}, &stdout, &stderr))
	require.Empty(t, stdout.String())
	require.Equal(t, "llzkc: interrupted\n", stderr.String())
}

func TestFileNamesCannotControlTheTerminal(t *testing.T) {
	var stdout, stderr strings.Builder
	require.Equal(t, 2, execute(t.Context(), []string{"compile", "\x1b[2Jabsent"}, &stdout, &stderr))
	require.Contains(t, stderr.String(), "\uFFFD[2Jabsent")
	require.NotContains(t, stderr.String(), "\x1b")
}

func TestCheckAndFormatBytecode(t *testing.T) {
	path := testenv.Shared(t, "bytecode", "cases", "degree_high.llzk")
	var stdout, stderr strings.Builder
	require.Zero(t, execute(t.Context(), []string{"check", path}, &stdout, &stderr), &stderr)
	require.Zero(t, execute(t.Context(), []string{"fmt", path}, &stdout, &stderr), &stderr)
	require.Contains(t, stdout.String(), "function.def @constrain(")
}
