//go:build unix

// This file measures the time that llzkd adds to a proof.

package main

import (
	"context"
	"fmt"
	"slices"
	"time"
)

const (
	mostAddedLatency = 20 * time.Millisecond
	// proofsPerSingleJob is how many of -service-jobs there are for each job that is timed alone.
	proofsPerSingleJob = 5
)

// A latency has the times of jobs that ran one at a time.
type latency struct {
	proving, added          []time.Duration
	inputBytes, resultBytes int
}

func timeSingleJobs(ctx context.Context, c servedCircuit, d *daemon, count int) (l latency, _ error) {
	before, err := d.readMetrics(ctx)
	if err != nil {
		return l, err
	}
	var results []result
	for range count {
		start := time.Now()
		r, err := d.prove(ctx)
		if err != nil {
			return l, err
		}
		after, err := d.readMetrics(ctx)
		if err != nil {
			return l, err
		}
		if proofs := after.proofs - before.proofs; proofs != 1 {
			return l, fmt.Errorf("llzkd timed %v proofs during one job, whose status is %q", proofs, r.Status)
		}
		proving := seconds(after.proofSeconds - before.proofSeconds)
		l.proving = append(l.proving, proving)
		l.added = append(l.added, r.arrival.Sub(start)-proving)
		results = append(results, r)
		before = after
	}
	l.inputBytes, l.resultBytes = len(c.input), results[0].length
	return l, c.verifyAll(results)
}

func printLatency(runs []loadRun) {
	t := newTable("Service: added latency", "One job at a time with `?wait`, on that llzkd after its last leg: the "+
		"client's round trip less the time of the witness and the proof, by which `llzkd_proof_seconds` grew. "+
		fmt.Sprintf("The target is under %v. The sizes are those of the HTTP bodies.", mostAddedLatency),
		"Circuit", "Jobs", "Witness and proof, median", "Added, median", "99th percentile", "Most",
		"Input bytes", "Result bytes")
	judged := func(d time.Duration) string { return milliseconds(d) + " " + verdict(d < mostAddedLatency) }
	for _, run := range runs {
		l := run.latency
		t.row(run.name, len(l.added), milliseconds(percentile(l.proving, 50)),
			judged(percentile(l.added, 50)), judged(percentile(l.added, 99)), milliseconds(slices.Max(l.added)),
			l.inputBytes, l.resultBytes)
	}
}

// percentile returns the least of the times that so many percent of them do not exceed.
func percentile(times []time.Duration, percent int) time.Duration {
	rank := (len(times)*percent + 99) / 100
	return slices.Sorted(slices.Values(times))[rank-1]
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
