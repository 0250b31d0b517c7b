package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// startCluster returns three nodes of NATS by their names, and their URLs. They encrypt their files, which are in dir.
func startCluster(t *testing.T, dir string) (nodes map[string]*process, urls string) {
	config := filepath.Join(t.TempDir(), "nats.conf")
	require.NoError(t, os.WriteFile(config, []byte(`jetstream { key: "sesame" }`), 0o600))
	var addresses []string
	for _, port := range servicetest.FreePorts(t, 6) {
		addresses = append(addresses, "nats://127.0.0.1:"+port)
	}
	ofClients, ofRoutes := addresses[:3], addresses[3:]
	nodes = map[string]*process{}
	for i := range 3 {
		name := fmt.Sprint("node", i)
		nodes[name] = spawn(t, "nats-server", "--name", name, "-c", config, "--store_dir", filepath.Join(dir, name),
			"--addr", "127.0.0.1", "--port", strings.TrimPrefix(ofClients[i], "nats://127.0.0.1:"),
			"--cluster_name", "test", "--cluster", ofRoutes[i], "--routes", strings.Join(ofRoutes, ","))
	}
	for _, node := range nodes {
		node.log.Await(t, "Server is ready")
	}
	return nodes, strings.Join(ofClients, ",")
}

// streamInfo asks NATS itself about a stream, and so does not depend on what llzkd says.
func streamInfo(t *testing.T, urls, name string) (info *jetstream.StreamInfo) {
	conn, err := nats.Connect(urls)
	require.NoError(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	require.NoError(t, err)
	servicetest.Until(t, name+" has a leader", func() bool {
		if stream, err := js.Stream(t.Context(), name); err == nil {
			info = stream.CachedInfo()
		}
		return info != nil && info.Cluster.Leader != ""
	})
	return info
}

func TestNoJobIsLostWhenAWorkerTheServerAndANodeAreKilled(t *testing.T) {
	if !testenv.Long() {
		t.Skip("waits for the elections of a cluster; set LLZKC_LONG_TESTS")
	}
	dir := servicetest.Circuits(t, "product")
	store := t.TempDir()
	nodes, urls := startCluster(t, store)
	workerArgs := []string{"--circuits", dir, "--nats", urls, "--jobs", "2"}
	address := "127.0.0.1:" + servicetest.FreePorts(t, 1)[0]
	serverArgs := append([]string{"--no-workers", "--listen", address, "--lease", "3s"}, workerArgs...)
	server, client := startLlzkd(t, "serve", serverArgs...)
	worker, _ := startLlzkd(t, "worker", workerArgs...)
	startLlzkd(t, "worker", workerArgs...)
	load := startLoad(t, client)

	load.awaitResults(30)
	worker.kill()

	load.awaitResults(70)
	server.kill()
	startLlzkd(t, "serve", serverArgs...)

	jobs := streamInfo(t, urls, "LLZKD_JOBS")
	require.Equal(t, 3, jobs.Config.Replicas)
	load.awaitResults(130)
	nodes[jobs.Cluster.Leader].kill() // the node that hurts most

	load.requireOneProofEach(dir)
	require.EqualValues(t, loadJobs, streamInfo(t, urls, "LLZKD_RESULTS").State.LastSeq, "results that were ever stored")
	for _, node := range nodes {
		node.kill()
	}
	require.Empty(t, servicetest.FilesWith(t, store, `"factors"`), "files with an input")
}
