package optimizer

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// Each solution of the source is cut down to the optimized wires and extended again, and so is a neighbour
// of it that may be no solution.
func TestTrailExtendsExactlyTheSolutions(t *testing.T) {
	refused := 0
	forRandomSystems(t, 4, trials(3000), func(rng *rand.Rand, source *r1cs.System, all relation) error {
		opts := Options{Level: 1 + min(rng.IntN(4), 1), Gates: rng.IntN(3) == 0}
		rows, err := Run(t.Context(), source, opts)
		if err != nil {
			return all.checkError(err)
		}
		_, trail, err := Trace(t.Context(), source, opts)
		require.NoError(t, err)
		require.Equal(t, rows.Wires, trail.Wires())
		spoiled := rng.IntN(rows.Wires)
		for p := range all.points {
			values := make([]int64, rows.Wires-1)
			for i := range values {
				values[i] = int64(p[rows.Label(wire(i+1))])
			}
			require.True(t, requireExtension(t, source, rows, trail, values))
			if spoiled > 0 {
				values[spoiled-1]++
				if !requireExtension(t, source, rows, trail, values) {
					refused++
				}
			}
		}
		return nil
	})
	require.Greater(t, refused, 1000)
}

// requireExtension requires that the extension keeps the values, and holds exactly if they do.
func requireExtension(t *testing.T, source, rows *r1cs.System, trail *r1cs.Trail, values []int64) (holds bool) {
	optimized := r1cstest.Assign(rows, values...)
	_, holds = rows.Check(optimized)
	extended := trail.Extend(optimized)
	if _, extensionHolds := source.Check(extended); extensionHolds != holds {
		t.Fatalf("%v holds: %t, but its extension: %t\n%s", values, holds, extensionHolds, describe(source))
	}
	for w, v := range optimized.Values {
		if extended.Pool.Text(extended.Values[rows.Label(wire(w))]) != optimized.Pool.Text(v) {
			t.Fatalf("extending %v changes wire %d\n%s", values, w, describe(source))
		}
	}
	return holds
}
