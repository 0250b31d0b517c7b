//go:build unix

package main

import (
	"context"
	"fmt"
	"os"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

func (b *bench) measureScaling(ctx context.Context) {
	t := newTable("Scaling", "llzkc at a tenth of each size and at that size. Growth is scaled to exactly ten times the rows at -O 0.",
		"Circuit", "Rows at -O 0", "Phase", "Small", "Large", "Time (at most 12)", "Memory (at most 12)")
	for _, w := range b.generated {
		for _, n := range b.sizes(w) {
			b.record(ctx, t, w.Name, b.measureGrowth(ctx, t, w, n))
		}
	}
}

func (b *bench) measureGrowth(ctx context.Context, t *table, w workload.Generated, n int) error {
	smallN := w.SizeFor(w.Rows(n) / 10)
	small, err := generatedJob(b.scratch, w, smallN)
	if err != nil {
		return err
	}
	defer os.RemoveAll(small.dir)
	large, err := generatedJob(b.scratch, w, n)
	if err != nil {
		return err
	}
	defer os.RemoveAll(large.dir)
	growth := func(before, after float64) string {
		factor := after / before * 10 * float64(w.Rows(smallN)) / float64(w.Rows(n))
		return fmt.Sprintf("%.1f %s", factor, verdict(factor <= 12))
	}
	source := []string{workload.CircomFile}
	for _, phase := range []struct {
		name string
		args []string
	}{
		{"compile -O 0", compileArgs(source, "-O", "0")},
		{"compile, PLONK", compileArgs(source, "-O", "2", "--backend", "plonk")},
		{"compile -O 2", compileArgs(source, "-O", "2")},
		{"witness", witnessArgs(workload.InputFile)}, // from the file of the phase before
	} {
		before, err := b.timeLLZKC(ctx, small.dir, phase.args...)
		if err != nil {
			return err
		}
		after, err := b.timeLLZKC(ctx, large.dir, phase.args...)
		if err != nil {
			return err
		}
		t.row(large.name, fmt.Sprintf("%d to %d", w.Rows(smallN), w.Rows(n)), phase.name, before, after,
			growth(before.CPU.Seconds(), after.CPU.Seconds()), growth(float64(before.Peak), float64(after.Peak)))
	}
	return nil
}
