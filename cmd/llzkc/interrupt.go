package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// interruptGrace is how long an interrupted command has to end by itself.
	interruptGrace = 100 * time.Millisecond
	// cleanupTime is how long after an interrupt a second signal does not kill the process. A terminal
	// that closes and timeout(1) both send theirs twice, and partial files must still be removed.
	cleanupTime = 2 * time.Second
)

// catchInterrupts returns a context that ends when a signal asks the process to end.
func catchInterrupts() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(cleanupTime, stop) })
	return ctx
}

type writersKey struct{}

// untilInterrupted runs work, and abandons it soon after ctx ends: a read from a pipe, a parser and
// gnark cannot be stopped. It waits only for work that is between startWriting and its end.
func untilInterrupted(ctx context.Context, work func(context.Context) error) error {
	writers, done := new(atomic.Int32), make(chan error, 1)
	go func() { done <- work(context.WithValue(ctx, writersKey{}, writers)) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(interruptGrace):
			if writers.Load() == 0 {
				return ctx.Err()
			}
		}
	}
}

// startWriting keeps the process alive until end is called, so that it can remove partial files.
// The caller must then create none if ctx has ended already.
func startWriting(ctx context.Context) (end func()) {
	writers, watched := ctx.Value(writersKey{}).(*atomic.Int32)
	if !watched {
		return func() {}
	}
	writers.Add(1)
	return func() { writers.Add(-1) }
}
