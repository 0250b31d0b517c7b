package main

import (
	"runtime"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// slowRounds make a proof long enough to be caught while it runs.
const slowRounds = 5_000_000

var manySteps = "--max-steps=" + strconv.Itoa(servicetest.ManySteps)

func TestSIGTERMDrains(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	dir := servicetest.Circuits(t, "product")
	args := []string{"--circuits", dir, "--data", t.TempDir(), manySteps}
	server, client := startLlzkd(t, "serve", args...)
	request := client.Request("POST", "/v1/circuits/product/proofs?wait=2m", servicetest.Input(6, slowRounds))
	answers := make(chan servicetest.Answer, 1)
	go func() {
		answer, err := client.Try(request)
		assert.NoError(t, err)
		answers <- answer
	}()
	client.AwaitMetric("llzkd_jobs_started_total", 1)
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGTERM))
	servicetest.RequireProof(t, dir, <-answers, 6)
	require.Zero(t, server.exitStatus())

	// A second signal does not wait.
	server, client = startLlzkd(t, "serve", args...)
	id := client.Submit("product", servicetest.EndlessInput)
	client.AwaitRunning(id)
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGTERM))
	server.log.Await(t, "draining")
	servicetest.Until(t, "the server is gone", func() bool { return server.cmd.Process.Signal(syscall.SIGTERM) != nil })
	require.Equal(t, -1, server.exitStatus(), "which says that a signal ended it")
	_, client = startLlzkd(t, "serve", args...)
	client.Cancel(id)
}

// startServerOfWorkers returns a client of a server that proves nothing itself, and the flags for its workers.
func startServerOfWorkers(t *testing.T, dir string) (_ *servicetest.Client, workerArgs []string) {
	url, _ := servicetest.NATS(t)
	workerArgs = []string{"--circuits", dir, "--nats", url, manySteps}
	_, client := startLlzkd(t, "serve", append([]string{"--no-workers", "--lease", "2s"}, workerArgs...)...)
	return client, workerArgs
}

func TestADeadWorkersJobGoesToAnother(t *testing.T) {
	t.Parallel()
	dir := servicetest.Circuits(t, "product")
	client, args := startServerOfWorkers(t, dir)
	var id string
	servicetest.Until(t, "a worker is killed in the middle of a job", func() bool {
		worker, ofWorker := startLlzkd(t, "worker", args...)
		id = client.Submit("product", servicetest.Input(6, slowRounds))
		ofWorker.AwaitMetric("llzkd_jobs_started_total", 1)
		worker.kill()
		return client.Poll(id).Status == "running"
	})
	startLlzkd(t, "worker", args...)
	servicetest.RequireProof(t, dir, client.Result(id), 6)
}

func TestAJobThatKillsItsWorkersEndsAsAnError(t *testing.T) {
	t.Parallel()
	client, args := startServerOfWorkers(t, servicetest.Circuits(t, "product"))
	id := client.Submit("product", servicetest.EndlessInput)
	for range 3 {
		worker, ofWorker := startLlzkd(t, "worker", args...)
		ofWorker.AwaitMetric("llzkd_proofs_running", 1)
		worker.kill() // as the kernel does when memory runs out
	}
	_, ofLastWorker := startLlzkd(t, "worker", args...)
	result := client.Result(id)
	assert.Equal(t, "error", result.Status)
	assert.Contains(t, result.Error, "3 tries")
	assert.Zero(t, ofLastWorker.Metric("llzkd_jobs_started_total"))
	client.AwaitMetric("llzkd_queue_jobs", 0)
}

func TestNoJobIsLostWhenTheServerIsKilledWithItsQueue(t *testing.T) {
	t.Parallel()
	dir := servicetest.Circuits(t, "product")
	address := "127.0.0.1:" + servicetest.FreePorts(t, 1)[0]
	args := []string{"--circuits", dir, "--data", t.TempDir(), "--listen", address, "--lease", "2s"}
	server, client := startLlzkd(t, "serve", args...)
	load := startLoad(t, client)
	for _, results := range []int{50, 120} {
		load.awaitResults(results)
		server.kill()
		server, _ = startLlzkd(t, "serve", args...)
	}
	load.requireOneProofEach(dir)
}
