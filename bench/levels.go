//go:build unix

// This file compares the rows of llzkc's levels and of circom by the time that they take to prove.

package main

import (
	"context"
	"os"
	"path/filepath"
)

// A variant is one way from a source to what is proved, and one column of the table.
type variant struct {
	column string
	// level is the one at which llzkc writes the .r1cs file. Without one, the file is that of circom --O2.
	level string
	// checksStandIn marks a variant that repeats another with a real key, where the circuit is small enough for one.
	checksStandIn bool
}

// The variants that the ratios compare come first.
const (
	atLevel1 = iota
	atLevel2
	byCircom
)

func variants() []variant {
	return []variant{
		atLevel1: {column: "-O 1", level: "1"},
		atLevel2: {column: "-O 2", level: "2"},
		byCircom: {column: "circom --O2"},
		{column: "-O 2, real key", level: "2", checksStandIn: true},
	}
}

func (b *bench) measureLevels(ctx context.Context) {
	columns := []string{"Circuit"}
	for _, v := range variants() {
		columns = append(columns, v.column)
	}
	columns = append(columns, "-O 2 to -O 1 (at most 1.05)", "-O 2 to circom (at most 1.05)")
	t := newTable("Proving time by level", "Groth16. Each set of rows is written as a `.r1cs` file, which "+
		"`llzkc prove` then proves from a circuit file and a `.wtns` file. "+
		"The variants take turns, and the quickest run of each counts. "+
		"Keys are stand-ins of the right shape, unless the column says otherwise.", columns...)
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		return b.compareLevels(ctx, t, j)
	})
}

func (b *bench) compareLevels(ctx context.Context, t *table, j job) error {
	contenders := make([]*contender, len(variants())) // nil for one that is left out
	for i, v := range variants() {
		if v.checksStandIn && !b.fitsProvePower(contenders[atLevel2].size) {
			continue
		}
		var err error
		contenders[i], err = b.prepareContender(ctx, t, j, v)
		if err != nil {
			return err
		}
	}
	if err := b.takeTurns(ctx, contenders); err != nil {
		return err
	}
	cells := []any{j.name}
	for _, c := range contenders {
		cells = append(cells, c)
	}
	for _, other := range []*contender{contenders[atLevel1], contenders[byCircom]} {
		if other == nil {
			cells = append(cells, absent)
		} else {
			cells = append(cells, ratio(contenders[atLevel2].quickest, other.quickest, 1.05))
		}
	}
	t.row(cells...)
	return nil
}

// prepareContender makes the files of a variant. It returns nil for one that needs circom, if that is missing or fails.
func (b *bench) prepareContender(ctx context.Context, t *table, j job, v variant) (_ *contender, err error) {
	c := &contender{hasStandInKey: !v.checksStandIn}
	if c.dir, err = os.MkdirTemp(j.dir, "variant-"); err != nil {
		return nil, err
	}
	rowsFile := filepath.Join(c.dir, "rows.r1cs")
	sourceFlags := []string{"-O", v.level, "--r1cs", rowsFile}
	if v.level == "" {
		outputs, ok := b.runCircomOrSkip(ctx, t, j)
		if !ok {
			return nil, nil
		}
		rowsFile = outputs.r1cs()
		sourceFlags = []string{"-O", "0", "--names", outputs.sym()}
	}
	if _, err := b.runLLZKC(ctx, c.dir, compileArgs(j.sourceArgs(), sourceFlags...)...); err != nil {
		return nil, err
	}
	if _, err := b.runLLZKC(ctx, c.dir, witnessArgs(j.input())...); err != nil {
		return nil, err
	}

	if c.size, err = sizeOf(b.runLLZKC(ctx, c.dir, compileArgs([]string{rowsFile}, "-O", "0")...)); err != nil {
		return nil, err
	}
	if !c.hasStandInKey {
		_, err = b.runLLZKC(ctx, c.dir, "setup", compiledFile, "--dev", "-o", "keys")
		return c, err
	}
	return c, writeStandInKey(ctx, filepath.Join(c.dir, compiledFile), filepath.Join(c.dir, "keys"))
}
