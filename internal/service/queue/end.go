package queue

// This file ends jobs.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// An Ending is the result that a job got.
type Ending struct {
	Report
	// IsOurs is false if the job had another result already.
	IsOurs bool
}

// End gives the job a result unless it has had one, and erases its input. If only the erasing fails, the Ending is set
// beside the error, and the next delivery of the job tries again.
func (d *Delivery) End(ctx context.Context, result Report) (Ending, error) {
	// The job may have ended while the worker held it, and so long ago that its result has expired.
	if j, err := d.queue.job(ctx, d.ID); j == nil {
		return Ending{}, err
	}
	return d.queue.end(ctx, d.Job, result)
}

// end is Delivery.End for a job that was stored a moment ago.
func (q *Queue) end(ctx context.Context, j Job, result Report) (Ending, error) {
	ctx = context.WithoutCancel(ctx) // to stop half way would leave the input behind
	data, err := json.Marshal(result)
	if err != nil {
		return Ending{}, err
	}
	if size := int64(len(data)); size > q.MaxInput() {
		why := fmt.Sprintf("the result has %d bytes, which is more than NATS takes; raise its max_payload", size)
		return q.end(ctx, j, j.Failure(Failed, why))
	}
	isOurs, err := q.publishOnce(ctx, &nats.Msg{Subject: resultsPrefix + j.ID, Data: data})
	if err == nil && !isOurs {
		result, err = q.result(ctx, j.ID)
	}
	if err != nil {
		return Ending{}, err
	}
	return Ending{Report: result, IsOurs: isOurs}, q.erase(ctx, j)
}

// Cancelled is the error in the result of a job that was cancelled.
const Cancelled = "the job was cancelled"

// Cancel ends a job, unless it has ended.
func (q *Queue) Cancel(ctx context.Context, id string) (Ending, error) {
	if !isID(id) {
		return Ending{}, ErrUnknown
	}
	// The job comes before its result, so that a retry erases the input which an earlier attempt has left.
	j, err := q.job(ctx, id)
	if err != nil {
		return Ending{}, err
	}
	if j != nil {
		return q.end(ctx, *j, j.Failure(Failed, Cancelled))
	}
	result, err := q.result(ctx, id)
	return Ending{Report: result}, err
}

// ExpireOldest ends the oldest job if it is older than ttl. found is false if it is not, or if there is none.
func (q *Queue) ExpireOldest(ctx context.Context, ttl time.Duration) (_ Ending, found bool, _ error) {
	message, err := retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return q.jobs.GetMsg(ctx, 1, jetstream.WithGetMsgSubject(jobsPrefix+">")) // the first from 1 on
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) || (err == nil && time.Since(message.Time) < ttl) {
		return Ending{}, false, nil
	}
	if err != nil {
		return Ending{}, false, err
	}
	j := jobOf(message.Subject, message.Header, message.Data, message.Sequence)
	why := fmt.Sprintf("the job expired: no worker finished it within %s", ttl)
	ending, err := q.end(ctx, j, j.Failure(Failed, why))
	return ending, true, err
}
