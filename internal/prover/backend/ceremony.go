package backend

import (
	"context"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/prover/ceremony"
)

// StartCeremony derives the start of a Groth16 circuit's ceremony from the circuit and the powers alone.
func (c *Circuit) StartCeremony(ctx context.Context, file *ptau.File) (_ *ceremony.Start, err error) {
	defer guard("starting the ceremony", &err)
	if err := c.checkPowers(file); err != nil {
		return nil, err
	}
	return ceremony.New(ctx, c.system, file, c.domain())
}

// Seal makes the keys from the last state of the circuit's ceremony, which the caller has verified.
func (c *Circuit) Seal(
	ctx context.Context, start *ceremony.Start, last *ceremony.State, beacon []byte,
) (_ *ProvingKey, err error) {
	defer guard("finalizing the ceremony", &err)
	keys, err := start.Seal(ctx, last, beacon)
	if err != nil {
		return nil, err
	}
	return c.keyOfCeremony(keys), nil
}

func (c *Circuit) keyOfCeremony(keys ceremony.Keys) *ProvingKey {
	pk := c.newKey()
	pk.groth16, pk.verifying.Groth16 = keys.Proving, keys.Verifying
	return pk
}
