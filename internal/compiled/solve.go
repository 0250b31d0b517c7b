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

// A FalseError says that the inputs have no witness: a constraint or an assertion fails, or the
// witness program stops on them. Its text holds no witness value.
type FalseError struct {
	Site      scalar.Site // zero for an imported row, which Reason names
	Component string      // the path of the instance, if it has one
	Reason    string
	Row       int // of Source, or -1
}

func (e *FalseError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the same message as a plain fault, which is an *ir.Error if it has a position.
func (e *FalseError) Unwrap() error {
	if e.Site == (scalar.Site{}) {
		return errors.New(e.Reason)
	}
	err := &ir.Error{Pos: e.Site.Pos, Msg: e.Reason}
	if e.Component != "" {
		err.Msg += " in " + e.Component
	}
	if e.Site.Message != "" {
		err.Msg += ": " + e.Site.Message
	}
	if e.Site.Source.Line > 0 {
		err.Pos, err.Notes = e.Site.Source, []ir.Note{{Pos: e.Site.Pos, Msg: "here in the LLZK"}}
	}
	return err
}

// Solve computes all wires of Source, which must not be imported. pool is a scratch pool made from
// Source's, and holds inputs: all their leaves, in the order of the arguments. With check,
// every row is checked too.
func (c *Circuit) Solve(ctx context.Context, pool *field.Pool, inputs []field.Value, check bool) (_ r1cs.Assignment, err error) {
	// Only a circuit file with a forged checksum can hold a program that goes out of bounds.
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the witness program is malformed; compile the circuit again, and report it if that does not help")
		}
	}()
	if len(inputs) != len(c.Wiring.Inputs) {
		return r1cs.Assignment{}, fmt.Errorf("the circuit takes %d input values, not %d", len(c.Wiring.Inputs), len(inputs))
	}
	m := witness.NewMachine(ctx, c.Compute.Tables, pool, c.Main.Size, inputs, c.Limits)
	for _, program := range []*scalar.Program{c.Compute, c.Assertions} {
		if err := m.Run(program); err != nil {
			return r1cs.Assignment{}, c.explainStop(err)
		}
	}
	if len(c.Wiring.Unknowns) > 0 {
		if err := c.LoadRows(); err != nil {
			return r1cs.Assignment{}, err
		}
	}
	a, unsolved := c.Wiring.Assign(c.Source, pool, m.Memory(), inputs)
	if unsolved != nil {
		return r1cs.Assignment{}, ir.Errorf(c.Compute.Sites[unsolved.Site].Pos,
			"cannot solve for this llzk.nondet: no constraint is linear in it alone; compute it in @compute and store it in a member")
	}
	if !check {
		return a, nil
	}
	err = c.Check(a)
	if failure, failed := errors.AsType[*FalseError](err); failed && c.computesNothing() {
		failure.Site.Message = "@compute leaves every member 0; if the frontend writes no witness program, give a .wtns file as the input"
	}
	return a, err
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

func (c *Circuit) explainStop(err error) error {
	var stop *witness.Stop
	if !errors.As(err, &stop) {
		return err
	}
	path := c.componentPath(witness.Component{Address: stop.Address, Layout: stop.Component})
	return &FalseError{Site: c.Compute.Sites[stop.Site], Component: path, Reason: stop.Reason, Row: -1}
}

func (c *Circuit) failureAt(origin r1cs.Origin, reason string) *FalseError {
	if c.IsImported() {
		return &FalseError{Reason: fmt.Sprintf("%s: row %d (counting from 0): %s", c.File, origin.Site, reason), Row: -1}
	}
	path := c.componentPath(c.Wiring.Components[origin.Component])
	return &FalseError{Site: c.Compute.Sites[origin.Site], Component: path, Reason: reason, Row: -1}
}

func (c *Circuit) explainRow(row int) error {
	err := c.failureAt(c.Source.Origin(row), "a constraint fails")
	err.Row = row
	return err
}
