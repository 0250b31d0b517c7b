package ceremony

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	ratios "github.com/consensys/gnark-crypto/ecc/bn254/mpcsetup"
	"github.com/consensys/gnark/backend/groth16/bn254/mpcsetup"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// The tests of package circuits refuse what can be made by editing a file. These need a party's secret, or a point.

func startOnBN254(t *testing.T) *State {
	file := openSample(t, "bn128").prepared
	start, err := New(t.Context(), randomSystem(file.Curve, 2, 5), file, 2)
	require.NoError(t, err)
	return start.State
}

// contributeKnown is Contribute with a chosen secret.
func contributeKnown(t *testing.T, s *State, secret fr.Element) *State {
	next := s.curve.NewPhase2(false)
	*next.Previous = s.Hash
	next.Gnark.(*mpcsetup.Phase2).Delta = ratios.UpdateValues(&secret, s.Hash, mpcsetup.DST_DELTA)
	require.NoError(t, s.applyToDelta(progress.Start(t.Context(), "testing", 1), secret.BigInt(new(big.Int)), next))
	return newState(s.curve, s.Number+1, next)
}

func TestSecretsThatAddNothingAreRefused(t *testing.T) {
	seven := fr.NewElement(7)
	first := contributeKnown(t, startOnBN254(t), seven)
	require.NoError(t, first.Verify(contributeKnown(t, first, seven)))
	for _, secret := range []fr.Element{fr.One(), *new(fr.Element).Inverse(&seven)} {
		next := contributeKnown(t, first, secret)
		require.NoError(t, first.curve.VerifyContribution(first.phase, next.phase), "gnark accepts it")
		require.ErrorContains(t, first.Verify(next), "it adds no secret")
	}
}

func TestDeltaOutsideG2IsRefused(t *testing.T) {
	state := contributeKnown(t, startOnBN254(t), fr.NewElement(7))
	outside := bn254.GeneratePointNotInG2(bn254.E2{A0: [4]uint64{5}})
	state.phase.Gnark.(*mpcsetup.Phase2).Parameters.G2.Delta.FromJacobian(&outside)
	var file bytes.Buffer
	require.NoError(t, state.Write(&file, container.Digest{}))
	_, _, err := Read(file.Bytes())
	require.ErrorContains(t, err, "outside the subgroup")
}
