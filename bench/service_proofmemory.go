//go:build unix

// This file measures the memory of a proof in progress, which llzkd estimates to keep within --memory.

package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"

	"github.com/llzkc/llzkc/circuits"
)

// boundlessMiB is a --memory so large that only --jobs decides how many proofs run.
const boundlessMiB = 1 << 20

func (b *bench) measureProofMemory(ctx context.Context) {
	const title = "Service: memory of a proof"
	if runtime.GOOS != "linux" {
		fmt.Printf("\n## %s\n\nSkipped: it needs Linux's /proc.\n", title)
		return
	}
	t := newTable(title, fmt.Sprintf("Resident memory of a new llzkd, for the systems that fit a domain of 2^%d. "+
		"Idle is before its first job. The first proof is the peak with `--jobs 1` less idle, and the second is how "+
		"much more that is with `--jobs 2`. Each peak is over %d proofs for each of `--jobs`. The estimate is the "+
		"`proof_mib` that llzkd logs, in whole MiB.", b.provePower, b.repeat),
		"Circuit", "Backend", "Constraints", "Wires", "Idle", "First proof", "Second proof", "Estimate",
		"Larger to estimate")
	b.eachKeyJob(ctx, t, func(ctx context.Context, t *table, j job) error {
		for _, backend := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
			if err := b.compareProofMemory(ctx, t, j, backend); err != nil {
				return fmt.Errorf("%s: %w", backend, err)
			}
		}
		return nil
	})
}

func (b *bench) compareProofMemory(ctx context.Context, t *table, j job, backend circuits.Backend) error {
	c, err := b.compileToServe(ctx, j, backend)
	if err != nil || !b.fitsProvePower(c.size) {
		return err
	}
	if err := b.makeServedKeys(ctx, c); err != nil {
		return err
	}
	one, err := b.watchProofs(ctx, c, 1)
	if err != nil {
		return err
	}
	two, err := b.watchProofs(ctx, c, 2)
	if err != nil {
		return err
	}
	first := one.peak - one.idle
	second := two.peak - two.idle - first
	t.row(j.name, backend, c.size.Constraints, c.size.Wires, megabytes(one.idle), megabytes(first), megabytes(second),
		megabytes(one.estimate), fmt.Sprintf("%.2f", max(first, second)/one.estimate))
	return nil
}

// A footprint has the resident bytes of one llzkd, and its own estimate for a proof.
type footprint struct{ idle, peak, estimate float64 }

// watchProofs keeps a new llzkd busy with so many proofs at once.
func (b *bench) watchProofs(ctx context.Context, c servedCircuit, jobs int) (f footprint, _ error) {
	d, err := b.startDaemon(ctx, c, "--jobs", strconv.Itoa(jobs), "--memory", strconv.Itoa(boundlessMiB))
	if err != nil {
		return f, err
	}
	defer d.stop()
	f.estimate = float64(d.proofEstimate)
	if f.idle, err = processBytes(d.pid, "VmRSS"); err != nil {
		return f, err
	}
	if err := resetPeak(d.pid); err != nil { // so that the loading of the keys does not count
		return f, err
	}
	results, err := sendJobs(ctx, b.repeat*jobs, jobs, d.prove)
	if err != nil {
		return f, err
	}
	if f.peak, err = processBytes(d.pid, "VmHWM"); err != nil {
		return f, err
	}
	return f, c.verifyAll(results)
}

// processBytes reads one of the sizes that Linux keeps of a process.
func processBytes(pid int, field string) (float64, error) {
	file := fmt.Sprintf("/proc/%d/status", pid)
	var kibibytes float64
	if _, err := fmt.Sscanf(systemFact(file, field), "%f kB", &kibibytes); err != nil {
		return 0, fmt.Errorf("reading %s from %s: %w", field, file, err)
	}
	return kibibytes * 1024, nil
}

// resetPeak has Linux forget the peak of a process's resident memory. proc(5) gives the code.
func resetPeak(pid int) error {
	return os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0)
}
