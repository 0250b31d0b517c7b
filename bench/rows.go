//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"os"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

func (b *bench) measureRows(ctx context.Context) {
	t := newTable("Rows", "`llzkc -O 2`, without binding rows, against `circom --O2`.",
		"Circuit", "Rows at -O 0", "llzkc", "circom", "Nonzeros, llzkc", "Nonzeros, circom")
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		plain, err := b.plainRows(ctx, j)
		if err != nil {
			return err
		}
		ours, err := b.compile(ctx, j)
		if err != nil {
			return err
		}
		circomRows, circomNonzeros := absent, absent
		if outputs, ok := b.runCircomOrSkip(ctx, t, j); ok {
			size, err := sizeOf(b.runLLZKC(ctx, j.dir, "compile", outputs.r1cs(), "-O", "0", "--json"))
			if err != nil {
				return err
			}
			circomRows, circomNonzeros = fmt.Sprint(size.Constraints), fmt.Sprint(size.Nonzeros)
		}
		t.row(j.name, plain, ours.Constraints, circomRows, ours.Nonzeros, circomNonzeros)
		return nil
	})
}

func (b *bench) measureGnarkRows(ctx context.Context) {
	t := newTable("Rows beside gnark", "`llzkc -O 2` against the same circuit written for gnark's frontend, which must accept llzkc's outputs.",
		"Circuit", "Rows at -O 0", "llzkc", "gnark", "At most gnark's")
	for _, w := range b.generated {
		if w.IsShape() {
			continue
		}
		for _, n := range b.sizes(w) {
			b.record(ctx, t, w.Name, b.compareWithGnark(ctx, t, w, n))
		}
	}
}

func (b *bench) compareWithGnark(ctx context.Context, t *table, w workload.Generated, n int) error {
	j, err := generatedJob(b.scratch, w, n)
	if err != nil {
		return err
	}
	defer os.RemoveAll(j.dir)
	ours, err := b.compile(ctx, j)
	if err != nil {
		return err
	}
	outputs, err := outputsOf(b.runLLZKC(ctx, j.dir, "witness", compiledFile, j.input()))
	if err != nil {
		return err
	}
	rows, err := w.GnarkRows(n, outputs)
	if err != nil {
		return fmt.Errorf("gnark rejects llzkc's outputs: %w", err)
	}
	t.row(j.name, w.Rows(n), ours.Constraints, rows, verdict(ours.Constraints <= rows))
	return nil
}

// outputsOf reads what a run of llzkc printed for the one output of a generated circuit, a number or a list.
func outputsOf(u usage, err error) (outputs []*big.Int, _ error) {
	if err != nil {
		return nil, err
	}
	var scalar struct{ Out json.Number }
	var array struct{ Out []json.Number }
	if json.Unmarshal(u.Output, &scalar) == nil {
		array.Out = []json.Number{scalar.Out}
	} else if err := json.Unmarshal(u.Output, &array); err != nil {
		return nil, err
	}
	for _, text := range array.Out {
		v, ok := new(big.Int).SetString(text.String(), 10)
		if !ok {
			return nil, fmt.Errorf("llzkc printed the output %q", text)
		}
		outputs = append(outputs, v)
	}
	return outputs, nil
}
