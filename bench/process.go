//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	meterCommand = "-meter"
	repeatBudget = 30 * time.Second
)

var errLimit = errors.New("stopped at the time limit")

// A usage is the cost of one run. The zero value stands for no run.
type usage struct {
	CPU     time.Duration // user and system, with children
	Peak    int64         // resident bytes
	Stopped bool          // at the time limit, so the figures are lower bounds
	Output  []byte
}

// finished reports whether the command ran to its end, so that its files can be checked.
func (u usage) finished() bool { return u.CPU > 0 && !u.Stopped }

// meter runs a command and prints its usage. It is a process of its own because a child's peak
// memory starts at its parent's, and the benchmark itself grows large.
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
	if err != nil && !stopped {
		return fmt.Errorf("%s%w", &output, err)
	}
	state := cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is an int32 on 32-bit targets
	u := usage{state.UserTime() + state.SystemTime(), peak, stopped, output.Bytes()}
	if runtime.GOOS != "darwin" {
		u.Peak *= 1024
	}
	return json.NewEncoder(os.Stdout).Encode(u)
}

// execute runs a command once in dir. At the limit it returns errLimit and the usage so far.
func execute(ctx context.Context, dir string, limit time.Duration, args ...string) (u usage, err error) {
	self, err := os.Executable()
	if err != nil {
		return u, err
	}
	var messages bytes.Buffer
	cmd := exec.CommandContext(ctx, self, append([]string{meterCommand, limit.String()}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &messages
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	report, err := cmd.Output()
	name := filepath.Base(args[0]) + " " + strings.Join(args[1:], " ")
	if err != nil {
		return u, fmt.Errorf("%s: %.2000s", name, cmp.Or(strings.TrimSpace(messages.String()), err.Error()))
	}
	err = json.Unmarshal(report, &u)
	if u.Stopped {
		err = fmt.Errorf("%s: %w", name, errLimit)
	}
	return u, err
}

// median repeats a run and returns the one with the median CPU time.
func (b *bench) median(once func() (usage, error)) (usage, error) {
	var runs []usage
	for start := time.Now(); len(runs) < b.repeat && time.Since(start) < repeatBudget; {
		u, err := once()
		if err != nil {
			return u, err
		}
		runs = append(runs, u)
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.CPU, b.CPU) })
	return runs[len(runs)/2], nil
}

func (b *bench) runLLZKC(ctx context.Context, dir string, args ...string) (usage, error) {
	return execute(ctx, dir, b.limit, append([]string{b.llzkc}, args...)...)
}

func (b *bench) timeLLZKC(ctx context.Context, dir string, args ...string) (usage, error) {
	return b.median(func() (usage, error) { return b.runLLZKC(ctx, dir, args...) })
}

func (b *bench) runSnarkjs(ctx context.Context, dir string, args ...string) (usage, error) {
	if b.peers.snarkjs == nil {
		return usage{}, errors.New("snarkjs is missing")
	}
	return execute(ctx, dir, b.peerLimit, slices.Concat(b.peers.snarkjs, args)...)
}

// timePeer times a peer in a job's folder. One that is missing or fails has no usage.
func (b *bench) timePeer(ctx context.Context, t *table, j job, command []string, args ...string) usage {
	if b.alone || command == nil {
		return usage{}
	}
	u, err := b.median(func() (usage, error) { return execute(ctx, j.dir, b.peerLimit, slices.Concat(command, args)...) })
	if !u.Stopped {
		t.skipped(j.name, err)
	}
	return u
}

// timeCall measures the CPU time of a call in this process.
func timeCall(call func() error) (usage, error) {
	runtime.GC()
	var before, after syscall.Rusage
	err := errors.Join(syscall.Getrusage(syscall.RUSAGE_SELF, &before), call(), syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return usage{CPU: time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())}, err
}
