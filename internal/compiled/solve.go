package compiled

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// A Solution is an assignment of the wires of Source, with the memory that it was taken from.
type Solution struct {
	r1cs.Assignment
	Memory []field.Value
}

// Solve computes all wires of Source, which must not be imported. pool is a scratch pool made from
// Source's, and holds leaves: those of all inputs, in the order of the arguments. With check,
// every row is checked too, and the solution is returned even if one fails.
func (c *Circuit) Solve(ctx context.Context, pool *field.Pool, leaves []field.Value, check bool) (Solution, error) {
	return c.SolveGiven(ctx, pool, inputs.Values{Inputs: leaves}, check)
}

// SolveGiven is Solve for an input that may give members too. @compute finds them in place, and must leave
// them as they are. If it does not, the error is that of a row which the given values break, or else a
// *ConflictError.
func (c *Circuit) SolveGiven(
	ctx context.Context, pool *field.Pool, given inputs.Values, check bool,
) (_ Solution, err error) {
	// Only a circuit file with a forged checksum can hold a program that goes out of bounds.
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the witness program is malformed; compile the circuit again, and report it if that does not help")
		}
	}()
	if len(given.Inputs) != len(c.Wiring.Inputs) {
		return Solution{}, fmt.Errorf("the circuit takes %d input values, not %d", len(c.Wiring.Inputs), len(given.Inputs))
	}
	m := witness.NewMachine(ctx, c.Compute.Tables, pool, c.Main.Size, given.Inputs, c.Limits)
	m.Preset(given.Members)
	if err := m.Run(c.Compute); err != nil {
		return Solution{}, c.explainStop(err)
	}
	conflict := c.restoreMembers(pool, m.Memory(), given.Members)
	if err := m.Run(c.Assertions); err != nil {
		return Solution{}, c.explainStop(err)
	}
	a, err := c.assignWires(pool, m.Memory(), given.Inputs)
	if err != nil {
		return Solution{}, err
	}
	if check {
		err = c.Check(a)
	}
	if failure, failed := errors.AsType[*FalseError](err); failed {
		c.explainUncomputed(failure, given.Members)
	}
	return Solution{a, m.Memory()}, cmp.Or(err, conflict)
}

// assignWires takes the wires from the inputs and from main's memory, and computes the auxiliary ones.
func (c *Circuit) assignWires(pool *field.Pool, memory, leaves []field.Value) (r1cs.Assignment, error) {
	if len(c.Wiring.Unknowns) > 0 {
		if err := c.LoadRows(); err != nil {
			return r1cs.Assignment{}, err
		}
	}
	a, unsolved := c.Wiring.Assign(c.Source, pool, memory, leaves)
	if unsolved != nil {
		return r1cs.Assignment{}, ir.Errorf(c.Compute.Sites[unsolved.Site].Pos,
			"cannot solve for this llzk.nondet: no constraint is linear in it alone, and no weighted sum of "+
				"range-checked values determines it; compute it in @compute and store it in a member")
	}
	return a, nil
}

// Check returns a *FalseError for the first row of Source that a does not satisfy.
func (c *Circuit) Check(a r1cs.Assignment) error {
	if c.Stored != nil && c.Stored.Confirm(a) {
		return nil
	}
	if err := c.LoadRows(); err != nil {
		return err
	}
	if row, ok := c.Source.Check(a); !ok {
		return c.explainRow(row)
	}
	return nil
}
