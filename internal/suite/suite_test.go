package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// Bits(n) has n products that no optimizer can remove, and one sum that any can.
const library = `template Bits(n) {
    signal input in;
    signal output out[n];
    signal free <-- 7;
    assert(in != 3);
    var sum = 0;
    for (var i = 0; i < n; i++) {
        out[i] <-- (in >> i) & 1;
        out[i] * (out[i] - 1) === 0;
        sum += out[i] * 2 ** i;
    }
    sum === in;
}
template Root() {
    signal input square;
    signal output root <-- 3;
    root * root === square;
}
template Endless() {
    signal input in;
    signal output out;
    signal hint <-- in;
    var x = hint;
    while (x != 0) { x++; }
    out <-- x;
}
`

// enterFolder makes the working folder one that has the library as c.circom.
func enterFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("c.circom", []byte(library), 0o666))
}

func parse(t *testing.T, name, text string) []testfile.Case {
	t.Helper()
	cases, err := testfile.Parse(name, []byte(text))
	require.NoError(t, err)
	return cases
}

// runCase runs a case of Bits(2) that has the given keys, from the start of line 2 on.
func runCase(t *testing.T, keys string) error {
	t.Helper()
	cases := parse(t, "t.json", `{"circuit": "c.circom", "main": "Bits(2)", "cases": [{"name": "n",`+"\n"+keys+"}]}")
	opts := circuits.Options{Limits: circuits.Limits{Steps: 100_000}}
	return NewRunner(cases, opts).Run(t.Context(), cases[0], nil)
}

func TestCasesThatPass(t *testing.T) {
	enterFolder(t)
	require.NoError(t, os.WriteFile("in.json", []byte(`{"in": 2}`), 0o666))
	require.NoError(t, os.WriteFile("out.json", []byte(`{"out": ["0", "1"]}`), 0o666))
	for _, keys := range []string{
		`"input": {"in": 2}`,
		`"input": [2], "output": {"out": [0, 1], "main.free": 7}`,
		`"input": "in.json", "output": "out.json"`,
		`"input": [4], "fails": true`,
		`"input": [4], "fails": "c.circom:12:5: a constraint fails"`,
		`"input": [3], "fails": "an assertion fails"`,
		`"input": [2], "tamper": {"out": [2, 0]}`,
		`"input": [2], "tamper": {"out": [2, 0]}, "fails": "c.circom:9:"`,
		`"input": [2], "tamper": {"in": 4}, "fails": true`,
		`"max_rows": 2`,
		`"field": "babybear", "reduce": true, "input": [2013265923], "output": {"in": 2}`,
	} {
		require.NoError(t, runCase(t, keys), keys)
	}
}

func TestCasesThatFail(t *testing.T) {
	enterFolder(t)
	for keys, want := range map[string]string{
		`"input": [4]`: "the input should pass, but it fails:\nc.circom:12:5: a constraint fails",
		`"input": [4], "output": {"out": [0, 0]}`:          "the input should pass, but it fails",
		`"input": [2], "output": {"out": [1, 0]}`:          "main.out[0] is 0, want 1\nmain.out[1] is 1, want 0",
		`"input": [2], "fails": true`:                      "the input should fail, but it satisfies every constraint",
		`"input": [3], "fails": "a constraint fails"`:      "the failure should mention \"a constraint fails\", but it is:\nc.circom:5:5: an assertion fails",
		`"input": [4], "tamper": {"out": [2, 0]}`:          "the input fails even without the tampering",
		`"input": [2], "tamper": {"out": [0, 1]}`:          "the tampering changes nothing",
		`"input": [2], "tamper": {}`:                       "the tampering changes nothing",
		`"input": [2], "tamper": {"free": 8}`:              "no constraint catches the tampering, which leaves the outputs as they are",
		`"input": [2], "tamper": {"in": 3}`:                "no constraint catches the tampering, which changes main.out",
		`"input": [2], "tamper": {"in": 4}, "fails": "zz"`: `the failure should mention "zz"`,
		`"max_rows": 1`:                                          "the circuit has 2 rows, want at most 1",
		`"input": [2], "max_rows": 1`:                            "the circuit has 2 rows, want at most 1",
		`"input": [4], "max_rows": 2`:                            "the input should pass",
		`"main": "Root()", "input": [9], "tamper": {"root": -3}`: "which changes main.root",
		`"main": "Bits(12)", "input": [0], "output": {"out": [1,1,1,1,1,1,1,1,1,1,1,1]}`: "main.out[9] is 0, want 1\nand 2 more",
	} {
		err := runCase(t, keys)
		require.ErrorAs(t, err, new(*Failure), keys)
		require.ErrorContains(t, err, want, keys)
		require.True(t, strings.HasPrefix(err.Error(), "t.json:1:54: "), "%v", err)
	}
}

func TestAnErrorIsNeitherAPassNorAFailure(t *testing.T) {
	enterFolder(t)
	r1cs := fmt.Sprintf("%q", testenv.Root("internal", "format", "zkey", "testdata", "bn254", "kit.r1cs"))
	for keys, want := range map[string]string{
		`"input": {"inn": 4}, "fails": true`:                        `t.json:2:11: unknown input "inn"`,
		`"input": "absent.json", "fails": true`:                     "absent.json",
		`"input": [2], "output": "absent.json"`:                     "absent.json",
		`"input": [2], "tamper": "absent.json"`:                     "absent.json",
		`"input": [2], "output": {"otu": [0, 1]}`:                   `t.json:2:26: "otu" is the path of no signal; did you mean out?`,
		`"input": [2], "output": {"out": [0]}`:                      "it has length 1, not 2",
		`"input": [2], "tamper": {` + "\n" + ` "x": 1}`:             `t.json:3:2: "x" is the path of no signal`,
		`"input": [], "tamper": {"free": 1}`:                        "is missing",
		`"main": "Nope()", "input": [4], "fails": true`:             "the circuit does not compile:\n",
		`"main": "Endless()", "input": [1], "fails": true`:          "Options.Limits.Steps",
		`"main": "Endless()", "input": [0], "tamper": {"hint": 1}`:  "Options.Limits.Steps",
		`"field": "babybear", "input": [2013265925], "fails": true`: "WitnessOptions.Reduce",
		`"circuit": ` + r1cs + `, "max_rows": 9`:                    "cannot compute a witness; give the circom source",
	} {
		err := runCase(t, keys)
		require.ErrorContains(t, err, want, keys)
		require.NotErrorAs(t, err, new(*Failure), keys)
	}
}

func TestEachCircuitIsCompiledOnceAndThenDropped(t *testing.T) {
	enterFolder(t)
	require.NoError(t, os.Mkdir("sub", 0o777))
	here, err := os.Getwd()
	require.NoError(t, err)
	cases := parse(t, "a.json", `{"circuit": "c.circom", "main": "Bits(2)", "cases": [
		{"name": "1", "input": [1]},
		{"name": "2", "input": [1], "main": "Bits(3)"},
		{"name": "3", "input": [1], "public": ["in"]},
		{"name": "4", "input": [1], "field": "pallas"},
		{"name": "5", "input": [1], "include": ["sub"]},
		{"name": "broken", "input": [1], "main": "Nope()"},
		{"name": "same as 1", "input": [1], "reduce": true}]}`)
	cases = append(cases, parse(t, filepath.Join(here, "sub", "b.json"), `{"circuit": "../c.circom", "main": "Bits(2)", "cases": [
		{"name": "same as 1", "max_rows": 2},
		{"name": "same as 5", "input": [1], "include": ["."]},
		{"name": "broken", "input": [1], "main": "Nope()"}]}`)...)
	steps := map[string]int{}
	runner := NewRunner(cases, circuits.Options{Progress: func(step string) { steps[step]++ }})
	for _, c := range cases {
		err := runner.Run(t.Context(), c, nil)
		_, isCompileError := errors.AsType[*CompileError](err)
		require.Equal(t, c.Name == "broken", isCompileError, "%s: %v", c.Name, err)
		require.Equal(t, c.Name == "broken", err != nil, "%s: %v", c.Name, err)
	}
	require.Equal(t, 6, steps["translating circom"])
	for _, done := range runner.compilations {
		require.Nil(t, done.circuit)
	}
}

func TestAZKeyIsCheckedByAProof(t *testing.T) {
	kit := func(name string) string { return testenv.Root("internal", "format", "zkey", "testdata", "bn254", name) }
	circuit, err := circuits.CompileFile(t.Context(), kit("kit.zkey"), circuits.Options{})
	require.NoError(t, err)
	wtns, err := os.ReadFile(kit("kit.wtns"))
	require.NoError(t, err)
	require.NoError(t, Subject{Circuit: circuit}.Passes(t.Context(), circuits.InputWTNS("w", wtns)))

	const bytesOfAValue = 32
	wtns[len(wtns)-bytesOfAValue] ^= 1
	require.ErrorAs(t, Subject{Circuit: circuit}.Passes(t.Context(), circuits.InputWTNS("w", wtns)), new(*Failure))
}

func TestLogIsBoundedAndHarmless(t *testing.T) {
	var log Log
	line := strings.Repeat("x", maxLogBytes) + "\n"
	for _, text := range []string{"\x1b[2J\n", line, "lost\n", "lost\n"} {
		fmt.Fprint(&log, text)
	}
	require.True(t, log.String() == "\uFFFD[2J\n"+line+"[... 2 more lines ...]\n")
}
