package compiled

import (
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
	"github.com/llzkc/llzkc/internal/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// A Solution is an assignment of the wires of Source, with the memory that it was taken from.
type Solution struct {
	r1cs.Assignment
	Memory []field.Value
}

// Solve computes all wires of Source, which must not be imported. pool is a scratch pool made from
// Source's, and holds inputs: all their leaves, in the order of the arguments. With check,
// every row is checked too, and the solution is returned even if one fails.
func (c *Circuit) Solve(ctx context.Context, pool *field.Pool, inputs []field.Value, check bool) (_ Solution, err error) {
	// Only a circuit file with a forged checksum can hold a program that goes out of bounds.
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the witness program is malformed; compile the circuit again, and report it if that does not help")
		}
	}()
	if len(inputs) != len(c.Wiring.Inputs) {
		return Solution{}, fmt.Errorf("the circuit takes %d input values, not %d", len(c.Wiring.Inputs), len(inputs))
	}
	m := witness.NewMachine(ctx, c.Compute.Tables, pool, c.Main.Size, inputs, c.Limits)
	for _, program := range []*scalar.Program{c.Compute, c.Assertions} {
		if err := m.Run(program); err != nil {
			return Solution{}, c.explainStop(err)
		}
	}
	if len(c.Wiring.Unknowns) > 0 {
		if err := c.LoadRows(); err != nil {
			return Solution{}, err
		}
	}
	a, unsolved := c.Wiring.Assign(c.Source, pool, m.Memory(), inputs)
	if unsolved != nil {
		return Solution{}, ir.Errorf(c.Compute.Sites[unsolved.Site].Pos,
			"cannot solve for this llzk.nondet: no constraint is linear in it alone; compute it in @compute and store it in a member")
	}
	if !check {
		return Solution{a, m.Memory()}, nil
	}
	err = c.Check(a)
	if failure, failed := errors.AsType[*FalseError](err); failed && c.computesNothing() {
		failure.Site.Message = "@compute leaves every member 0; if the frontend writes no witness program, give a .wtns file as the input"
	}
	return Solution{a, m.Memory()}, err
}

func (c *Circuit) computesNothing() bool {
	entry := c.Compute.Funcs[c.Compute.Entry]
	return len(entry.Nodes) == entry.Params && len(c.Main.Parts) > 0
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
