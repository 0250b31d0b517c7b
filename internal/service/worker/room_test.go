package worker

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

func TestALargeCircuitWaitsForItsRoomOnlyWithAJob(t *testing.T) {
	all, err := catalog.Open(t.Context(), servicetest.Circuits(t, "large"), circuits.Limits{})
	require.NoError(t, err)
	w := &Worker{Jobs: 4, Memory: all[0].ProofMemory() * 5 / 4}
	w.room = semaphore.NewWeighted(w.Memory)
	large := w.newLane(all[0])
	awaitRoom := func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		return w.awaitRoom(ctx, large)
	}

	require.True(t, w.room.TryAcquire(2*w.share()), "two small jobs run")
	require.NoError(t, awaitRoom())
	w.room.Release(2 * w.share())

	w.Jobs = 8 // so that a share is left beside a large job
	leaveRoom, err := w.enter(t.Context(), large, 1)
	require.NoError(t, err)
	require.ErrorIs(t, awaitRoom(), context.DeadlineExceeded, "a second large job is left to other workers")
	leaveRoom()
	require.NoError(t, awaitRoom())
}
