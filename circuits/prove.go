package circuits

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/backend"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// A ProvingKey proves the witnesses of one [Circuit].
type ProvingKey struct {
	circuit *Circuit
	key     *backend.ProvingKey
}

func (c *Circuit) backendCircuit() (*backend.Circuit, error) {
	if err := c.loadSystem(); err != nil {
		return nil, err
	}
	if c.gates != nil {
		return backend.FromGates(c.gates)
	}
	return backend.FromRows(c.rows)
}

// Prove proves a witness of the circuit that the key was made for. The error is a [*FalseError] if
// the witness breaks a constraint. If ctx ends, Prove returns as [Circuit.DevSetup] does.
func (pk *ProvingKey) Prove(ctx context.Context, w *Witness) (*Proof, error) {
	if w == nil || w.circuit != pk.circuit {
		return nil, errors.New("the witness does not come from the circuit that the proving key was made for")
	}
	proof := new(Proof)
	err := await(ctx, func() (err error) {
		// The optimized rows may hold for inputs that the source rejects, if it removed them.
		if !w.checked {
			if err := pk.circuit.loadSource(); err != nil {
				return err
			}
			// Checking computes in the pool, and other goroutines may be using the witness.
			if err := pk.circuit.program.Check(r1cs.Assignment{Pool: w.source.Pool.Clone(), Values: w.source.Values}); err != nil {
				return &FalseError{err}
			}
		}
		proof.proof, err = pk.key.Prove(pk.circuit.rows.Restrict(w.source))
		return err
	})
	if errors.Is(err, backend.ErrUnsatisfied) {
		return nil, &FalseError{err}
	}
	if err != nil {
		return nil, err
	}
	return proof, nil
}

// await runs work that takes no context, and stops waiting for it when ctx ends.
func await(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
