package circuits

import (
	"fmt"
	"io"
	"math/big"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
)

// Gnark builds gnark's constraint system for the circuit's backend, with the binding rows for
// Groth16 and the argument for any lookups. It needs no hints but gnark's own. The caller owns the result.
func (c *Circuit) Gnark() (constraint.ConstraintSystem, error) {
	circuit, err := c.backendCircuit()
	if err != nil {
		return nil, err
	}
	return circuit.Gnark(), nil
}

// Gnark returns gnark's full witness for the system of [Circuit.Gnark]. It includes the private
// inputs. The error is a [*FalseError] if the witness breaks a constraint.
func (w *Witness) Gnark() (witness.Witness, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	circuit, err := w.circuit.backendCircuit()
	if err != nil {
		return nil, err
	}
	systems, err := w.circuit.target.Load()
	if err != nil {
		return nil, err
	}
	return circuit.Witness(systems.Assign(w.source.Assignment))
}

// WriteGnark writes the key for the ReadFrom method of gnark's own proving key, without the
// development mark.
func (pk *ProvingKey) WriteGnark(w io.Writer) error {
	key, err := pk.own()
	if err != nil {
		return err
	}
	return key.WriteNative(w)
}

// WriteGnark writes the key for the ReadFrom method of gnark's own verifying key, without the
// development mark.
func (vk *VerifyingKey) WriteGnark(w io.Writer) error {
	if vk == nil || vk.key == nil {
		return errNoKey
	}
	return backend.WriteNativeVerifyingKey(w, vk.key)
}

// GnarkGroth16 returns a copy of a Groth16 key as gnark's own type, for the system of [Circuit.Gnark]
// on [ProvingKey.Circuit]. The copy takes as much memory as the key, and has no development mark.
func (pk *ProvingKey) GnarkGroth16() (groth16.ProvingKey, error) {
	key, _, err := pk.copyAs(snark.Groth16)
	return key, err
}

// GnarkPLONK is [ProvingKey.GnarkGroth16] for a PLONK key.
func (pk *ProvingKey) GnarkPLONK() (plonk.ProvingKey, error) {
	_, key, err := pk.copyAs(snark.PLONK)
	return key, err
}

func (pk *ProvingKey) copyAs(scheme snark.Scheme) (groth16.ProvingKey, plonk.ProvingKey, error) {
	if err := checkScheme("proving key", pk.verifying.key.Scheme, scheme); err != nil {
		return nil, nil, err
	}
	key, err := pk.own()
	if err != nil {
		return nil, nil, err
	}
	return key.CopyNative()
}

// GnarkGroth16 returns a copy of a Groth16 key as gnark's own type, without the development mark.
func (vk *VerifyingKey) GnarkGroth16() (groth16.VerifyingKey, error) {
	key, err := vk.copyAs(snark.Groth16)
	if err != nil {
		return nil, err
	}
	return key.Groth16, nil
}

// GnarkPLONK is [VerifyingKey.GnarkGroth16] for a PLONK key.
func (vk *VerifyingKey) GnarkPLONK() (plonk.VerifyingKey, error) {
	key, err := vk.copyAs(snark.PLONK)
	if err != nil {
		return nil, err
	}
	return key.PLONK, nil
}

func (vk *VerifyingKey) copyAs(scheme snark.Scheme) (*snark.VerifyingKey, error) {
	if vk == nil || vk.key == nil {
		return nil, errNoKey
	}
	if err := checkScheme("verifying key", vk.key.Scheme, scheme); err != nil {
		return nil, err
	}
	return backend.CopyVerifyingKey(vk.key)
}

// GnarkPublic returns gnark's public witness for values in the order of [Witness.Public]. The error
// is an [*InputError] if they are too many or too few for the key, or outside [0, p).
func (vk *VerifyingKey) GnarkPublic(public []*big.Int) (witness.Witness, error) {
	if vk == nil || vk.key == nil {
		return nil, errNoKey
	}
	pool, values, err := vk.publicValues(public)
	if err != nil {
		return nil, err
	}
	return backend.PublicWitness(pool, values)
}

// GnarkGroth16 returns a copy of a Groth16 proof as gnark's own type. If its circuit has lookups, gnark
// verifies it only with WithVerifierTargetSolidityVerifier of its package solidity, or with the hash
// that [ProvingKey.ProveWith] was given.
func (p *Proof) GnarkGroth16() (groth16.Proof, error) {
	proof, err := p.copyAs(snark.Groth16)
	if err != nil {
		return nil, err
	}
	return proof.Groth16, nil
}

// GnarkPLONK returns a copy of a PLONK proof as gnark's own type. A gnark circuit can verify it only if
// it was made for that: see [ProvingKey.ProveWith].
func (p *Proof) GnarkPLONK() (plonk.Proof, error) {
	proof, err := p.copyAs(snark.PLONK)
	if err != nil {
		return nil, err
	}
	return proof.PLONK, nil
}

func (p *Proof) copyAs(scheme snark.Scheme) (*snark.Proof, error) {
	if p == nil || p.proof == nil {
		return nil, errNoProof
	}
	if err := checkScheme("proof", p.proof.Scheme, scheme); err != nil {
		return nil, err
	}
	return backend.CopyProof(p.proof)
}

func checkScheme(object string, has, wanted snark.Scheme) error {
	if has != wanted {
		return fmt.Errorf("the %s is for %s, so it has no form for gnark's %s", object, has, wanted)
	}
	return nil
}
