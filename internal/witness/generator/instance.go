package generator

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

const (
	// fuelPerStep is how many instructions count as one of Limits.Steps. It is about what circom's code takes for one
	// statement, such as an addition and the copy of its result.
	fuelPerStep = 256
	// fuelPerRefill is how many instructions a run may keep its context and Go's collector waiting for. That is about
	// 0.1 milliseconds, and some tens if each is a load that misses the caches.
	fuelPerRefill = 1 << 18
	// probeSteps is for the questions that need no witness, and take a few instructions each.
	probeSteps = 1 << 20
)

// An instance is a generator with a memory of its own, for one goroutine. Each run has a new one, so nothing of a run
// is left for the next.
//
// After its first error it does nothing, and its calls return 0.
type instance struct {
	// An instance is also the context of its calls, which is how the functions of the host find it.
	context.Context

	limits limits.Limits
	module api.Module
	funcs  [numExports]api.Function // nil for those that the generator lacks
	memory *memory
	fuel   int64 // what the generator has not been given yet
	output output
	err    error

	stack    [3]uint64 // for the arguments and the result of a call
	division division
}

// instanceKey is the key of an instance as a value of itself.
type instanceKey struct{}

func (in *instance) Value(key any) any {
	if _, isOurs := key.(instanceKey); isOurs {
		return in
	}
	return in.Context.Value(key)
}

func instanceOf(ctx context.Context) *instance { return ctx.Value(instanceKey{}).(*instance) }

// newInstance returns an instance that may take so many steps. It must be closed.
func (g *Generator) newInstance(ctx context.Context, steps int) (*instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	pages := g.program.module.ExportedMemories()["memory"].Min()
	mem, err := newMemory(int(pages)*wasm.PageSize, maxPages(g.limits)*wasm.PageSize)
	if err != nil {
		return nil, err
	}
	in := &instance{Context: ctx, limits: g.limits, memory: mem}
	in.allow(steps)
	allocate := func(_, _ uint64) experimental.LinearMemory { return mem }
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(allocate))
	unnamed := wazero.NewModuleConfig().WithName("").WithStartFunctions()
	if in.module, err = g.program.runtime.InstantiateModule(ctx, g.program.module, unnamed); err != nil {
		mem.Free()
		return nil, invalid(err)
	}
	for i, e := range exports {
		in.funcs[i] = in.module.ExportedFunction(e.name)
	}
	return in, nil
}

// close frees the memory too.
func (in *instance) close() { _ = in.module.Close(context.Background()) }

// allow sets how many more steps the instance may take.
func (in *instance) allow(steps int) {
	in.fuel = min(int64(steps), math.MaxInt64/fuelPerStep) * fuelPerStep
}

// call calls a function of the generator, and returns its result if it has one.
func (in *instance) call(f export, args ...uint32) uint32 {
	if in.err == nil {
		in.err = in.Err() // A short function never asks for fuel, however often it is called.
	}
	if in.err != nil {
		return 0
	}
	for i, arg := range args {
		in.stack[i] = uint64(arg)
	}
	if err := in.funcs[f].CallWithStack(in, in.stack[:]); err != nil {
		if in.err == nil { // Otherwise stop has ended the call.
			in.err = in.explainTrap(err)
		}
		return 0
	}
	return uint32(in.stack[0])
}

// stop ends the generator's code from within a function of the host. A panic is wazero's way to do that, and it
// returns from call.
func (in *instance) stop(err error) {
	if in.err == nil {
		in.err = err
	}
	panic(in.err)
}

// spend takes fuel for the generator or for work that the host does for it, and stops it if there is none, or if the
// context is done.
func (in *instance) spend(fuel int64) {
	if err := in.Err(); err != nil {
		in.stop(err)
	}
	in.fuel -= fuel
	if in.fuel < 0 {
		const what = "computing the witness takes too many steps"
		in.stop(errors.New(limits.Exceeded(what, in.limits.Steps, option.Steps)))
	}
}

// refuel settles the generator's count of fuel, which is what it has left or owes, and returns its new one.
func (in *instance) refuel(stack []uint64) {
	in.spend(-int64(stack[0]))
	refill := min(in.fuel/2, fuelPerRefill) // Some stays for the host's work.
	in.fuel -= refill
	stack[0] = uint64(refill)
}

func (in *instance) tooDeep([]uint64) {
	in.stop(errors.New(limits.Exceeded("calls are nested too deeply", in.limits.CallDepth, option.CallDepth)))
}

// noWitness is the error for inputs that the circuit stops on. It is the same kind as for the circuit's source.
func (in *instance) noWitness(reason string) error {
	return &compiled.FalseError{Reason: reason + in.output.trace()}
}

// errOutOfBounds does not say that the statement is false, since a damaged generator gives it too.
var errOutOfBounds = errors.New("the witness generator reached outside its memory; an index may be out of range")

// explainTrap words an error with which wazero has ended a call. Only its text tells which one it is.
func (in *instance) explainTrap(err error) error {
	trap, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "wasm error: "), "\n")
	switch trap {
	case "stack overflow":
		return errors.New("the witness generator has run out of stack: its calls are nested too deeply")
	case "integer divide by zero":
		return in.noWitness(`integer division by zero, in a \ or a %`)
	case "out of bounds memory access":
		return errOutOfBounds
	}
	return fmt.Errorf("the witness generator crashed: %s", trap)
}

// readField returns the field whose prime is in the shared cell.
func (in *instance) readField(address uint32, size uint64) (*field.Field, error) {
	if size > field.MaxBits/8 {
		return nil, notGenerator(fmt.Sprintf("its prime has more than %d bits", field.MaxBits))
	}
	cell, ok := in.memory.at(address, int(size))
	if !ok {
		return nil, notGenerator("its prime is outside its memory")
	}
	f, err := field.New(fromLittleEndian(cell))
	if err != nil {
		return nil, notGenerator(err.Error())
	}
	if f.Bytes() != len(cell) {
		return nil, notGenerator(fmt.Sprintf("it takes %d bytes for a prime of %d bits", size, f.Bits()))
	}
	return f, nil
}

func fromLittleEndian(b []byte) *big.Int {
	b = slices.Clone(b)
	slices.Reverse(b)
	return new(big.Int).SetBytes(b)
}
