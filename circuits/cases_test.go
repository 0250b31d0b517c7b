package circuits_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestCases(t *testing.T) {
	paths, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "circuit.llzk"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		f := folder(filepath.Dir(path))
		t.Run(filepath.Base(string(f)), func(t *testing.T) {
			t.Parallel()
			if f.has("error.txt") {
				// An endless loop needs seconds to reach the default limit.
				fewSteps := circuits.Options{Limits: circuits.Limits{Steps: 100_000}}
				_, line := f.refusal(t, fewSteps, strings.TrimSpace(f.read(t, "error.txt")))
				require.Contains(t, line, "// error here")
				return
			}
			f.checkWitnesses(t, f.compile(t, circuits.Options{Optimization: circuits.O0}))
			for _, backend := range backends {
				circuit := f.compile(t, circuits.Options{Backend: backend})
				f.checkWitnesses(t, circuit)
				f.checkProof(t, circuit)
			}
		})
	}
}
