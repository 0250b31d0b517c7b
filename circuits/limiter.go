package circuits

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A Limiter bounds the work that really runs at once. Goroutines may share it, across any circuits.
//
// gnark cannot be interrupted, so a cancelled [ProvingKey.Prove] returns while its proof still takes
// memory and cores. A plain semaphore around Prove would start the next proof beside it. A Limiter
// frees the slot only when gnark has ended.
type Limiter struct {
	slots *semaphore.Weighted // nil if there is no slot at all
}

// NewLimiter returns a limiter with so many slots. With fewer than 1, [Limiter.Do] always fails.
func NewLimiter(slots int) *Limiter {
	if slots < 1 {
		return new(Limiter)
	}
	return &Limiter{semaphore.NewWeighted(int64(slots))}
}

// Do waits for a slot, calls work on the caller's goroutine, and returns its error. Callers get slots
// in the order in which they came. If ctx ends before a slot is free, Do returns the error of ctx.
//
// work must pass on the context that it is given, which ends with ctx or when work returns. The slot is
// free again once work has returned and gnark has ended every proof, setup and step of a ceremony that
// was started with that context. Do does not wait for those.
//
// work must not call Do on the same limiter, since it would wait for the slot that it holds.
func (l *Limiter) Do(ctx context.Context, work func(ctx context.Context) error) error {
	if l == nil || l.slots == nil {
		return errors.New("the limiter has no slots; give NewLimiter 1 or more")
	}
	if err := l.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	// Inside Do of another limiter, such as one for each customer, the work keeps a slot of both.
	leaveOuter, err := joinSlot(ctx)
	if err != nil {
		l.slots.Release(1)
		return err
	}
	s := &slot{users: 1, release: func() {
		l.slots.Release(1)
		leaveOuter()
	}}
	defer s.leave()
	ctx, cancel := context.WithCancel(context.WithValue(ctx, slotKey{}, s))
	defer cancel()
	return work(ctx)
}

// A slot is one place of a Limiter. Its users are the call of Do that took it, and each piece of
// gnark's work that was started under that call. The last to leave releases it.
type slot struct {
	mutex   sync.Mutex
	users   int
	release func()
}

type slotKey struct{}

// joinSlot keeps the slot of ctx, if it has one, until leave is called. It fails if ctx has ended.
func joinSlot(ctx context.Context) (leave func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, isLimited := ctx.Value(slotKey{}).(*slot)
	if !isLimited {
		return func() {}, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.users == 0 { // Do has returned, which ends its context
		return nil, context.Canceled
	}
	s.users++
	return s.leave, nil
}

func (s *slot) leave() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.users--
	if s.users == 0 {
		s.release()
	}
}
