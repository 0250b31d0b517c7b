package witness

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

// Carry takes the wires a of one circuit FromLLZK to another that was compiled from the same source. The two share
// their inputs and signals, but not their auxiliary wires. It checks the rows, and returns the wires even if one fails.
func Carry(from *compiled.Circuit, a r1cs.Assignment, to *compiled.Circuit) (r1cs.Assignment, error) {
	pool := to.Source.Pool.Scratch(to.Source.Wires)
	memory := make([]field.Value, max(from.Main.Size, to.Main.Size))
	for wire, slot := range from.Wiring.Slots {
		if slot != compiled.NoSlot {
			memory[slot] = pool.Import(a.Pool, a.Values[wire])
		}
	}
	inputs := make([]field.Value, len(from.Wiring.Inputs))
	for i, wire := range from.Wiring.Inputs {
		inputs[i] = pool.Import(a.Pool, a.Values[wire])
	}
	carried, err := assignWires(to, pool, memory, inputs)
	if err != nil {
		return r1cs.Assignment{}, err
	}
	return carried, to.Check(carried)
}

// assignWires takes the wires from the inputs and from main's memory, and computes the auxiliary ones.
func assignWires(c *compiled.Circuit, pool *field.Pool, memory, inputs []field.Value) (r1cs.Assignment, error) {
	wiring := c.Wiring
	a := r1cs.Assignment{Pool: pool, Values: grow.Make[[]field.Value](len(wiring.Slots), len(wiring.Slots))}
	a.Values[r1cs.One] = field.One
	for wire, slot := range wiring.Slots {
		if slot != compiled.NoSlot {
			a.Values[wire] = memory[slot]
		}
	}
	for i, wire := range wiring.Inputs {
		a.Values[wire] = inputs[i]
	}
	if len(wiring.Unknowns) == 0 {
		for i := range wiring.Hints {
			ApplyHint(&wiring.Hints[i], a)
		}
		return a, nil
	}
	rows, err := c.Source.Load()
	if err != nil {
		return r1cs.Assignment{}, err
	}
	if unsolved := solveUnknowns(wiring, rows, a); unsolved != nil {
		return r1cs.Assignment{}, ir.Errorf(c.Compute.Sites[unsolved.Site].Pos,
			"cannot solve for this llzk.nondet: no constraint is linear in it alone, and no weighted sum of "+
				"range-checked values determines it; compute it in @compute and store it in a member")
	}
	return a, nil
}
