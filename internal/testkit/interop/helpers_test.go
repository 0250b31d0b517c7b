// Package interop_test checks llzkc against circom, snarkjs, solc and an EVM. LLZKC_NPM_DIR names the folder
// where "npm ci" has installed the packages of testdata/npm.
package interop_test

import (
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// must is for steps that other packages test.
func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// product compiles the circuit that multiplies two private factors to a public n, and outputs their difference.
func product(t *testing.T, opts circuits.Options) (*circuits.Circuit, *circuits.Witness) {
	return solve(t, testenv.Root("cmd", "llzkc", "testdata", "product.llzk"), `{"n": 35, "factors": [7, 5]}`, opts)
}

func solve(t *testing.T, path, input string, opts circuits.Options) (*circuits.Circuit, *circuits.Witness) {
	t.Helper()
	circuit := must(circuits.CompileFile(t.Context(), path, opts))
	inputPath := filepath.Join(t.TempDir(), "input.json")
	require.NoError(t, os.WriteFile(inputPath, []byte(input), 0o600))
	return circuit, must(circuit.Witness(t.Context(), must(circuits.InputFile(inputPath)), circuits.WitnessOptions{}))
}

// changed returns the public values with one more in the last.
func changed(public []*big.Int) []*big.Int {
	last := len(public) - 1
	return append(slices.Clone(public[:last]), new(big.Int).Add(public[last], big.NewInt(1)))
}

// A folder is where the files of one test are.
type folder struct {
	t    *testing.T
	path string
}

func (f folder) write(name string, data []byte) {
	require.NoError(f.t, os.WriteFile(filepath.Join(f.path, name), data, 0o600))
}

func (f folder) stream(name string, write func(io.Writer) error) {
	file := must(os.Create(filepath.Join(f.path, name)))
	require.NoError(f.t, write(file))
	require.NoError(f.t, file.Close())
}

func (f folder) read(name string) (string, []byte) {
	return name, must(os.ReadFile(filepath.Join(f.path, name)))
}
