package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/internal/suite"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A testReport prints the results of "llzkc test" as they come, and counts them.
type testReport struct {
	out       io.Writer
	errOut    io.Writer // for why a file cannot be read
	isVerbose bool
	isJSON    bool
	writeErr  error // the first one of out

	cases, failed            int
	brokenCases, brokenFiles int // which cannot be run
	isFileFailing            bool
	shownCompileErrors       []*suite.CompileError
}

// A testResult is one line of --json.
type testResult struct {
	File    string     `json:"file"`
	Line    int        `json:"line,omitempty"`
	Name    string     `json:"name,omitempty"`
	Status  testStatus `json:"status"`
	Message string     `json:"message,omitempty"`
	Log     string     `json:"log,omitempty"`
}

type testStatus string

const (
	testPassed testStatus = "pass"
	testFailed testStatus = "fail"
	testBroken testStatus = "error"
)

func statusOf(outcome error) testStatus {
	if outcome == nil {
		return testPassed
	}
	if _, isFailure := errors.AsType[*suite.Failure](outcome); isFailure {
		return testFailed
	}
	return testBroken
}

func (r *testReport) startCase(c testfile.Case) {
	if r.isVerbose && !r.isJSON {
		r.printf("=== RUN   %s\n", usertext.Printable(c.Name))
	}
}

func (r *testReport) endCase(c testfile.Case, outcome error, log string) {
	status := statusOf(outcome)
	r.count(status)
	switch name := usertext.Printable(c.Name); {
	case r.isJSON:
		r.printJSON(testResult{File: c.Pos.File, Line: c.Pos.Line, Name: c.Name, Log: log}, outcome)
	case status != testPassed:
		r.printf("--- FAIL: %s\n%s%s", name, indented(log), indented(r.spellOutcome(c, outcome)))
	case r.isVerbose:
		r.printf("--- PASS: %s\n%s", name, indented(log))
	}
}

// spellOutcome gives the faults of a circuit only once, however many cases it has.
func (r *testReport) spellOutcome(c testfile.Case, outcome error) string {
	if fault, isOfCircuit := errors.AsType[*suite.CompileError](outcome); isOfCircuit {
		if slices.Contains(r.shownCompileErrors, fault) {
			return forTerminal(c.Pos.String() + ": the circuit does not compile; see above")
		}
		r.shownCompileErrors = append(r.shownCompileErrors, fault)
	}
	return forTests(withExcerpts(outcome))
}

func (r *testReport) count(status testStatus) {
	r.cases++
	switch status {
	case testPassed:
		return
	case testFailed:
		r.failed++
	case testBroken:
		r.brokenCases++
	}
	r.isFileFailing = true
}

func (r *testReport) endFile(file testFile) {
	if file.err != nil {
		r.brokenFiles++
	}
	switch name := usertext.Printable(file.name); {
	case r.isJSON && file.err != nil:
		r.printJSON(testResult{File: file.name}, file.err)
	case r.isJSON:
	case file.err != nil:
		fmt.Fprintln(r.errOut, forTests(withExcerpts(file.err)))
		r.printf("FAIL\t%s\t[cannot be read]\n", name)
	case r.isFileFailing:
		r.printf("FAIL\t%s\n", name)
	case len(file.cases) == 0:
		r.printf("ok  \t%s\t[no cases to run]\n", name)
	default:
		r.printf("ok  \t%s\t%s\n", name, usertext.Count(len(file.cases), "case"))
	}
	r.isFileFailing = false
}

// verdict returns the error that gives the command its exit status and its last line.
func (r *testReport) verdict() error {
	var counts []string
	if r.failed > 0 {
		counts = append(counts, fmt.Sprintf("%d of %s failed", r.failed, usertext.Count(r.cases, "case")))
	}
	if r.brokenCases > 0 {
		counts = append(counts, usertext.Count(r.brokenCases, "case")+" could not be run")
	}
	if r.brokenFiles > 0 {
		counts = append(counts, usertext.Count(r.brokenFiles, "file")+" could not be read")
	}
	summary := errors.New(strings.Join(counts, "; "))
	switch {
	case r.brokenCases > 0 || r.brokenFiles > 0:
		return summary
	case r.failed > 0:
		return &circuits.FalseError{Err: summary}
	}
	return nil
}

func (r *testReport) printJSON(result testResult, outcome error) {
	result.Status = statusOf(outcome)
	if outcome != nil {
		result.Message = forTests(outcome.Error())
	}
	line, _ := json.Marshal(result) // cannot fail for strings and numbers
	r.printf("%s\n", line)
}

func (r *testReport) printf(format string, args ...any) {
	if r.writeErr == nil {
		_, r.writeErr = fmt.Fprintf(r.out, format, args...)
	}
}

// forTests is forTerminal for a message that may name options, of which some are keys of a test file.
func forTests(message string) string { return forTerminal(option.AsFlags(option.AsTestKeys(message))) }

// indented also ends the last line.
func indented(text string) string {
	var shown strings.Builder
	for line := range strings.Lines(text) {
		shown.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return shown.String()
}
