package workload

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestTheInputsOfRealCircuitsAreValid(t *testing.T) {
	opts := circuits.Options{Optimization: circuits.O0, IncludeDirs: IncludeDirs(testenv.NPM(t))}
	for _, c := range AllReal() {
		t.Run(c.Name, func(t *testing.T) {
			if c.Name == "email" && !testenv.Long() {
				t.Skip("set LLZKC_LONG_TESTS=1 for its 6 million rows")
			}
			dir := t.TempDir()
			require.NoError(t, c.Write(dir))
			circuit, err := circuits.CompileFile(t.Context(), filepath.Join(dir, CircomFile), opts)
			require.NoError(t, err)
			input, err := circuits.InputFile(filepath.Join(dir, InputFile))
			require.NoError(t, err)
			_, err = circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
			require.NoError(t, err)
		})
	}
}
