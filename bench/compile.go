//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/llzkc/llzkc/bench/internal/workload"
	"github.com/llzkc/llzkc/circuits"
)

const compiledFile = "compiled"

func compileArgs(source string, flags ...string) []string {
	return append([]string{"compile", source, "-o", compiledFile, "--json"}, flags...)
}

func sizeOf(u usage, err error) (size circuits.Size, _ error) {
	if err == nil {
		err = json.Unmarshal(u.Output, &size)
	}
	return size, err
}

// compile makes a job's compiled file at -O 2, without timing it.
func (b *bench) compile(ctx context.Context, j job) (circuits.Size, error) {
	return sizeOf(b.runLLZKC(ctx, j.dir, compileArgs(workload.LLZKFile, "-O", "2")...))
}

func (b *bench) measureCompile(ctx context.Context) {
	t := newTable("Compile", "`llzkc compile -O 2 -o` against `circom --O2 --r1cs`, a WebAssembly build that is slower than native circom.",
		"Workload", "Rows at -O 0", "llzkc", "circom", "Ratio (at most 0.1 from 10^5 rows)", "At most 6 GB at 10^7 rows")
	defer t.finish()
	b.eachJob(ctx, t, b.sizes, func(j job) error {
		ours, err := b.timeLLZKC(ctx, j.dir, compileArgs(workload.LLZKFile, "-O", "2")...)
		if err != nil {
			return err
		}
		circom := b.timePeer(ctx, t, j.dir, b.peers.circom, workload.CircomFile, "--O2", "--r1cs")
		rows, target, memory := j.Rows(j.n), 0.0, absent
		if rows >= 1e5 {
			target = 0.1
		}
		if j.n == j.SizeFor(1e7) {
			memory = verdict(ours.Peak <= 6e9)
		}
		t.row(j, rows, ours, circom, ratio(ours, circom, target), memory)
		return nil
	})
}

func (b *bench) measureRows(ctx context.Context) {
	t := newTable("Rows", "`llzkc -O 2`, without binding rows, against `circom --O2` and the circuit written for gnark's frontend, which must accept llzkc's outputs.",
		"Workload", "Rows at -O 0", "llzkc", "circom", "gnark", "At most gnark's", "Nonzeros, llzkc", "Nonzeros, circom")
	defer t.finish()
	b.eachJob(ctx, t, b.sizes, func(j job) error {
		ours, err := b.compile(ctx, j)
		if err != nil {
			return err
		}
		circomRows, circomNonzeros, gnarkRows, holds := absent, absent, absent, absent
		if outputs := b.circomOutputsOrSkip(ctx, t, j); outputs != "" {
			size, err := sizeOf(b.runLLZKC(ctx, j.dir, "compile", filepath.Join(outputs, "circuit.r1cs"), "-O", "0", "--json"))
			if err != nil {
				return err
			}
			circomRows, circomNonzeros = fmt.Sprint(size.Constraints), fmt.Sprint(size.Nonzeros)
		}
		if !b.alone {
			outputs, err := outputsOf(b.runLLZKC(ctx, j.dir, "witness", compiledFile, workload.InputFile))
			if err != nil {
				return err
			}
			rows, err := j.GnarkRows(j.n, outputs)
			if err != nil {
				return fmt.Errorf("gnark rejects llzkc's outputs: %w", err)
			}
			gnarkRows, holds = fmt.Sprint(rows), verdict(ours.Constraints <= rows)
		}
		t.row(j, j.Rows(j.n), ours.Constraints, circomRows, gnarkRows, holds, ours.Nonzeros, circomNonzeros)
		return nil
	})
}

// circomOutputsOrSkip returns "" if circom is missing or fails.
func (b *bench) circomOutputsOrSkip(ctx context.Context, t *table, j job) string {
	if b.peers.circom == nil {
		return ""
	}
	outputs, err := b.circomOutputs(ctx, j)
	t.skipped(j.String(), err)
	if err != nil {
		return ""
	}
	return outputs
}
