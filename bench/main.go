//go:build unix

// Command bench measures llzkc beside circom, snarkjs and gnark, and prints Markdown tables.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/consensys/gnark/logger"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

// A bench is one run of the benchmarks.
type bench struct {
	options
	scratch  string
	peers    peers
	failures []error
}

// A job is a workload of one size, written to a folder.
type job struct {
	workload.Workload
	n   int
	dir string
}

func (j job) String() string { return fmt.Sprintf("%s-%d", j.Name, j.n) }

func (j job) path(name string) string { return filepath.Join(j.dir, name) }

func main() {
	log.SetFlags(0)
	logger.Disable()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if len(os.Args) > 1 && os.Args[1] == meterCommand {
		err = meter(ctx, os.Args[2], os.Args[3:])
	} else {
		err = run(ctx, os.Args[1:])
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) (err error) {
	b := new(bench)
	b.options, err = parseOptions(args)
	if err != nil {
		return err
	}
	if b.write != "" {
		return b.writeCircuits()
	}
	b.scratch, err = os.MkdirTemp("", "llzkc-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.llzkc == "" {
		b.llzkc = filepath.Join(b.scratch, "llzkc")
		if _, err := execute(ctx, ".", 0, "go", "build", "-o", b.llzkc, "github.com/llzkc/llzkc/cmd/llzkc"); err != nil {
			return err
		}
	}
	b.findPeers(ctx)
	b.printHeader(ctx)
	for _, name := range b.measure {
		measurements[name](b, ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return errors.Join(b.failures...)
}

var measurements = map[string]func(*bench, context.Context){
	"compile": (*bench).measureCompile,
	"witness": (*bench).measureWitness,
	"rows":    (*bench).measureRows,
	"prove":   (*bench).measureProve,
	"corpus":  (*bench).measureCorpus,
	"scaling": (*bench).measureScaling,
}

// sizes lists the chosen sizes of a workload or shape.
func (b *bench) sizes(w workload.Workload) (sizes []int) {
	if w.IsShape() {
		return []int{max(1, int(float64(w.FullSize)*b.shapeScale))}
	}
	for _, rows := range b.rows {
		sizes = append(sizes, w.SizeFor(rows))
	}
	return sizes
}

func newJob(parent string, w workload.Workload, n int) (job, error) {
	j := job{Workload: w, n: n}
	j.dir = filepath.Join(parent, j.String())
	return j, w.Write(j.dir, n)
}

func (b *bench) writeCircuits() error {
	for _, w := range b.workloads {
		for _, n := range b.sizes(w) {
			j, err := newJob(b.write, w, n)
			if err != nil {
				return err
			}
			fmt.Printf("%s: %d rows at -O 0\n", j.dir, w.Rows(n))
		}
	}
	return nil
}

// eachJob measures the workloads that have peers, at the given sizes, and prints the table.
func (b *bench) eachJob(ctx context.Context, t *table, sizes func(workload.Workload) []int, measure func(job) error) {
	for _, w := range b.workloads {
		if w.IsShape() {
			continue
		}
		for _, n := range sizes(w) {
			j, err := newJob(b.scratch, w, n)
			if err == nil {
				err = measure(j)
			}
			b.record(ctx, t, j.String(), err)
			os.RemoveAll(j.dir)
		}
	}
}

// record puts a failure in the table and the exit status, and lets the other measurements go on.
func (b *bench) record(ctx context.Context, t *table, name string, err error) {
	if err != nil && ctx.Err() == nil {
		t.row(name, "**failed**")
		b.failures = append(b.failures, fmt.Errorf("%s, %s: %w", t.title, name, err))
	}
}
