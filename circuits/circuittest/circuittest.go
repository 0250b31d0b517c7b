// Package circuittest tests circom and LLZK circuits from Go tests, with the checks of "llzkc test".
//
// Compile a circuit once, and state what is expected of it:
//
//	func TestIsZero(t *testing.T) {
//		circuit := circuittest.Compile(t, "iszero.circom", circuits.Options{Main: "IsZero()"})
//		five := circuittest.Signals{"in": 5}
//		circuittest.ExpectOutput(t, circuit, five, circuittest.Signals{"out": 0})
//		circuittest.ExpectCaught(t, circuit, five, circuittest.Signals{"inv": 0}, "")
//		circuittest.ExpectMaxRows(t, circuit, 2)
//	}
//
// An expectation that is not met marks the test as failed, and lets it go on. So does an input that does not fit the
// circuit, also where a failure is expected. Messages show the values of signals, and the lines that the circuit prints
// go to the test's log. Parallel tests may share a circuit.
//
// [RunFiles] runs the JSON files of "llzkc test" as subtests.
package circuittest

import (
	"strings"
	"testing"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/suite"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// Compile is [circuits.CompileFile], and ends the test if that fails. The other functions take any circuit, however it
// was compiled.
func Compile(t testing.TB, path string, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), path, opts)
	if err != nil {
		t.Fatal(usertext.Harmless(err.Error()))
	}
	return circuit
}

// ExpectPass checks that an input satisfies the circuit's constraints and assertions.
func ExpectPass[I Values](t testing.TB, circuit *circuits.Circuit, input I) {
	t.Helper()
	expect(t, circuit, func(s suite.Subject, given []circuits.Input) error {
		return s.Passes(t.Context(), given[0])
	}, input)
}

// ExpectOutput checks that an input passes, and that the signals which want names have those values. They may be any
// signals, as for [circuits.Witness.Compare].
func ExpectOutput[I, W Values](t testing.TB, circuit *circuits.Circuit, input I, want W) {
	t.Helper()
	expect(t, circuit, func(s suite.Subject, given []circuits.Input) error {
		return s.Gives(t.Context(), given[0], given[1])
	}, input, want)
}

// ExpectFail checks that a constraint or an assertion refutes an input. The failure's message must contain text, which
// may be empty.
func ExpectFail[I Values](t testing.TB, circuit *circuits.Circuit, input I, text string) {
	t.Helper()
	expect(t, circuit, func(s suite.Subject, given []circuits.Input) error {
		return s.Fails(t.Context(), given[0], text)
	}, input)
}

// ExpectCaught checks that an input passes, and that a constraint fails once some signals are overridden, as by
// [circuits.Circuit.Tamper]. An assertion does not count. The failure's message must contain text, which may be empty.
func ExpectCaught[I, C Values](t testing.TB, circuit *circuits.Circuit, input I, changes C, text string) {
	t.Helper()
	expect(t, circuit, func(s suite.Subject, given []circuits.Input) error {
		return s.Catches(t.Context(), given[0], given[1], text)
	}, input, changes)
}

// ExpectMaxRows checks that [circuits.Size].Constraints is at most rows.
func ExpectMaxRows(t testing.TB, circuit *circuits.Circuit, rows int) {
	t.Helper()
	expect(t, circuit, func(s suite.Subject, _ []circuits.Input) error { return s.HasAtMost(rows) })
}

// A check gets an Input for each of the Values that go with it.
type check func(s suite.Subject, given []circuits.Input) error

func expect(t testing.TB, circuit *circuits.Circuit, run check, values ...any) {
	t.Helper()
	var log suite.Log
	given, err := inputsOf(values)
	if err == nil {
		opts := circuits.WitnessOptions{ShowValues: true, Log: &log}
		err = withoutPlaceInSignals(run(suite.Subject{Circuit: circuit, Options: opts}, given))
	}
	showLog(t, &log)
	if err != nil {
		t.Error(usertext.Harmless(err.Error()))
	}
}

func showLog(t testing.TB, log *suite.Log) {
	t.Helper()
	if lines := log.String(); lines != "" {
		t.Log(strings.TrimSuffix(lines, "\n"))
	}
}
