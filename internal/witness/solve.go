package witness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Solution is an assignment of the wires of a circuit's source rows, with the memory that it was taken from.
type Solution struct {
	r1cs.Assignment
	Memory []field.Value
}

// Options say what [Solve] does beside computing the wires.
type Options struct {
	// Check has every row checked too. The solution is then returned even if one fails.
	Check bool
	// Log, unless it is nil, gets each line that the circuit prints, in one Write.
	Log io.Writer
	// OnZeroDivisor, unless it is nil, is told of each division or remainder that @compute runs with the divisor 0.
	// site is a number in the Sites of the circuit's Compute, and component is the innermost one that is running. A
	// division in the field then gives 0, and any other stops the witness.
	OnZeroDivisor func(site uint32, component compiled.Component)
}

// Solve computes all wires of a circuit FromLLZK. pool is a scratch pool made from that of the source rows,
// and holds the given values.
//
// If members are given, @compute finds them in place, and must leave them as they are. If it does not, the
// error is that of a row which the given values break, or else a *ConflictError.
func Solve(
	ctx context.Context, c *compiled.Circuit, pool *field.Pool, given compiled.Given, opts Options,
) (_ Solution, err error) {
	defer recoverMalformed(&err)
	if len(given.Inputs) != len(c.Wiring.Inputs) {
		return Solution{}, fmt.Errorf("the circuit takes %d input values, not %d",
			len(c.Wiring.Inputs), len(given.Inputs))
	}
	m := NewMachine(ctx, c.Compute.Tables, pool, c.Main.Size, given.Inputs, c.Limits)
	m.log = opts.Log
	m.onZeroDivisor = opts.OnZeroDivisor
	m.Preset(given.Members)
	if err := m.Run(c.Compute); err != nil {
		return Solution{}, explainStop(c, err)
	}
	m.onZeroDivisor = nil // the assertions are no part of @compute
	conflict := restoreMembers(c, pool, m.Memory(), given.Members)
	if err := m.Run(c.Assertions); err != nil {
		return Solution{}, explainStop(c, err)
	}
	solution, err := solutionOf(c, pool, m.Memory(), given, opts.Check)
	return solution, cmp.Or(err, conflict)
}

// recoverMalformed must be deferred. Only a circuit file with a forged checksum can hold a program that goes out of
// bounds.
func recoverMalformed(err *error) {
	if cause := recover(); cause != nil {
		*err = errors.New("the witness program is malformed; " +
			"compile the circuit again, and report it if that does not help")
	}
}

// solutionOf takes the wires from the memory that @compute has filled. It also returns them if a row fails.
func solutionOf(
	c *compiled.Circuit, pool *field.Pool, memory []field.Value, given compiled.Given, checks bool,
) (Solution, error) {
	a, err := assignWires(c, pool, memory, given.Inputs)
	if err != nil {
		return Solution{}, err
	}
	if checks {
		err = c.Check(a)
	}
	if failure, failed := errors.AsType[*compiled.FalseError](err); failed {
		explainUncomputed(c, failure, given.Members)
	}
	return Solution{Assignment: a, Memory: memory}, err
}

// explainStop says in which component the machine stopped. Other errors pass through.
func explainStop(c *compiled.Circuit, err error) error {
	stop, isStop := errors.AsType[*Stop](err)
	if !isStop {
		return err
	}
	path := c.ComponentPath(stop.Component)
	return &compiled.FalseError{Site: c.Compute.Sites[stop.Site], Component: path, Reason: stop.Reason}
}
