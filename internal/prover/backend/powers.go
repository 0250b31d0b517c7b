package backend

import (
	"fmt"
	"math/bits"

	gnarkplonk "github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

const (
	// leastPower is the least that is asked of any file, since checking its powers takes two of them.
	leastPower = 1
	// leastPLONKPower leaves room for the blinding powers. A file of power k has 2^k - 1 points in G1 beyond
	// those of its domain, and PLONK needs three.
	leastPLONKPower = 2
)

// Power returns the least power of a Powers of Tau file for a system of this many rows. The rows include
// Groth16's binding rows and PLONK's public wires. A file of power k serves up to 2^k rows.
func Power(scheme snark.Scheme, rows int) int {
	power := leastPower
	if rows > 1 {
		power = bits.Len(uint(rows - 1)) // the logarithm, rounded up
	}
	if scheme == snark.PLONK {
		return max(power, leastPLONKPower)
	}
	return power
}

// Setup makes keys from a Powers of Tau file. For Groth16 it holds a ceremony with one fresh contribution.
func (c *Circuit) Setup(file *ptau.File) (_ *ProvingKey, err error) {
	defer guard("setting up", &err)
	if c.Scheme() == snark.Groth16 {
		return c.soloCeremony(file)
	}
	if err := c.checkPowers(file); err != nil {
		return nil, err
	}
	srs, err := file.ReadSRS(c.domain())
	if err != nil {
		return nil, err
	}
	pk := c.newKey()
	pk.plonk, pk.verifying.PLONK, err = gnarkplonk.Setup(c.system, srs.Canonical, srs.Lagrange)
	if err != nil {
		return nil, fmt.Errorf("plonk setup: %w", err)
	}
	return pk, nil
}

// checkPowers refuses a file that is on another curve than the circuit, or too small for it.
func (c *Circuit) checkPowers(file *ptau.File) error {
	curve := c.curve.ID()
	if _, hasFiles := curves.WithPtau(curve); !hasFiles {
		return fmt.Errorf("the circuit is on %s, but Powers of Tau files exist only for bn254 and bls12_381", curve)
	}
	if file.Curve.ID() != curve {
		return fmt.Errorf("the Powers of Tau file is for %s, but the circuit is on %s", file.Curve.ID(), curve)
	}
	if needed := Power(c.Scheme(), c.domain()); file.Power < needed {
		return fmt.Errorf("the Powers of Tau file has power %d, but the circuit needs power %d or more",
			file.Power, needed)
	}
	return nil
}
