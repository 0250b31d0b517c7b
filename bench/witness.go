//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"slices"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

func witnessArgs(input string, flags ...string) []string {
	return append([]string{"witness", compiledFile, input, "--wtns", "llzkc.wtns"}, flags...)
}

func (b *bench) measureWitness(ctx context.Context) {
	t := newTable("Witness", "`llzkc witness --wtns` from a compiled file against the generators of `circom --O2`. Ratios are to the C++ one.",
		"Workload", "Rows at -O 0", "llzkc --no-check", "llzkc", "C++", "WASM", "--no-check (at most 1.5)", "Checked (at most 3)", "Outputs")
	defer t.finish()
	b.eachJob(ctx, t, b.sizes, func(j job) error {
		if _, err := b.compile(ctx, j); err != nil {
			return err
		}
		unchecked, err := b.timeLLZKC(ctx, j.dir, witnessArgs(workload.InputFile, "--no-check")...)
		if err != nil {
			return err
		}
		checked, err := b.timeLLZKC(ctx, j.dir, witnessArgs(workload.InputFile)...)
		outputs, err := outputsOf(checked, err)
		if err != nil {
			return err
		}
		if !slices.Equal(unchecked.Output, checked.Output) {
			return fmt.Errorf("--no-check changes the outputs")
		}
		var cxx, wasm usage
		if built := b.circomOutputsOrSkip(ctx, t, j); built != "" {
			generator, err := b.cxxGenerator(ctx, j, built)
			t.skipped(j.String(), err)
			cxx = b.timePeer(ctx, t, j.dir, generator, workload.InputFile, "cxx.wtns")
			wasm = b.timePeer(ctx, t, j.dir, wasmGenerator(built), workload.InputFile, "wasm.wtns")
		}
		compared := absent
		for file, u := range map[string]usage{"cxx.wtns": cxx, "wasm.wtns": wasm} {
			if u.CPU == 0 || u.Stopped {
				continue
			}
			wtns, err := os.ReadFile(j.path(file))
			if err != nil {
				return err
			}
			if !startsWithOutputs(wtns, outputs) {
				return fmt.Errorf("llzkc's outputs differ from those in circom's %s", file)
			}
			compared = "equal circom's"
		}
		t.row(j, j.Rows(j.n), unchecked, checked, cxx, wasm, ratio(unchecked, cxx, 1.5), ratio(checked, cxx, 3), compared)
		return nil
	})
}

// outputsOf reads what a run of llzkc printed for a workload's one output, a number or a list.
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

// startsWithOutputs reports whether a BN254 .wtns file of circom's holds the outputs after the constant.
func startsWithOutputs(wtns []byte, outputs []*big.Int) bool {
	const header, width = 76, 32
	var want []byte
	for _, v := range append([]*big.Int{big.NewInt(1)}, outputs...) {
		element := v.FillBytes(make([]byte, width))
		slices.Reverse(element)
		want = append(want, element...)
	}
	return len(outputs) > 0 && len(wtns) >= header+len(want) && slices.Equal(wtns[header:][:len(want)], want)
}
