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

const repeatBudget = 30 * time.Second

var errLimit = errors.New("stopped at the time limit")

// A usage is the cost of one run. The zero value stands for no run.
type usage struct {
	CPU     time.Duration // user and system, with children
	Peak    int64         // resident bytes
	Stopped bool          // at the time limit, so the figures are lower bounds
	Failure string        // what a command that failed printed, and how it ended
	Output  []byte
}

// finished reports whether the command ran to its end, so that its files can be checked.
func (u usage) finished() bool { return u.CPU > 0 && !u.Stopped }

// build compiles a command of this checkout into the scratch folder.
func (b *bench) build(ctx context.Context, folder string) (string, error) {
	program := filepath.Join(b.scratch, filepath.Base(folder))
	output, err := exec.CommandContext(ctx, "go", "build", "-o", program, "github.com/llzkc/llzkc/"+folder).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building %s: %s%w", folder, output, err)
	}
	return program, nil
}

// execute runs a command once in dir. At the limit it returns errLimit. With any error it returns the usage so far.
func (b *bench) execute(ctx context.Context, dir string, limit time.Duration, args ...string) (u usage, err error) {
	var messages bytes.Buffer
	cmd := exec.CommandContext(ctx, b.meter, append([]string{limit.String()}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &messages
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	report, err := cmd.Output()
	name := filepath.Base(args[0]) + " " + strings.Join(args[1:], " ")
	if err != nil {
		return u, fmt.Errorf("%s: %.2000s", name, cmp.Or(strings.TrimSpace(messages.String()), err.Error()))
	}
	err = json.Unmarshal(report, &u)
	switch {
	case u.Stopped:
		err = fmt.Errorf("%s: %w", name, errLimit)
	case u.Failure != "":
		err = fmt.Errorf("%s: %.2000s", name, messages.String()+u.Failure)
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
	return b.execute(ctx, dir, b.limit, append([]string{b.llzkc}, args...)...)
}

func (b *bench) timeLLZKC(ctx context.Context, dir string, args ...string) (usage, error) {
	return b.median(func() (usage, error) { return b.runLLZKC(ctx, dir, args...) })
}

func (b *bench) runSnarkjs(ctx context.Context, dir string, args ...string) (usage, error) {
	if b.peers.snarkjs == nil {
		return usage{}, errors.New("snarkjs is missing")
	}
	return b.execute(ctx, dir, b.peerLimit, slices.Concat(b.peers.snarkjs, args)...)
}

// timePeer times a peer in a job's folder. One that is missing or fails has no usage.
func (b *bench) timePeer(ctx context.Context, t *table, j job, command []string, args ...string) usage {
	if b.alone || command == nil {
		return usage{}
	}
	u, err := b.median(func() (usage, error) { return b.execute(ctx, j.dir, b.peerLimit, slices.Concat(command, args)...) })
	if err != nil && !u.Stopped {
		t.skipped(j.name, err)
		return usage{}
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
