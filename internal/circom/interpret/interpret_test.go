package interpret_test

// This file has what all the tests share.

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// library has templates and buses for any test to use.
const library = `
template Id() { signal input in; signal output out <== in; }
template Mul() { signal input a, b; signal output out <== a * b; }
template Scale(n) { signal input in; signal output out <== n * in; }
template Mark(n) { signal input in; signal output {bits} out; out.bits = n; out <== in; }
template Needs() { signal input {bits} in[2]; signal output out <== in[0]; }
template Reads() { signal input {bits} in; signal output out <== in * in.bits; }
template Count(n) { signal input in; signal output out[n]; for (var i = 0; i < n; i++) { out[i] <== in + i; } }
bus Point() { signal x, y; }
`

// program returns a file whose main has the inputs x and y, the output o, and then the given body.
func program(definitions, body string) string {
	return "pragma circom 2.2.0;" + library + definitions +
		"\ntemplate Main() {\nsignal input x, y; signal output o;\n" + body + "\n}\ncomponent main = Main();\n"
}

func compile(t *testing.T, source string) (*circuits.Circuit, error) {
	t.Helper()
	return circuits.Compile(t.Context(), "test.circom", []byte(source), circuits.Options{Optimization: circuits.O0})
}

func mustCompile(t *testing.T, source string) *circuits.Circuit {
	t.Helper()
	circuit, err := compile(t, source)
	require.NoError(t, err)
	return circuit
}

// threeAndFive is the input of most tests.
const threeAndFive = `{"x": 3, "y": 5}`

func input(json string) circuits.Input { return circuits.InputJSON("input.json", []byte(json)) }

func compileWithCircom(t *testing.T, peer *circompeer.Peer, source string) (*circompeer.Build, error) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "test.circom")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return peer.Compile(t.Context(), circompeer.Program{Path: path}, dir)
}
