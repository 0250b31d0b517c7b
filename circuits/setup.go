package circuits

import "context"

// DevSetup makes throwaway keys from secrets that this process alone chooses. Whoever runs it could
// forge proofs, so the keys are for development and tests only.
//
// gnark cannot be interrupted: if ctx ends, DevSetup returns at once while gnark's work runs to its
// end in the background.
func (c *Circuit) DevSetup(ctx context.Context) (*ProvingKey, *VerifyingKey, error) {
	pk, vk := &ProvingKey{circuit: c}, &VerifyingKey{field: c.rows.Pool.Field, dev: true}
	err := await(ctx, func() error {
		circuit, err := c.backendCircuit()
		if err != nil {
			return err
		}
		pk.key, vk.key, err = circuit.ThrowawaySetup()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return pk, vk, nil
}
