// Package service is llzkd, the proving service. It puts these together:
//
//   - catalog opens the circuits.
//   - queue keeps the jobs, in a NATS that runs within the process or outside it.
//   - api takes jobs over HTTP, and worker proves them.
//
// Of llzkc they use only package circuits, as any other program could.
package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/api"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/metrics"
	"github.com/llzkc/llzkc/internal/service/queue"
	"github.com/llzkc/llzkc/internal/service/worker"
)

// Config describes one process.
type Config struct {
	// Circuits is the folder whose subfolders are the circuits.
	Circuits string
	Limits   circuits.Limits
	// Data is the folder of the embedded NATS, which runs if NATS has no URL.
	Data string
	NATS queue.Access
	// Queue is set for a server, which makes the queue and takes jobs over HTTP. A process without it is a worker.
	Queue *queue.Settings
	// HTTP has no address in a worker that does not listen.
	HTTP    Listening
	MaxBody int64
	// Jobs bounds the proofs in progress, and is 0 for a server without workers. Memory bounds their bytes.
	Jobs   int
	Memory int64
	Log    *slog.Logger
}

// Run runs a process until ctx ends, and then drains it: it takes no more jobs, and finishes those that it has started.
func Run(ctx context.Context, config Config) error {
	// The port comes first, so that a mistake in it shows before minutes are spent on the keys.
	listener, err := config.HTTP.listen(ctx, config.Log)
	if err != nil {
		return err
	}
	defer listener.close()
	conn, disconnect, err := config.connect()
	if err != nil {
		return err
	}
	defer disconnect()
	all, err := config.openCircuits(ctx)
	if err != nil {
		return err
	}
	q, err := config.openQueue(ctx, conn, all)
	if err != nil {
		return err
	}
	return config.run(ctx, listener, q, all)
}

func (config Config) connect() (_ *nats.Conn, disconnect func(), _ error) {
	if config.NATS.URL == "" {
		return queue.Embed(config.Data, config.MaxBody, config.Log)
	}
	conn, err := queue.Connect(config.NATS, config.Log)
	return conn, conn.Close, err
}

func (config Config) openCircuits(ctx context.Context) ([]*catalog.Circuit, error) {
	all, err := catalog.Open(ctx, config.Circuits, config.Limits)
	for _, c := range all {
		config.Log.Info("opened a circuit", "circuit", c.Name, "key", c.KeyID(), "proof_mib", c.ProofMemory()>>20)
		if c.Key.IsDev() {
			config.Log.Warn("these are development keys: whoever made them could forge proofs", "circuit", c.Name)
		}
	}
	return all, err
}

func (config Config) openQueue(ctx context.Context, conn *nats.Conn, all []*catalog.Circuit) (*queue.Queue, error) {
	if config.Queue != nil {
		var digests []string
		for _, circuit := range all {
			digests = append(digests, circuit.Digest)
		}
		return queue.Create(ctx, conn, *config.Queue, digests)
	}
	for isFirst := true; ; isFirst = false {
		q, err := queue.Join(ctx, conn)
		if !errors.Is(err, queue.ErrNotCreated) {
			return q, err
		}
		if isFirst {
			config.Log.Info("waiting for a server to set up the queue")
		}
		if !queue.Pause(ctx, time.Second/2) {
			return nil, ctx.Err()
		}
	}
}

func (config Config) run(ctx context.Context, listener *listener, q *queue.Queue, all []*catalog.Circuit) error {
	accepting, drain := context.WithCancel(ctx)
	defer drain()
	waiting, endWaits := context.WithCancel(context.WithoutCancel(ctx))
	defer endWaits()
	counts := metrics.New(q)
	options := api.Options{
		Queue: q, Token: config.HTTP.Token, MaxBody: config.MaxBody, Metrics: counts, Log: config.Log,
		Accepting: accepting, Waiting: waiting,
	}
	var background sync.WaitGroup
	if config.Queue != nil {
		options.Circuits = all
		background.Go(func() { config.expireJobs(accepting, q, counts) })
	}
	if config.Jobs > 0 {
		w := &worker.Worker{
			Queue: q, Circuits: all, Jobs: config.Jobs, Memory: config.Memory, Metrics: counts, Log: config.Log,
		}
		background.Go(func() { w.Run(accepting) })
	}
	stopServing := listener.serve(api.Handler(options), config.Log, drain)
	config.Log.Info("ready", "url", listener.url(), "jobs", config.Jobs)

	<-accepting.Done()
	config.Log.Info("draining")
	background.Wait()
	// Those who wait for a proof that was running here have got it by now. The others must ask again.
	endWaits()
	return stopServing()
}

// expireJobs ends the jobs that are too old, until ctx ends. Every server does so, and the first one wins.
func (config Config) expireJobs(ctx context.Context, q *queue.Queue, counts *metrics.Metrics) {
	ttl := config.Queue.JobTTL
	for queue.Pause(ctx, min(ttl/4, 10*time.Second)) {
		for ctx.Err() == nil {
			ending, found, err := q.ExpireOldest(ctx, ttl)
			counts.CountEnding(ending)
			if err != nil && ctx.Err() == nil {
				config.Log.Warn("cannot end the jobs that have expired", "error", err)
			}
			if !found || err != nil {
				break
			}
		}
	}
}
