package circuits

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"

	gnarkbackend "github.com/consensys/gnark/backend"

	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A VerifyingKey checks the proofs of one [ProvingKey].
type VerifyingKey struct {
	field *field.Field
	key   *snark.VerifyingKey
	dev   bool
}

// IsDev reports whether the key comes from a throwaway setup, whose maker could forge proofs, or from a
// .zkey file without a contribution, with which anyone can.
func (vk *VerifyingKey) IsDev() bool { return vk.dev }

// Equal reports whether two keys are the same, and so accept the same proofs. How their files were
// laid out does not matter, and neither does [VerifyingKey.IsDev]. An empty key equals none.
func (vk *VerifyingKey) Equal(other *VerifyingKey) bool {
	if vk == nil || vk.key == nil || other == nil || other.key == nil {
		return false
	}
	if vk.key == other.key {
		return true
	}
	text, err := prooffile.MarshalKey(vk.key, false)
	otherText, otherErr := prooffile.MarshalKey(other.key, false)
	return err == nil && otherErr == nil && bytes.Equal(text, otherText)
}

// A Proof shows that its prover knew a witness with certain public values. It holds neither.
type Proof struct {
	proof *snark.Proof
}

// Verify checks a proof against public values in the order of [Witness.Public]. It returns nil only
// if the proof holds. The error is a [*FalseError] if it does not, and an [*InputError] if the
// proof is for another backend or curve, if only one of proof and key is for a circuit with lookups,
// or if the values are too many, too few, or outside [0, p).
func (vk *VerifyingKey) Verify(public []*big.Int, proof *Proof) error {
	return vk.VerifyWith(public, proof)
}

// VerifyWith is [VerifyingKey.Verify] with gnark's verifier options. A proof from
// [ProvingKey.ProveWith] needs the options that name the same hashes as the prover's did.
func (vk *VerifyingKey) VerifyWith(public []*big.Int, proof *Proof, options ...gnarkbackend.VerifierOption) error {
	switch {
	case vk == nil || vk.key == nil:
		return errNoKey
	case proof == nil || proof.proof == nil:
		return errNoProof
	}
	if err := backend.CheckKind(vk.key, proof.proof); err != nil {
		return &InputError{err}
	}
	pool, values, err := vk.publicValues(public)
	if err != nil {
		return err
	}
	err = backend.Verify(vk.key, proof.proof, pool, values, options...)
	if errors.Is(err, backend.ErrInvalidProof) {
		return &FalseError{err}
	}
	return err
}

// publicValues checks that public values fit the key, and returns them as elements of its field.
func (vk *VerifyingKey) publicValues(public []*big.Int) (*field.Pool, []field.Value, error) {
	if len(public) != vk.key.Public {
		return nil, nil, &InputError{
			fmt.Errorf("got %d public values, but the circuit has %d", len(public), vk.key.Public),
		}
	}
	if err := checkReduced(public, vk.field.Prime()); err != nil {
		return nil, nil, err
	}
	pool := vk.field.NewPool()
	values := make([]field.Value, len(public))
	for i, x := range public {
		values[i] = pool.FromBig(x)
	}
	return pool, values, nil
}

// checkReduced refuses values outside the field. Reducing them would let one proof stand for x and x+p.
func checkReduced(public []*big.Int, prime *big.Int) error {
	for i, x := range public {
		if x == nil || x.Sign() < 0 || x.Cmp(prime) >= 0 {
			return &InputError{fmt.Errorf("the public value at index %d must be at least 0 and below the field's prime",
				i)}
		}
	}
	return nil
}
