//go:build unix

// This file compares the rows of llzkc's levels and of circom by the time that they take to prove.

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/circuits"
)

// A variant is one way from a source to what is proved, and one column of the table.
type variant struct {
	column string
	// level is the one at which llzkc writes the .r1cs file. Without one, the file is that of circom --O2.
	level string
	// flags are those with which llzkc compiles that file. Without any, it proves the rows as they are.
	flags []string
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

// hasRealKey reports whether a variant needs a setup. A stand-in is only for the rows of a .r1cs file as they are.
func (v variant) hasRealKey() bool { return v.checksStandIn || v.flags != nil }

func (b *bench) measureLevels(ctx context.Context) {
	columns := []string{"Circuit"}
	for _, v := range variants() {
		columns = append(columns, v.column)
	}
	columns = append(columns, "-O 2 to -O 1 (at most 1.05)", "-O 2 to circom (at most 1.05)")
	t := newTable("Proving time by level", "Groth16. Each set of rows is written as a `.r1cs` file, which "+
		"`llzkc prove` then proves from a circuit file and a `.wtns` file. "+
		"The variants take turns, and the quickest run of each counts. "+
		"Keys are stand-ins of the right shape, unless the variant has flags or says otherwise.", columns...)
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		return b.compareLevels(ctx, t, j)
	})
}

// A contender is a variant of one circuit, with its files in a folder of its own.
type contender struct {
	variant
	dir      string
	size     circuits.Size
	quickest usage
}

func (c *contender) String() string {
	if c == nil {
		return absent
	}
	return fmt.Sprintf("%s; %d rows, %d nonzeros", c.quickest, c.size.Constraints, c.size.Nonzeros)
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
	for range b.repeat {
		for _, c := range contenders {
			if err := b.takeTurn(ctx, c); err != nil {
				return err
			}
		}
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
	c := &contender{variant: v}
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

	flags := v.flags
	if flags == nil {
		flags = []string{"-O", "0"}
	}
	if c.size, err = sizeOf(b.runLLZKC(ctx, c.dir, compileArgs([]string{rowsFile}, flags...)...)); err != nil {
		return nil, err
	}
	if v.hasRealKey() {
		_, err = b.runLLZKC(ctx, c.dir, "setup", compiledFile, "--dev", "-o", "keys")
		return c, err
	}
	return c, writeStandInKey(ctx, filepath.Join(c.dir, compiledFile), filepath.Join(c.dir, "keys"))
}

// takeTurn times one proof, unless c is nil.
func (b *bench) takeTurn(ctx context.Context, c *contender) error {
	if c == nil {
		return nil
	}
	u, err := b.runLLZKC(ctx, c.dir, "prove", compiledFile, ourWitness, "--keys", "keys", "-o", "out")
	if !c.hasRealKey() {
		err = expectRefusedProof(err)
	}
	if err == nil && (c.quickest.CPU == 0 || u.CPU < c.quickest.CPU) {
		c.quickest = u
	}
	return err
}

// expectRefusedProof takes the result of a proof with a stand-in key. Its last step, verifying, must fail.
func expectRefusedProof(err error) error {
	switch {
	case err == nil:
		return errors.New("llzkc did not notice that a proof with a stand-in key is invalid")
	case strings.Contains(err.Error(), "gave a proof that does not verify"):
		return nil
	}
	return err
}
