package lower

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/verify"
	"github.com/llzkc/llzkc/lower/internal/eval"
	"github.com/llzkc/llzkc/lower/internal/rows"
)

// Module verifies a module and lowers its main component to one row for each constraint, with the rows of the
// auxiliary wires that those need. A long sum that many rows repeat is such a wire, unless [Options].ExpandLongSums is
// set. The module's includes must be loaded, as [github.com/llzkc/llzkc/ir/load] does.
//
// An error that has a place in the source is, or joins, an *[ir.Error].
func Module(ctx context.Context, module *ir.Op, opts Options) (*System, error) {
	settings, err := prepare(module, opts)
	if err != nil {
		return nil, err
	}
	lower := compile
	if !settings.Revision.KeepsRestrictions() {
		lower = compileAsFirstReleased
	}
	contents, err := lower(ctx, module, settings)
	if err != nil {
		return nil, err
	}
	contents.Revision = settings.Revision
	return newSystem(contents), nil
}

// prepare verifies a module, on which the stages rely, and settles the options.
func prepare(module *ir.Op, opts Options) (stageSettings, error) {
	if module == nil {
		return stageSettings{}, errors.New("there is no module to lower")
	}
	if err := verify.Module(module); err != nil {
		return stageSettings{}, err
	}
	return opts.settle(module)
}

// compile runs the first two stages.
func compile(ctx context.Context, module *ir.Op, settings stageSettings) (handle.Contents, error) {
	progress.Step(ctx, "evaluating")
	evaluated, err := eval.Evaluate(ctx, module, settings.Options)
	if err != nil {
		return handle.Contents{}, err
	}
	progress.Step(ctx, "lowering")
	source, wiring, err := rows.Lower(ctx, evaluated, rows.Options{
		Limits:          settings.Limits,
		Revision:        settings.Revision,
		ExpandLongSums:  settings.expandsLongSums,
		AsFirstReleased: settings.AsFirstReleased,
	})
	if err != nil {
		return handle.Contents{}, err
	}
	c := &compiled.Circuit{
		Kind:    compiled.FromLLZK,
		Source:  compiled.InMemory(source),
		Outputs: wiredOutputs(evaluated.Outputs),
		Main:    evaluated.Main,
		Wiring:  wiring,
		Limits:  settings.Limits,
	}
	c.SetInputs(wiredInputs(evaluated.Inputs, wiring))
	c.Compute, err = evaluated.Compute.Slice(scalar.Witness)
	if err != nil {
		return handle.Contents{}, err
	}
	c.Assertions, err = evaluated.Constrain.Slice(scalar.Assertions)
	if err != nil {
		return handle.Contents{}, err
	}
	c.MarkAssignments = func(ctx context.Context) (*assignments.Program, error) {
		return markAssignments(ctx, module, settings)
	}
	remarkOnBuses(c, settings.Main)
	remarkOnUncomputed(c)
	if eval.HasSourceNames(settings.Main.Name.Resolve()) {
		c.MarkSourceNames()
	}
	return handle.Contents{Circuit: c, Systems: compiled.Systems{Rows: source}}, nil
}

// markAssignments evaluates @compute again, so that it shows where each signal is assigned.
func markAssignments(ctx context.Context, module *ir.Op, settings stageSettings) (*assignments.Program, error) {
	progress.Step(ctx, "finding assignments")
	marked, err := eval.Marked(ctx, module, settings.Options)
	if err != nil {
		return nil, err
	}
	code, err := marked.Slice(scalar.Witness)
	if err != nil {
		return nil, err
	}
	return assignments.New(code), nil
}

// wiredOutputs gives the outputs their wires. Those follow the constant 1 in order: see addPortWires in package rows.
func wiredOutputs(outputs []r1cs.Port) []r1cs.Port {
	next := r1cs.One + 1
	for i := range outputs {
		outputs[i].Wire = next
		next += r1cs.Wire(outputs[i].Len())
	}
	return outputs
}

// wiredInputs gives the inputs their wires. Those are not in order, since the public ones come first.
func wiredInputs(inputs []r1cs.Port, wiring *compiled.Wiring) []r1cs.Port {
	wires := wiring.Inputs
	for i := range inputs {
		if count := inputs[i].Len(); count > 0 {
			inputs[i].Wire = wires[0]
			wires = wires[count:]
		}
	}
	return inputs
}
