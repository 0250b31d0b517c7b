package gates

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// The keys have no secret seed, so the author of a circuit can search for two sums that share one.
func TestSumsWithEqualKeysAreToldApart(t *testing.T) {
	f, err := field.New(big.NewInt(5))
	require.NoError(t, err)
	m := newGateMaker(&plonk.System{Pool: f.NewPool()}, revision.Latest)
	plain := func(w r1cs.Wire) r1cs.Term { return r1cs.Term{Coeff: field.One, Wire: w} }
	known := knownSum{terms: r1cs.Combination{plain(1), plain(2)}, value: affine{Term: plain(5)}}
	other := r1cs.Combination{plain(3), plain(4)}
	m.remember(keyOf(known.terms), known)
	m.remember(keyOf(other), known)

	value, found := m.recall(known.terms)
	require.True(t, found)
	require.Equal(t, known.value, value)
	_, found = m.recall(other)
	require.False(t, found)
}
