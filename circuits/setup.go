package circuits

import (
	"context"
	"fmt"
	"os"

	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// Setup makes keys from a snarkjs Powers of Tau file, prepared or not, of [Circuit.PtauPower] or
// more. It reads and checks only the part that the circuit needs. A prepared file is much faster.
//
// PLONK's keys follow from the circuit and the file alone. Groth16's take one more secret, which
// Setup draws and forgets, so their users must trust whoever ran it; [Circuit.StartCeremony] spreads
// that trust. If ctx ends, Setup returns at once, and its work stops at the end of gnark's current call.
// A [Limiter] counts that work.
func (c *Circuit) Setup(ctx context.Context, ptauPath string) (*ProvingKey, *VerifyingKey, error) {
	return c.makeKeys(ctx, false, func(circuit *backend.Circuit) (*backend.ProvingKey, error) {
		return withPtau(c.options.reporting(ctx), ptauPath, circuit.Setup)
	})
}

// PtauCurve returns the curve of the Powers of Tau file that [Circuit.Setup] needs, "bn254" or
// "bls12_381". It returns "" if the circuit's field has no such files.
func (c *Circuit) PtauCurve() string {
	if curve, hasFiles := curves.WithPtau(c.field().Curve()); hasFiles {
		return curve.ID().String()
	}
	return ""
}

// PtauPower returns the least power that a Powers of Tau file must have for the circuit.
func (c *Circuit) PtauPower() int {
	size, scheme := c.Size(), snark.Groth16
	if c.Backend() == PLONK {
		scheme = snark.PLONK
	}
	return backend.Power(scheme, size.Constraints+size.BindingRows)
}

func withPtau[T any](ctx context.Context, path string, use func(context.Context, *ptau.File) (*T, error)) (*T, error) {
	if err := filekind.RefusePath(path, filekind.AsPtau); err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: the Powers of Tau must be a regular file, since only parts of it are read", path)
	}
	powers, err := ptau.Open(f, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	result, err := use(ctx, powers)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// DevSetup makes throwaway keys from secrets that this process alone chooses. Whoever runs it could
// forge proofs, so the keys are for development and tests only.
//
// gnark cannot be interrupted: if ctx ends, DevSetup returns at once while gnark's work runs to its
// end in the background. A [Limiter] counts that work.
func (c *Circuit) DevSetup(ctx context.Context) (*ProvingKey, *VerifyingKey, error) {
	return c.makeKeys(ctx, true, func(circuit *backend.Circuit) (*backend.ProvingKey, error) {
		key, _, err := circuit.ThrowawaySetup()
		return key, err
	})
}

func (c *Circuit) makeKeys(
	ctx context.Context, dev bool, setup func(*backend.Circuit) (*backend.ProvingKey, error),
) (*ProvingKey, *VerifyingKey, error) {
	progress.Step(c.options.reporting(ctx), "setting up")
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
