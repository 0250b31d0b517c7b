package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/internal/suite"
)

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test FILE...",
		Short: "Run the test cases of circuits",
		Long: `Run the cases in JSON files such as this one, and report as "go test" does:

  {
    "circuit": "bits.circom",
    "main": "Num2Bits(2)",
    "cases": [
      {"name": "two", "input": {"in": 2}, "output": {"out": [0, 1]}},
      {"name": "too large", "input": {"in": 4}, "fails": true},
      {"name": "no other bits", "input": {"in": 2}, "tamper": {"out": [2, 0]}},
      {"name": "size", "max_rows": 2}
    ]
  }

An input must satisfy the constraints, unless "fails" is true or a part of the expected
message. A constraint must catch what "tamper" overrides. Beside "circuit" and "main",
the file or a case may have "public", "include", "field" and "reduce". Paths count from
the file's folder.

The exit status is 1 if a case fails, and 2 if a file or a case cannot be run.`,
		Example: `  llzkc test tests/*.json
  llzkc test bits.test.json -v --run 'too large'`,
		Args: oneOrMore("FILE"),
	}
	var opts circuits.Options
	addIncludeFlags(cmd, &opts)
	addLimitFlags(cmd, &opts)
	selected := regexp.MustCompile("")
	cmd.Flags().Func("run", "run only the cases whose names match the regular `expression`",
		func(expression string) (err error) {
			selected, err = regexp.Compile(expression)
			return err
		})
	completeWith(cmd, "run")
	var report testReport
	cmd.Flags().BoolVarP(&report.isVerbose, "verbose", "v", false, "list the cases that pass too, with their logs")
	cmd.Flags().BoolVar(&report.isJSON, "json", false, "print a line of JSON for each case")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report.out = cmd.OutOrStdout()
		report.errOut = cmd.ErrOrStderr()
		files := make([]testFile, len(args))
		for i, path := range args {
			files[i] = readTestFile(path, selected, opts)
		}
		if !slices.ContainsFunc(files, testFile.hasWork) {
			return fmt.Errorf("no case has a name that matches --run %q", selected)
		}
		if err := runTestFiles(cmd.Context(), files, opts, &report); err != nil {
			return err
		}
		return report.verdict()
	}
	return cmd
}

// A testFile is an operand with its selected cases, or with the reason that it cannot be read.
type testFile struct {
	name  string
	cases []testfile.Case
	err   error
}

func (f testFile) hasWork() bool { return len(f.cases) > 0 || f.err != nil }

func readTestFile(path string, selected *regexp.Regexp, opts circuits.Options) testFile {
	file := testFile{name: nameOf(path)}
	data, err := readOperand(filekind.AsTests, path, opts)
	if err != nil {
		file.err = err
		return file
	}
	file.cases, file.err = testfile.Parse(file.name, data)
	file.cases = slices.DeleteFunc(file.cases, func(c testfile.Case) bool { return !selected.MatchString(c.Name) })
	return file
}

// runTestFiles goes on after a case or a file that fails. It stops only if it is interrupted, or cannot report.
func runTestFiles(ctx context.Context, files []testFile, opts circuits.Options, report *testReport) error {
	var all []testfile.Case
	for _, file := range files {
		all = append(all, file.cases...)
	}
	runner := suite.NewRunner(all, opts)
	for _, file := range files {
		for _, c := range file.cases {
			report.startCase(c)
			var log suite.Log
			outcome := runner.Run(ctx, c, &log)
			if err := cmp.Or(ctx.Err(), report.writeErr); err != nil {
				return err
			}
			report.endCase(c, outcome, log.String())
		}
		report.endFile(file)
	}
	return report.writeErr
}
