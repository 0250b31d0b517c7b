//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

func (b *bench) measureCorpus(ctx context.Context) {
	index, err := os.ReadFile(filepath.Join(b.corpus, "INDEX.tsv"))
	if err != nil {
		fmt.Printf("\n## Corpus\n\nSkipped: %v.\n", err)
		return
	}
	t := newTable("Corpus", "llzkc alone, on LLZK from upstream's frontend, as the corpus has no circom sources. circom's rows and the expected outputs are the corpus's own records.",
		"Circuit", "Rows at -O 0", "Rows at -O 2", "Rows, circom --O2", "compile -O 2", "At most 2 GB", "witness --no-check", "witness")
	for line := range strings.Lines(string(index)) {
		// The columns start with the name and circom's rows at each level.
		columns := strings.Split(line, "\t")
		if len(columns) < 4 {
			continue
		}
		if rows, err := strconv.Atoi(columns[1]); err == nil && rows >= b.corpusRows {
			b.record(ctx, t, columns[0], b.measureCorpusCircuit(ctx, t, columns[0], rows, columns[3]))
		}
	}
}

func (b *bench) measureCorpusCircuit(ctx context.Context, t *table, name string, rows int, circomRows string) error {
	dir := filepath.Join(b.corpus, name)
	compile, err := b.timeLLZKC(ctx, b.scratch, compileArgs([]string{filepath.Join(dir, "circuit.llzk")}, "-O", "2")...)
	size, err := sizeOf(compile, err)
	if err != nil {
		return err
	}
	input := filepath.Join(dir, "input.json")
	unchecked, err := b.timeLLZKC(ctx, b.scratch, witnessArgs(input, "--no-check")...)
	if err != nil {
		return err
	}
	checked, err := b.timeLLZKC(ctx, b.scratch, witnessArgs(input)...)
	if err != nil {
		return err
	}
	recorded, err := os.ReadFile(filepath.Join(dir, "output.json"))
	if err != nil {
		return err
	}
	var got, want any
	if err := errors.Join(json.Unmarshal(checked.Output, &got), json.Unmarshal(recorded, &want)); err != nil {
		return err
	}
	if !reflect.DeepEqual(got, want) {
		return errors.New("the outputs differ from output.json")
	}
	t.row(name, rows, size.Constraints, circomRows, compile, verdict(compile.Peak <= 2e9), unchecked, checked)
	return nil
}
