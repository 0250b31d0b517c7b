package circuits

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests run on synctest's clock, and a sleep under await stands for gnark's work.

func TestConcurrentCancelledWorkKeepsItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := NewLimiter(2)
		var running, started atomic.Int32
		prove := func(ctx context.Context) error {
			return await(ctx, func() error {
				started.Add(1)
				assert.LessOrEqual(t, running.Add(1), int32(2))
				defer running.Add(-1)
				time.Sleep(time.Minute)
				return nil
			})
		}
		start := time.Now()
		for range 10 { // the first two are cancelled while they run, and the rest while they wait
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			require.ErrorIs(t, limiter.Do(ctx, prove), context.DeadlineExceeded)
			cancel()
		}
		require.Equal(t, 10*time.Second, time.Since(start), "each call returns when its context ends")
		require.EqualValues(t, 2, started.Load())

		require.NoError(t, limiter.Do(t.Context(), prove))
		require.Equal(t, 2*time.Minute, time.Since(start), "it starts when the first proof ends")
	})
}

func TestNestedLimitersBothKeepTheirSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outer, inner := NewLimiter(1), NewLimiter(1)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		start := time.Now()
		err := outer.Do(ctx, func(ctx context.Context) error {
			return inner.Do(ctx, func(ctx context.Context) error {
				return await(ctx, func() error { time.Sleep(time.Minute); return nil })
			})
		})
		require.ErrorIs(t, err, context.DeadlineExceeded)
		for _, limiter := range []*Limiter{outer, inner} {
			require.NoError(t, limiter.Do(t.Context(), func(context.Context) error { return nil }))
			require.Equal(t, time.Minute, time.Since(start))
		}
	})
}

func TestLimiterFreesItsSlotHoweverWorkEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a call waits for ever
		limiter, failure := NewLimiter(1), errors.New("failure")
		require.Equal(t, failure, limiter.Do(t.Context(), func(context.Context) error { return failure }))
		require.Panics(t, func() { _ = limiter.Do(t.Context(), func(context.Context) error { panic(failure) }) })
		var escaped context.Context
		require.NoError(t, limiter.Do(t.Context(), func(ctx context.Context) error { escaped = ctx; return nil }))
		for _, ctx := range []context.Context{escaped, context.WithoutCancel(escaped)} {
			require.ErrorIs(t, await(ctx, func() error { return failure }), context.Canceled, "no work without a slot")
		}
	})
}

func TestLimiterWithoutSlotsSaysSo(t *testing.T) {
	for _, limiter := range []*Limiter{nil, {}, NewLimiter(0), NewLimiter(-1)} {
		require.ErrorContains(t, limiter.Do(t.Context(), func(context.Context) error { return nil }), "has no slots")
	}
}
