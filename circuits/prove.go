package circuits

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/backend"
	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// A ProvingKey proves the witnesses of one [Circuit].
type ProvingKey struct {
	circuit *Circuit
	key     *backend.ProvingKey
}

// A VerifyingKey checks the proofs of one [ProvingKey].
type VerifyingKey struct {
	field *field.Field
	key   *backend.VerifyingKey
}

// A Proof shows that its prover knew a witness with certain public values. It holds neither.
type Proof struct {
	proof *backend.Proof
}

// DevSetup makes throwaway keys from secrets that this process alone chooses. Whoever runs it could
// forge proofs, so the keys are for development and tests only.
//
// gnark cannot be interrupted: if ctx ends, DevSetup returns at once while gnark's work runs to its
// end in the background.
func (c *Circuit) DevSetup(ctx context.Context) (*ProvingKey, *VerifyingKey, error) {
	pk, vk := &ProvingKey{circuit: c}, &VerifyingKey{field: c.rows.Pool.Field}
	err := await(ctx, func() error {
		circuit, err := c.backendCircuit()
		if err != nil {
			return err
		}
		pk.key, vk.key, err = circuit.ThrowawaySetup()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return pk, vk, nil
}

func (c *Circuit) backendCircuit() (*backend.Circuit, error) {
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

// Verify checks a proof against public values in the order of [Witness.Public]. It returns nil only
// if the proof holds. The error is a [*FalseError] if it does not, and an [*InputError] if the
// values are too many, too few, or outside [0, p).
func (vk *VerifyingKey) Verify(public []*big.Int, proof *Proof) error {
	if proof == nil || proof.proof == nil {
		return errors.New("there is no proof to verify")
	}
	if len(public) != vk.key.Public {
		return &InputError{fmt.Errorf("got %d public values, but the circuit has %d", len(public), vk.key.Public)}
	}
	pool, prime := vk.field.NewPool(), vk.field.Prime()
	values := make([]field.Value, len(public))
	for i, x := range public {
		// Reducing instead would let one proof stand for x and for x+p.
		if x == nil || x.Sign() < 0 || x.Cmp(prime) >= 0 {
			return &InputError{fmt.Errorf("the public value at index %d must be at least 0 and below the field's prime", i)}
		}
		values[i] = pool.FromBig(x)
	}
	err := vk.key.Verify(proof.proof, pool, values)
	if errors.Is(err, backend.ErrInvalidProof) {
		return &FalseError{err}
	}
	return err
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
