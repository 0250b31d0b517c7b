package main

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// The size of a load. Each client sends its next job when it has a result, so kills meet jobs at every stage.
const loadJobs, loadClients = 200, 40

// A load is many clients at work. They retry as the manual says, and keep the first result that they see of each job.
type load struct {
	t       *testing.T
	client  *servicetest.Client
	results [loadJobs]servicetest.Answer
	// ended counts the results. Only the jobs below allowed are sent, so that some are left for after each kill.
	ended, allowed atomic.Int32
	clients        sync.WaitGroup
}

func startLoad(t *testing.T, client *servicetest.Client) *load {
	l := &load{t: t, client: client}
	for first := range loadClients {
		l.clients.Go(func() {
			for n := first; n < loadJobs; n += loadClients {
				for n >= int(l.allowed.Load()) && t.Context().Err() == nil {
					time.Sleep(10 * time.Millisecond)
				}
				l.results[n] = l.prove(n)
				l.ended.Add(1)
			}
		})
	}
	t.Cleanup(l.clients.Wait)
	return l
}

// prove submits a job until it is accepted, and from then on only polls. So a job that is lost shows as a 404.
func (l *load) prove(n int) servicetest.Answer {
	job := l.insist("POST", "/v1/circuits/product/proofs", servicetest.Input(n, 20_000), "Idempotency-Key", fmt.Sprint("job ", n))
	for job.Status == "queued" || job.Status == "running" {
		job = l.insist("GET", "/v1/proofs/"+job.ID+"?wait=5s", "")
	}
	return job
}

// insist repeats a request while the service is down.
func (l *load) insist(method, path, body string, headers ...string) servicetest.Answer {
	for l.t.Context().Err() == nil {
		answer, err := l.client.Try(l.client.Request(method, path, body, headers...))
		if err == nil && answer.Code != http.StatusServiceUnavailable {
			return answer
		}
		time.Sleep(50 * time.Millisecond)
	}
	return servicetest.Answer{}
}

// awaitResults returns when that many jobs have ended, while later ones are on their way.
func (l *load) awaitResults(count int) {
	l.allowed.Store(int32(count + loadClients))
	servicetest.Until(l.t, fmt.Sprint(count, " jobs have ended"), func() bool { return int(l.ended.Load()) >= count })
}

func (l *load) requireOneProofEach(circuitsDir string) {
	l.awaitResults(loadJobs)
	l.client.AwaitMetric("llzkd_queue_jobs", 0) // so no second result is still to come
	for n, first := range l.results {
		servicetest.RequireProof(l.t, circuitsDir, first, n)
		// Each proof is random, so a second result would differ.
		require.Equal(l.t, first.Body, l.client.Poll(first.ID).Body)
	}
}
