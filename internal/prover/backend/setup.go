package backend

import (
	"crypto/rand"
	"fmt"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
)

// blindingPowers is how many more powers than the size of its domain PLONK needs.
const blindingPowers = 3

// A ProvingKey belongs to one circuit, since gnark can crash the process on a key of another.
type ProvingKey struct {
	circuit   *Circuit
	verifying *VerifyingKey
	groth16   groth16.ProvingKey
	plonk     gnarkplonk.ProvingKey
}

// A VerifyingKey needs no circuit. Only its scheme's key is set.
type VerifyingKey struct {
	Scheme  Scheme
	Curve   ecc.ID
	Public  int // the number of public values
	Groth16 groth16.VerifyingKey
	PLONK   gnarkplonk.VerifyingKey
}

// newKey returns a proving key and its verifying key, both still without gnark's keys.
func (c *Circuit) newKey() *ProvingKey {
	vk := &VerifyingKey{Scheme: c.Scheme(), Curve: c.field.Curve()}
	if c.Scheme() == Groth16 {
		vk.Public = c.rows.Public()
	} else {
		vk.Public = c.gates.Public
	}
	return &ProvingKey{circuit: c, verifying: vk}
}

// VerifyingKey returns the key that checks pk's proofs.
func (pk *ProvingKey) VerifyingKey() *VerifyingKey { return pk.verifying }

// domain returns the size of the circuit's FFT domain.
func (c *Circuit) domain() int {
	size := c.system.GetNbConstraints()
	if c.Scheme() == PLONK {
		size += c.gates.Public
	}
	return int(ecc.NextPowerOfTwo(uint64(size)))
}

// ThrowawaySetup makes keys from fresh secrets that this process alone chose. Whoever ran it could
// forge proofs, so the keys are for development only.
func (c *Circuit) ThrowawaySetup() (_ *ProvingKey, _ *VerifyingKey, err error) {
	defer guard("setting up", &err)
	pk := c.newKey()
	if c.Scheme() == Groth16 {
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
	secret, err := rand.Int(rand.Reader, c.field.Prime())
	if err != nil {
		return nil, nil, err
	}
	canonical, lagrange, err := c.curve.srs(uint64(c.domain()), secret)
	if err != nil {
		return nil, nil, err
	}
	return gnarkplonk.Setup(c.system, canonical, lagrange)
}
