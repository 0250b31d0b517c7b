// Package catalog opens the circuits that a service offers.
package catalog

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llzkc/llzkc/circuits"
)

// A Circuit is one subfolder, ready to prove.
type Circuit struct {
	Name string
	Key  *circuits.ProvingKey
	// VerifyingKey is the contents of verification_key.json.
	VerifyingKey []byte
	// Digest is the SHA-256 of that. Two setups of one circuit have different digests, so a job that goes by it is
	// never proved with other keys than its client was told.
	Digest string
}

// Open opens each subfolder of dir, in the order of their names. It passes over hidden ones, and fails if any other is
// no circuit.
func Open(ctx context.Context, dir string, limits circuits.Limits) ([]*Circuit, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var all []*Circuit
	for _, entry := range entries {
		name := entry.Name()
		if isHidden(name) {
			continue
		}
		path := filepath.Join(dir, name)
		info, err := os.Stat(path) // which follows a link
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			continue
		}
		if !utf8.ValidString(name) {
			return nil, fmt.Errorf("the name of the folder %q is not UTF-8; rename it", path)
		}
		circuit, err := open(ctx, name, path, limits)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("the circuit %q: %s", name, Explain(err))
		}
		all = append(all, circuit)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no subfolder; make one for each circuit, as with \"llzkc setup -o %s\"",
			dir, filepath.Join(dir, "NAME"))
	}
	return all, nil
}

// isHidden also knows the folders that file systems and archivers add.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "lost+found" || name == "__MACOSX"
}

func open(ctx context.Context, name, dir string, limits circuits.Limits) (*Circuit, error) {
	key, err := openKey(ctx, dir, limits)
	if err != nil {
		return nil, err
	}
	verifyingKey, err := key.VerifyingKey().MarshalJSON()
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(verifyingKey)
	return &Circuit{Name: name, Key: key, VerifyingKey: verifyingKey, Digest: hex.EncodeToString(digest[:])}, nil
}

func openKey(ctx context.Context, dir string, limits circuits.Limits) (*circuits.ProvingKey, error) {
	folder := circuits.KeyFolder{Path: dir}
	if _, err := os.Stat(folder.ProvingKeyPath()); !errors.Is(err, fs.ErrNotExist) {
		return folder.Open(ctx, circuits.Options{Limits: limits})
	}
	zkey, zkeyErr := findOne(dir, "*.zkey")
	wasm, wasmErr := findOne(dir, "*.wasm", "*_js/*.wasm") // circom writes NAME_js/NAME.wasm
	names, namesErr := findOne(dir, "*.sym")
	switch err := errors.Join(zkeyErr, wasmErr, namesErr); {
	case err != nil:
		return nil, err
	case zkey == "":
		return nil, fmt.Errorf("%s has neither the proving.key of \"llzkc setup\" nor a .zkey file", dir)
	case wasm == "":
		return nil, fmt.Errorf("%s has no .wasm file to compute witnesses; put circom's beside the .zkey file", dir)
	}
	circuit, err := circuits.CompileFile(ctx, zkey, circuits.Options{Wasm: wasm, Names: names, Limits: limits})
	if err != nil {
		return nil, err
	}
	return circuit.ProvingKey()
}

// findOne returns the one file in dir that matches a pattern, or "" if there is none.
func findOne(dir string, patterns ...string) (string, error) {
	var found []string
	for _, pattern := range patterns {
		matches, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil {
			return "", err
		}
		found = append(found, matches...)
	}
	found = slices.DeleteFunc(found, func(path string) bool { return isHidden(filepath.Base(path)) })
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return filepath.Join(dir, found[0]), nil
	}
	return "", fmt.Errorf("%s has both %q and %q; keep only the one to prove with", dir, found[0], found[1])
}

// KeyID returns the "key" of the circuit's results, which is that of a batch.
func (c *Circuit) KeyID() string { return KeyID(c.Digest) }

// KeyID is Circuit.KeyID for a digest.
func KeyID(digest string) string { return digest[:min(len(digest), 16)] }

// ProofMemory estimates the bytes that one proof takes beside the keys, with its witness and its garbage.
// docs/service.md compares it with measurements.
func (c *Circuit) ProofMemory() int64 {
	const base, perRow, perGate = 16 << 20, 1 << 10, 6 << 10
	circuit := c.Key.Circuit()
	size := circuit.Size()
	if circuit.Backend() == circuits.PLONK {
		return base + perGate*int64(size.Constraints)
	}
	return base + perRow*int64(size.Constraints+size.Wires)
}

// Input returns the input that a client sent.
func Input(body []byte) circuits.Input { return circuits.InputBytes("input", body) }
