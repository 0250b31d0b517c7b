//go:build unix

// This file starts and stops llzkd.

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// pollPause is the time between looks at something that gives no sign when it changes.
	pollPause = 10 * time.Millisecond
	// drainTime is how long llzkd may take to stop before it is killed.
	drainTime = time.Minute
)

// A daemon is a running `llzkd serve` with one circuit.
type daemon struct {
	*client
	pid     int
	logFile string
	// What it logged at its start.
	jobs          int   // the most proofs in progress
	proofEstimate int64 // the bytes that it expects one to take

	terminate context.CancelFunc
	exited    chan struct{}
}

// startDaemon returns once llzkd is ready. It has an empty queue of its own, unless the flags have --nats.
func (b *bench) startDaemon(ctx context.Context, c servedCircuit, flags ...string) (*daemon, error) {
	dir, err := os.MkdirTemp(c.dir, "llzkd-")
	if err != nil {
		return nil, err
	}
	args := append([]string{"serve", "--circuits", c.catalog(), "--listen", "127.0.0.1:0"}, flags...)
	if !slices.Contains(flags, "--nats") {
		args = append(args, "--data", filepath.Join(dir, "data"))
	}
	d := &daemon{logFile: filepath.Join(dir, "log"), exited: make(chan struct{})}
	if err := d.launch(ctx, b.llzkd, args); err != nil {
		return nil, fmt.Errorf("starting llzkd: %w", err)
	}
	if err := d.awaitReady(c.input); err != nil {
		d.stop()
		return nil, fmt.Errorf("llzkd %s: %w", strings.Join(args, " "), err)
	}
	return d, nil
}

func (d *daemon) launch(ctx context.Context, program string, args []string) error {
	messages, err := os.Create(d.logFile)
	if err != nil {
		return err
	}
	defer messages.Close()
	ctx, d.terminate = context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = messages
	// The user's own settings would ask for a token, or send the jobs to a queue that is in real use.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "LLZKD_") })
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = drainTime
	if err := cmd.Start(); err != nil {
		d.terminate()
		return err
	}
	d.pid = cmd.Process.Pid
	go func() {
		_ = cmd.Wait() // an early end shows in the requests that fail, and its reason in the log
		close(d.exited)
	}()
	return nil
}

// awaitReady watches the log, which is the only place where llzkd tells the port that it got.
func (d *daemon) awaitReady(input []byte) error {
	ready := regexp.MustCompile(`(?s)proof_mib=(\d+).*msg=ready url=(\S+) jobs=(\d+)\n`)
	for {
		messages, err := os.ReadFile(d.logFile)
		if err != nil {
			return err
		}
		if match := ready.FindStringSubmatch(string(messages)); match != nil {
			estimateMiB, estimateErr := strconv.ParseInt(match[1], 10, 64)
			jobs, jobsErr := strconv.Atoi(match[3])
			d.proofEstimate, d.client, d.jobs = estimateMiB<<20, newClient(match[2], input), jobs
			return errors.Join(estimateErr, jobsErr)
		}
		select {
		case <-d.exited:
			return errors.New("it ended before it was ready")
		case <-time.After(pollPause):
		}
	}
}

// stop ends llzkd and passes on its warnings and errors, which may explain a figure or a failure.
func (d *daemon) stop() {
	if d.client != nil {
		d.http.CloseIdleConnections() // or llzkd would wait for those that never carried a request
	}
	d.terminate()
	<-d.exited
	messages, err := os.ReadFile(d.logFile)
	if err != nil {
		log.Printf("llzkd: %v", err)
	}
	expected := regexp.MustCompile(`level=INFO|development keys|no job will be proved`)
	for line := range strings.Lines(string(messages)) {
		if !expected.MatchString(line) {
			log.Print("llzkd: ", line)
		}
	}
}
