// Package queue keeps jobs and their results in NATS JetStream.
//
// Servers and workers hold no state of their own. All of it is in four streams, with one subject for each job:
//
//	LLZKD_JOBS     llzkd.jobs.DIGEST.ID  the input, until the job ends
//	LLZKD_STARTS   llzkd.starts.ID       how often a worker has started on it
//	LLZKD_RESULTS  llzkd.results.ID      the result, until it expires
//	LLZKD_KEYS     llzkd.keys.HASH       the job of an idempotency key
//
// Three rules give each job exactly one result:
//
//   - A result is published only if its subject is empty, so of a proof, a cancellation and an expiry the first wins.
//   - An input is erased only after that. Whoever dies in between leaves the input to be delivered again, and the next
//     worker sees the result and only erases it. If the result has expired even before that, the job is done anew.
//   - A job whose input is erased gets no result. Its subject is empty again once its result has expired.
package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	jobsStream    = "LLZKD_JOBS"
	startsStream  = "LLZKD_STARTS"
	resultsStream = "LLZKD_RESULTS"
	keysStream    = "LLZKD_KEYS"

	jobsPrefix    = "llzkd.jobs."
	startsPrefix  = "llzkd.starts."
	resultsPrefix = "llzkd.results."
	keysPrefix    = "llzkd.keys."
	// endedPrefix is no stream's. NATS announces each result there once it is stored.
	endedPrefix = "llzkd.ended."
)

// MinTime is the least that each time of Settings may be.
const MinTime = time.Second

// Settings are a queue's limits. Servers store them in NATS, and workers follow them.
type Settings struct {
	// MaxJobs bounds the jobs that have not ended, and MaxBytes their size together. A job ends only when its result is
	// stored, so jobs that filled all of NATS's disk could never leave it.
	MaxJobs  int
	MaxBytes int64
	// JobTTL is how long a job may take from its submission, and ResultTTL how long its result is kept.
	JobTTL, ResultTTL time.Duration
	// Lease is how long a worker may be silent before its job goes to another.
	Lease time.Duration
	// Replicas is how many nodes keep each stream. 0 means 3 in a cluster, and else 1.
	Replicas int
}

// A Queue is a handle on the streams. Goroutines may share it.
type Queue struct {
	conn                        *nats.Conn
	js                          jetstream.JetStream
	jobs, starts, results, keys jetstream.Stream
	// looks bounds the jobs that are being looked up, since NATS sends each with its whole input.
	looks *semaphore.Weighted
	// scrubs is the budget that erase.go explains.
	scrubs *rate.Limiter
}

// maxLooks keeps jobs of 8 MB, which grow by a third on the way, below the 64 MB that NATS buffers for a connection.
const maxLooks = 4

// Create makes or updates the streams, and a consumer for each digest.
func Create(ctx context.Context, conn *nats.Conn, settings Settings, digests []string) (*Queue, error) {
	replicas := settings.Replicas
	if replicas == 0 {
		replicas = 1
		if conn.ConnectedClusterName() != "" {
			replicas = 3
		}
	}
	config := func(name, prefix string, maxAge time.Duration) jetstream.StreamConfig {
		return jetstream.StreamConfig{
			Name: name, Subjects: []string{prefix + ">"}, Storage: jetstream.FileStorage, Replicas: replicas,
			MaxAge: maxAge, MaxMsgsPerSubject: 1,
		}
	}
	// NATS would drop an old job without a result, so jobs have no MaxAge. ExpireOldest ends them.
	jobs := config(jobsStream, jobsPrefix, 0)
	jobs.Retention = jetstream.WorkQueuePolicy
	jobs.MaxMsgs, jobs.MaxBytes, jobs.Discard = int64(settings.MaxJobs), settings.MaxBytes, jetstream.DiscardNew
	results := config(resultsStream, resultsPrefix, settings.ResultTTL)
	results.RePublish = &jetstream.RePublish{
		Source: resultsPrefix + ">", Destination: endedPrefix + ">", HeadersOnly: true,
	}
	// A key must outlast the result of its job, which may be stored up to a ResultTTL after the key. See follow.
	keyTTL := settings.ResultTTL + settings.JobTTL + settings.ResultTTL
	configs := map[string]jetstream.StreamConfig{
		jobsStream:    jobs,
		resultsStream: results,
		startsStream:  config(startsStream, startsPrefix, settings.JobTTL),
		keysStream:    config(keysStream, keysPrefix, keyTTL),
	}
	create := func(ctx context.Context, js jetstream.JetStream, name string) (jetstream.Stream, error) {
		return js.CreateOrUpdateStream(ctx, configs[name])
	}
	q, err := newQueue(ctx, conn, create)
	if hasCode(err, cannotReserve) || hasCode(err, noNodeFits) {
		return nil, fmt.Errorf("%w; give NATS more nodes or disk, or lower --replicas or --max-queue-size", err)
	}
	if err != nil {
		return nil, err
	}
	for _, digest := range digests {
		consumer := jetstream.ConsumerConfig{
			Durable: digest, FilterSubject: jobsPrefix + digest + ".*",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: settings.Lease, MaxAckPending: -1,
		}
		if _, err := retry(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
			return q.jobs.CreateOrUpdateConsumer(ctx, consumer)
		}); err != nil {
			return nil, fmt.Errorf("set up the consumer %s in NATS: %w", digest, err)
		}
	}
	return q, nil
}

// ErrNotCreated says that no server has made a stream or a consumer yet.
var ErrNotCreated = errors.New("no server has set it up yet")

// Join returns the queue that a server has made.
func Join(ctx context.Context, conn *nats.Conn) (*Queue, error) {
	find := func(ctx context.Context, js jetstream.JetStream, name string) (jetstream.Stream, error) {
		stream, err := js.Stream(ctx, name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			return nil, ErrNotCreated
		}
		return stream, err
	}
	return newQueue(ctx, conn, find)
}

type streamOpener func(ctx context.Context, js jetstream.JetStream, name string) (jetstream.Stream, error)

func newQueue(ctx context.Context, conn *nats.Conn, open streamOpener) (*Queue, error) {
	js, err := jetstream.New(conn)
	if err != nil {
		return nil, err
	}
	q := &Queue{conn: conn, js: js, looks: semaphore.NewWeighted(maxLooks)}
	handles := []*jetstream.Stream{&q.results, &q.starts, &q.keys, &q.jobs}
	for i, name := range []string{resultsStream, startsStream, keysStream, jobsStream} {
		*handles[i], err = retry(ctx, func(ctx context.Context) (jetstream.Stream, error) {
			return open(ctx, js, name)
		})
		if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
			return nil, fmt.Errorf("NATS has no JetStream; start nats-server with -js: %w", err)
		}
		if err != nil {
			return nil, fmt.Errorf("open the stream %s in NATS: %w", name, err)
		}
	}
	q.scrubs = newScrubBudget(q.jobs)
	return q, nil
}

// Len returns the number of jobs that have not ended. It asks once, so it also tells whether NATS can serve just now.
func (q *Queue) Len(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTime)
	defer cancel()
	stream, err := q.js.Stream(ctx, jobsStream) // a handle of its own, since asking changes a handle
	if err != nil {
		return 0, err
	}
	info := stream.CachedInfo()
	if info.Config.Replicas > 1 && (info.Cluster == nil || info.Cluster.Leader == "") {
		return 0, errors.New("the jobs have no leader in the NATS cluster")
	}
	return int(info.State.Msgs), nil
}

// headerRoom is what a message needs beside its input.
const headerRoom = 4 << 10

// MaxInput returns the most bytes that NATS takes as an input or a result.
func (q *Queue) MaxInput() int64 { return min(q.conn.MaxPayload()-headerRoom, MaxPayload) }
