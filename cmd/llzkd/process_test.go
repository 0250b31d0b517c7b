package main

import (
	"flag"
	"os"
	"os/exec"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// roleVariable makes the test binary run as llzkd or as nats-server, so that tests have real processes to kill.
const roleVariable = "LLZKD_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "llzkd":
		main()
	case "nats-server":
		runNATS()
	default:
		// A developer's own settings must not send the tests to a real queue.
		os.Unsetenv("LLZKD_NATS")
		os.Unsetenv("LLZKD_TOKEN")
		m.Run()
	}
}

func runNATS() {
	options, err := server.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil)
	if err != nil {
		server.PrintAndDie(err.Error())
	}
	node, err := server.NewServer(options)
	if err != nil {
		server.PrintAndDie(err.Error())
	}
	node.ConfigureLogger()
	node.Start()
	node.WaitForShutdown()
}

// A process lasts as long as its test at most.
type process struct {
	cmd   *exec.Cmd
	log   *servicetest.Log
	ended chan struct{}
}

func spawn(t *testing.T, role string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	p := &process{cmd: exec.Command(self, args...), log: servicetest.NewLog(t), ended: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), roleVariable+"="+role)
	p.cmd.Stdout, p.cmd.Stderr = p.log, p.log
	require.NoError(t, p.cmd.Start())
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // exitStatus tells how it went
	}()
	t.Cleanup(p.kill)
	return p
}

// kill sends SIGKILL, unless the process has ended.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.ended
}

func (p *process) exitStatus() int {
	<-p.ended
	return p.cmd.ProcessState.ExitCode()
}

// startLlzkd returns a process that is ready, and a client of it. It listens on a free port, unless args name one.
func startLlzkd(t *testing.T, command string, args ...string) (*process, *servicetest.Client) {
	t.Helper()
	p := spawn(t, "llzkd", append([]string{command, "--listen", "127.0.0.1:0"}, args...)...)
	return p, servicetest.NewClient(t, p.log.URL(t, p.ended))
}
