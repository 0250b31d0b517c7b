package zkeyprover

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

func TestProofVerifiesUnderTheKeyThatSnarkjsExported(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		proof, err := Prove(t.Context(), k.key, k.witness)
		require.NoError(t, err)
		require.NoError(t, verify(k.verifying, proof, k.witness))
		require.NoError(t, verify(k.key.VerifyingKey(), proof, k.witness))
	})
}

func TestExportedKeyProves(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		pk, vk, err := must(backend.FromRows(k.rows)).ThrowawaySetup()
		require.NoError(t, err)
		key := load(bytesOf(t, must(pk.ZKey(t.Context()))))
		require.NoError(t, verify(vk, must(Prove(t.Context(), key, k.witness)), k.witness))
		_, differs := key.FirstDifference(k.rows)
		require.False(t, differs)
		_, differs = k.key.FirstDifference(k.rows)
		require.False(t, differs)
		t.Log(key.Curve.RootExponent(8), key.Curve.RootExponent(16), key.Curve.RootExponent(1<<20))
	})
}
