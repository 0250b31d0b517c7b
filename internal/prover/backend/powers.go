package backend

import (
	"context"
	"fmt"
	"math/bits"

	gnarkplonk "github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/prover/ceremony"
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
func (c *Circuit) Setup(ctx context.Context, file *ptau.File) (_ *ProvingKey, err error) {
	defer guard("setting up", &err)
	if err := c.checkPowers(file); err != nil {
		return nil, err
	}
	if c.Scheme() == snark.PLONK {
		return c.setupPLONK(ctx, file)
	}
	keys, err := ceremony.Solo(ctx, c.system, file, c.domain())
	if err != nil {
		return nil, err
	}
	return c.keyOfCeremony(keys), nil
}

func (c *Circuit) setupPLONK(ctx context.Context, file *ptau.File) (*ProvingKey, error) {
	const commitments = 8 // to five selectors, and to the three parts of the permutation
	gnarkWork := commitments * curves.MultiExpWork * int64(c.domain())
	meter := file.StartMeter(ctx, "setting up", file.SRSWork(c.domain())+gnarkWork)
	srs, err := file.ReadSRS(meter, c.domain())
	if err != nil {
		return nil, err
	}
	pk := c.newKey()
	pk.plonk, pk.verifying.PLONK, err = gnarkplonk.Setup(c.system, srs.Canonical, srs.Lagrange)
	if err != nil {
		return nil, fmt.Errorf("plonk setup: %w", err)
	}
	return pk, meter.Add(gnarkWork)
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
