package curves

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/llzkc/llzkc/internal/support/progress"
)

// A chunk is the part of a list that one goroutine takes. These sizes make it last a few milliseconds at most, and
// still far longer than the start of a goroutine.
const (
	// slowChunk is for work that multiplies each point. Its points also share one inversion when they become affine.
	slowChunk = 1 << 7
	// quickChunk is for work of a few operations in a field for each element.
	quickChunk = 1 << 13
)

// inParallel calls do on all cores, for chunks that together cover the numbers below count. A panic moves to the
// caller's goroutine, where it can be recovered.
func inParallel(count, chunk int, do func(from, to int)) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var firstPanic atomic.Pointer[any]
	for from := 0; from < count && firstPanic.Load() == nil; from += chunk {
		workers.Go(func() error {
			defer func() {
				if cause := recover(); cause != nil {
					firstPanic.CompareAndSwap(nil, &cause)
				}
			}()
			do(from, min(from+chunk, count))
			return nil
		})
	}
	_ = workers.Wait() // no worker returns an error
	if cause := firstPanic.Load(); cause != nil {
		panic(*cause)
	}
}

// metered is inParallel for slow work. do returns its work, which goes to the meter. If the meter's context ends,
// the remaining chunks are left out.
func metered(meter *progress.Meter, count int, do func(from, to int) (work int64)) error {
	inParallel(count, slowChunk, func(from, to int) {
		if meter.Err() == nil {
			_ = meter.Add(do(from, to)) // its error is that of meter.Err
		}
	})
	return meter.Err()
}
