package generator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Run computes a witness. The inputs are values of pool, which must be over the generator's prime, and so is the
// witness. log, if it is not nil, gets each line of the circuit's logs in one Write.
//
// If the circuit stops on the inputs, as at a failed assertion or an integer division by zero, the error is a
// [*compiled.FalseError]. Run does not know the rows, and so cannot check the witness against them.
func (g *Generator) Run(
	ctx context.Context, inputs []compiled.NamedInput, pool *field.Pool, log io.Writer,
) (r1cs.Assignment, error) {
	defer runtime.KeepAlive(g) // The machine code goes when g does.
	values, err := g.run(ctx, inputs, pool, log)
	if failure, isFalse := errors.AsType[*compiled.FalseError](err); isFalse {
		return r1cs.Assignment{}, &compiled.FalseError{Reason: g.name + ": " + failure.Reason}
	}
	if err != nil {
		return r1cs.Assignment{}, withName(ctx, g.name, err)
	}
	return r1cs.Assignment{Pool: pool, Values: values}, nil
}

func (g *Generator) run(
	ctx context.Context, inputs []compiled.NamedInput, pool *field.Pool, log io.Writer,
) ([]field.Value, error) {
	if pool.Prime().Cmp(g.Prime()) != 0 {
		return nil, fmt.Errorf("the witness generator is for the prime %v, not %v", g.Prime(), pool.Prime())
	}
	if err := g.checkInputs(inputs); err != nil {
		return nil, err
	}
	in, err := g.newInstance(ctx, g.maxSteps())
	if err != nil {
		return nil, err
	}
	defer in.close()
	in.output = output{log: log, logsLines: g.program.logsLines, cell: g.sharedCell, cellSize: g.field.Bytes()}

	const noSanityCheck = 0 // circom ignores it.
	in.call(start, noSanityCheck)
	for _, input := range inputs {
		g.setInput(in, input, pool)
	}
	values := g.readWitness(in, pool)
	return values, in.err
}

// maxSteps returns how many steps a run may take. A wire counts as several signals, since most signals are optimized
// away, and circom's code fills whole arrays of variables where the witness machine would not. Arithmetic on big
// integers, which is the most that real circuits do for a wire, then takes a third of the limit.
func (g *Generator) maxSteps() int {
	const signalsPerWire = 8
	return limits.Product(g.limits.Steps, limits.WitnessScale(limits.Product(g.wires, signalsPerWire)))
}

// checkInputs refuses what a generator would not notice: without its last input it computes nothing, and says nothing.
func (g *Generator) checkInputs(inputs []compiled.NamedInput) error {
	given := map[string]bool{}
	total := 0
	for _, input := range inputs {
		if size, _ := g.InputSize(input.Name); size != len(input.Values) {
			return fmt.Errorf("input %.200q takes %d values, not %d", input.Name, size, len(input.Values))
		}
		if given[input.Name] {
			return fmt.Errorf("input %.200q is given twice", input.Name)
		}
		given[input.Name] = true
		total += len(input.Values)
	}
	for _, input := range inputs {
		if bus := input.Bus(); bus != "" && given[bus] {
			return fmt.Errorf("input %.200q is given twice, since it is a part of %.200q", input.Name, bus)
		}
	}
	if total != g.InputCount() {
		return fmt.Errorf("the witness generator takes %d values as its inputs, not %d", g.InputCount(), total)
	}
	return nil
}

// cell returns the shared cell. It is good until the next call, which may move the memory.
func (g *Generator) cell(in *instance) []byte {
	cell, _ := in.memory.at(g.sharedCell, g.field.Bytes()) // Open has checked it, and a memory never shrinks.
	return cell
}

func (g *Generator) setInput(in *instance, input compiled.NamedInput, pool *field.Pool) {
	high, low := hashName(input.Name)
	for i, v := range input.Values {
		pool.AppendBytes(g.cell(in)[:0], v)
		in.call(setInputSignal, high, low, uint32(i))
	}
}

// readWitness leaves any error in the instance.
func (g *Generator) readWitness(in *instance, pool *field.Pool) []field.Value {
	if in.err != nil {
		return nil
	}
	values := make([]field.Value, g.wires)
	for wire := range values {
		in.call(getWitness, uint32(wire))
		if in.err != nil {
			return nil
		}
		var isReduced bool
		if values[wire], isReduced = pool.FromBytes(g.cell(in)); !isReduced {
			in.err = fmt.Errorf("the witness generator gives wire %d a value that is not below the prime", wire)
			return nil
		}
	}
	if !pool.Equal(values[r1cs.One], field.One) {
		in.err = errors.New("the witness generator gives wire 0 another value than the constant 1")
	}
	return values
}
