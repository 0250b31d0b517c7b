package circuits

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/backend"
	"github.com/llzkc/llzkc/internal/field"
)

// A VerifyingKey checks the proofs of one [ProvingKey].
type VerifyingKey struct {
	field *field.Field
	key   *backend.VerifyingKey
	dev   bool
}

// IsDev reports whether the key comes from a throwaway setup, whose maker could forge proofs.
func (vk *VerifyingKey) IsDev() bool { return vk.dev }

// A Proof shows that its prover knew a witness with certain public values. It holds neither.
type Proof struct {
	proof *backend.Proof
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
