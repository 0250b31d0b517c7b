package circuits

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/llzkc/llzkc/internal/format/batch"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/ir"
)

// BatchOptions say how to run a batch. The zero value is ready to use.
type BatchOptions struct {
	// Jobs bounds how many inputs are proved at once. Each takes the memory of a proof, and can use
	// every core. 0 means the number of cores, up to 4.
	Jobs int
	// Reduce takes the integers of the inputs modulo the prime. See [WitnessOptions].
	Reduce bool
	// Limiter, if set, makes each input wait for a slot too. Batches and single proofs can then share one
	// bound, which also counts the proofs that a cancelled batch leaves running. Do not call ProveBatch
	// inside [Limiter.Do] of the same limiter: it would wait for the slot that it holds.
	Limiter *Limiter
	// OnResult, if set, is called after each new result is on the disk, by one goroutine at a time.
	// err is nil for a proof, and else what is wrong with the input.
	OnResult func(line int, err error)
}

// A BatchSummary counts the results of a batch, including those of earlier runs.
type BatchSummary struct {
	Proved int
	False  int // inputs that break a constraint or an assertion
	Failed int // inputs that are malformed, or have no witness for another reason
	// Resumed is how many of all those were in the results file already.
	Resumed int
}

// ProveBatch proves each line of inputs that is not blank, as an [InputJSON], and appends one JSON
// object for it to the file at resultsPath, in the order in which they finish. Errors call the inputs
// name. docs/go-api.md describes the results.
//
// The lines that the circuit prints are dropped, since they may hold secrets.
//
// A bad input gets a result that says why, and is no error of ProveBatch: see the summary. Inputs
// with no line to prove are an [*InputError].
//
// If the file has results already, the batch resumes. Each is checked against its input and the key,
// and the other lines are then proved. If one does not fit, or another batch has the file open, the
// file is left as it is and the error says why.
//
// If ctx ends, ProveBatch returns as [ProvingKey.Prove] does, once a pending read of inputs has.
func (pk *ProvingKey) ProveBatch(
	ctx context.Context, name string, inputs io.Reader, resultsPath string, opts BatchOptions,
) (BatchSummary, error) {
	program := pk.circuit.program
	switch {
	case ctx.Err() != nil:
		return BatchSummary{}, ctx.Err()
	case opts.Jobs < 0:
		return BatchSummary{}, fmt.Errorf("cannot run %d jobs; give 1 or more", opts.Jobs)
	case program.Kind == compiled.FromR1CS && pk.circuit.generator == nil:
		return BatchSummary{}, fmt.Errorf("%s has no program to compute witnesses, which a batch needs; "+
			"give circom's generator with %s, or prove its .wtns files one by one", program.File, option.Wasm)
	}
	// A damaged circuit file must stop the batch, and not be blamed on each input. A .zkey has been read whole.
	if _, err := program.Source.Load(); err != nil && pk.circuit.ownKey == nil {
		return BatchSummary{}, err
	}
	verifyingKey, err := pk.VerifyingKey().MarshalJSON()
	if err != nil {
		return BatchSummary{}, err
	}
	fingerprint := sha256.Sum256(verifyingKey)
	opts.Jobs = cmp.Or(opts.Jobs, min(runtime.GOMAXPROCS(0), 4))
	opts.Limiter = cmp.Or(opts.Limiter, NewLimiter(opts.Jobs))
	b := &batchRun{
		BatchOptions: opts, pk: pk, key: hex.EncodeToString(fingerprint[:8]), name: name, resultsPath: resultsPath,
		inputLimit: lineLimit(pk.circuit.mostInputValues()),
	}
	// The inputs are read once, so that they may come from a pipe.
	lines := batch.NewLineReader(name, usertext.NewReader(inputs), b.inputLimit)
	defer lines.Close()
	isEmpty, err := lines.AtEnd()
	if err != nil {
		return BatchSummary{}, err
	}
	if isEmpty {
		return BatchSummary{}, &InputError{fmt.Errorf("%s is empty: a batch needs one JSON input on each line", name)}
	}
	b.results, err = batch.Open(resultsPath, b.key, lineLimit(program.Source.Public()+program.Source.Outputs))
	if err != nil {
		return BatchSummary{}, err
	}
	err = b.run(ctx, lines)
	return b.summary, cmp.Or(err, b.results.Close())
}

// mostInputValues returns how many field elements an input may give.
func (c *Circuit) mostInputValues() int {
	if c.generator != nil {
		return c.generator.InputCount()
	}
	return c.program.Source.PublicInputs + c.program.Source.PrivateInputs + c.program.Main.Size
}

// lineLimit is the most bytes that a line with so many field elements may have.
func lineLimit(elements int) int { return limits.Sum(1<<20, limits.Product(256, elements)) }

type batchRun struct {
	BatchOptions
	pk                     *ProvingKey
	key, name, resultsPath string
	inputLimit             int
	results                *batch.Results

	mutex   sync.Mutex // over appending and summary
	summary BatchSummary
}

func (b *batchRun) run(ctx context.Context, lines *batch.LineReader) error {
	skipped, err := b.checkEarlier(ctx, lines)
	if err != nil {
		return err
	}
	if err := b.results.Repair(); err != nil {
		return err
	}
	jobs, jobsCtx := b.newJobs(ctx)
	for jobsCtx.Err() == nil {
		var line batch.Line
		if len(skipped) > 0 {
			line, skipped = skipped[0], skipped[1:]
		} else {
			next, more, err := lines.Next()
			if !more {
				return cmp.Or(jobs.Wait(), err)
			}
			line = next
		}
		jobs.Go(func() error {
			return b.Limiter.Do(jobsCtx, func(ctx context.Context) error { return b.prove(ctx, line) })
		})
	}
	return cmp.Or(jobs.Wait(), ctx.Err())
}

func (b *batchRun) newJobs(ctx context.Context) (*errgroup.Group, context.Context) {
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(b.Jobs)
	return jobs, ctx
}

// solve returns the result of a line, without the proof, and its witness or why it has none. That
// means nothing if ctx has ended.
func (b *batchRun) solve(ctx context.Context, line batch.Line) (result batch.Result, w *Witness, err error) {
	if line.TooLong {
		err = &InputError{ir.Errorf(ir.Position{File: b.name, Column: 1},
			"the line has more than %d bytes, far more than the circuit's inputs need", b.inputLimit)}
	} else {
		input := Input{kind: jsonLine, name: b.name, data: bytes.TrimRight(line.Text, "\r\n")}
		w, err = b.pk.circuit.Witness(ctx, input, WitnessOptions{Reduce: b.Reduce})
	}
	result = batch.Result{Line: line.Number, Status: batch.Proved, Key: b.key}
	if err == nil {
		result.Outputs, err = w.Outputs().MarshalJSON()
	}
	if err == nil {
		result.Public, err = MarshalPublic(w.Public())
	}
	if err != nil {
		return b.resultOfError(line, err), nil, err
	}
	return result, w, nil
}

// resultOfError returns the result of a line that has no proof. It moves the position in err to that line.
func (b *batchRun) resultOfError(line batch.Line, err error) batch.Result {
	result := batch.Result{Line: line.Number, Status: batch.Failed, Key: b.key}
	if _, isFalse := errors.AsType[*FalseError](err); isFalse {
		result.Status = batch.False
	}
	if malformed, ok := errors.AsType[*InputError](err); ok {
		if located, ok := errors.AsType[*ir.Error](malformed); ok {
			located.Pos.Line = line.Number
			if !json.Valid(bytes.TrimPrefix(line.Text, []byte("\uFEFF"))) {
				located.Msg += "; a batch takes one whole input on each line"
				if bytes.Contains(bytes.TrimSpace(line.Text), []byte("\r")) {
					located.Msg += ", and lines must end in LF or CRLF, not in CR alone"
				}
			}
		}
	}
	// A results file is the same whether the command or a Go program writes it.
	result.Error = option.AsFlags(err.Error())
	return result
}

func (b *batchRun) prove(ctx context.Context, line batch.Line) error {
	result, w, failure := b.solve(ctx, line)
	if err := ctx.Err(); err != nil {
		return err
	}
	if failure == nil {
		proof, err := b.pk.Prove(ctx, w)
		if err == nil {
			result.Proof, err = proof.MarshalJSON()
		}
		// With a .zkey alone, only the proof shows a false input. No other error here is the input's fault.
		if _, isFalse := errors.AsType[*FalseError](err); isFalse {
			result, failure = b.resultOfError(line, err), err
		} else if err != nil {
			return fmt.Errorf("prove %s:%d: %w", b.name, line.Number, err)
		}
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err := b.results.Append(result); err != nil {
		return err
	}
	b.summary.count(result.Status)
	if b.OnResult != nil {
		b.OnResult(line.Number, failure)
	}
	return nil
}

func (s *BatchSummary) count(status batch.Status) {
	switch status {
	case batch.Proved:
		s.Proved++
	case batch.False:
		s.False++
	default:
		s.Failed++
	}
}
