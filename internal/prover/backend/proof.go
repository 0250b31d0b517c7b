package backend

import (
	"errors"
	"fmt"

	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Prove proves an assignment of the rank-1 system that the key's circuit comes from; for one that
// breaks a constraint the error wraps ErrUnsatisfied. Goroutines may share the key.
func (pk *ProvingKey) Prove(a r1cs.Assignment, options ...gnarkbackend.ProverOption) (_ *snark.Proof, err error) {
	defer guard("proving", &err)
	full, err := pk.circuit.Witness(a)
	if err != nil {
		return nil, err
	}
	return pk.prove(full, options...)
}

// prove runs gnark's prover on a witness that has been checked.
func (pk *ProvingKey) prove(full witness.Witness, options ...gnarkbackend.ProverOption) (_ *snark.Proof, err error) {
	c := pk.circuit
	proof := &snark.Proof{Scheme: c.Scheme(), Curve: c.curve.ID(), HasCommitment: c.hasCommitment()}
	if c.Scheme() == snark.Groth16 {
		proof.Groth16, err = groth16.Prove(c.system, pk.groth16, full, groth16ProverOptions(options)...)
	} else {
		proof.PLONK, err = gnarkplonk.Prove(c.system, pk.plonk, full, options...)
	}
	// gnark's text may quote witness values, so it is left out.
	if err != nil && len(options) > 0 {
		return nil, fmt.Errorf("gnark's %s prover failed with these options; "+
			"check the solver's, and that each hash takes any bytes, which a plain MiMC does not", c.Scheme())
	}
	if err != nil {
		return nil, fmt.Errorf("internal error: gnark's %s prover refused the witness", c.Scheme())
	}
	return proof, nil
}

// CheckKind refuses a proof for another scheme or curve than the key's, and one that has a commitment where the key
// has none, or the reverse.
func CheckKind(vk *snark.VerifyingKey, proof *snark.Proof) error {
	if proof.Scheme != vk.Scheme || proof.Curve != vk.Curve {
		return fmt.Errorf("the proof is for %s on %s, but the key is for %s on %s",
			proof.Scheme, proof.Curve, vk.Scheme, vk.Curve)
	}
	if proof.HasCommitment && !vk.HasCommitment {
		return errors.New("the proof has a commitment, but the key is for a circuit without lookups, which has none")
	}
	if vk.HasCommitment && !proof.HasCommitment {
		return errors.New("the proof has no commitment, but the key is for a circuit with lookups, which needs one")
	}
	return nil
}

// Verify checks a proof against the values of the public wires, without the constant. The error
// wraps ErrInvalidProof if the proof is of the key's kind and does not verify.
func Verify(
	vk *snark.VerifyingKey, proof *snark.Proof, pool *field.Pool, public []field.Value,
	options ...gnarkbackend.VerifierOption,
) (err error) {
	defer guard("verifying", &err)
	if err := CheckKind(vk, proof); err != nil {
		return err
	}
	switch {
	case pool.Curve() != vk.Curve:
		return fmt.Errorf("the public values are not in the scalar field of %s", vk.Curve)
	case len(public) != vk.Public:
		return fmt.Errorf("got %d public values, but the key is for %d", len(public), vk.Public)
	}
	if err := checkVerifierOptions(vk, options); err != nil {
		return err
	}
	values, err := PublicWitness(pool, public)
	if err != nil {
		return err
	}
	if !verifies(vk, proof, values, options...) {
		return explainFailure(vk, proof, values, len(options) > 0)
	}
	return nil
}

// verifies runs gnark's verifier.
func verifies(
	vk *snark.VerifyingKey, proof *snark.Proof, public witness.Witness, options ...gnarkbackend.VerifierOption,
) bool {
	if vk.Scheme == snark.Groth16 {
		return groth16.Verify(proof.Groth16, vk.Groth16, public, groth16VerifierOptions(options)...) == nil
	}
	return gnarkplonk.Verify(proof.PLONK, vk.PLONK, public, options...) == nil
}
