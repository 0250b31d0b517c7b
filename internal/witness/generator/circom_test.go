package generator_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/internal/witness/generator"
)

// A build is what circom has made of a circuit in testdata.
type build struct {
	*generator.Generator
	code            []byte
	scripts, symbol string // the folder with the generator, and the path of the .sym
	stem            string
}

func compile(t *testing.T, peer *circompeer.Peer, stem, prime string) build {
	t.Helper()
	dir := t.TempDir()
	_, err := peer.Compile(t.Context(), circompeer.Program{Path: "testdata/" + stem + ".circom", Prime: prime}, dir)
	require.NoError(t, err)
	b := build{scripts: filepath.Join(dir, stem+"_js"), symbol: filepath.Join(dir, stem+".sym"), stem: stem}
	b.code, err = os.ReadFile(filepath.Join(b.scripts, stem+".wasm"))
	require.NoError(t, err)
	b.Generator, err = generator.Open(t.Context(), stem+".wasm", b.code, generator.Options{})
	require.NoError(t, err)
	return b
}

func (b build) newPool(t *testing.T) *field.Pool {
	f, err := field.New(b.Prime())
	require.NoError(t, err)
	return f.NewPool().Scratch(0)
}

// underNode returns the .wtns file that circom's own script writes.
func (b build) underNode(t *testing.T, input string) []byte {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(b.scripts, "input.json"), []byte(input), 0o600))
	node := exec.CommandContext(t.Context(), "node", "generate_witness.js", b.stem+".wasm", "input.json", "out.wtns")
	node.Dir = b.scripts
	output, err := node.CombinedOutput()
	require.NoError(t, err, "%s", output)
	wtns, err := os.ReadFile(filepath.Join(b.scripts, "out.wtns"))
	require.NoError(t, err)
	return wtns
}

func (b build) run(t *testing.T, input string) (wtns []byte, log string, err error) {
	t.Helper()
	pool := b.newPool(t)
	form := inputs.GeneratorForm{Size: b.InputSize, Count: b.InputCount()}
	named, err := inputs.ParseForGenerator("input.json", []byte(input), form, pool)
	require.NoError(t, err)
	return b.runNamed(t, named, pool)
}

func (b build) runNamed(t *testing.T, named []compiled.NamedInput, pool *field.Pool) (wtns []byte, log string, err error) {
	var file, lines bytes.Buffer
	witness, err := b.Run(t.Context(), named, pool, &lines)
	if err == nil {
		require.NoError(t, iden3.WriteWitness(&file, witness))
	}
	return file.Bytes(), lines.String(), err
}

func TestCircomsGenerators(t *testing.T) {
	peer := circompeer.New(t)
	accelerated := []string{"bn128", "bls12381"}
	others := []string{"goldilocks"}
	rounds := 200
	if testenv.Long() {
		accelerated = append(accelerated, "bls12377")
		others = append(others, "grumpkin", "pallas", "vesta", "secq256r1")
		rounds = 1000
	}
	for _, prime := range slices.Concat(accelerated, others) {
		t.Run(prime, func(t *testing.T) {
			b := compile(t, peer, "operators", prime)
			half := new(big.Int).Rsh(b.Prime(), 1)
			third := new(big.Int).Div(b.Prime(), big.NewInt(3))
			input := fmt.Sprintf(`{"v": ["0", "1", "-1", "7", "2147483647", "-2147483648", "4294967296", `+
				`"%[1]v", "-%[1]v", "%[2]v"]}`, half, third)
			got, _, err := b.run(t, input)
			require.NoError(t, err)
			require.True(t, bytes.Equal(b.underNode(t, input), got), "the witnesses differ")
			if slices.Contains(accelerated, prime) {
				generator.CheckRecognition(t, b.code, prime)
				generator.CheckNamesakes(t, b.code)
				generator.CheckLibrary(t, b.code, prime, rounds)
			}
		})
	}
	t.Run("buses", func(t *testing.T) { checkBuses(t, compile(t, peer, "buses", "")) })
}

func checkBuses(t *testing.T, b build) {
	withA := func(a int) string {
		return fmt.Sprintf(`{"p": [{"x": 1, "y": [2, 3]}, {"x": 4, "y": [5, 6]}], "m": [[7, 8, 9], [10, 11, 12]], "a": %d}`, a)
	}
	_, log, err := b.run(t, withA(3))
	failure, isFalse := errors.AsType[*compiled.FalseError](err)
	require.True(t, isFalse)
	require.Equal(t, "buses.wasm: an assertion or a constraint fails\n"+
		"  Error in template NotThree_0 line: 10\n  Error in template Main_1 line: 21", failure.Error())
	require.Equal(t, "a is 3 é%\n\n", log)

	_, _, err = b.run(t, withA(0))
	require.Equal(t, &compiled.FalseError{Reason: `buses.wasm: integer division by zero, in a \ or a %`}, err)

	want := b.underNode(t, withA(4))
	for _, input := range []string{withA(4), `{"main.a": 4, "m": [7, 8, 9, 10, 11, 12], "p": [1, 2, 3, 4, 5, 6]}`} {
		got, _, err := b.run(t, input)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}

	pool := b.newPool(t)
	_, _, err = b.runNamed(t, []compiled.NamedInput{
		{Name: "p", Values: make([]field.Value, 6)},
		{Name: "m", Values: make([]field.Value, 6)},
		{Name: "p[0].x", Values: make([]field.Value, 1)}, // in place of a, so that the total is right
	}, pool)
	require.ErrorContains(t, err, `input "p[0].x" is given twice, since it is a part of "p"`)

	// With the .sym, an input may have any form that it could have for the source.
	text, err := os.ReadFile(b.symbol)
	require.NoError(t, err)
	var paths []string
	for line := range strings.FieldsSeq(string(text)) {
		paths = append(paths, line[strings.LastIndex(line, ",")+1:])
	}
	ports, fits := b.Ports(slices.Values(paths))
	require.True(t, fits)
	input := `{"p.x": [1, 4], "p.y": [[2, 3], [5, 6]], "m[0]": [7, 8, 9], "m[1]": [10, 11, 12], "a": 4}`
	given, err := inputs.Parse("input.json", []byte(input), inputs.Form{Ports: ports, HasSourceNames: true}, pool)
	require.NoError(t, err)
	got, _, err := b.runNamed(t, given.Named(ports), pool)
	require.NoError(t, err)
	require.Equal(t, want, got)
}
