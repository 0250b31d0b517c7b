// Package generator runs the .wasm witness generators that circom 2 writes.
//
//	g, err := generator.Open(ctx, "circuit.wasm", code, generator.Options{})
//	witness, err := g.Run(ctx, inputs, pool, os.Stderr)
//
// A generator is a stranger's program. It runs in wazero, with a memory of its own and nothing of the host but the
// functions in host.go. Open rewrites it first, so that it counts its own steps (see [wasm.Metering]), and so
// that circom's arithmetic runs faster (see library.go).
//
// These terms are circom's:
//
//   - The shared cell is the place in the generator's memory through which field elements go in and out, one at a time.
//   - The generator knows an input by a hash of its name, so it can be asked about a name and cannot list them.
//   - It computes the witness when it gets the last input, or in init if it takes none.
package generator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// Options are those of [Open].
type Options struct {
	Limits limits.Limits
	// CacheDir is a folder in which machine code is kept for later processes. It is made if need be, and not used if
	// anyone but the user may write to it. If it is empty, nothing is written.
	CacheDir string
}

// A Generator is a compiled witness generator. Goroutines may share it, and it needs no closing.
type Generator struct {
	name    string
	limits  limits.Limits
	program *program

	field      *field.Field
	wires      int
	sharedCell uint32 // its address
	inputs     inputIndex
}

// Is reports whether data starts as WebAssembly does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(wasm.Magic)) }

// Open compiles a generator. Errors call it by name. It keeps no reference to code.
func Open(ctx context.Context, name string, code []byte, opts Options) (*Generator, error) {
	if err := opts.Limits.Check(); err != nil {
		return nil, err
	}
	opts.Limits = opts.Limits.WithDefaults()
	m, err := decode(code, opts.Limits)
	if err != nil {
		return nil, withName(ctx, name, err)
	}
	p, err := newProgram(ctx, m, opts)
	if err != nil {
		return nil, withName(ctx, name, err)
	}
	g := &Generator{name: name, limits: opts.Limits, program: p}
	if err := g.describe(ctx, len(code)); err != nil {
		p.close()
		if failure, isFalse := errors.AsType[*compiled.FalseError](err); isFalse { // There is no statement yet.
			err = notGenerator("it fails before it has any input: " + failure.Reason)
		}
		return nil, withName(ctx, name, err)
	}
	runtime.AddCleanup(g, (*program).close, p)
	return g, nil
}

// withName puts the name of the file before an error, unless the context has caused it.
func withName(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return ctx.Err()
	}
	return fmt.Errorf("%s: %w", name, err)
}

// describe asks the generator for all that does not depend on the inputs.
func (g *Generator) describe(ctx context.Context, fileSize int) error {
	probe, err := g.newInstance(ctx, probeSteps) // It is closed with the program.
	if err != nil {
		return err
	}
	version := probe.call(getVersion)
	wires := probe.call(getWitnessSize)
	cellSize := 4 * uint64(probe.call(getFieldNumLen32))
	g.sharedCell = probe.call(getSharedRWMemoryStart)
	probe.call(getRawPrime)
	switch {
	case probe.err != nil:
		return probe.err
	case version != 2:
		return fmt.Errorf("it is a witness generator of circom %d, and llzkc runs those of circom 2", version)
	case wires == 0 || int64(wires) > int64(fileSize): // The file says for each wire which signal it is.
		return notGenerator(fmt.Sprintf("it claims %d wires in %d bytes", wires, fileSize))
	case int64(wires) > int64(g.limits.ArraySize):
		return errors.New(limits.Exceeded("the witness has too many wires", g.limits.ArraySize, option.ArraySize))
	}
	g.wires = int(wires)
	if g.field, err = probe.readField(g.sharedCell, cellSize); err != nil {
		return err
	}
	return g.inputs.open(probe, g.sharedCell+uint32(cellSize))
}

// Prime returns the modulus of the generator's field.
func (g *Generator) Prime() *big.Int { return g.field.Prime() }

// Wires returns the number of values in a witness, with the constant 1.
func (g *Generator) Wires() int { return g.wires }

// InputCount returns the number of field elements in all inputs together.
func (g *Generator) InputCount() int { return g.inputs.count }

// InputSize returns the number of field elements in an input. The name of a bus and the whole paths of its signals,
// such as "p" and "p[1].x", are all inputs. An input of size 0 is not found.
func (g *Generator) InputSize(name string) (count int, found bool) {
	defer runtime.KeepAlive(g)
	count = g.inputs.size(name)
	return count, count > 0
}
