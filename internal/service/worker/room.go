package worker

// This file keeps the proofs in progress within a worker's room: its bounds on their number and their memory.

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// share is the least room that a job takes.
func (w *Worker) share() int64 { return w.Memory / int64(w.Jobs) }

// weight returns the room that a try takes.
func (w *Worker) weight(circuit *catalog.Circuit, try int) int64 {
	if try == MaxTries {
		return w.Memory
	}
	return min(max(circuit.ProofMemory(), w.share()), w.Memory)
}

// A lane brings in the jobs of one circuit.
type lane struct {
	circuit *catalog.Circuit
	feed    *queue.Feed // or nil, if it must be opened
	// places has a unit for each proof of this circuit that fits into an empty room.
	places *semaphore.Weighted
}

func (w *Worker) newLane(circuit *catalog.Circuit) *lane {
	return &lane{circuit: circuit, places: semaphore.NewWeighted(w.Memory / w.weight(circuit, 1))}
}

// awaitRoom returns once it is worth asking for a job. A worker that asked while it is busy would keep that job from
// idle ones.
//
// It waits for a share, and not for all the room that the job would need: those who wait for room are served in order,
// so a large circuit without any job would hold up the small ones. Thus a worker may hold one job of each circuit that
// it cannot start yet.
func (w *Worker) awaitRoom(ctx context.Context, l *lane) error {
	if err := l.places.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.places.Release(1)
	if err := w.room.Acquire(ctx, w.share()); err != nil {
		return err
	}
	w.room.Release(w.share())
	return nil
}

// enter waits for the room of a try, and returns the function that gives it back. That may be called twice.
func (w *Worker) enter(ctx context.Context, l *lane, try int) (leaveRoom func(), _ error) {
	if err := l.places.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	weight := w.weight(l.circuit, try)
	if err := w.room.Acquire(ctx, weight); err != nil {
		l.places.Release(1)
		return nil, err
	}
	return sync.OnceFunc(func() {
		w.room.Release(weight)
		l.places.Release(1)
	}), nil
}
