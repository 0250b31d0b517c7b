package queue

// This file removes inputs.
//
// NATS keeps jobs in files of up to 8 MB. It only marks a deleted job, whose bytes stay until all jobs in that file are
// gone. It can also scrub one, but writes the whole file anew for that: a million jobs would write terabytes. So a
// quiet queue, whose files may live long, scrubs every job, and a busy one, whose files soon go, scrubs few.

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

// A process scrubs scrubBurst jobs at once, and scrubsPerSecond in the long run.
const (
	scrubBurst      = 100
	scrubsPerSecond = 1
)

// newScrubBudget returns what limits the scrubs in a stream of jobs.
func newScrubBudget(jobs jetstream.Stream) *rate.Limiter {
	if jobs.CachedInfo().Config.Replicas > 1 { // the log of a cluster has another copy, which nothing can scrub
		return rate.NewLimiter(0, 0)
	}
	return rate.NewLimiter(scrubsPerSecond, scrubBurst)
}

// erase deletes a job with its input.
func (q *Queue) erase(ctx context.Context, j Job) error {
	remove := q.jobs.DeleteMsg
	if q.scrubs.Allow() {
		remove = q.jobs.SecureDeleteMsg
	}
	_, err := retry(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, remove(ctx, j.sequence) })
	if errors.Is(err, jetstream.ErrMsgDeleteUnsuccessful) { // which does not say whether another was quicker
		if left, lookErr := q.job(ctx, j.ID); left == nil && lookErr == nil {
			return nil
		}
	}
	return err
}
