//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
)

const (
	ourWitness    = "llzkc.wtns"
	circomWitness = "wasm.wtns" // from the .wasm under Node
)

func witnessArgs(input string, flags ...string) []string {
	return append([]string{"witness", compiledFile, input, "--wtns", ourWitness}, flags...)
}

func (b *bench) measureWitness(ctx context.Context) {
	t := newTable("Witness", "`llzkc witness --wtns` from a compiled file against the generators of `circom --O2`. "+
		"Ratios are to the C++ one. The target is for circuits of 10^5 rows or more at -O 0.",
		"Circuit", "llzkc --no-check", "llzkc", "C++", "WASM", "--no-check (at most 1)", "Checked (at most 1)", "Public values")
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		return b.measureOneWitness(ctx, t, j)
	})
}

func (b *bench) measureOneWitness(ctx context.Context, t *table, j job) error {
	size, err := b.compile(ctx, j)
	if err != nil {
		return err
	}
	unchecked, err := b.timeLLZKC(ctx, j.dir, witnessArgs(j.input(), "--no-check")...)
	if err != nil {
		return err
	}
	checked, err := b.timeLLZKC(ctx, j.dir, witnessArgs(j.input())...)
	if err != nil {
		return err
	}
	if !bytes.Equal(unchecked.Output, checked.Output) {
		return errors.New("--no-check changes the outputs")
	}

	var cxx, wasm usage
	if built, ok := b.runCircomOrSkip(ctx, t, j); ok {
		generator, err := b.cxxGenerator(ctx, j, built)
		t.skipped(j.name, err)
		cxx = b.timePeer(ctx, t, j, generator, j.input(), "cxx.wtns")
		wasm = b.timePeer(ctx, t, j, built.wasmGenerator(), j.input(), circomWitness)
	}
	compared := absent
	for file, u := range map[string]usage{"cxx.wtns": cxx, circomWitness: wasm} {
		if !u.finished() {
			continue
		}
		if err := comparePublicValues(j.path(ourWitness), j.path(file), size.PublicOutputs+size.PublicInputs); err != nil {
			return err
		}
		compared = "equal circom's"
	}
	rows, err := b.plainRows(ctx, j)
	if err != nil {
		return err
	}
	target := 0.0 // none, since the start of the process is most of a small circuit's time
	if rows >= 1e5 {
		target = 1
	}
	t.row(j.name, unchecked, checked, cxx, wasm, ratio(unchecked, cxx, target), ratio(checked, cxx, target), compared)
	return nil
}

// comparePublicValues compares the wires with which two BN254 .wtns files start: the constant, and count public values.
func comparePublicValues(ourFile, theirFile string, count int) error {
	const header, width = 76, 32
	end := header + (1+count)*width
	ours, err := os.ReadFile(ourFile)
	if err != nil {
		return err
	}
	theirs, err := os.ReadFile(theirFile)
	if err != nil {
		return err
	}
	if min(len(ours), len(theirs)) < end || !bytes.Equal(ours[header:end], theirs[header:end]) {
		return fmt.Errorf("llzkc's public values differ from those in %s", theirFile)
	}
	return nil
}
