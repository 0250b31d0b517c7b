package servicetest

// This file gives tests a NATS.

import (
	"net"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"
)

// NATS runs a server on a free port of loopback until the test ends, and returns its URL. It has JetStream, unless
// adjust says otherwise.
func NATS(t testing.TB, adjust ...func(*server.Options)) (url string, stop func()) {
	t.Helper()
	options := &server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir(),
	}
	for _, change := range adjust {
		change(options)
	}
	node, err := server.NewServer(options)
	require.NoError(t, err)
	stop = func() {
		node.Shutdown()
		node.WaitForShutdown()
	}
	t.Cleanup(stop)
	node.Start()
	require.True(t, node.ReadyForConnections(patience))
	return node.ClientURL(), stop
}

// FreePorts returns different ports of loopback that nothing listens on, for what must know its port beforehand.
func FreePorts(t testing.TB, count int) (ports []string) {
	t.Helper()
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer listener.Close() // only at the end, so that no port comes twice
		_, port, err := net.SplitHostPort(listener.Addr().String())
		require.NoError(t, err)
		ports = append(ports, port)
	}
	return ports
}
