// Llzkc compiles circom and LLZK circuits for gnark, computes their witnesses, and proves and verifies them.
// Run "llzkc help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

const (
	exitSuccess = 0
	exitFalse   = 1
	exitFailure = 2
)

func main() {
	ballast := tuneCollector()
	status := execute(catchInterrupts(), os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// tuneCollector sets how often garbage is collected, unless GOGC does. It returns a block to keep alive.
//
// The large tables of a circuit hold no pointers and cost the collector little, so it may as well run twice as often
// as by default, which lowers the peak of memory. It paces itself by the live heap, so it would then run many times
// over the first few megabytes. The block raises that floor, and costs no memory since nothing touches it.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(50)
	return make([]byte, 128<<20)
}

// collectEagerly is for a proof with a .zkey alone. Nearly all of the heap is then the key, which costs the collector
// nothing to look at, and each multi-exponentiation leaves garbage of a good part of its size.
func collectEagerly() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(2)
	}
}

// execute runs a command line and returns the exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if isTerminal(stderr) {
		s := newSpinner(stderr, time.Now())
		defer s.spin()()
		ctx = progress.With(ctx, s.setStep)
		stdout = spinnerWriter{s, stdout}
		stderr = spinnerWriter{s, stderr}
	}
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addHelpCommands(root)
	err := untilInterrupted(ctx, root.ExecuteContext)
	if err == nil {
		return exitSuccess
	}
	_, isFalse := errors.AsType[*circuits.FalseError](err)
	_, isLocated := errors.AsType[*ir.Error](err)
	message := forTerminal(option.AsFlags(withExcerpts(err)))
	switch {
	case errors.Is(err, context.Canceled):
		message = "llzkc: interrupted"
	case !isLocated && !isFalse:
		message = "llzkc: " + message
	}
	fmt.Fprintln(stderr, message)
	if isFalse {
		return exitFalse
	}
	return exitFailure
}

// forTerminal returns a message with no huge line and nothing that acts on the terminal.
func forTerminal(message string) string {
	var shown strings.Builder
	for line := range strings.Lines(message) {
		shown.WriteString(usertext.Harmless(usertext.Shorten(line)))
	}
	return shown.String()
}

// A logWriter passes on the lines that a circuit prints, with nothing in them that acts on the terminal.
type logWriter struct{ to io.Writer }

func logOf(cmd *cobra.Command) io.Writer { return logWriter{cmd.ErrOrStderr()} }

func (w logWriter) Write(line []byte) (int, error) {
	if _, err := io.WriteString(w.to, usertext.Harmless(string(line))); err != nil {
		return 0, err
	}
	return len(line), nil
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "llzkc",
		Long: `llzkc compiles circom and LLZK circuits to R1CS and PLONK, computes their witnesses, and
proves and verifies them with gnark.

Results go to standard output, and everything else to standard error. The exit status
is 0 for success, 1 if the statement is false (a constraint, an assertion or a test
case fails, or a proof does not verify), and 2 for anything else.

One CIRCUIT, INPUT, batch, or file of check, fmt, test or verify may be "-", for standard input.`,
		Example: `  llzkc run circuit.circom input.json
  llzkc witness circuit.llzk - < input.json`,
		Version:           version(),
		PersistentPreRunE: checkStdin,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		newRunCommand(),
		newProveCommand(),
		newCompileCommand(),
		newWitnessCommand(),
		newTestCommand(),
		newSetupCommand(),
		newCeremonyCommand(),
		newCheckCommand(),
		newFmtCommand(),
		newFlattenCommand(),
		newVerifyCommand(),
		newExportCommand(),
		newLintCommand(),
		newProfileCommand(),
	)
	return root
}
