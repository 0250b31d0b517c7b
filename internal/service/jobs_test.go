package service_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

func TestCancelEndsAJobWhereverItIs(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	running := s.Submit("product", servicetest.EndlessInput)
	s.AwaitRunning(running)
	queued := s.Submit("product", servicetest.Input(6, 0))
	assert.Equal(t, "queued", s.Do(http.StatusOK, "GET", "/v1/proofs/"+queued+"?wait=50ms", "").Status)

	for _, id := range []string{queued, running} {
		cancelled := s.Cancel(id)
		assert.Equal(t, "error", cancelled.Status)
		assert.Contains(t, cancelled.Error, "cancelled")
		assert.Equal(t, cancelled.Body, s.Cancel(id).Body, "a retry gets the same answer")
		assert.Equal(t, cancelled.Body, s.Poll(id).Body)
	}

	proved := s.Prove("product", servicetest.Input(8, 0)) // so the one worker is free again
	assert.Contains(t, s.Do(http.StatusConflict, "DELETE", "/v1/proofs/"+proved.ID, "").Error, `"proved"`)
	servicetest.RequireProof(t, config.Circuits, s.Poll(proved.ID), 8)
	assert.EqualValues(t, 2, s.Metric("llzkd_jobs_started_total"))
}

func TestConcurrentRetriesWithOneKeyMakeOneJob(t *testing.T) {
	config := serverConfig(t)
	config.Circuits = servicetest.Circuits(t, "product", "other")
	s := start(t, config)
	const header = "Idempotency-Key"
	input := servicetest.Input(6, 0)
	answers := make([]servicetest.Answer, 12)
	var clients sync.WaitGroup
	for i := range answers {
		request := s.Request("POST", proofs+"?wait=2m", input, header, "one")
		clients.Go(func() {
			var err error
			answers[i], err = s.Try(request)
			assert.NoError(t, err)
		})
	}
	clients.Wait()
	servicetest.RequireProof(t, config.Circuits, answers[0], 6)
	for _, answer := range answers {
		assert.Equal(t, answers[0].Body, answer.Body)
	}
	assert.Equal(t, answers[0].Body, s.Do(http.StatusOK, "POST", proofs, input, header, "one").Body)
	s.AwaitMetric("llzkd_queue_jobs", 0)
	assert.EqualValues(t, 1, s.Metric("llzkd_jobs_started_total"))

	assert.Contains(t, s.Do(422, "POST", proofs, servicetest.Input(8, 0), header, "one").Error, "another input")
	assert.Contains(t, s.Do(422, "POST", proofs+"?reduce=true", input, header, "one").Error, "another input")
	for _, id := range []string{s.Submit("product", input, header, "two"), s.Submit("other", input, header, "one"), s.Submit("product", input)} {
		assert.NotEqual(t, answers[0].ID, id)
	}
}

func TestAFullQueueAsksToRetry(t *testing.T) {
	config := serverConfig(t)
	config.Jobs, config.Queue.MaxJobs = 0, 2
	s := start(t, config)
	input := servicetest.Input(6, 0)
	first := s.Submit("product", input, "Idempotency-Key", "first")
	s.Submit("product", input)

	refused := s.Do(http.StatusTooManyRequests, "POST", proofs, input, "Idempotency-Key", "third")
	assert.Contains(t, refused.Error, "the queue is full")
	assert.Equal(t, "2", refused.Header.Get("Retry-After"))
	assert.Equal(t, first, s.Submit("product", input, "Idempotency-Key", "first"), "a retry needs no room")

	s.Cancel(first)
	assert.Equal(t, "queued", s.Poll(s.Submit("product", input, "Idempotency-Key", "third")).Status)
	assert.EqualValues(t, 2, s.Metric("llzkd_queue_jobs"))
}

func TestJobsAndResultsExpire(t *testing.T) {
	t.Parallel()
	config := serverConfig(t)
	config.Queue.JobTTL, config.Queue.ResultTTL = time.Second, 3*time.Second
	s := start(t, config)
	result := s.Prove("product", servicetest.EndlessInput)
	assert.Equal(t, "error", result.Status)
	assert.Contains(t, result.Error, "expired")
	s.AwaitMetric("llzkd_proofs_running", 0)
	servicetest.Until(t, "the result has expired", func() bool {
		answer, err := s.Try(s.Request("GET", "/v1/proofs/"+result.ID, ""))
		require.NoError(t, err)
		return answer.Code == http.StatusNotFound
	})
}

func TestALimitEndsAJobAndNamesItsFlag(t *testing.T) {
	config := serverConfig(t)
	config.Limits.Steps = 10_000
	result := start(t, config).Prove("product", servicetest.EndlessInput)
	assert.Equal(t, "error", result.Status)
	assert.Contains(t, result.Error, "llzkd's --max-steps")
}

func TestProofsInProgressAreBounded(t *testing.T) {
	const estimate = 17 << 20 // a little more than that of the circuit, which is tiny
	for name, c := range map[string]struct {
		jobs    int
		memory  int64
		running float64
	}{
		"by jobs":                  {3, 1 << 30, 3},
		"by memory":                {4, 2 * estimate, 2},
		"to one if none would fit": {4, 1 << 20, 1},
	} {
		t.Run(name, func(t *testing.T) {
			config := serverConfig(t)
			config.Circuits = servicetest.Circuits(t, "product", "other") // which share the bound
			config.Jobs, config.Memory = c.jobs, c.memory
			s := start(t, config)
			for i := range 6 {
				defer s.Cancel(s.Submit([]string{"product", "other"}[i%2], servicetest.EndlessInput))
			}
			s.AwaitMetric("llzkd_proofs_running", c.running)
			time.Sleep(200 * time.Millisecond) // for one too many to start
			assert.Equal(t, c.running, s.Metric("llzkd_jobs_started_total"))
		})
	}
}

func TestAClientThatHangsUpKeepsItsJobAndFreesNoRoom(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	ctx, hangUp := context.WithCancel(t.Context())
	request := s.Request("POST", proofs+"?wait=5m", servicetest.EndlessInput, "Idempotency-Key", "key").WithContext(ctx)
	failure := make(chan error)
	go func() {
		_, err := s.Try(request)
		failure <- err
	}()
	s.AwaitMetric("llzkd_proofs_running", 1)
	hangUp()
	require.ErrorIs(t, <-failure, context.Canceled)

	next := s.Do(http.StatusAccepted, "POST", proofs+"?wait=200ms", servicetest.Input(6, 0))
	assert.Equal(t, "queued", next.Status)
	first := s.Do(http.StatusAccepted, "POST", proofs, servicetest.EndlessInput, "Idempotency-Key", "key")
	assert.Equal(t, "running", first.Status)
	s.Cancel(first.ID)
	servicetest.RequireProof(t, config.Circuits, s.Result(next.ID), 6)
}

func TestDrainingWaitsForProofsAndKeepsTheQueue(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	s.Do(http.StatusOK, "GET", "/readyz", "")
	running := s.Submit("product", servicetest.EndlessInput)
	s.AwaitRunning(running)
	queued := s.Submit("product", servicetest.Input(6, 0))

	s.drain()
	s.log.Await(t, "draining")
	s.Do(http.StatusOK, "GET", "/healthz", "")
	s.Do(http.StatusServiceUnavailable, "GET", "/readyz", "")
	assert.Contains(t, s.Do(http.StatusServiceUnavailable, "POST", proofs, servicetest.Input(8, 0)).Error, "shutting down")
	assert.Equal(t, "running", s.Poll(running).Status)
	s.Cancel(running)
	<-s.ended

	config.Jobs = 0
	s = start(t, config)
	assert.Equal(t, "queued", s.Poll(queued).Status)
	s.stop()
	config.Jobs = 1
	servicetest.RequireProof(t, config.Circuits, start(t, config).Result(queued), 6)
}

func TestALongProofKeepsItsJob(t *testing.T) {
	t.Parallel()
	server, worker := clusterConfigs(t)
	server.Queue.Lease, worker.Jobs = 2*time.Second, 2 // so there is room to start the job again
	s, w := start(t, server), start(t, worker)
	id := s.Submit("product", servicetest.EndlessInput)
	defer s.Cancel(id)
	s.AwaitRunning(id)
	time.Sleep(2 * server.Queue.Lease)
	assert.EqualValues(t, 1, w.Metric("llzkd_jobs_started_total"))
}

func TestAWorkerTakesOnlyTheJobsOfItsOwnKeys(t *testing.T) {
	server, worker := clusterConfigs(t)
	stranger := worker
	stranger.Circuits = servicetest.Circuits(t, "product") // the same name and circuit, from another setup
	early := launch(t, stranger)
	early.log.Await(t, "waiting for a server")
	s := start(t, server)
	early.log.Await(t, "no server offers these keys")
	job := s.Do(http.StatusAccepted, "POST", proofs+"?wait=200ms", servicetest.Input(6, 0))
	assert.Equal(t, "queued", job.Status)

	worker.Circuits = t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(worker.Circuits, "renamed"), os.DirFS(filepath.Join(server.Circuits, "product"))))
	w := start(t, worker)
	servicetest.RequireProof(t, server.Circuits, s.Result(job.ID), 6)
	assert.EqualValues(t, 1, w.Metric("llzkd_jobs_started_total"))
	assert.Contains(t, w.Do(http.StatusNotFound, "GET", "/v1/proofs/"+job.ID, "").Error, "no such route")
}

func TestServersShareAQueue(t *testing.T) {
	server, worker := clusterConfigs(t)
	first, second := start(t, server), start(t, server)
	start(t, worker)
	for n := range 3 {
		key := fmt.Sprint("key ", n)
		id := first.Submit("product", servicetest.Input(n, 0), "Idempotency-Key", key)
		result := second.Result(id)
		servicetest.RequireProof(t, server.Circuits, result, n)
		assert.Equal(t, result.Body, second.Do(http.StatusOK, "POST", proofs, servicetest.Input(n, 0), "Idempotency-Key", key).Body)
	}
}

func TestIsNotReadyWithoutNATS(t *testing.T) {
	config := serverConfig(t)
	var stopNATS func()
	config.NATS.URL, stopNATS = servicetest.NATS(t)
	s := start(t, config)
	s.Do(http.StatusOK, "GET", "/readyz", "")
	stopNATS()
	assert.Contains(t, s.Do(http.StatusServiceUnavailable, "GET", "/readyz", "").Error, "NATS")
	s.Do(http.StatusOK, "GET", "/healthz", "")
}
