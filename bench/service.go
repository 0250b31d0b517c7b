//go:build unix

// This file has the order of llzkd's measurements, and the circuit that each of them serves.

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/llzkc/llzkc/circuits"
)

func (b *bench) measureService(ctx context.Context) {
	// Proofs are the main cost, so one llzkd for each circuit yields the figures of three tables.
	runs := b.measureThroughput(ctx)
	printMemoryOverJobs(runs)
	printLatency(runs)
	b.measureQueue(ctx)
	b.measureProofMemory(ctx)
}

// servedName is the name under which llzkd offers its one circuit.
const servedName = "measured"

// A servedCircuit is a compiled circuit in a folder of its own, with the input of all its jobs.
type servedCircuit struct {
	dir   string
	size  circuits.Size
	input []byte // on one line, as a batch needs it
}

// catalog is the folder for llzkd's --circuits.
func (c servedCircuit) catalog() string { return filepath.Join(c.dir, "circuits") }

func (c servedCircuit) keys() circuits.KeyFolder {
	return circuits.KeyFolder{Path: filepath.Join(c.catalog(), servedName)}
}

// compileToServe compiles a job for a backend. It makes no keys, since the size may show that they would take too long.
func (b *bench) compileToServe(ctx context.Context, j job, backend circuits.Backend) (c servedCircuit, _ error) {
	input, err := os.ReadFile(j.input())
	if err != nil {
		return c, err
	}
	var line bytes.Buffer
	if err := json.Compact(&line, input); err != nil {
		return c, fmt.Errorf("%s: %w", j.input(), err)
	}
	c.input = line.Bytes()
	c.dir, err = os.MkdirTemp(j.dir, "served-")
	if err != nil {
		return c, err
	}
	c.size, err = sizeOf(b.runLLZKC(ctx, c.dir, compileArgs(j.sourceArgs(), "--backend", string(backend))...))
	return c, err
}

func (b *bench) makeServedKeys(ctx context.Context, c servedCircuit) error {
	_, err := b.runLLZKC(ctx, c.dir, "setup", compiledFile, "--dev", "-o", c.keys().Path)
	return err
}

// verifyAll checks that each result, of llzkd or of a batch, has a valid proof.
func (c servedCircuit) verifyAll(results []result) error {
	key, err := circuits.OpenVerifyingKey(c.keys().VerifyingKeyPath())
	if err != nil {
		return err
	}
	for i, r := range results {
		if err := r.verify(key); err != nil {
			return fmt.Errorf("result %d of %d: %w", i+1, len(results), err)
		}
	}
	return nil
}
