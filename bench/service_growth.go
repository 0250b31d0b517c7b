//go:build unix

// This file reports whether llzkd's memory grows with the jobs that it has done.

package main

import (
	"context"
	"fmt"
)

// mostGrowth is the factor up to which memory counts as flat. It leaves room for the collector's ups and downs.
const mostGrowth = 1.1

// A checkpoint is a reading after so many jobs.
type checkpoint struct {
	jobs int
	reading
}

// watchMemoryBesideCluster gives the jobs of all legs to a llzkd whose memory holds nothing of NATS's.
func (b *bench) watchMemoryBesideCluster(ctx context.Context, c servedCircuit) (all []checkpoint, _ error) {
	nodes, err := startCluster(ctx, c.dir, 3, true)
	if err != nil {
		return nil, err
	}
	defer nodes.stop()
	d, err := b.startDaemon(ctx, c, "--nats", nodes.urls())
	if err != nil {
		return nil, err
	}
	defer d.stop()
	done := 0
	for _, end := range b.legEnds() {
		_, after, err := serveLeg(ctx, c, d, end-done)
		if err != nil {
			return nil, err
		}
		all = append(all, checkpoint{jobs: end, reading: after})
		done = end
	}
	return all, nil
}

func printMemoryOverJobs(runs []loadRun) {
	t := newTable("Service: memory over many jobs", "From `/metrics` of that llzkd as each leg ends, and of another "+
		"whose queue is outside it. The heap includes garbage. Its goal is the size at which Go next collects, and "+
		"follows what was live the last time.",
		"Circuit", "Queue", "Jobs", "Resident", "Go heap", "Heap goal", "Goroutines",
		fmt.Sprintf("Resident to the first reading (at most %v)", mostGrowth))
	printRows := func(circuit, queue string, checkpoints []checkpoint) {
		for _, c := range checkpoints {
			t.row(circuit, queue, c.jobs, megabytes(c.residentBytes), megabytes(c.heapBytes),
				megabytes(c.heapGoalBytes), c.goroutines, c.growthSince(checkpoints[0]))
		}
	}
	for _, run := range runs {
		printRows(run.name, "embedded", run.embedded)
		printRows(run.name, "3 nodes", run.outside)
	}
}

func (c checkpoint) growthSince(first checkpoint) string {
	if c.jobs == first.jobs || first.residentBytes == 0 { // not every system reports it
		return absent
	}
	growth := c.residentBytes / first.residentBytes
	return fmt.Sprintf("%.3f %s", growth, verdict(growth <= mostGrowth))
}
