package queue

// This file hands jobs to workers.

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A Feed has the jobs for one digest.
type Feed struct {
	queue    *Queue
	consumer jetstream.Consumer
}

// Feed returns the feed of a digest, or ErrNotCreated if no server offers those keys.
func (q *Queue) Feed(ctx context.Context, digest string) (*Feed, error) {
	consumer, err := retry(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		return q.jobs.Consumer(ctx, digest)
	})
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		return nil, ErrNotCreated
	}
	if err != nil {
		return nil, err
	}
	return &Feed{queue: q, consumer: consumer}, nil
}

// A Delivery is a job that a worker holds. It sends heartbeats until Close.
type Delivery struct {
	Job
	queue     *Queue
	message   jetstream.Msg
	isRepeat  bool
	stopBeats context.CancelFunc
}

// beatTime is the time between heartbeats. It suits the shortest lease, since a server may shorten it at any time.
const beatTime = MinTime / 4

// takeTime bounds one request for a job. A cluster forgets such requests when it changes its leader.
const takeTime = 5 * time.Second

// Take waits a few seconds for a job, and returns nil if none comes.
func (f *Feed) Take(ctx context.Context) (*Delivery, error) {
	ctx, cancel := context.WithTimeout(ctx, takeTime)
	defer cancel()
	message, err := f.consumer.Next(jetstream.FetchContext(ctx))
	if err != nil {
		if errors.Is(err, nats.ErrTimeout) || ctx.Err() != nil {
			return nil, nil
		}
		return nil, err
	}
	about, err := message.Metadata()
	if err != nil {
		return nil, err
	}
	beats, stopBeats := context.WithCancel(context.Background())
	d := &Delivery{
		Job:   jobOf(message.Subject(), message.Headers(), message.Data(), about.Sequence.Stream),
		queue: f.queue, message: message, isRepeat: about.NumDelivered > 1, stopBeats: stopBeats,
	}
	go func() {
		for Pause(beats, beatTime) {
			_ = message.InProgress() // if too many get lost, the job is proved twice and still has one result
		}
	}()
	return d, nil
}

// Close stops the heartbeats. A job that has not ended goes to a worker again when its lease runs out.
func (d *Delivery) Close() { d.stopBeats() }

// HandBack lets another worker have the job at once.
func (d *Delivery) HandBack() {
	d.Close()
	_ = d.message.Nak() // or else its lease runs out
}

// Starts returns how often a worker has started on the job. Deliveries say too little about that: a worker may die
// while a job only waits for room, which is not the job's fault.
func (d *Delivery) Starts(ctx context.Context) (int, error) {
	if !d.isRepeat {
		return 0, nil
	}
	message, err := last(ctx, d.queue.starts, startsPrefix+d.ID)
	if message == nil {
		return 0, err
	}
	starts, err := strconv.Atoi(string(message.Data))
	if err != nil {
		return 0, fmt.Errorf("read the starts of a job: %w", err)
	}
	return starts, nil
}

// Start records the start with the given number, from 1 on. isNeeded is false if the job has ended.
func (d *Delivery) Start(ctx context.Context, number int) (isNeeded bool, _ error) {
	switch _, j, err := d.queue.find(ctx, d.ID); {
	case errors.Is(err, ErrUnknown): // even its result is gone
		return false, nil
	case err != nil:
		return false, err
	case j == nil:
		return false, d.queue.erase(ctx, d.Job)
	}
	_, err := retry(ctx, func(ctx context.Context) (*jetstream.PubAck, error) {
		return d.queue.js.Publish(ctx, startsPrefix+d.ID, []byte(strconv.Itoa(number)))
	})
	return err == nil, err
}
