//go:build unix

// This file runs a NATS cluster on loopback, within the benchmark.

package main

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/llzkc/llzkc/internal/service/queue"
)

const (
	loopback = "127.0.0.1"
	// electionTime is how long new nodes may take to find each other and choose a leader.
	electionTime = time.Minute
)

// A cluster is the nodes of one NATS with JetStream.
type cluster []*server.Server

// startCluster returns once the nodes can take streams. They keep those in a new folder below parent.
func startCluster(ctx context.Context, parent string, size int, syncsAlways bool) (cluster, error) {
	dir, err := os.MkdirTemp(parent, "nats-")
	if err != nil {
		return nil, err
	}
	// Each node must know the others' ports when it starts, so it cannot be left to choose its own.
	ports, err := freePorts(ctx, size)
	if err != nil {
		return nil, err
	}
	var routes []*url.URL
	for _, port := range ports {
		routes = append(routes, &url.URL{Scheme: "nats", Host: fmt.Sprintf("%s:%d", loopback, port)})
	}
	var nodes cluster
	for i, port := range ports {
		name := fmt.Sprint("node-", i)
		node, err := server.NewServer(&server.Options{
			ServerName: name, Host: loopback, Port: server.RANDOM_PORT, NoSigs: true, NoLog: true,
			JetStream: true, StoreDir: filepath.Join(dir, name), SyncAlways: syncsAlways,
			Cluster: server.ClusterOpts{Name: "bench", Host: loopback, Port: port}, Routes: routes,
		})
		if err != nil {
			nodes.stop()
			return nil, fmt.Errorf("starting %s of NATS: %w", name, err)
		}
		node.Start()
		nodes = append(nodes, node)
	}
	if err := nodes.awaitLeader(ctx); err != nil {
		nodes.stop()
		return nil, err
	}
	return nodes, nil
}

// freePorts returns different ports of loopback that were free a moment ago.
func freePorts(ctx context.Context, count int) (ports []int, _ error) {
	for range count {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback+":0")
		if err != nil {
			return nil, fmt.Errorf("finding a port for NATS: %w", err)
		}
		defer listener.Close() // only at the end, so that no port comes twice
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}

// awaitLeader waits for a leader that knows every node, since it places a stream only on those that it knows.
func (c cluster) awaitLeader(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, electionTime)
	defer cancel()
	leadsAll := func(node *server.Server) bool { return len(node.JetStreamClusterPeers()) == len(c) }
	for !slices.ContainsFunc(c, leadsAll) {
		if !queue.Pause(ctx, pollPause) {
			return fmt.Errorf("waiting for %d nodes of NATS to choose a leader: %w", len(c), ctx.Err())
		}
	}
	return nil
}

// urls returns the value for llzkd's --nats.
func (c cluster) urls() string {
	var urls []string
	for _, node := range c {
		urls = append(urls, node.ClientURL())
	}
	return strings.Join(urls, ",")
}

func (c cluster) stop() {
	for _, node := range c {
		node.Shutdown()
		node.WaitForShutdown()
	}
}
