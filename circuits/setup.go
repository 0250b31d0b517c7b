package circuits

import (
	"context"

	"github.com/llzkc/llzkc/internal/backend"
)

// DevSetup makes throwaway keys from secrets that this process alone chooses. Whoever runs it could
// forge proofs, so the keys are for development and tests only.
//
// gnark cannot be interrupted: if ctx ends, DevSetup returns at once while gnark's work runs to its
// end in the background.
func (c *Circuit) DevSetup(ctx context.Context) (*ProvingKey, *VerifyingKey, error) {
	return c.makeKeys(ctx, true, func(circuit *backend.Circuit) (*backend.ProvingKey, error) {
		key, _, err := circuit.ThrowawaySetup()
		return key, err
	})
}

func (c *Circuit) makeKeys(ctx context.Context, dev bool, setup func(*backend.Circuit) (*backend.ProvingKey, error)) (*ProvingKey, *VerifyingKey, error) {
	var key *backend.ProvingKey
	err := await(ctx, func() error {
		circuit, err := c.backendCircuit()
		if err != nil {
			return err
		}
		key, err = setup(circuit)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	pk := c.newProvingKey(key, dev)
	return pk, pk.verifying, nil
}
