package optimizer

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
)

// Rewriting a growing row at each step would take quadratic memory as well as time, and memory can be
// counted exactly. BenchmarkShapes has the times.
func TestChainsAllocateLinearly(t *testing.T) {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	shapes := map[string]func(builder, int){"forward": forwardChain, "backward": backwardChain, "shifts": shiftChain}
	for name, shape := range shapes {
		allocated := func(n int) uint64 {
			var before, after runtime.MemStats
			source := build(f, n, shape)
			runtime.ReadMemStats(&before)
			rows, err := Run(t.Context(), source, Options{Level: 2})
			runtime.ReadMemStats(&after)
			require.NoError(t, err)
			require.LessOrEqual(t, rows.Len(), n, name)
			return after.TotalAlloc - before.TotalAlloc
		}
		require.Less(t, allocated(20_000), 25*allocated(2_000), name)
	}
}
