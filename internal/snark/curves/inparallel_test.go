package curves

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/progress"
)

func TestChunksCoverEachNumberOnce(t *testing.T) {
	for count := range 14 {
		visits := make([]int, count)
		inParallel(count, 4, func(from, to int) {
			for i := from; i < to; i++ {
				visits[i]++
			}
		})
		require.Equal(t, slices.Repeat([]int{1}, count), visits)
	}
}

func TestPanicOfAWorkerReachesTheCaller(t *testing.T) {
	require.PanicsWithValue(t, "fault", func() { inParallel(100, 1, func(int, int) { panic("fault") }) })

	// Workers also run the function that takes the reports, which may be anybody's.
	ctx := progress.With(t.Context(), func(step string) {
		if step != "scaling 0%" {
			panic("fault")
		}
	})
	curve := bn254Curve{}
	require.PanicsWithValue(t, "fault", func() {
		_, _ = curve.InG1().Scale(progress.Start(ctx, "scaling", 1), curve.G1().New(1), curve.ID().BaseField())
	})
}

func TestMeteredWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cores := runtime.GOMAXPROCS(0)
	var chunks atomic.Int64
	err := metered(progress.Start(ctx, "work", 1), 10*cores*slowChunk, func(int, int) int64 {
		chunks.Add(1)
		cancel()
		return 1
	})
	require.ErrorIs(t, err, context.Canceled)
	require.LessOrEqual(t, chunks.Load(), int64(cores))
}
