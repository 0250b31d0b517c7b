package service_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service"
	"github.com/llzkc/llzkc/internal/service/queue"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

const proofs = "/v1/circuits/product/proofs"

// serverConfig is that of a server of one circuit, "product", with its own NATS and one worker.
func serverConfig(t *testing.T) service.Config {
	return service.Config{
		Circuits: servicetest.Circuits(t, "product"),
		Limits:   circuits.Limits{Steps: servicetest.ManySteps},
		Data:     filepath.Join(t.TempDir(), "data"),
		Queue:    &queue.Settings{MaxJobs: 100, MaxBytes: 16 << 20, JobTTL: time.Hour, ResultTTL: time.Hour, Lease: time.Minute},
		HTTP:     service.Listening{Address: "127.0.0.1:0"},
		MaxBody:  1 << 20,
		Jobs:     1,
		Memory:   1 << 30,
	}
}

// clusterConfigs are those of a server without workers and of a worker, which share an outside NATS.
func clusterConfigs(t *testing.T) (server, worker service.Config) {
	server = serverConfig(t)
	server.NATS.URL, _ = servicetest.NATS(t)
	worker = server
	server.Jobs, worker.Queue = 0, nil
	return server, worker
}

// An instance is a service that runs within the test.
type instance struct {
	*servicetest.Client
	log *servicetest.Log
	// drain does what SIGTERM does, and ended is closed once that is over.
	drain func()
	ended chan struct{}
}

// launch starts a service, and does not wait for it to be ready.
func launch(t *testing.T, config service.Config) *instance {
	ctx, drain := context.WithCancel(t.Context())
	s := &instance{log: servicetest.NewLog(t), drain: drain, ended: make(chan struct{})}
	config.Log = s.log.Logger()
	go func() {
		defer close(s.ended)
		if err := service.Run(ctx, config); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(s.stop)
	return s
}

func start(t *testing.T, config service.Config) *instance {
	t.Helper()
	s := launch(t, config)
	s.Client = servicetest.NewClient(t, s.log.URL(t, s.ended))
	s.Token = config.HTTP.Token
	return s
}

func (s *instance) stop() {
	s.drain()
	<-s.ended
}

// refusalToStart returns why a service does not start.
func refusalToStart(t *testing.T, config service.Config) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	config.Log = servicetest.NewLog(t).Logger()
	err := service.Run(ctx, config)
	require.Error(t, err)
	return err.Error()
}
