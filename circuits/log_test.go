package circuits_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

const sureLine = "100% sure: 21888242871839275222246405745257275088548364400416034343698204186575808495616\n"

// linesForThree are what testdata/cases/names_and_logs prints for its input.json.
var linesForThree = []string{"3 squared is 9\n", "9 squared is 81\n", "\n", "1 is odd\n", "\n", sureLine, "done\n"}

// writes keeps each Write apart.
type writes []string

func (w *writes) Write(p []byte) (int, error) {
	*w = append(*w, string(p))
	return len(p), nil
}

func loggedBy(t *testing.T, circuit *circuits.Circuit, input string) ([]string, error) {
	t.Helper()
	var lines writes
	_, err := circuit.Witness(t.Context(), circuits.InputJSON("in", []byte(input)), circuits.WitnessOptions{Log: &lines})
	return lines, err
}

func TestLogPrintsEachLineInOrder(t *testing.T) {
	compiled := namesAndLogs().compile(t, circuits.Options{})
	for _, circuit := range []*circuits.Circuit{compiled, reopened(t, compiled)} {
		lines, err := loggedBy(t, circuit, "[3]")
		require.NoError(t, err)
		require.Equal(t, linesForThree, lines)

		lines, err = loggedBy(t, circuit, "[1]")
		require.ErrorContains(t, err, "x must not be 1")
		require.Equal(t, []string{"1 squared is 1\n", "1 squared is 1\n", "\n", sureLine}, lines)
	}
}

func TestALogThatCannotBeWrittenLosesNoWitness(t *testing.T) {
	f := namesAndLogs()
	_, closed := io.Pipe()
	closed.CloseWithError(errors.New("closed"))
	witness, err := f.compile(t, circuits.Options{}).Witness(t.Context(), f.input(t, "input.json"),
		circuits.WitnessOptions{Log: closed})
	require.NoError(t, err)
	require.Equal(t, "[81]", fmt.Sprint(witness.Public()))
}

func TestOnlyACircuitFileWithALogHasVersionTwo(t *testing.T) {
	f := namesAndLogs()
	versionOf := func(c *circuits.Circuit) uint32 { return binary.LittleEndian.Uint32(bytesOf(t, c.Save)[8:]) }
	withLogs := f.compile(t, circuits.Options{})
	silent, err := compileReplaced(t, f, circuits.Options{}, "llzkc.log", "other.log")
	require.NoError(t, err)
	require.Equal(t, []uint32{2, 2, 1}, []uint32{versionOf(withLogs), versionOf(reopened(t, withLogs)), versionOf(silent)})
	require.Equal(t, silent.Digest(), withLogs.Digest())
}

func TestACallThatLogsStillCalls(t *testing.T) {
	circuit, err := compileReplaced(t, namesAndLogs(), circuits.Options{}, "%b: !F) { function.return }",
		`%b: !F) { %differ = bool.cmp ne(%a, %b) : !F, !F  bool.assert %differ, "its own square"  function.return }`)
	require.NoError(t, err)
	lines, err := loggedBy(t, circuit, "[0]")
	require.ErrorContains(t, err, "an assertion fails in main.grid[0][0]: its own square")
	require.Equal(t, []string{"0 squared is 0\n"}, lines)
}

// A costly function is made once and shared, and a call of it with known arguments has a known result.
func TestASharedFunctionLogsInEachCall(t *testing.T) {
	const done = `function.call @log0() : () -> () {llzkc.log = "done"}`
	slow := `function.def @slow() -> !F {
		%from = arith.constant 0 : index  %to = arith.constant 500 : index  %step = arith.constant 1 : index
		scf.for %i = %from to %to step %step { }
		%seven = felt.const 7 : !F
		function.call @log1(%seven) : (!F) -> () {llzkc.log = "slow %d"}
		function.return %seven : !F
	} function.def @log0`
	calls := "%s1 = function.call @slow() : () -> !F  %s2 = function.call @slow() : () -> !F  " +
		"%s3 = function.call @slow() : () -> !F"
	circuit, err := compileReplaced(t, namesAndLogs(), circuits.Options{}, done, calls, "function.def @log0", slow)
	require.NoError(t, err)
	lines, err := loggedBy(t, circuit, "[0]")
	require.NoError(t, err)
	require.Equal(t, []string{sureLine, "slow 7\n", "slow 7\n", "slow 7\n"}, lines[2:])
}

func TestTheStepLimitBoundsTheLog(t *testing.T) {
	const steps = 20_000
	f := namesAndLogs()
	circuit, err := compileReplaced(t, f, circuits.Options{Limits: circuits.Limits{Steps: steps}},
		"is odd", strings.Repeat("is very odd ", 100))
	require.NoError(t, err)
	lines, err := loggedBy(t, circuit, "[100]")
	requireFault(t, f, err, "too many steps", "is odd")
	require.InDelta(t, 0.9*steps, len(strings.Join(lines, "")), 0.1*steps)

	_, unread := circuit.Witness(t.Context(), circuits.InputJSON("in", []byte("[100]")), circuits.WitnessOptions{})
	require.Equal(t, err, unread)
}

func TestLogsThatDoNotFitAreRefused(t *testing.T) {
	f := namesAndLogs()
	for format, reason := range map[string]string{
		`"odd"`:    `one "%d" for each operand of the call: 1, not 0`,
		`"%d %d"`:  `one "%d" for each operand of the call: 1, not 2`,
		`"%%d"`:    `one "%d" for each operand of the call: 1, not 0`,
		`"%d %s"`:  "a percent sign must start",
		`"%d 10%"`: "a percent sign must start",
		`7`:        "llzkc.log must be a string",
	} {
		for _, old := range []string{`"%d is odd"`, `"never printed: %d"`} {
			_, err := compileReplaced(t, f, circuits.Options{}, old, format)
			requireFault(t, f, err, reason, old)
		}
	}
	_, err := compileReplaced(t, f, circuits.Options{}, "@log1(%i) : (!F)", "@flag(%isOdd) : (i1)",
		"function.def @log0", "function.def @flag(%a: i1) { function.return } function.def @log0")
	requireFault(t, f, err, "can only print felts", "is odd")
}

func TestAFormatIsNoRemark(t *testing.T) {
	circuit, err := compileReplaced(t, namesAndLogs(), circuits.Options{}, `"done"`, `"\00never computed main"`)
	require.NoError(t, err)
	lines, err := loggedBy(t, reopened(t, circuit), `{"x": 3, "main.out": 1}`)
	require.Equal(t, "\x00never computed main\n", lines[len(lines)-1])
	require.ErrorContains(t, err, "a constraint fails")
	require.NotContains(t, err.Error(), "never computed")
}
