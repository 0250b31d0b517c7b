package progress_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/progress"
)

func TestMeterFollowsTheWork(t *testing.T) {
	var steps []string
	ctx := progress.With(t.Context(), func(step string) { steps = append(steps, step) })
	meter := progress.Start(ctx, "reading", 1000)
	for _, units := range []int64{9, 1, 0, 489, 500, 1, 700} {
		require.NoError(t, meter.Add(units))
	}
	assert.Equal(t, []string{"reading 0%", "reading 1%", "reading 49%", "reading 99%", "reading 100%"}, steps)
}

func TestMeterReportsEachPercentOnceAndInOrder(t *testing.T) {
	var steps, want []string
	ctx := progress.With(t.Context(), func(step string) { steps = append(steps, step) })
	meter := progress.Start(ctx, "adding", 4000)
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 1000 {
				assert.NoError(t, meter.Add(1))
			}
		})
	}
	workers.Wait()
	for percent := range 101 {
		want = append(want, fmt.Sprintf("adding %d%%", percent))
	}
	assert.Equal(t, want, steps)
}

func TestMeterStopsTheWorkWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	meter := progress.Start(ctx, "reading", 0)
	require.NoError(t, meter.Add(0))
	cancel()
	require.ErrorIs(t, meter.Add(1), context.Canceled)
}
