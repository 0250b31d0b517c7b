//go:build unix

// This file reads and checks the results of jobs.

package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// A result is what a batch or llzkd said of a job. Both say it in the same form.
type result struct {
	queue.Report
	length  int // in bytes
	arrival time.Time
}

// parseResult reads a result that has just arrived.
func parseResult(text []byte) (result, error) {
	r := result{length: len(text), arrival: time.Now()}
	if err := json.Unmarshal(text, &r.Report); err != nil {
		return r, fmt.Errorf("reading the result %.200q: %w", text, err)
	}
	return r, nil
}

func (r result) expect(status string) error {
	if r.Status != status {
		return fmt.Errorf("a job has the status %q and the error %q, but should be %q", r.Status, r.Error, status)
	}
	return nil
}

func (r result) verify(key *circuits.VerifyingKey) error {
	if err := r.expect(queue.Proved); err != nil {
		return err
	}
	public, err := circuits.ParsePublic("public", r.Public)
	if err != nil {
		return err
	}
	proof, err := circuits.ParseProof("proof", r.Proof)
	if err != nil {
		return err
	}
	return key.Verify(public, proof)
}
