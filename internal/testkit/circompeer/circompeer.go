// Package circompeer runs circom, and compares what it makes of a program with what llzkc makes of it.
//
//	peer := circompeer.New(t)
//	program := circompeer.Program{Path: path}
//	build, err := peer.Compile(ctx, program, t.TempDir()) // a *Refusal if circom does not take the program
//	circuit, err := circuits.CompileFile(ctx, path, program.Options())
//	err = build.Compare(circuit)                          // names, public wires and rows
//	passes, err := build.CompareWitness(ctx, circuit, input)
//
// Both compilers work without optimization. A comparison that finds the two at odds returns a [*Difference]. Any
// other error means that it could not be made.
//
// The compiler is the native one that LLZKC_CIRCOM names, or else the npm build under LLZKC_NPM_DIR. Witnesses always
// come from circom's wasm generator, so they need Node.js.
package circompeer

import (
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A Peer runs circom. Goroutines may share it.
type Peer struct {
	native  string // the path of a native circom, or "" for the npm build
	npmRoot string // the folder of the npm build

	mutex sync.Mutex
	idle  []*worker
}

// New returns a peer that lasts as long as the test. If there is no circom the test is skipped, or fails when CI is
// set. Starting Node.js is slow and a peer keeps it running, so let subtests share one.
func New(t testing.TB) *Peer {
	t.Helper()
	peer := &Peer{native: os.Getenv("LLZKC_CIRCOM")}
	t.Cleanup(peer.stopWorkers)
	if peer.native == "" {
		peer.npmRoot = testenv.NPM(t, "circom2")
	}
	return peer
}

// A Program is a circom file with a main component, and the flags to compile it with.
type Program struct {
	Path        string
	IncludeDirs []string
	Prime       string // one of circom's names, or "" for bn128
	// NoWitnesses saves the time that circom takes to make its witness generator. It also hides the few faults that
	// circom finds only then.
	NoWitnesses bool
}

// Options returns those with which llzkc must make the same system as circom.
func (p Program) Options() circuits.Options {
	return circuits.Options{Optimization: circuits.O0, IncludeDirs: p.IncludeDirs, Field: p.Prime}
}

// A Difference is a way in which llzkc departs from circom.
type Difference struct {
	Message string
}

func (d *Difference) Error() string { return d.Message }

func differ(format string, args ...any) error {
	return &Difference{fmt.Sprintf(format, args...)}
}
