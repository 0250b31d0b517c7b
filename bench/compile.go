//go:build unix

package main

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/llzkc/llzkc/circuits"
)

const compiledFile = "compiled"

func compileArgs(source []string, flags ...string) []string {
	return slices.Concat([]string{"compile"}, source, []string{"-o", compiledFile, "--json"}, flags)
}

func sizeOf(u usage, err error) (size circuits.Size, _ error) {
	if err == nil {
		err = json.Unmarshal(u.Output, &size)
	}
	return size, err
}

// compile makes a job's compiled file at -O 2, without timing it.
func (b *bench) compile(ctx context.Context, j job) (circuits.Size, error) {
	return sizeOf(b.runLLZKC(ctx, j.dir, compileArgs(j.sourceArgs(), "-O", "2")...))
}

func (b *bench) measureCompile(ctx context.Context) {
	t := newTable("Compile", "From circom source to an optimized `.r1cs`: `llzkc compile -O 2 --r1cs` against `circom --O2 --r1cs`.",
		"Circuit", "llzkc", "circom", "Ratio (at most 0.25)")
	b.eachRealJob(ctx, t, func(j job) error {
		args := slices.Concat([]string{"compile"}, j.sourceArgs(), []string{"-O", "2", "--r1cs", "llzkc.r1cs"})
		ours, err := b.timeLLZKC(ctx, j.dir, args...)
		if err != nil {
			return err
		}
		circom := b.timePeer(ctx, t, j.dir, b.peers.circom, append(j.sourceArgs(), "--O2", "--r1cs")...)
		t.row(j.name, ours, circom, ratio(ours, circom, 0.25))
		return nil
	})
}
