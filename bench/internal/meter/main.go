//go:build unix

// Command meter takes a time limit and a command, runs it, and prints its usage as JSON. It is a small program of its
// own because a child's peak memory starts at its parent's, and the benchmark is larger than some of its peers.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// A usage has the fields of the benchmark's type of that name, which reads it.
type usage struct {
	CPU     time.Duration
	Peak    int64
	Stopped bool
	Failure string
	Output  []byte
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: meter LIMIT COMMAND...")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := meter(ctx, os.Args[1], os.Args[2:])
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func meter(ctx context.Context, limit string, args []string) error {
	duration, err := time.ParseDuration(limit)
	if err != nil {
		return err
	}
	if duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, duration)
		defer cancel()
	}
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = &output, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	err = cmd.Run()
	stopped := err != nil && cmd.ProcessState != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
	state := cmd.ProcessState
	if state == nil {
		return err // it did not start
	}
	failure := ""
	if err != nil && !stopped {
		failure = fmt.Sprint(&output, err)
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is an int32 on 32-bit targets
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return json.NewEncoder(os.Stdout).Encode(usage{state.UserTime() + state.SystemTime(), peak, stopped, failure, output.Bytes()})
}
