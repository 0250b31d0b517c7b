//go:build unix

// This file measures what --lookups does to the size of a circuit, to its setup and to its proofs.

package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/llzkc/llzkc/circuits"
)

// mostTimedGates is the largest PLONK system that is set up and proved. A proof of that size takes most of a minute.
const mostTimedGates = 1 << 19

func (b *bench) measureLookups(ctx context.Context) {
	t := newTable("Lookups", "`llzkc setup --dev`, once, and `llzkc prove` from a circuit file and a `.wtns` file, without "+
		"`--lookups` and with it. The two proofs take turns, and the quickest run of each counts.",
		"Circuit", "Backend", "Constraints", "With lookups", "Setup", "With lookups", "Proof", "With lookups")
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		for _, backend := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
			if err := b.compareLookups(ctx, t, j, backend); err != nil {
				return err
			}
		}
		return nil
	})
}

func (b *bench) compareLookups(ctx context.Context, t *table, j job, backend circuits.Backend) error {
	plain, smaller := &contender{}, &contender{}
	both := []*contender{plain, smaller}
	for _, c := range both {
		flags := []string{"--backend", string(backend)}
		if c == smaller {
			flags = append(flags, "--lookups")
		}
		var err error
		if c.dir, err = os.MkdirTemp(j.dir, "variant-"); err != nil {
			return err
		}
		if c.size, err = sizeOf(b.runLLZKC(ctx, c.dir, compileArgs(j.sourceArgs(), flags...)...)); err != nil {
			return err
		}
	}
	if smaller.size == plain.size {
		t.row(j.name, backend, plain.size.Constraints, "left alone")
		return nil
	}
	if !j.hasInput() || (backend == circuits.PLONK && plain.size.Constraints > mostTimedGates) {
		t.row(j.name, backend, plain.size.Constraints, smaller.size.Constraints)
		return nil
	}

	// This witness has all the wires of the source. With fewer, prove would first have to restore the others.
	if _, err := b.runLLZKC(ctx, smaller.dir, witnessArgs(j.input())...); err != nil {
		return err
	}
	if err := os.Link(filepath.Join(smaller.dir, ourWitness), filepath.Join(plain.dir, ourWitness)); err != nil {
		return err
	}
	setups := make([]usage, len(both))
	for i, c := range both {
		var err error
		if setups[i], err = b.runLLZKC(ctx, c.dir, "setup", compiledFile, "--dev", "-o", "keys"); err != nil {
			return err
		}
	}
	if err := b.takeTurns(ctx, both); err != nil {
		return err
	}
	t.row(j.name, backend, plain.size.Constraints, smaller.size.Constraints, setups[0], setups[1], plain.quickest, smaller.quickest)
	return nil
}
