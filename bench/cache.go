//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

// cached returns the folder that build makes for a key, and builds it only the first time. The
// folder appears whole or not at all.
func (b *bench) cached(name string, key []byte, build func(dir string) error) (string, error) {
	dir := filepath.Join(b.cache, fmt.Sprintf("%s-%.8x", name, sha256.Sum256(key)))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	log.Printf("building %s", dir)
	if err := os.MkdirAll(b.cache, 0o777); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(b.cache, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := build(partial); err != nil {
		return "", err
	}
	return dir, os.Rename(partial, dir)
}

// A circomOutputs is the folder with what circom --O2 makes of a circuit.
type circomOutputs struct{ dir, stem string }

func (o circomOutputs) r1cs() string { return filepath.Join(o.dir, o.stem+".r1cs") }
func (o circomOutputs) sym() string  { return filepath.Join(o.dir, o.stem+".sym") }
func (o circomOutputs) wasm() string { return filepath.Join(o.dir, o.stem+"_js", o.stem+".wasm") }

// wasmGenerator is the command that runs the .wasm under Node. It takes an input and the .wtns file to write.
func (o circomOutputs) wasmGenerator() []string {
	return []string{"node", filepath.Join(o.dir, o.stem+"_js", "generate_witness.js"), o.wasm()}
}

// circomDir is where circom runs. Its WebAssembly build finds no include in a folder outside the working one.
const circomDir = "/"

// runCircom makes circom's rows, signal names and witness generators for a job.
func (b *bench) runCircom(ctx context.Context, j job) (none circomOutputs, _ error) {
	if b.peers.circom == nil {
		return none, errors.New("circom is missing")
	}
	source, err := os.ReadFile(j.source)
	if err != nil {
		return none, err
	}
	flags := []string{"--O2", "--r1cs", "--sym", "--c", "--wasm"}
	key := fmt.Append(slices.Concat(source, packageJSON), b.peers.circomVersion, flags)
	dir, err := b.cached("circom-"+j.name, key, func(dir string) error {
		_, err := b.execute(ctx, circomDir, b.peerLimit, slices.Concat(b.peers.circom, j.sourceArgs(), flags, []string{"-o", dir})...)
		return err
	})
	return circomOutputs{dir, j.stem()}, err
}

// runCircomOrSkip is for measurements that can do without circom.
func (b *bench) runCircomOrSkip(ctx context.Context, t *table, j job) (_ circomOutputs, ok bool) {
	if b.alone || b.peers.circom == nil {
		return circomOutputs{}, false
	}
	outputs, err := b.runCircom(ctx, j)
	t.skipped(j.name, err)
	return outputs, err == nil
}

// cxxGenerator builds circom's C++ witness generator with circom's Makefile.
func (b *bench) cxxGenerator(ctx context.Context, j job, outputs circomOutputs) ([]string, error) {
	if b.peers.cxxVersion == "" {
		return nil, nil
	}
	build := func(dir string, targets ...string) error {
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(outputs.dir, j.stem()+"_cpp"))); err != nil {
			return err
		}
		_, err := b.execute(ctx, dir, b.peerLimit, append([]string{"make", "-j2"}, targets...)...)
		return err
	}
	// These objects are the same for every circuit, and take most of the time to compile.
	objects := []string{"main.o", "calcwit.o", "fr.o", "fr_asm.o"}
	common, err := b.cached("cxx", []byte(b.peers.circomVersion+b.peers.cxxVersion), func(dir string) error { return build(dir, objects...) })
	if err != nil {
		return nil, err
	}
	dir, err := b.cached("cxx-"+j.name, []byte(filepath.Base(outputs.dir)+b.peers.cxxVersion), func(dir string) error {
		var keep []string
		for _, object := range objects {
			if err := os.Link(filepath.Join(common, object), filepath.Join(dir, object)); err != nil {
				return err
			}
			keep = append(keep, "--old-file="+object)
		}
		return build(dir, keep...)
	})
	if err != nil {
		return nil, err
	}
	return []string{filepath.Join(dir, j.stem())}, nil
}

// ptauFile returns the path of a prepared Powers of Tau file that is large enough for every circuit that gets a key.
func (b *bench) ptauFile() (string, error) {
	const name = "insecure.ptau"
	power := max(workload.LargestKeyPower, b.provePower)
	dir, err := b.cached("ptau", fmt.Append(nil, power), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, name), insecurePtau(power), 0o666)
	})
	return filepath.Join(dir, name), err
}

// A snarkjsKey is the folder with a key that snarkjs made.
type snarkjsKey struct{ dir string }

func (k snarkjsKey) zkey() string     { return filepath.Join(k.dir, "circuit.zkey") }
func (k snarkjsKey) vkey() string     { return filepath.Join(k.dir, "verification_key.json") }
func (k snarkjsKey) costFile() string { return filepath.Join(k.dir, "cost.json") }

// cost returns what snarkjs took to make the key. That is kept with it, since a large key takes too long to make on every run.
func (k snarkjsKey) cost() (u usage, _ error) {
	data, err := os.ReadFile(k.costFile())
	if err != nil {
		return u, err
	}
	err = json.Unmarshal(data, &u)
	return u, err
}

// makeSnarkjsKey runs snarkjs's setup on circom's rows, and one contribution, without which a key is not yet safe.
func (b *bench) makeSnarkjsKey(ctx context.Context, j job, outputs circomOutputs) (snarkjsKey, error) {
	dir, err := b.cached("key-"+j.name, []byte(filepath.Base(outputs.dir)), func(dir string) error {
		key := snarkjsKey{dir}
		powers, err := b.ptauFile()
		if err != nil {
			return err
		}
		initial := j.path("initial.zkey")
		setup, err := b.runSnarkjs(ctx, dir, "groth16", "setup", outputs.r1cs(), powers, initial)
		if err != nil {
			return err
		}
		contribution, err := b.runSnarkjs(ctx, dir, "zkey", "contribute", initial, key.zkey(), "-e=insecure")
		if err != nil {
			return err
		}
		if _, err := b.runSnarkjs(ctx, dir, "zkey", "export", "verificationkey", key.zkey(), key.vkey()); err != nil {
			return err
		}
		cost, err := json.Marshal(usage{CPU: setup.CPU + contribution.CPU, Peak: max(setup.Peak, contribution.Peak)})
		if err != nil {
			return err
		}
		return os.WriteFile(key.costFile(), cost, 0o666)
	})
	return snarkjsKey{dir}, err
}
