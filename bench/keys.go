//go:build unix

// This file measures llzkc on the files that a user of circom and snarkjs already has.

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// The circuit files with which llzkc computes a witness for circom's rows.
const (
	withWasm   = "wasm.llzkc"
	fromSource = "source.llzkc"
)

func (b *bench) measureZkey(ctx context.Context) {
	t := newTable("Prove from a .zkey", "`llzkc prove c.zkey c.wtns`, which also verifies its proof, against rapidsnark and `snarkjs groth16 prove` "+
		"on the same files. snarkjs verifies the proofs of all three.",
		"Circuit", "llzkc", "rapidsnark", "snarkjs", "Time to rapidsnark (at most 0.8)", "Memory to rapidsnark (at most 1.5)", "Time to snarkjs")
	b.eachKeyJob(ctx, t, b.measureOneZkey)
}

func (b *bench) measureOneZkey(ctx context.Context, t *table, j job) error {
	outputs, key, err := b.circomAndKey(ctx, j)
	if err != nil {
		return err
	}
	if err := b.writeCircomWitness(ctx, j, outputs); err != nil {
		return err
	}
	ours, err := b.timeOurProof(ctx, j, key, key.zkey(), circomWitness)
	if err != nil {
		return err
	}
	rapidsnark := b.timePeerProof(ctx, t, j, key, b.peers.rapidsnark, key.zkey(), circomWitness)
	snarkjs := b.timePeerProof(ctx, t, j, key, b.peers.snarkjs, "groth16", "prove", key.zkey(), circomWitness)
	t.row(j.name, ours, rapidsnark, snarkjs, ratio(ours, rapidsnark, 0.8), memoryRatio(ours, rapidsnark, 1.5), ratio(ours, snarkjs, 0))
	return nil
}

func (b *bench) measureWasm(ctx context.Context) {
	t := newTable("Witness for circom's rows", "`llzkc witness --no-check --wtns` from a circuit file that holds circom's `.wasm`, and from one compiled from the source "+
		"with circom's `.sym`, against `generate_witness.js` under Node. The first run also compiles the `.wasm`, which later runs find in llzkc's cache. "+
		"Each `.wtns` file must equal Node's.",
		"Circuit", ".wasm, first run", ".wasm", "Source", "Node", ".wasm to Node (at most 1)", "Source to Node")
	b.eachKeyJob(ctx, t, b.measureOneWasm)
}

func (b *bench) measureOneWasm(ctx context.Context, t *table, j job) error {
	outputs, err := b.runCircom(ctx, j)
	if err != nil {
		return err
	}
	if err := errors.Join(b.writeCircomWitness(ctx, j, outputs), b.compileGenerators(ctx, j, outputs)); err != nil {
		return err
	}
	first, err := b.median(func() (usage, error) {
		if err := os.RemoveAll(b.llzkcCache()); err != nil {
			return usage{}, err
		}
		return b.runWitness(ctx, j, withWasm)
	})
	if err != nil {
		return err
	}
	wasm, err := b.median(func() (usage, error) { return b.runWitness(ctx, j, withWasm) })
	if err != nil {
		return err
	}
	source, err := b.median(func() (usage, error) { return b.runWitness(ctx, j, fromSource) })
	if err != nil {
		return err
	}
	node := b.timePeer(ctx, t, j, outputs.wasmGenerator(), j.input(), circomWitness)
	t.row(j.name, first, wasm, source, node, ratio(wasm, node, 1), ratio(source, node, 0))
	return nil
}

func (b *bench) measureFullProve(ctx context.Context) {
	t := newTable("Prove from JSON with a .zkey", "`llzkc prove` with circom's `.wasm`, once it is in llzkc's cache, and with a circuit file compiled from the source, "+
		"against `snarkjs groth16 fullprove`. snarkjs verifies the proofs of all three.",
		"Circuit", ".wasm", "Source", "snarkjs", ".wasm to snarkjs", "Source to snarkjs")
	b.eachKeyJob(ctx, t, b.measureOneFullProve)
}

func (b *bench) measureOneFullProve(ctx context.Context, t *table, j job) error {
	outputs, key, err := b.circomAndKey(ctx, j)
	if err != nil {
		return err
	}
	if err := b.compileGenerators(ctx, j, outputs); err != nil {
		return err
	}
	if _, err := b.runLLZKC(ctx, j.dir, "witness", withWasm, j.input()); err != nil { // fills llzkc's cache
		return err
	}
	wasm, err := b.timeOurProof(ctx, j, key, key.zkey(), j.input(), "--wasm", outputs.wasm())
	if err != nil {
		return err
	}
	source, err := b.timeOurProof(ctx, j, key, fromSource, j.input(), "--keys", key.zkey())
	if err != nil {
		return err
	}
	snarkjs := b.timePeerProof(ctx, t, j, key, b.peers.snarkjs, "groth16", "fullprove", j.input(), outputs.wasm(), key.zkey())
	t.row(j.name, wasm, source, snarkjs, ratio(wasm, snarkjs, 0), ratio(source, snarkjs, 0))
	return nil
}

func (b *bench) measureSetup(ctx context.Context) {
	t := newTable("Setup", "`llzkc setup c.r1cs --ptau` on a prepared file, against `snarkjs groth16 setup` and one `zkey contribute` together. "+
		"snarkjs's figure is from the single run that put its key in the cache. snarkjs verifies a proof made with llzkc's keys.",
		"Circuit", "llzkc", "snarkjs", "Time (at most 1/3)", "Memory")
	b.eachKeyJob(ctx, t, b.measureOneSetup)
}

func (b *bench) measureOneSetup(ctx context.Context, t *table, j job) error {
	const keys = "keys"
	outputs, err := b.runCircom(ctx, j)
	if err != nil {
		return err
	}
	powers, err := b.ptauFile()
	if err != nil {
		return err
	}
	ours, err := b.median(func() (usage, error) {
		if err := os.RemoveAll(j.path(keys)); err != nil { // llzkc overwrites no keys
			return usage{}, err
		}
		return b.runLLZKC(ctx, j.dir, "setup", outputs.r1cs(), "--ptau", powers, "-o", keys)
	})
	if err != nil {
		return err
	}
	if err := b.writeCircomWitness(ctx, j, outputs); err != nil {
		return err
	}
	if _, err := b.runLLZKC(ctx, j.dir, "prove", outputs.r1cs(), circomWitness, "--keys", keys, "-o", "out"); err != nil {
		return err
	}
	if err := b.verifyAndRemove(ctx, j.path("out"), j.path(keys+"/verification_key.json")); err != nil {
		return err
	}

	var snarkjs usage
	if !b.alone {
		key, err := b.makeSnarkjsKey(ctx, j, outputs)
		if err == nil {
			snarkjs, err = key.cost()
		}
		t.skipped(j.name, err)
	}
	t.row(j.name, ours, snarkjs, ratio(ours, snarkjs, 1.0/3), memoryRatio(ours, snarkjs, 0))
	return nil
}

func (b *bench) circomAndKey(ctx context.Context, j job) (circomOutputs, snarkjsKey, error) {
	outputs, err := b.runCircom(ctx, j)
	if err != nil {
		return outputs, snarkjsKey{}, err
	}
	key, err := b.makeSnarkjsKey(ctx, j, outputs)
	return outputs, key, err
}

func (b *bench) writeCircomWitness(ctx context.Context, j job, outputs circomOutputs) error {
	_, err := b.execute(ctx, j.dir, b.peerLimit, append(outputs.wasmGenerator(), j.input(), circomWitness)...)
	return err
}

// compileGenerators writes withWasm and fromSource in a job's folder.
func (b *bench) compileGenerators(ctx context.Context, j job, outputs circomOutputs) error {
	if _, err := b.runLLZKC(ctx, j.dir, "compile", outputs.r1cs(), "-O", "0", "--wasm", outputs.wasm(), "-o", withWasm); err != nil {
		return err
	}
	_, err := b.runLLZKC(ctx, j.dir, slices.Concat([]string{"compile"}, j.sourceArgs(), []string{"--names", outputs.sym(), "-o", fromSource})...)
	return err
}

// runWitness computes a witness from a circuit file, and checks that it is circom's.
func (b *bench) runWitness(ctx context.Context, j job, circuitFile string) (usage, error) {
	u, err := b.runLLZKC(ctx, j.dir, "witness", circuitFile, j.input(), "--no-check", "--wtns", ourWitness)
	if err != nil {
		return u, err
	}
	ours, ourErr := os.ReadFile(j.path(ourWitness))
	theirs, theirErr := os.ReadFile(j.path(circomWitness))
	// Removing the file keeps it from passing for the next run's.
	if err := errors.Join(ourErr, theirErr, os.Remove(j.path(ourWitness))); err != nil {
		return u, err
	}
	if !bytes.Equal(ours, theirs) {
		return u, fmt.Errorf("the witness from %s differs from circom's", circuitFile)
	}
	return u, nil
}

// timeOurProof times llzkc prove with the given arguments, and verifies the proof.
func (b *bench) timeOurProof(ctx context.Context, j job, key snarkjsKey, args ...string) (usage, error) {
	u, err := b.timeLLZKC(ctx, j.dir, slices.Concat([]string{"prove"}, args, []string{"-o", "out"})...)
	if err != nil {
		return u, err
	}
	return u, b.verifyAndRemove(ctx, j.path("out"), key.vkey())
}

// timePeerProof times a prover whose last arguments name the proof and the public values. A wrong proof gives no usage.
func (b *bench) timePeerProof(ctx context.Context, t *table, j job, key snarkjsKey, prover []string, args ...string) usage {
	u := b.timePeer(ctx, t, j, prover, append(args, "proof.json", "public.json")...)
	if !u.finished() {
		return u
	}
	if err := b.verifyAndRemove(ctx, j.dir, key.vkey()); err != nil {
		t.skipped(j.name, err)
		return usage{}
	}
	return u
}

// verifyAndRemove has snarkjs verify the proof in dir, and removes it so that it cannot pass for the next prover's.
func (b *bench) verifyAndRemove(ctx context.Context, dir, vkey string) error {
	if _, err := b.runSnarkjs(ctx, dir, "groth16", "verify", vkey, "public.json", "proof.json"); err != nil {
		return err
	}
	return os.Remove(filepath.Join(dir, "proof.json"))
}
