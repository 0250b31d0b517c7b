// Package worker takes jobs from a queue and proves them.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/metrics"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// MaxTries is how often workers start on a job before it ends as an error. The last try runs alone in its process, so
// a job that only stood beside one which kills workers is not blamed for that.
const MaxTries = 3

// retryPause is the time between attempts to reach a feed.
const retryPause = time.Second

// A Worker proves the jobs of some circuits.
type Worker struct {
	Queue    *queue.Queue
	Circuits []*catalog.Circuit
	// Jobs bounds the proofs in progress, and Memory the sum of their estimates in bytes.
	Jobs    int
	Memory  int64
	Metrics *metrics.Metrics
	Log     *slog.Logger

	// room keeps both bounds: it has Memory units, and no job takes less than its share of them.
	room    *semaphore.Weighted
	running sync.WaitGroup
}

// Run takes jobs until ctx ends, and then finishes those that it has started.
func (w *Worker) Run(ctx context.Context) {
	w.Memory -= w.Memory % int64(w.Jobs) // so that exactly Jobs shares fit
	w.room = semaphore.NewWeighted(w.Memory)
	isFed := map[string]bool{}
	for _, circuit := range w.Circuits {
		if isFed[circuit.Digest] { // the same keys under a second name
			continue
		}
		isFed[circuit.Digest] = true
		if circuit.ProofMemory() > w.Memory {
			w.Log.Warn("a proof may take more memory than is allowed, so each runs alone",
				"circuit", circuit.Name, "estimate_mib", circuit.ProofMemory()>>20)
		}
		w.running.Go(func() { w.feed(ctx, circuit) })
	}
	w.running.Wait()
}

// feed starts the jobs of one circuit.
func (w *Worker) feed(ctx context.Context, circuit *catalog.Circuit) {
	l := w.newLane(circuit)
	var lastWarning string
	for w.awaitRoom(ctx, l) == nil {
		err := w.takeOne(ctx, l)
		if err == nil || ctx.Err() != nil {
			lastWarning = ""
			continue
		}
		if errors.Is(err, queue.ErrNotCreated) {
			err = errors.New("no server offers these keys; copy the server's folder, as each setup makes others")
		}
		if err.Error() != lastWarning {
			lastWarning = err.Error()
			w.Log.Warn("cannot take jobs for now", "circuit", circuit.Name, "key", circuit.KeyID(), "error", err)
		}
		l.feed = nil
		queue.Pause(ctx, retryPause)
	}
}

// takeOne waits a while for a job, and starts it as soon as there is room.
func (w *Worker) takeOne(ctx context.Context, l *lane) (err error) {
	if l.feed == nil {
		if l.feed, err = w.Queue.Feed(ctx, l.circuit.Digest); err != nil {
			return err
		}
	}
	d, err := l.feed.Take(ctx)
	if d == nil {
		return err
	}
	starts, err := d.Starts(ctx)
	if err != nil {
		d.HandBack()
		return err
	}
	if starts >= MaxTries {
		defer d.Close()
		why := fmt.Sprintf("%d tries at the job did not finish; it may take more memory than a worker has", starts)
		w.end(ctx, d, d.Failure(queue.Failed, why))
		return nil
	}
	leaveRoom, err := w.enter(ctx, l, starts+1)
	if err != nil {
		d.HandBack()
		return err
	}
	w.running.Go(func() {
		defer d.Close()
		w.try(context.WithoutCancel(ctx), d, l.circuit, starts+1, leaveRoom)
	})
	return nil
}

// try makes one attempt at a job. It calls leaveRoom as soon as it needs no more than the network.
func (w *Worker) try(ctx context.Context, d *queue.Delivery, circuit *catalog.Circuit, number int, leaveRoom func()) {
	defer leaveRoom()
	isNeeded, err := d.Start(ctx, number)
	if err != nil {
		w.Log.Warn("cannot start a job, which will come again", "circuit", circuit.Name, "error", err)
	}
	if !isNeeded {
		return
	}
	w.Metrics.Started.WithLabelValues(circuit.Name).Inc()
	result, err := w.proveUnlessEnded(ctx, d, circuit)
	if number < MaxTries { // the last try stays alone until its result is safe
		leaveRoom()
	}
	switch {
	case errors.Is(err, context.Canceled): // it has been cancelled, has expired, or was proved elsewhere
	case err == nil:
		w.end(ctx, d, result)
	case number == MaxTries:
		w.end(ctx, d, d.Failure(queue.Failed, err.Error()))
	default: // not the input's fault, so another worker may have better luck
		w.Log.Error("cannot prove a job, which will come again", "circuit", circuit.Name, "error", err)
	}
}

// proveUnlessEnded proves a job, and stops as soon as it can if the job gets another result.
func (w *Worker) proveUnlessEnded(ctx context.Context, d *queue.Delivery, c *catalog.Circuit) (queue.Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		if _, err := w.Queue.AwaitResult(ctx, d.ID); err == nil {
			cancel()
		}
	}()
	w.Metrics.Running.Inc()
	defer w.Metrics.Running.Dec()
	start := time.Now()
	result, err := prove(ctx, d.Job, c.Key)
	if result.Status == queue.Proved {
		w.Metrics.ProofSeconds.WithLabelValues(c.Name).Observe(time.Since(start).Seconds())
	}
	return result, err
}

func (w *Worker) end(ctx context.Context, d *queue.Delivery, result queue.Report) {
	ending, err := d.End(ctx, result)
	w.Metrics.CountEnding(ending)
	if err != nil {
		w.Log.Warn("cannot end a job, which will come again", "circuit", d.Circuit, "error", err)
	}
}
