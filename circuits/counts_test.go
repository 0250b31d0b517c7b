package circuits_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// The table records what llzkc gives, so it shows that a count has moved, not that it is right.
// A count that falls may be a lost constraint.
func TestCounts(t *testing.T) {
	var table strings.Builder
	table.WriteString("circuit\trows_O0\trows_O1\trows_O2\tplonk_O2\n")
	for _, parent := range []string{"examples", "testdata/cases"} {
		paths, err := filepath.Glob(testenv.Root(parent, "*", "circuit.llzk"))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			f := folder(filepath.Dir(path))
			if f.has("error.txt") {
				continue
			}
			table.WriteString(parent + "/" + filepath.Base(string(f)))
			for _, opts := range []circuits.Options{
				{Optimization: circuits.O0}, {Optimization: circuits.O1}, {Optimization: circuits.O2}, {Backend: circuits.PLONK},
			} {
				fmt.Fprintf(&table, "\t%d", f.compile(t, opts).Size().Constraints)
			}
			table.WriteByte('\n')
		}
	}
	path := testenv.Root("testdata", "counts.tsv")
	if os.Getenv("LLZKC_UPDATE_COUNTS") != "" {
		require.NoError(t, os.WriteFile(path, []byte(table.String()), 0o666))
	}
	committed, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, strings.ReplaceAll(string(committed), "\r\n", "\n"), table.String(),
		"if the change is meant, run: LLZKC_UPDATE_COUNTS=1 go test ./circuits -run TestCounts")
}
