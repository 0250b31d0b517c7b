// Package workload holds the circuits that the benchmarks measure, at any size.
package workload

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"

	"github.com/llzkc/llzkc/bench/internal/frontend"
)

//go:embed circom
var sources embed.FS

// The files that Write puts in a folder.
const (
	CircomFile = "circuit.circom"
	LLZKFile   = "circuit.llzk"
	InputFile  = "input.json"
)

// A Workload is a family of circuits, Main(n) of its circom file. All have public inputs x and
// perhaps y, so that no row can be dropped as free, and one output named out.
type Workload struct {
	Name string
	// Rows counts the rows at -O 0.
	Rows func(n int) int
	// Products bounds the optimized rows plus the public wires. It is nil for a shape.
	Products func(n int) int
	// FullSize is the n at which a shape is measured, and 0 for other workloads.
	FullSize int

	x, y        input
	handWritten definition
}

// An input is an array of random numbers.
type input struct {
	length func(n int) int
	bits   uint
}

func linear(slope, offset int) func(int) int {
	return func(n int) int { return slope*n + offset }
}

// All lists the workloads that are compared with peers, then the shapes that tend to go quadratic.
func All() []Workload {
	const wide = fr.Bits - 1
	square := input{func(n int) int { return n * n }, wide}
	return []Workload{
		{Name: "hashchain", Rows: linear(734, 1), Products: linear(241, 3), x: input{linear(1, 1), wide}, handWritten: hashChain},
		{Name: "merkle", Rows: linear(340, 1), Products: linear(334, 3), x: input{linear(1, 1), wide}, y: input{linear(1, 0), 1}, handWritten: merklePath},
		{
			Name: "matrix", Rows: func(n int) int { return n * n * (3*n + 2) }, Products: func(n int) int { return n*n*(n+3) + 1 },
			x: square, y: square, handWritten: matrixProduct,
		},
		{Name: "bits", Rows: linear(390, 70), Products: linear(132, 73), x: input{linear(1, 2), 32}, handWritten: bitRounds},
		{Name: "sum", Rows: linear(1, 1), FullSize: 1e6, x: input{linear(1, 0), wide}},
		{Name: "linear", Rows: linear(1, 2), FullSize: 1e6, x: input{linear(1, 0), wide}},
		{Name: "pod", Rows: linear(3, 0), FullSize: 1e5, x: input{linear(1, 0), wide}},
		{Name: "siblings", Rows: linear(2, 1), FullSize: 1e5, x: input{linear(0, 1), wide}},
		{Name: "nesting", Rows: linear(2, 1), FullSize: 900, x: input{linear(0, 1), wide}},
	}
}

// IsShape tells a shape, which only llzkc runs, from a workload that is compared with peers.
func (w Workload) IsShape() bool { return w.FullSize > 0 }

// SizeFor returns the least n that gives at least so many rows at -O 0.
func (w Workload) SizeFor(rows int) int {
	n := 1
	for w.Rows(n) < rows {
		n *= 2
	}
	return 1 + sort.Search(n, func(i int) bool { return w.Rows(i+1) >= rows })
}

// SizeWithin returns the greatest n whose optimized system fits a Groth16 domain, and at least 1.
func (w Workload) SizeWithin(domain int) int {
	n := 1
	for w.Products(n+1) <= domain {
		n++
	}
	return n
}

// inputs are the same on every run.
func (w Workload) inputs(n int) map[string][]*big.Int {
	random := rand.NewChaCha8([32]byte{})
	draw := func(in input) []*big.Int {
		values := make([]*big.Int, in.length(n))
		var bytes [32]byte
		for i := range values {
			_, _ = random.Read(bytes[:]) // never fails
			values[i] = new(big.Int).SetBytes(bytes[:])
			values[i].Rsh(values[i], 256-in.bits)
		}
		return values
	}
	values := map[string][]*big.Int{"x": draw(w.x)}
	if w.y.length != nil {
		values["y"] = draw(w.y)
	}
	return values
}

// Write puts the circom source, the LLZK and an input of size n in dir.
func (w Workload) Write(dir string, n int) error {
	templates, err := sources.ReadFile("circom/" + w.Name + ".circom")
	if err != nil {
		return err
	}
	decimal := map[string][]string{}
	for name, values := range w.inputs(n) {
		for _, v := range values {
			decimal[name] = append(decimal[name], v.String())
		}
	}
	inputJSON, err := json.Marshal(decimal)
	if err != nil {
		return err
	}
	public := strings.Join(slices.Sorted(maps.Keys(decimal)), ", ")
	circom := fmt.Sprintf("%s\ncomponent main {public [%s]} = Main(%d);\n", templates, public, n)
	llzk, err := frontend.Translate(CircomFile, circom)
	if err != nil {
		return fmt.Errorf("%s: %w", w.Name, err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range map[string][]byte{CircomFile: []byte(circom), LLZKFile: []byte(llzk), InputFile: inputJSON} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
