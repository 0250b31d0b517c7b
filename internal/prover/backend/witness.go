package backend

import (
	"errors"
	"fmt"
	"slices"

	"github.com/consensys/gnark/backend/witness"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Witness checks an assignment of the rank-1 system that the circuit comes from, and returns gnark's
// full witness for it. Checking first keeps gnark from logging the values of a broken constraint.
// Like any check it uses the assignment's pool, so goroutines cannot share an assignment.
func (c *Circuit) Witness(a r1cs.Assignment) (_ witness.Witness, err error) {
	defer guard("building the witness", &err)
	if a.Pool.Curve() != c.curve.ID() {
		return nil, errors.New("the assignment is over another field than the circuit")
	}
	if c.gates != nil {
		return c.gateWitness(a)
	}
	if len(a.Values) != c.rows.Wires {
		return nil, fmt.Errorf("the assignment has %d wires, but the circuit has %d", len(a.Values), c.rows.Wires)
	}
	if !a.Pool.Equal(a.Values[r1cs.One], field.One) {
		return nil, fmt.Errorf("%w: the constant wire is not 1", ErrUnsatisfied)
	}
	if row, ok := c.rows.Check(a); !ok {
		return nil, fmt.Errorf("%w: row %d fails", ErrUnsatisfied, row)
	}
	multiplicities, err := c.multiplicities(a)
	if err != nil {
		return nil, err
	}
	withoutConstant := slices.Clip(a.Values[1:])
	return fill(a.Pool, append(withoutConstant, multiplicities...), c.rows.Public())
}

// multiplicities checks the lookups, and returns the inputs that their argument adds after the circuit's own.
func (c *Circuit) multiplicities(a r1cs.Assignment) ([]field.Value, error) {
	if c.argument == nil {
		return nil, nil
	}
	multiplicities, err := c.argument.Multiplicities(a)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsatisfied, err)
	}
	return multiplicities, nil
}

// gateWitness is Witness for PLONK. It first computes the wires that the gates have and the rows do not.
func (c *Circuit) gateWitness(source r1cs.Assignment) (witness.Witness, error) {
	for _, label := range c.gates.Labels {
		if int(label) >= len(source.Values) {
			return nil, fmt.Errorf("the assignment has %d wires, but the circuit has more", len(source.Values))
		}
	}
	a := c.gates.Extend(source)
	if gate, ok := c.gates.Check(a); !ok {
		return nil, fmt.Errorf("%w: gate %d fails", ErrUnsatisfied, gate)
	}
	if len(a.Values) == 0 {
		a.Values = []field.Value{field.Zero} // for the wire that FromGates adds
	}
	multiplicities, err := c.multiplicities(source)
	if err != nil {
		return nil, err
	}
	return fill(a.Pool, append(a.Values, multiplicities...), c.gates.Public)
}

// PublicWitness returns gnark's public witness for the values of the public wires, without the constant.
func PublicWitness(pool *field.Pool, public []field.Value) (_ witness.Witness, err error) {
	defer guard("building the public witness", &err)
	return fill(pool, public, len(public))
}

// fill returns gnark's witness with some values, of which the first ones are public.
func fill(pool *field.Pool, values []field.Value, public int) (witness.Witness, error) {
	curve, err := curveOf(pool.Field)
	if err != nil {
		return nil, err
	}
	w, err := witness.New(pool.Prime())
	if err != nil {
		return nil, err
	}
	// gnark takes the values from a channel. With room for all of them, no goroutine is needed to feed it. That
	// matters because guard could not catch a panic in another goroutine.
	elements := make(chan any, len(values))
	for _, v := range values {
		elements <- curve.Element(pool.Native(v))
	}
	close(elements)
	if err := w.Fill(public, len(values)-public, elements); err != nil {
		return nil, errors.New("internal error: gnark refused the witness")
	}
	return w, nil
}
