//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"

	"github.com/llzkc/llzkc/circuits"
)

func (b *bench) measureProve(ctx context.Context) {
	t := newTable("Prove", fmt.Sprintf("Groth16, on the circuits that fit a domain of 2^%d. `llzkc prove` from a compiled file and keys, which includes the witness, "+
		"against the call to gnark's `Prove` alone on the same system and key, and `snarkjs groth16 prove` on circom's `--O2` rows and a ready witness. "+
		"The proofs of llzkc and snarkjs are verified.", b.provePower),
		"Circuit", "Rows", "llzkc", "gnark", "snarkjs", "To gnark (at most 1.1)", "To snarkjs (at most 0.2)")
	b.eachRealJob(ctx, t, b.real, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		size, err := b.compile(ctx, j)
		if err != nil {
			return err
		}
		if !b.fitsProvePower(size) {
			return nil
		}
		if _, err := b.runLLZKC(ctx, j.dir, "setup", compiledFile, "--dev", "-o", "keys"); err != nil {
			return err
		}
		ours, err := b.timeLLZKC(ctx, j.dir, "prove", compiledFile, j.input(), "--keys", "keys", "-o", "out")
		if err != nil {
			return err
		}
		if _, err := b.runLLZKC(ctx, j.dir, "verify", "keys/verification_key.json", "out/public.json", "out/proof.json"); err != nil {
			return err
		}
		var bare usage
		if !b.alone {
			bare, err = b.timeGnark(ctx, j)
			if err != nil {
				return err
			}
		}
		snarkjs, err := b.timeSnarkjs(ctx, t, j)
		t.skipped(j.name, err)
		t.row(j.name, size.Constraints, ours, bare, snarkjs, ratio(ours, bare, 1.1), ratio(ours, snarkjs, 0.2))
		return nil
	})
}

// fitsProvePower reports whether a system is small enough to get real keys.
func (b *bench) fitsProvePower(size circuits.Size) bool {
	return size.Constraints+size.BindingRows <= 1<<b.provePower
}

// timeGnark times gnark's Prove with the system, key and witness already in memory.
func (b *bench) timeGnark(ctx context.Context, j job) (none usage, _ error) {
	circuit, err := circuits.CompileFile(ctx, j.path(compiledFile), circuits.Options{})
	if err != nil {
		return none, err
	}
	system, err := circuit.Gnark()
	if err != nil {
		return none, err
	}
	key, err := gnarkKey(circuit, j.path("keys/proving.key"))
	if err != nil {
		return none, err
	}
	input, err := circuits.InputFile(j.input())
	if err != nil {
		return none, err
	}
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		return none, err
	}
	assignment, err := witness.Gnark()
	if err != nil {
		return none, err
	}
	return b.median(func() (usage, error) {
		if ctx.Err() != nil {
			return none, ctx.Err()
		}
		return timeCall(func() error {
			_, err := groth16.Prove(system, key, assignment)
			return err
		})
	})
}

func gnarkKey(circuit *circuits.Circuit, path string) (groth16.ProvingKey, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	ours, err := circuit.OpenProvingKey(path, data)
	if err != nil {
		return nil, err
	}
	var exported bytes.Buffer
	if err := ours.WriteGnark(&exported); err != nil {
		return nil, err
	}
	key := groth16.NewProvingKey(ecc.BN254)
	_, err = key.UnsafeReadFrom(&exported)
	return key, err
}

func (b *bench) timeSnarkjs(ctx context.Context, t *table, j job) (none usage, _ error) {
	if b.alone || b.peers.snarkjs == nil || b.peers.circom == nil {
		return none, nil
	}
	outputs, key, err := b.circomAndKey(ctx, j)
	if err != nil {
		return none, err
	}
	if err := b.writeCircomWitness(ctx, j, outputs); err != nil {
		return none, err
	}
	return b.timePeerProof(ctx, t, j, key, b.peers.snarkjs, "groth16", "prove", key.zkey(), circomWitness), nil
}
