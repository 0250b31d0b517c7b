package workload

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// A Generated is a family of circuits, Main(n) of its circom file. All have public inputs x and
// perhaps y, so that no row can be dropped as free, and one output named out.
type Generated struct {
	Name string
	// Rows counts the rows at -O 0.
	Rows func(n int) int
	// FullSize is the n at which a shape is measured, and 0 for other circuits. A shape is a circuit on
	// which a compiler tends to take quadratic time.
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

// AllGenerated lists the circuits that are also written for gnark, and then the shapes.
func AllGenerated() []Generated {
	const wide = fr.Bits - 1
	square := input{func(n int) int { return n * n }, wide}
	return []Generated{
		{Name: "hashchain", Rows: linear(734, 1), x: input{linear(1, 1), wide}, handWritten: hashChain},
		{Name: "merkle", Rows: linear(340, 1), x: input{linear(1, 1), wide}, y: input{linear(1, 0), 1}, handWritten: merklePath},
		{
			Name: "matrix", Rows: func(n int) int { return n * n * (3*n + 2) },
			x: square, y: square, handWritten: matrixProduct,
		},
		{Name: "bits", Rows: linear(390, 70), x: input{linear(1, 2), 32}, handWritten: bitRounds},
		{Name: "sum", Rows: linear(1, 1), FullSize: 1e6, x: input{linear(1, 0), wide}},
		{Name: "linear", Rows: linear(1, 2), FullSize: 1e6, x: input{linear(1, 0), wide}},
		{
			Name: "ntt", Rows: func(n int) int { return 2 * n * (bits.Len(uint(n)) + 2) },
			FullSize: 1 << 15, x: input{linear(2, 0), wide},
		},
		{Name: "wide", Rows: linear(3, 0), FullSize: 1e5, x: input{linear(1, 0), wide}},
		{Name: "siblings", Rows: linear(2, 1), FullSize: 1e5, x: input{linear(0, 1), wide}},
		{Name: "nesting", Rows: linear(2, 1), FullSize: 900, x: input{linear(0, 1), wide}},
	}
}

// IsShape tells a shape from a circuit that is also written for gnark.
func (w Generated) IsShape() bool { return w.FullSize > 0 }

// SizeFor returns the least n that gives at least so many rows at -O 0.
func (w Generated) SizeFor(rows int) int {
	n := 1
	for w.Rows(n) < rows {
		n *= 2
	}
	return 1 + sort.Search(n, func(i int) bool { return w.Rows(i+1) >= rows })
}

func (w Generated) inputs(n int) inputs {
	random := newRandom()
	values := inputs{"x": random.integers(w.x.length(n), w.x.bits)}
	if w.y.length != nil {
		values["y"] = random.integers(w.y.length(n), w.y.bits)
	}
	return values
}

// Write puts the source and an input of size n in dir.
func (w Generated) Write(dir string, n int) error {
	templates, err := sources.ReadFile("circom/" + w.Name + ".circom")
	if err != nil {
		return err
	}
	values := w.inputs(n)
	public := strings.Join(slices.Sorted(maps.Keys(values)), ", ")
	source := fmt.Sprintf("%s\ncomponent main {public [%s]} = Main(%d);\n", templates, public, n)
	return write(dir, []byte(source), values)
}
