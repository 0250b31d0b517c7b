package backend

import (
	"crypto/rand"
	"fmt"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/cost"

	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
)

// A ProvingKey makes the proofs of one circuit. It holds that circuit, so that it cannot be used with another, on
// which gnark could crash the process. Only gnark's key for the circuit's scheme is set.
type ProvingKey struct {
	circuit   *Circuit
	verifying *snark.VerifyingKey
	groth16   groth16.ProvingKey
	plonk     gnarkplonk.ProvingKey
}

// newKey returns a proving key and its verifying key, both still without gnark's keys.
func (c *Circuit) newKey() *ProvingKey {
	vk := &snark.VerifyingKey{Scheme: c.Scheme(), Curve: c.curve.ID(), HasCommitment: c.hasCommitment()}
	if c.Scheme() == snark.Groth16 {
		vk.Public = c.rows.Public()
	} else {
		vk.Public = c.gates.Public
	}
	return &ProvingKey{circuit: c, verifying: vk}
}

// VerifyingKey returns the key that checks pk's proofs.
func (pk *ProvingKey) VerifyingKey() *snark.VerifyingKey { return pk.verifying }

// domain returns the size of the circuit's FFT domain.
func (c *Circuit) domain() int {
	size := c.system.GetNbConstraints()
	if c.Scheme() == snark.PLONK {
		size += c.gates.Public // gnark adds a gate for each
	}
	return cost.Domain(size)
}

// ThrowawaySetup makes keys from fresh secrets that this process alone chose. Whoever ran it could
// forge proofs, so the keys are for development only.
func (c *Circuit) ThrowawaySetup() (_ *ProvingKey, _ *snark.VerifyingKey, err error) {
	defer guard("setting up", &err)
	pk := c.newKey()
	if c.Scheme() == snark.Groth16 {
		pk.groth16, pk.verifying.Groth16, err = groth16.Setup(c.system)
	} else {
		pk.plonk, pk.verifying.PLONK, err = c.throwawayPLONK()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s setup: %w", c.Scheme(), err)
	}
	return pk, pk.verifying, nil
}

func (c *Circuit) throwawayPLONK() (gnarkplonk.ProvingKey, gnarkplonk.VerifyingKey, error) {
	secret, err := rand.Int(rand.Reader, c.curve.ID().ScalarField())
	if err != nil {
		return nil, nil, err
	}
	srs, err := c.curve.SRSOfSecret(uint64(c.domain()), secret)
	if err != nil {
		return nil, nil, err
	}
	return gnarkplonk.Setup(c.system, srs.Canonical, srs.Lagrange)
}
