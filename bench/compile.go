//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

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

// plainRows counts a job's rows at -O 0.
func (b *bench) plainRows(ctx context.Context, j job) (int, error) {
	args := slices.Concat([]string{"compile"}, j.sourceArgs(), []string{"-O", "0", "--json"})
	size, err := sizeOf(b.runLLZKC(ctx, j.dir, args...))
	return size.Constraints, err
}

// compile makes a job's compiled file at -O 2, without timing it.
func (b *bench) compile(ctx context.Context, j job) (circuits.Size, error) {
	return sizeOf(b.runLLZKC(ctx, j.dir, compileArgs(j.sourceArgs(), "-O", "2")...))
}

func (b *bench) measureCompile(ctx context.Context) {
	t := newTable("Compile", "From circom source to an optimized `.r1cs`: `llzkc compile -O 2 --r1cs` against `circom --O2 --r1cs`.",
		"Circuit", "llzkc", "circom", "Ratio (at most 0.5, or 0.25 where circom takes a minute)")
	var quickRatios []float64
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		args := slices.Concat([]string{"compile"}, j.sourceArgs(), []string{"-O", "2", "--r1cs", "llzkc.r1cs"})
		ours, err := b.timeLLZKC(ctx, j.dir, args...)
		if err != nil {
			return err
		}
		atRoot := j
		atRoot.dir = circomDir
		circom := b.timePeer(ctx, t, atRoot, b.peers.circom, append(j.sourceArgs(), "--O2", "--r1cs", "-o", j.dir)...)
		target := 0.25
		if circom.CPU > 0 && circom.CPU < time.Minute && !circom.Stopped {
			target = 0.5
			quickRatios = append(quickRatios, ours.CPU.Seconds()/circom.CPU.Seconds())
		}
		t.row(j.name, ours, circom, ratio(ours, circom, target))
		return nil
	})
	if len(quickRatios) > 1 {
		mean := geometricMean(quickRatios)
		fmt.Printf("\nGeometric mean where circom takes under a minute (at most 0.25): %.3f %s\n", mean, verdict(mean <= 0.25))
	}
}

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, value := range values {
		product *= value
	}
	return math.Pow(product, 1/float64(len(values)))
}
