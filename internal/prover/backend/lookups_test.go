package backend

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
)

func buildWithLookups(scheme snark.Scheme, s lookuptest.Sample) (*Circuit, error) {
	if scheme == snark.PLONK {
		return FromGates(lowertest.Gates(s.Rows), s.Lookups)
	}
	return FromRows(s.Rows, s.Lookups)
}

// proveLookups sets up and proves a sample, and checks that the proof verifies for its public value and no other.
func proveLookups(t *testing.T, scheme snark.Scheme, s lookuptest.Sample) (*ProvingKey, *snark.Proof) {
	t.Helper()
	c, err := buildWithLookups(scheme, s)
	require.NoError(t, err)
	pk, vk, err := c.ThrowawaySetup()
	require.NoError(t, err)
	proof, err := pk.Prove(s.Assignment)
	require.NoError(t, err)
	require.NoError(t, Verify(vk, proof, s.Rows.Pool, s.Public()))
	require.Equal(t, ErrInvalidProof, Verify(vk, proof, s.Rows.Pool, []field.Value{s.Public()[0] + 1}))
	return pk, proof
}

func TestLookupsOnEveryCurve(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, name := range []string{"bn254", "bls12381", "bls12377", "bw6761"} {
			proveLookups(t, scheme, lookuptest.New(named(t, name)))
		}
	})
}
