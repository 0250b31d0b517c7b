package circuittest_test

import (
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/circuits/circuittest"
)

type signals = circuittest.Signals

// A recorder keeps what a test would report.
type recorder struct {
	testing.TB
	errors, logs []string
}

func (r *recorder) Error(args ...any) { r.errors = append(r.errors, fmt.Sprint(args...)) }
func (r *recorder) Log(args ...any)   { r.logs = append(r.logs, fmt.Sprint(args...)) }

func (r *recorder) Fatal(args ...any) {
	r.Error(args...)
	runtime.Goexit()
}

func record(t *testing.T, test func(testing.TB)) *recorder {
	r := &recorder{TB: t}
	var group sync.WaitGroup
	group.Go(func() { test(r) })
	group.Wait()
	return r
}

func compile(t testing.TB, main string, public ...string) *circuits.Circuit {
	return circuittest.Compile(t, filepath.Join("testdata", "samples.circom"), circuits.Options{Main: main, Public: public})
}

func TestExpectationsThatAreMet(t *testing.T) {
	root := compile(t, "Root()", "square")
	r := record(t, func(t testing.TB) {
		circuittest.ExpectPass(t, root, signals{"square": 9})
		circuittest.ExpectOutput(t, root, circuits.InputByPosition([]*big.Int{big.NewInt(9)}), signals{"root": 3})
		circuittest.ExpectFail(t, root, signals{"square": 8}, "a constraint fails")
		circuittest.ExpectCaught(t, root, signals{"square": 9}, signals{"root": 4}, "main.root = 4")
		circuittest.ExpectMaxRows(t, root, 1)
	})
	require.Empty(t, r.errors)
	require.Equal(t, []string{"square 9", "square 9", "square 8", "square 9\nsquare 9"}, r.logs)
}

func TestExpectationsThatAreNotMet(t *testing.T) {
	root := compile(t, "Root()", "square")
	eight, nine := signals{"square": 8}, signals{"square": 9}
	for want, test := range map[string]func(testing.TB){
		"the input should pass":                 func(t testing.TB) { circuittest.ExpectPass(t, root, eight) },
		"main.root is 3, want 4":                func(t testing.TB) { circuittest.ExpectOutput(t, root, nine, signals{"root": 4}) },
		"the input should fail":                 func(t testing.TB) { circuittest.ExpectFail(t, root, nine, "") },
		`the failure should mention "x"`:        func(t testing.TB) { circuittest.ExpectFail(t, root, eight, "x") },
		`the failure should mention "y"`:        func(t testing.TB) { circuittest.ExpectCaught(t, root, nine, signals{"root": 4}, "y") },
		"no constraint catches":                 func(t testing.TB) { circuittest.ExpectCaught(t, root, nine, signals{"root": -3}, "") },
		"the circuit has 1 row, want at most 0": func(t testing.TB) { circuittest.ExpectMaxRows(t, root, 0) },
		`unknown input "sqare"`:                 func(t testing.TB) { circuittest.ExpectFail(t, root, signals{"sqare": 8}, "") },
	} {
		r := record(t, test)
		if assert.Len(t, r.errors, 1, want) {
			assert.True(t, strings.HasPrefix(r.errors[0], want), "%s", r.errors[0])
		}
	}
}

func TestCompileEndsTheTestIfItFails(t *testing.T) {
	r := record(t, func(t testing.TB) {
		compile(t, "Rot()")
		t.Error("went on")
	})
	require.Len(t, r.errors, 1)
	require.Contains(t, r.errors[0], "did you mean Root?")
}

func TestFormsOfSignals(t *testing.T) {
	circuit := compile(t, "Sums()")
	huge := new(big.Int).Lsh(big.NewInt(1), 200)
	for _, test := range []struct {
		in  any
		sum string
	}{
		{[]int{1, 2, -3}, "0"},
		{[]byte{0xd7, 0x6d, 0xf8}, "572"}, // in base 64, these spell 1234
		{[3]uint64{1 << 63, 1 << 63, 0}, "0x10000000000000000"},
		{[]any{true, "0x10", huge}, "0x100000000000000000000000000000000000000000000000011"},
		{[]any{*big.NewInt(1), fr.NewElement(2), new(fr.NewElement(3))}, "6"},
		{[]fr.Element{fr.NewElement(1), fr.NewElement(2), *new(fr.Element).SetBigInt(huge)}, "0x100000000000000000000000000000000000000000000000003"},
	} {
		input := signals{"in": test.in, "p": map[string]int{"x": 1, "y": 2}}
		circuittest.ExpectOutput(t, circuit, input, signals{"sum": test.sum, "q": signals{"x": 2, "y": 1}})
	}

	cycle := signals{}
	cycle["x"] = cycle
	for want, value := range map[string]any{
		`Signals["in"][1] is a float64; give an integer`: []any{1, 2.0, 3},
		`Signals["in"][0] is nil`:                        make([]*big.Int, 3),
		`Signals["in"] is a struct {}`:                   struct{}{},
		"contains itself":                                cycle,
	} {
		r := record(t, func(t testing.TB) { circuittest.ExpectFail(t, circuit, signals{"in": value}, "") })
		require.Len(t, r.errors, 1)
		require.Contains(t, r.errors[0], want)
	}
}

const patternVariable = "CIRCUITTEST_PATTERN"

// RunFiles needs a real testing.T, so this test runs itself again, and reads the report of that run.
func TestRunFiles(t *testing.T) {
	if pattern := os.Getenv(patternVariable); pattern != "" {
		circuittest.RunFiles(t, pattern, circuittest.FileOptions{IncludeDirs: []string{"testdata"}})
		return
	}
	failingReport := func(pattern string) string {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestRunFiles$", "-test.v")
		again.Env = append(os.Environ(), patternVariable+"="+pattern)
		output, err := again.CombinedOutput()
		require.EqualError(t, err, "exit status 1", "%s", output)
		return string(output)
	}
	require.Contains(t, failingReport("absent*.json"), `no test file matches "absent*.json"`)

	dir := t.TempDir()
	for name, text := range map[string]string{
		"c.circom": `include "samples.circom";`,
		"a.json":   `{"circiut": "c.circom"}`,
		"b.json": `{"circuit": "c.circom", "main": "Root()", "cases": [
{"name": "wrong", "input": [9], "output": {"root": 4}},
{"name": "misfit", "input": [], "fails": true},
{"name": "right", "input": [9], "output": {"root": 3}}]}`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	report := failingReport(filepath.Join(dir, "*.json"))
	for _, want := range []string{
		"--- FAIL: TestRunFiles/a.json ", `a.json:1:2: unknown key "circiut"; did you mean circuit?`,
		"--- FAIL: TestRunFiles/b.json/wrong ", "b.json:2:1: main.root is 3, want 4", "square 9\n",
		"--- FAIL: TestRunFiles/b.json/misfit ", "b.json:3:1: the case cannot be run",
		"--- PASS: TestRunFiles/b.json/right ",
	} {
		assert.Contains(t, report, want)
	}
}
