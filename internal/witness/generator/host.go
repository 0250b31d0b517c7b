package generator

// This file has all that a generator can ask of the host, beside arithmetic.

import (
	"context"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/llzkc/llzkc/internal/witness/wasm"
)

const (
	// circomModule is where circom's code imports from.
	circomModule = "runtime"
	// ownModule is where the code that llzkc adds imports from. A file that does so itself is refused.
	ownModule = "llzkc"
)

// A hostFunc is a function that a generator can import. It finds its arguments on the stack, and leaves its result
// there.
type hostFunc struct {
	name string
	wasm.Type
	steps int // what a call counts as, unless run spends fuel itself
	run   func(in *instance, stack []uint64)
}

func (f hostFunc) asImport() wasm.Func {
	return wasm.Func{From: ownModule, Name: f.name, Type: f.Type, Cost: f.steps * fuelPerStep}
}

func instantiateHost(ctx context.Context, r wazero.Runtime, module string, funcs []hostFunc) error {
	builder := r.NewHostModuleBuilder(module)
	for _, f := range funcs {
		run := func(ctx context.Context, stack []uint64) { f.run(instanceOf(ctx), stack) }
		builder.NewFunctionBuilder().
			WithGoFunction(api.GoFunc(run), []api.ValueType(f.Params), []api.ValueType(f.Results)).
			Export(f.name)
	}
	_, err := builder.Instantiate(ctx)
	return err
}

// circomFuncs returns those that circom's code imports. Before 2.0.7 it has only the first two.
func circomFuncs() []hostFunc {
	return []hostFunc{
		{name: "exceptionHandler", Type: wasm.Type{Params: i32}, run: (*instance).raise},
		{name: "showSharedRWMemory", run: (*instance).logValue},
		{name: "writeBufferMessage", run: (*instance).logMessage},
		{name: "printErrorMessage", run: (*instance).notePlace},
	}
}

// meterFuncs returns the two that [wasm.Metering] needs.
func meterFuncs() (refuel, tooDeep hostFunc) {
	refuel = hostFunc{name: "refuel", Type: wasm.Type{Params: wasm.I64, Results: wasm.I64}, run: (*instance).refuel}
	tooDeep = hostFunc{name: "tooDeep", run: (*instance).tooDeep}
	return refuel, tooDeep
}

// The codes of circom's exceptions.
const (
	signalNotFound = iota + 1
	tooManySignals
	signalAlreadySet
	assertFailed
	notEnoughMemory
	inputOutOfBounds
	arrayOutOfBounds
)

// raise ends the run with one of circom's exceptions.
func (in *instance) raise(stack []uint64) {
	switch code := uint32(stack[0]); code {
	case assertFailed:
		if len(in.output.places) == 0 {
			in.notePlace(nil) // Before circom 2.0.7 the message is just left in its buffer.
		}
		in.stop(in.noWitness("an assertion or a constraint fails"))
	case notEnoughMemory:
		in.stop(tooMuchMemory(in.limits))
	case arrayOutOfBounds:
		in.stop(in.noWitness("an index is out of range"))
	case signalNotFound, tooManySignals, signalAlreadySet, inputOutOfBounds:
		in.stop(fmt.Errorf("the witness generator refuses an input that it knows (circom's exception %d)", code))
	default:
		in.stop(errors.New("the witness generator stopped with an exception that circom 2.2 does not have"))
	}
}
