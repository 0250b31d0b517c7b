package circuits

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/batch"
)

// mostSkipped bounds the bytes of the inputs that wait for the earlier results to be checked. A kill
// leaves few: one for each job that was running.
const mostSkipped = 1 << 30

// checkEarlier reads the inputs up to the last that has a result, and checks each result against its
// input. It returns the lines among them that have none.
func (b *batchRun) checkEarlier(ctx context.Context, lines *batch.LineReader) (skipped []batch.Line, _ error) {
	jobs, jobsCtx := b.newJobs(ctx)
	fail := func(err error) ([]batch.Line, error) { return nil, cmp.Or(jobs.Wait(), err) }
	for next, held := 0, 0; next < b.results.Count(); {
		line, more, err := lines.Next()
		switch i, wanted := next, b.results.LineOf(next); {
		case err != nil || jobsCtx.Err() != nil:
			return fail(cmp.Or(err, jobsCtx.Err()))
		case !more || line.Number > wanted:
			return fail(b.misfit(wanted, "there is no input on that line"))
		case line.Number == wanted:
			jobs.Go(func() error {
				return b.Limiter.Do(jobsCtx, func(ctx context.Context) error { return b.checkResult(ctx, i, line) })
			})
			next++
		default:
			skipped = append(skipped, line)
			held += len(line.Text)
			if held > mostSkipped {
				return fail(fmt.Errorf("%s lacks the results of over %d bytes of inputs before line %d; "+
					"choose another file for the results", b.resultsPath, mostSkipped, wanted))
			}
		}
	}
	return skipped, jobs.Wait()
}

// checkResult requires that a result is one that its line could get now. Solving and verifying again
// needs no record of the input, against which private values could be guessed.
func (b *batchRun) checkResult(ctx context.Context, i int, line batch.Line) error {
	stored, err := b.results.Earlier(i)
	if err != nil {
		return err
	}
	fresh, w, _ := b.solve(ctx, line)
	if w != nil && stored.Status == batch.False { // with a .zkey alone, it took a proof to find that
		if _, isFalse := errors.AsType[*FalseError](w.Check(ctx)); isFalse {
			fresh.Status, w = batch.False, nil
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case stored.Status != fresh.Status:
		return b.misfit(line.Number, fmt.Sprintf("its status is %.16q, but that input gives %q",
			stored.Status, fresh.Status))
	case w == nil:
	case !sameJSON(stored.Public, fresh.Public) || !sameJSON(stored.Outputs, fresh.Outputs):
		return b.misfit(line.Number, "that input has other public values")
	default:
		proof, err := ParseProof("proof", stored.Proof)
		if err != nil || b.pk.VerifyingKey().Verify(w.Public(), proof) != nil {
			return b.misfit(line.Number, "its proof does not verify")
		}
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.summary.count(stored.Status)
	b.summary.Resumed++
	return nil
}

func (b *batchRun) misfit(line int, why string) error {
	return fmt.Errorf("%s has a result that does not belong to %s:%d: %s; "+
		"choose another file for the results, or remove that result if you changed the line",
		b.resultsPath, b.name, line, why)
}

func sameJSON(a, b []byte) bool {
	var compactA, compactB bytes.Buffer
	areValid := json.Compact(&compactA, a) == nil && json.Compact(&compactB, b) == nil
	return areValid && bytes.Equal(compactA.Bytes(), compactB.Bytes())
}
