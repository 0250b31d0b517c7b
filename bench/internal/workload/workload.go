// Package workload holds the circuits that the benchmarks measure: the mains of real projects, and generated
// circuits of any size.
package workload

import (
	"embed"
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
)

//go:embed circom mains
var sources embed.FS

// The files that Write puts in a folder.
const (
	CircomFile = "circuit.circom"
	InputFile  = "input.json"
)

// inputs holds the values of a circuit's input signals, by name.
type inputs map[string][]*big.Int

// write puts a source and its input in dir.
func write(dir string, source []byte, values inputs) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, CircomFile), source, 0o666); err != nil {
		return err
	}
	decimal := map[string][]string{}
	for name, list := range values {
		for _, value := range list {
			decimal[name] = append(decimal[name], value.String())
		}
	}
	inputJSON, err := json.Marshal(decimal)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, InputFile), inputJSON, 0o666)
}

// A random gives the same numbers on every run.
type random struct{ source *rand.ChaCha8 }

func newRandom() random { return random{rand.NewChaCha8([32]byte{})} }

// integers returns count numbers below 2^bits, for at most 256 bits.
func (r random) integers(count int, bits uint) []*big.Int {
	values := make([]*big.Int, count)
	var bytes [32]byte
	for i := range values {
		_, _ = r.source.Read(bytes[:]) // never fails
		values[i] = new(big.Int).SetBytes(bytes[:])
		values[i].Rsh(values[i], 256-bits)
	}
	return values
}
