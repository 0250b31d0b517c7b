//go:build unix

// This file measures the proofs a second of llzkd against those of a batch.

package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/llzkc/llzkc/circuits"
)

const leastThroughputRatio = 0.9

// A loadRun has what one llzkd showed beside its throughput.
type loadRun struct {
	name    string
	latency latency
	// embedded has its memory, and outside that of another llzkd, whose queue is in a cluster.
	embedded, outside []checkpoint
}

func (b *bench) measureThroughput(ctx context.Context) (runs []loadRun) {
	t := newTable("Service: throughput", "Groth16 proofs a second, by the wall clock, of `llzkc prove --batch` and "+
		"of llzkd with its embedded queue, with the same keys and `--jobs`. They take turns in legs. To leave out "+
		"start-up, the clock of a leg runs from its result number `--jobs` to its last. llzkd has twice `--jobs` "+
		"clients, which use `?wait`. Every proof is verified afterwards.",
		"Circuit", "--jobs", "Proofs", "Batch", "llzkd", fmt.Sprintf("Ratio (at least %v)", leastThroughputRatio))
	b.eachRealJob(ctx, t, b.forLoad, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		run, err := b.loadDaemon(ctx, t, j)
		if err == nil {
			runs = append(runs, run)
		}
		return err
	})
	return runs
}

// loadDaemon puts one llzkd through all the legs, and then times single jobs on it.
func (b *bench) loadDaemon(ctx context.Context, t *table, j job) (loadRun, error) {
	run := loadRun{name: j.name}
	c, err := b.compileToServe(ctx, j, circuits.Groth16)
	if err != nil {
		return run, err
	}
	if err := b.makeServedKeys(ctx, c); err != nil {
		return run, err
	}
	d, err := b.startDaemon(ctx, c)
	if err != nil {
		return run, err
	}
	defer d.stop()

	var batchTotal, servedTotal pace
	done := 0
	for _, end := range b.legEnds() {
		l, err := b.runLeg(ctx, c, d, end-done)
		if err != nil {
			return run, fmt.Errorf("proofs %d to %d: %w", done+1, end, err)
		}
		t.row(j.name, d.jobs, fmt.Sprintf("%d to %d", done+1, end), l.batch, l.served, l.ratioText())
		run.embedded = append(run.embedded, checkpoint{jobs: end, reading: l.after})
		batchTotal, servedTotal = batchTotal.plus(l.batch), servedTotal.plus(l.served)
		done = end
	}
	all := leg{batch: batchTotal, served: servedTotal}
	t.row(j.name, d.jobs, "all", all.batch, all.served, all.ratioText()+" "+verdict(all.ratio() >= leastThroughputRatio))

	run.latency, err = timeSingleJobs(ctx, c, d, b.serviceJobs/proofsPerSingleJob)
	if err != nil {
		return run, err
	}
	run.outside, err = b.watchMemoryBesideCluster(ctx, c)
	return run, err
}

// legEnds returns how many jobs are done as each leg ends.
func (b *bench) legEnds() (ends []int) {
	for _, percent := range []int{10, 25, 50, 75, 100} {
		ends = append(ends, b.serviceJobs*percent/100)
	}
	return ends
}

// A leg is one turn of the batch and one of llzkd.
type leg struct {
	batch, served pace
	after         reading // of llzkd, as its turn ends
}

func (l leg) ratio() float64    { return l.served.perSecond() / l.batch.perSecond() }
func (l leg) ratioText() string { return fmt.Sprintf("%.3f", l.ratio()) }

func (b *bench) runLeg(ctx context.Context, c servedCircuit, d *daemon, count int) (l leg, _ error) {
	ofBatch, err := b.proveBatch(ctx, c, count, d.jobs)
	if err != nil {
		return l, err
	}
	if err := c.verifyAll(ofBatch); err != nil {
		return l, fmt.Errorf("the batch: %w", err)
	}
	l.batch = paceAfter(d.jobs, ofBatch)
	l.served, l.after, err = serveLeg(ctx, c, d, count)
	return l, err
}

// serveLeg is llzkd's turn of a leg. It returns its pace, and a reading as it ends.
func serveLeg(ctx context.Context, c servedCircuit, d *daemon, count int) (served pace, after reading, _ error) {
	// With more clients than jobs the next input is always waiting, as it is in a batch.
	results, err := sendJobs(ctx, count, 2*d.jobs, d.prove)
	if err != nil {
		return served, after, err
	}
	after, err = d.readMetrics(ctx)
	if err != nil {
		return served, after, err
	}
	if err := c.verifyAll(results); err != nil {
		return served, after, fmt.Errorf("llzkd: %w", err)
	}
	return paceAfter(d.jobs, results), after, nil
}

// A pace is a number of jobs and the time that they took.
type pace struct {
	jobs    int
	elapsed time.Duration
}

// paceAfter returns the pace of the results that arrived after the first warmUp ones.
func paceAfter(warmUp int, results []result) pace {
	byArrival := func(a, b result) int { return a.arrival.Compare(b.arrival) }
	sorted := slices.SortedFunc(slices.Values(results), byArrival)
	start, end := sorted[warmUp-1].arrival, sorted[len(sorted)-1].arrival
	return pace{jobs: len(sorted) - warmUp, elapsed: end.Sub(start)}
}

func (p pace) plus(other pace) pace { return pace{p.jobs + other.jobs, p.elapsed + other.elapsed} }
func (p pace) perSecond() float64   { return float64(p.jobs) / p.elapsed.Seconds() }
func (p pace) String() string       { return fmt.Sprintf("%.2f/s", p.perSecond()) }
