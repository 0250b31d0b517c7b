//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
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

// circomOutputs returns a folder with circom's --O2 rows and witness generators for a job.
func (b *bench) circomOutputs(ctx context.Context, j job) (string, error) {
	source, err := os.ReadFile(j.source)
	if err != nil {
		return "", err
	}
	key := slices.Concat(source, packageJSON, []byte(b.peers.circomVersion))
	return b.cached("circom-"+j.name, key, func(dir string) error {
		command := slices.Concat(b.peers.circom, j.sourceArgs(), []string{"--O2", "--r1cs", "--c", "--wasm"})
		_, err := execute(ctx, dir, b.peerLimit, command...)
		return err
	})
}

// circomOutputsOrSkip returns "" if circom is missing or fails.
func (b *bench) circomOutputsOrSkip(ctx context.Context, t *table, j job) string {
	if b.peers.circom == nil {
		return ""
	}
	outputs, err := b.circomOutputs(ctx, j)
	t.skipped(j.name, err)
	if err != nil {
		return ""
	}
	return outputs
}

func wasmGenerator(j job, outputs string) []string {
	js := filepath.Join(outputs, j.stem()+"_js")
	return []string{"node", filepath.Join(js, "generate_witness.js"), filepath.Join(js, j.stem()+".wasm")}
}

// cxxGenerator builds circom's C++ witness generator with circom's Makefile.
func (b *bench) cxxGenerator(ctx context.Context, j job, outputs string) ([]string, error) {
	if b.peers.cxxVersion == "" {
		return nil, nil
	}
	build := func(dir string, targets ...string) error {
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(outputs, j.stem()+"_cpp"))); err != nil {
			return err
		}
		_, err := execute(ctx, dir, b.peerLimit, append([]string{"make", "-j2"}, targets...)...)
		return err
	}
	// These objects are the same for every circuit, and take most of the time to compile.
	objects := []string{"main.o", "calcwit.o", "fr.o", "fr_asm.o"}
	common, err := b.cached("cxx", []byte(b.peers.circomVersion+b.peers.cxxVersion), func(dir string) error { return build(dir, objects...) })
	if err != nil {
		return nil, err
	}
	dir, err := b.cached("cxx-"+j.name, []byte(filepath.Base(outputs)+b.peers.cxxVersion), func(dir string) error {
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

// snarkjsKey returns a folder with circuit.zkey and verification_key.json for circom's rows.
func (b *bench) snarkjsKey(ctx context.Context, j job, outputs string) (string, error) {
	powers, err := b.cached("ptau", fmt.Append(nil, b.provePower), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "insecure.ptau"), insecurePtau(b.provePower), 0o666)
	})
	if err != nil {
		return "", err
	}
	return b.cached("zkey-"+j.name, []byte(filepath.Base(outputs)), func(dir string) error {
		for _, args := range [][]string{
			{"groth16", "setup", filepath.Join(outputs, j.stem()+".r1cs"), filepath.Join(powers, "insecure.ptau"), "circuit.zkey"},
			{"zkey", "export", "verificationkey", "circuit.zkey", "verification_key.json"},
		} {
			if _, err := execute(ctx, dir, b.peerLimit, slices.Concat(b.peers.snarkjs, args)...); err != nil {
				return err
			}
		}
		return nil
	})
}
