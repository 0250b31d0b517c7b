//go:build unix

// This file measures how many jobs the queue carries when they need no proof.

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// The input is well formed, so llzkd queues it, and false, so its job ends before a proof begins.
const (
	squareSource = `pragma circom 2.0.0;
template Square() {
    signal input root;
    signal input square;
    root * root === square;
}
component main {public [square]} = Square();
`
	falseSquareInput = `{"root": "2", "square": "5"}`
	// queueInputBytes is the length to which that is padded, and about that of an input of Semaphore.
	queueInputBytes = 2000
)

// queueJobsPerProof is how many jobs each run of the queue gets for each of -service-jobs.
const queueJobsPerProof = 5

// erasingTime is how long inputs may stay in the queue after the last result.
const erasingTime = time.Minute

// A queueKind says where llzkd keeps its jobs.
type queueKind struct {
	name  string
	nodes int // of an outside NATS, or 0 for the embedded one
	// syncsAlways has the nodes flush each write to the disk, as the embedded one does. NATS's default does not.
	syncsAlways bool
}

func (b *bench) measureQueue(ctx context.Context) {
	count := b.serviceJobs * queueJobsPerProof
	t := newTable("Service: the queue alone", fmt.Sprintf("Jobs a second by the wall clock, and llzkd's CPU time for "+
		"each, over %d jobs from %d clients. The circuit has one row and the input of %d bytes is false, so nothing is proved. "+
		"A whole life is a submission, a delivery, a start, a result, a poll with `?wait`, and the erasing of the "+
		"input. Each cell has a new queue and one llzkd. The nodes of a cluster run within the benchmark, on "+
		"loopback and one disk, and their CPU time is not counted.", count, mostClients, queueInputBytes),
		"Queue", "Submissions, --no-workers", "Whole life", fmt.Sprintf("Whole life, --jobs %d", mostClients))
	c, err := b.makeFalseCircuit(ctx)
	if err != nil {
		b.record(ctx, t, "all", err)
		return
	}
	for _, kind := range []queueKind{
		{name: "embedded"},
		{name: "3 nodes", nodes: 3},
		{name: "3 nodes, `sync_interval: always`", nodes: 3, syncsAlways: true},
	} {
		b.record(ctx, t, kind.name, b.measureQueueKind(ctx, t, c, kind, count))
	}
}

func (b *bench) makeFalseCircuit(ctx context.Context) (none servedCircuit, _ error) {
	j := newJob(b.scratch, "square")
	if err := os.MkdirAll(j.dir, 0o777); err != nil {
		return none, err
	}
	sourceErr := os.WriteFile(j.source, []byte(squareSource), 0o666)
	inputErr := os.WriteFile(j.input(), []byte(falseSquareInput), 0o666)
	if err := errors.Join(sourceErr, inputErr); err != nil {
		return none, err
	}
	c, err := b.compileToServe(ctx, j, circuits.Groth16)
	if err != nil {
		return none, err
	}
	c.input = fmt.Appendf(nil, "%-*s", queueInputBytes, c.input)
	return c, b.makeServedKeys(ctx, c)
}

func (b *bench) measureQueueKind(ctx context.Context, t *table, c servedCircuit, kind queueKind, count int) error {
	cells := []any{kind.name}
	for _, flags := range [][]string{{"--no-workers"}, nil, {"--jobs", strconv.Itoa(mostClients)}} {
		rate, err := b.runQueue(ctx, c, kind, count, flags)
		if err != nil {
			return fmt.Errorf("with the flags %q: %w", flags, err)
		}
		cells = append(cells, rate)
	}
	t.row(cells...)
	return nil
}

// runQueue sends count jobs to a new llzkd with a new queue.
func (b *bench) runQueue(
	ctx context.Context, c servedCircuit, kind queueKind, count int, flags []string,
) (none queueRate, _ error) {
	flags = append([]string{"--max-queue", strconv.Itoa(count)}, flags...)
	if kind.nodes > 0 {
		nodes, err := startCluster(ctx, c.dir, kind.nodes, kind.syncsAlways)
		if err != nil {
			return none, err
		}
		defer nodes.stop()
		flags = append(flags, "--nats", nodes.urls(), "--replicas", strconv.Itoa(kind.nodes))
	}
	d, err := b.startDaemon(ctx, c, flags...)
	if err != nil {
		return none, err
	}
	defer d.stop()
	return timeFalseJobs(ctx, d, count)
}

// A queueRate is a pace, with the CPU time that llzkd took for all of it.
type queueRate struct {
	pace
	cpu time.Duration
}

func (r queueRate) String() string {
	return fmt.Sprintf("%.0f/s, %s", r.perSecond(), milliseconds(r.cpu/time.Duration(r.jobs)))
}

// timeFalseJobs follows jobs as far as they go: to their end, or into the queue if llzkd has no workers.
func timeFalseJobs(ctx context.Context, d *daemon, count int) (none queueRate, _ error) {
	send, status, jobsLeft := d.enqueueAndPoll, queue.False, 0
	if d.jobs == 0 {
		send, status, jobsLeft = d.enqueue, queue.Queued, count
	}
	before, err := d.readMetrics(ctx)
	if err != nil {
		return none, err
	}
	start := time.Now()
	results, err := sendJobs(ctx, count, mostClients, send)
	if err != nil {
		return none, err
	}
	after, err := awaitQueueLength(ctx, d, jobsLeft)
	if err != nil {
		return none, err
	}
	elapsed := time.Since(start)
	for _, r := range results {
		if err := r.expect(status); err != nil {
			return none, err
		}
	}
	return queueRate{pace: pace{count, elapsed}, cpu: seconds(after.cpuSeconds - before.cpuSeconds)}, nil
}

// awaitQueueLength returns the first reading with so many jobs in the queue. A client gets a result before the input
// is erased, so the work may go on after the last answer.
func awaitQueueLength(ctx context.Context, d *daemon, length int) (reading, error) {
	deadline := time.Now().Add(erasingTime)
	for {
		r, err := d.readMetrics(ctx)
		if err != nil || r.jobsInQueue == float64(length) {
			return r, err
		}
		if time.Now().After(deadline) {
			return r, fmt.Errorf("the queue has %v jobs %v after the last answer, not %d",
				r.jobsInQueue, erasingTime, length)
		}
		time.Sleep(pollPause)
	}
}
