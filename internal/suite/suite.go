// Package suite runs the tests of circuits, for "llzkc test" and for package circuittest alike.
//
// A [Subject] has the checks. A [Runner] applies them to the cases of test files, and compiles each circuit once:
//
//	runner := suite.NewRunner(cases, circuits.Options{})
//	for _, c := range cases {
//		err := runner.Run(ctx, c, log) // nil, a *Failure, or the reason that the case cannot be run
//	}
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/ir"
)

// A Runner runs cases one at a time.
type Runner struct {
	base         circuits.Options
	compilations map[circuitKey]*compilation
}

// NewRunner returns a runner for some cases, each of which may then be run once. Knowing them all, it can let go of a
// circuit after its last case. base has the limits, and folders to search after those that a case names.
func NewRunner(cases []testfile.Case, base circuits.Options) *Runner {
	r := &Runner{base: base, compilations: map[circuitKey]*compilation{}}
	for _, c := range cases {
		planned := r.compilationFor(c.Settings)
		planned.casesLeft++
		planned.countsRows = planned.countsRows || c.MaxRows != nil
	}
	return r
}

// Run returns nil if a case passes. Any error starts with the place of the case. log gets the circuit's own lines.
func (r *Runner) Run(ctx context.Context, c testfile.Case, log io.Writer) error {
	circuit, err := r.circuitFor(ctx, c.Settings)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Pos, err)
	}
	// The inputs of a test are no secrets.
	subject := Subject{circuit, circuits.WitnessOptions{ShowValues: true, Reduce: c.Reduce, Log: log}}
	err = check(ctx, subject, c)
	if _, isFailure := errors.AsType[*Failure](err); isFailure {
		return fmt.Errorf("%s: %w", c.Pos, err)
	}
	if err != nil {
		locateInTestFile(err, c)
		return fmt.Errorf("%s: the case cannot be run:\n%w", c.Pos, err)
	}
	return nil
}

func check(ctx context.Context, subject Subject, c testfile.Case) error {
	if c.Input != nil {
		if err := checkInput(ctx, subject, c); err != nil {
			return err
		}
	}
	if c.MaxRows != nil {
		return subject.HasAtMost(*c.MaxRows)
	}
	return nil
}

func checkInput(ctx context.Context, subject Subject, c testfile.Case) error {
	input, err := load(c.Input)
	if err != nil {
		return err
	}
	switch {
	case c.Output != nil:
		want, err := load(c.Output)
		if err != nil {
			return err
		}
		return subject.Gives(ctx, input, want)
	case c.Tamper != nil:
		changes, err := load(c.Tamper)
		if err != nil {
			return err
		}
		return subject.Catches(ctx, input, changes, c.FailureText)
	case c.Fails:
		return subject.Fails(ctx, input, c.FailureText)
	}
	return subject.Passes(ctx, input)
}

// load names JSON from within a test file after its place, by which locateInTestFile knows it again.
func load(v *testfile.Values) (circuits.Input, error) {
	if v.JSON == nil {
		return circuits.InputFile(v.Path)
	}
	return circuits.InputJSON(v.Pos.String(), v.JSON), nil
}

// locateInTestFile makes a fault in the JSON of a case count its lines from the top of the test file.
func locateInTestFile(err error, c testfile.Case) {
	fault, isLocated := errors.AsType[*ir.Error](err)
	if !isLocated {
		return
	}
	for _, v := range []*testfile.Values{c.Input, c.Output, c.Tamper} {
		if v != nil && fault.Pos.File == v.Pos.String() {
			fault.Pos = v.Locate(fault.Pos)
		}
	}
}
