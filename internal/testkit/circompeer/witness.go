package circompeer

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Witness is what circom's generator made of an input.
type Witness struct {
	// Failure says why there are no values that satisfy the constraints, or is "" if there are.
	Failure string
	// Log has the lines that the program printed, also before a failure.
	Log string

	wires  map[string]r1cs.Wire
	values r1cs.Assignment
}

// Value returns that of a signal such as "main.out[0]", or nil if there is no such signal or the witness has failed.
func (w *Witness) Value(name string) *big.Int {
	wire, known := w.wires[name]
	if !known {
		return nil
	}
	return w.values.Pool.Big(w.values.Values[wire])
}

// Witness runs circom's generator on an input in JSON. JavaScript rounds a bare number above 2^53, so give such
// values as strings, as [Input] does.
func (b *Build) Witness(ctx context.Context, input []byte) (*Witness, error) {
	dir, err := os.MkdirTemp(b.dir, "witness")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	job := request{
		Job:       "witness",
		Generator: filepath.Join(b.dir, b.stem+"_js", b.stem+".wasm"),
		Input:     string(input),
		WTNS:      filepath.Join(dir, "witness.wtns"),
	}
	run, err := b.peer.ask(ctx, job)
	if err != nil {
		return nil, err
	}
	if run.Failure != "" {
		return &Witness{Failure: run.Failure, Log: run.Output}, nil
	}
	values, err := b.readValues(job.WTNS)
	if err != nil {
		return nil, fmt.Errorf("reading circom's witness: %w", err)
	}
	// The generator does not check the constraint of a <==, and no proof can be made if one is false.
	row, holds := b.system.Check(values)
	if !holds {
		return &Witness{Failure: "its values break the constraint " + b.system.spell(row), Log: run.Output}, nil
	}
	return &Witness{Log: run.Output, wires: b.system.wires, values: values}, nil
}

func (b *Build) readValues(path string) (r1cs.Assignment, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return r1cs.Assignment{}, err
	}
	values, err := iden3.ReadWitness(data, b.system.Pool)
	if err != nil {
		return r1cs.Assignment{}, err
	}
	if len(values.Values) != b.system.Wires {
		return r1cs.Assignment{}, fmt.Errorf("it has %d values for %d wires", len(values.Values), b.system.Wires)
	}
	return values, nil
}

// CompareWitness gives an input to circom's generator and to the circuit, which may be optimized. They agree if both
// fail, or if both pass with the same value for every signal and the same log. It is an error if llzkc finds the
// input malformed, so that a mistake in a test does not count as agreement.
func (b *Build) CompareWitness(ctx context.Context, circuit *circuits.Circuit, input []byte) (passes bool, _ error) {
	theirs, err := b.Witness(ctx, input)
	if err != nil {
		return false, err
	}
	var log strings.Builder
	options := circuits.WitnessOptions{Reduce: true, Log: &log}
	ours, failure := circuit.Witness(ctx, circuits.InputJSON("the input", input), options)
	_, isMalformed := errors.AsType[*circuits.InputError](failure)
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case failure != nil && theirs.Failure == "":
		return false, differ("circom has a witness, but llzkc fails: %v", failure)
	case failure == nil && theirs.Failure != "":
		return false, differ("llzkc has a witness, but circom fails: %s", theirs.Failure)
	case isMalformed:
		return false, failure
	case failure != nil:
		return false, compareLogsOfFailures(theirs.Log, log.String())
	}
	if err := compareValues(theirs, ours); err != nil {
		return false, err
	}
	if theirs.Log != log.String() {
		return false, differentLogs(theirs.Log, log.String())
	}
	return true, nil
}

func compareValues(theirs *Witness, ours *circuits.Witness) error {
	signals := 0
	for name, value := range ours.Signals() {
		want := theirs.Value(name)
		if want == nil {
			return differ("only llzkc has the signal %s", name)
		}
		if want.Cmp(value) != 0 {
			return differ("%s is %v in circom and %v in llzkc", name, want, value)
		}
		signals++
	}
	if signals != len(theirs.wires) {
		return differ("the witness has %d signals in circom and %d in llzkc", len(theirs.wires), signals)
	}
	return nil
}

// compareLogsOfFailures lets one log go on after the other has ended. circom stops at a false ===, while llzkc checks
// the constraints once it has all values.
func compareLogsOfFailures(theirs, ours string) error {
	if strings.HasPrefix(ours, theirs) || strings.HasPrefix(theirs, ours) {
		return nil
	}
	return differentLogs(theirs, ours)
}

func differentLogs(theirs, ours string) error {
	return differ("the logs differ\ncircom: %.2000q\nllzkc:  %.2000q", theirs, ours)
}
