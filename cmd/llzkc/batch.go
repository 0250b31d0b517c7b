package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/batch"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/option"
)

func (p *prover) proveBatch(circuitPath, inputsPath string, jobs int) error {
	ctx, name := p.cmd.Context(), nameOf(inputsPath)
	if err := checkResultsFile(ctx, *p.output); err != nil {
		return err
	}
	inputs, err := openOperand(inputsPath)
	if err != nil {
		return err
	}
	defer inputs.Close()
	if inputsPath != stdinPath {
		if err := filekind.RefusePath(inputsPath, filekind.AsBatch); err != nil {
			return err
		}
	}
	key, err := p.open(circuitPath, inputsPath, publicFile(*p.output))
	if err != nil {
		return err
	}
	report := func(line int, err error) {
		if err == nil {
			return
		}
		message := option.AsFlags(err.Error())
		if _, namesItsLine := errors.AsType[*circuits.InputError](err); !namesItsLine {
			message = fmt.Sprintf("%s\n%s:%d:1: note: for this input", message, name, line)
		}
		p.cmd.PrintErrln(forTerminal(message))
	}
	lines := readUntilInterrupted(ctx, inputs)
	defer lines.Close()
	defer startWriting(ctx)()
	opts := circuits.BatchOptions{Jobs: jobs, OnResult: report, Reduce: p.reduce}
	summary, err := key.ProveBatch(ctx, name, lines, *p.output, opts)
	if err != nil {
		return err
	}
	return p.reportBatch(summary)
}

// checkResultsFile finds, before the work, what would keep a batch from writing its results.
func checkResultsFile(ctx context.Context, path string) error {
	if !isSpecial(path) && isRedirected(os.Stderr, path) {
		return fmt.Errorf("%s is also standard error, which would damage the results; choose another file", path)
	}
	defer startWriting(ctx)()
	return batch.CheckWritable(ctx, path)
}

// reportBatch prints the counts of a finished batch, or returns them as the error that sets the exit status.
func (p *prover) reportBatch(summary circuits.BatchSummary) error {
	counts := fmt.Sprintf("%s: %d proved, %d false, %d failed",
		*p.output, summary.Proved, summary.False, summary.Failed)
	if summary.Resumed > 0 {
		counts += fmt.Sprintf(" (%d from an earlier run)", summary.Resumed)
	}
	switch {
	case summary.Failed > 0:
		return errors.New(counts)
	case summary.False > 0:
		return &circuits.FalseError{Err: errors.New(counts)}
	}
	p.cmd.PrintErrln(forTerminal(counts))
	return nil
}

// readUntilInterrupted returns a reader of r that fails once ctx ends, even while r is a silent pipe.
func readUntilInterrupted(ctx context.Context, r io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}
