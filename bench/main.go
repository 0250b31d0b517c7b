//go:build unix

// Command bench measures llzkc beside circom, snarkjs, rapidsnark and gnark, and prints Markdown tables.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/consensys/gnark/logger"
)

// A bench is one run of the benchmarks.
type bench struct {
	options
	scratch  string
	meter    string // the program that runs each command and reports its usage
	peers    peers
	failures []error
}

func main() {
	log.SetFlags(0)
	logger.Disable()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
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
	b.scratch, err = os.MkdirTemp("", "llzkc-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	b.meter, err = b.build(ctx, "bench/internal/meter")
	if err != nil {
		return err
	}
	if err := b.installPackages(ctx); err != nil {
		return err
	}
	if b.write != "" {
		return b.writeCircuits()
	}
	if err := os.Setenv("LLZKC_CACHE_DIR", b.llzkcCache()); err != nil {
		return err
	}
	if b.llzkc == "" {
		b.llzkc, err = b.build(ctx, "cmd/llzkc")
		if err != nil {
			return err
		}
	}
	if b.llzkd == "" && slices.Contains(b.measure, "service") {
		b.llzkd, err = b.build(ctx, "cmd/llzkd")
		if err != nil {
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

// llzkcCache is where llzkc keeps compiled .wasm files during this run, apart from the user's own.
func (b *bench) llzkcCache() string { return filepath.Join(b.scratch, "llzkc-cache") }

var measurements = map[string]func(*bench, context.Context){
	"compile":   (*bench).measureCompile,
	"witness":   (*bench).measureWitness,
	"rows":      (*bench).measureRows,
	"gnark":     (*bench).measureGnarkRows,
	"prove":     (*bench).measureProve,
	"levels":    (*bench).measureLevels,
	"lookups":   (*bench).measureLookups,
	"zkey":      (*bench).measureZkey,
	"wasm":      (*bench).measureWasm,
	"fullprove": (*bench).measureFullProve,
	"setup":     (*bench).measureSetup,
	"corpus":    (*bench).measureCorpus,
	"scaling":   (*bench).measureScaling,
	"service":   (*bench).measureService,
}

// record puts a failure in the table and the exit status, and lets the other measurements go on.
func (b *bench) record(ctx context.Context, t *table, name string, err error) {
	if err != nil && ctx.Err() == nil {
		t.row(name, "**failed**")
		b.failures = append(b.failures, fmt.Errorf("%s, %s: %w", t.title, name, err))
	}
}
