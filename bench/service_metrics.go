//go:build unix

// This file reads llzkd's /metrics.

package main

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// A reading has the metrics that the tables use. One that llzkd does not report, or not yet, is 0.
type reading struct {
	residentBytes, heapBytes, heapGoalBytes, goroutines float64
	cpuSeconds, proofSeconds, proofs, jobsInQueue       float64
}

func (c *client) readMetrics(ctx context.Context) (reading, error) {
	text, err := c.request(ctx, http.MethodGet, "/metrics", nil)
	if err != nil {
		return reading{}, err
	}
	return parseMetrics(string(text))
}

// parseMetrics reads Prometheus's text format. Labels do not matter, since llzkd has only one circuit.
func parseMetrics(text string) (r reading, err error) {
	fields := map[string]*float64{
		"process_resident_memory_bytes": &r.residentBytes,
		"go_memstats_heap_alloc_bytes":  &r.heapBytes,
		"go_memstats_next_gc_bytes":     &r.heapGoalBytes,
		"go_goroutines":                 &r.goroutines,
		"process_cpu_seconds_total":     &r.cpuSeconds,
		"llzkd_proof_seconds_sum":       &r.proofSeconds,
		"llzkd_proof_seconds_count":     &r.proofs,
		"llzkd_queue_jobs":              &r.jobsInQueue,
	}
	for line := range strings.Lines(text) {
		series, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, _, _ := strings.Cut(series, "{")
		if field := fields[name]; field != nil {
			if *field, err = strconv.ParseFloat(value, 64); err != nil {
				return r, fmt.Errorf("the metric %s: %w", name, err)
			}
		}
	}
	return r, nil
}
