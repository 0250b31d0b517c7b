package worker_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/metrics"
	"github.com/llzkc/llzkc/internal/service/queue"
	"github.com/llzkc/llzkc/internal/service/worker"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// The other rules of a worker are tested through HTTP, in package service, and with real processes in cmd/llzkd.
func TestTheLastTryRunsAlone(t *testing.T) {
	ctx, log := t.Context(), servicetest.NewLog(t).Logger()
	all, err := catalog.Open(ctx, servicetest.Circuits(t, "product"), circuits.Limits{Steps: servicetest.ManySteps})
	require.NoError(t, err)
	digest := all[0].Digest
	conn, stop, err := queue.Embed(t.TempDir(), 0, log)
	require.NoError(t, err)
	defer stop()
	settings := queue.Settings{MaxJobs: 10, JobTTL: time.Hour, ResultTTL: time.Hour, Lease: time.Minute}
	q, err := queue.Create(ctx, conn, settings, []string{digest})
	require.NoError(t, err)
	submit := func(input string) string {
		id, _, err := q.Submit(ctx, queue.Job{Circuit: "product", Digest: digest, Input: []byte(input)}, "")
		require.NoError(t, err)
		return id
	}
	status := func(id string) string {
		report, err := q.Status(ctx, id)
		require.NoError(t, err)
		return report.Status
	}

	suspect := submit(servicetest.EndlessInput)
	feed, err := q.Feed(ctx, digest)
	require.NoError(t, err)
	delivery, err := feed.Take(ctx)
	require.NoError(t, err)
	_, err = delivery.Start(ctx, worker.MaxTries-1)
	require.NoError(t, err)
	delivery.HandBack()

	counts := metrics.New(q)
	w := &worker.Worker{Queue: q, Circuits: all, Jobs: 4, Memory: 1 << 30, Metrics: counts, Log: log}
	working, drain := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { w.Run(working) })
	defer running.Wait()
	defer drain()
	servicetest.Until(t, "the last try runs", func() bool { return testutil.ToFloat64(counts.Running) == 1 })

	other := submit(servicetest.Input(6, 0))
	time.Sleep(200 * time.Millisecond) // for it to start, if it wrongly can
	require.Equal(t, queue.Queued, status(other))
	_, err = q.Cancel(ctx, suspect)
	require.NoError(t, err)
	servicetest.Until(t, "the other job is proved", func() bool { return status(other) == queue.Proved })
}
