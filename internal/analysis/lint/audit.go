package lint

// This file has what the checks that reason about values share: [Audit.Verdicts] and [Audit.ZeroDivisors].

import (
	"context"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/forge"
	"github.com/llzkc/llzkc/internal/analysis/unique"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
)

// An Audit knows which variables of a circuit its inputs are proved to determine.
type Audit struct {
	circuit *compiled.Circuit
	merged  *equations.Circuit
	state   *bounds.State
	inputs  []equations.Var
	// lacksInputs says that there may be inputs beside those. Two witnesses that agree on the others may differ in
	// those.
	lacksInputs bool
	proof       *unique.Proof
}

// NewAudit proves what it can.
func NewAudit(ctx context.Context, c *compiled.Circuit, merged *equations.Circuit) (_ *Audit, err error) {
	private, areAll := c.CertainPrivateInputs()
	a := &Audit{
		circuit:     c,
		merged:      merged,
		state:       bounds.Survey(merged.System),
		inputs:      merged.Inputs(c.Source.PublicInputs + private),
		lacksInputs: !areAll,
	}
	question := unique.Question{Inputs: a.inputs, Outputs: merged.Outputs(), Parts: a.parts()}
	if a.proof, err = unique.Prove(ctx, a.state, question); err != nil {
		return nil, err
	}
	a.proof.Suspects = a.bySite(a.proof.Suspects)
	return a, nil
}

// parts returns the rows of each subcomponent with those within it. A .r1cs file does not have its rows in such order.
func (a *Audit) parts() (parts []unique.Part) {
	if a.circuit.Kind == compiled.FromR1CS {
		return nil
	}
	t := newTree(a.circuit, a.merged.Source)
	var open []*component // those whose rows have begun and not ended, from main inwards
	var starts []int
	closeAround := func(next *component, end int) {
		for len(open) > 1 && !open[len(open)-1].contains(next) {
			last := len(open) - 1
			parts = append(parts, unique.Part{First: starts[last], End: end})
			open, starts = open[:last], starts[:last]
		}
	}
	for row, sourceRow := range a.merged.SourceRow {
		owner := t.ofRow(sourceRow)
		closeAround(owner, row)
		depth := len(open)
		for c := owner; c != nil && c.depth >= depth; c = c.parent {
			open, starts = slices.Insert(open, depth, c), append(starts, row)
		}
	}
	closeAround(t.components[0], len(a.merged.Rows))
	return slices.Compact(parts)
}

// siteOfRow tells the rows of one statement from others. In a .r1cs file, each row has its own.
func (a *Audit) siteOfRow(row int32) uint32 {
	return a.merged.Source.Origin(int(a.merged.SourceRow[row])).Site
}

// bySite puts the first suspect of each statement before the second of any, and so on. A thousand copies of a harmless
// component then do not keep the search from the one that is faulty.
func (a *Audit) bySite(suspects []unique.Suspect) []unique.Suspect {
	var rounds [][]unique.Suspect
	seen := map[uint32]int{}
	for _, suspect := range suspects {
		site := a.siteOfRow(suspect.Row)
		round := seen[site]
		seen[site]++
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], suspect)
	}
	return slices.Concat(rounds...)
}

// generator returns the circuit's witness code, or nil if it has none.
func (a *Audit) generator(ctx context.Context) forge.Generator {
	if a.circuit.Kind == compiled.FromR1CS {
		return nil
	}
	return func(inputs []*big.Int) forge.Witness {
		solution, err := a.compute(ctx, inputs, witness.Options{})
		if err != nil {
			return nil
		}
		return a.merged.Values(solution.Assignment)
	}
}

// Witness code gets baseSteps, and stepsPerTerm for each term of the rows. A made-up input can keep a loop from ending,
// and the circuit's own limit would allow that minutes.
const (
	baseSteps    = 20_000_000
	stepsPerTerm = 200
)

// compute runs the witness code on values for the inputs, in the order of their wires.
func (a *Audit) compute(ctx context.Context, inputs []*big.Int, opts witness.Options) (witness.Solution, error) {
	c := *a.circuit
	c.Limits.Steps = int(min(int64(c.Limits.Steps), baseSteps+stepsPerTerm*int64(a.merged.Terms)))
	pool := c.Source.Pool.Scratch(c.Source.Wires)
	given := compiled.Given{Inputs: make([]field.Value, len(c.Wiring.Inputs))}
	for i, w := range c.Wiring.Inputs {
		given.Inputs[i] = pool.FromBig(inputs[int(w)-1-c.Source.Outputs])
	}
	return witness.Solve(ctx, &c, pool, given, opts)
}

// valuesOf is equations.Circuit.Values, but takes and returns nil.
func (a *Audit) valuesOf(given *r1cs.Assignment) forge.Witness {
	if given == nil {
		return nil
	}
	return a.merged.Values(*given)
}

// inputWires returns the wires of the inputs.
func (a *Audit) inputWires() []r1cs.Wire {
	wires := make([]r1cs.Wire, len(a.inputs))
	for i := range wires {
		wires[i] = r1cs.Wire(1 + a.merged.Source.Outputs + i)
	}
	return wires
}
