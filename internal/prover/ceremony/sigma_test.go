package ceremony

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	ratios "github.com/consensys/gnark-crypto/ecc/bn254/mpcsetup"
	"github.com/consensys/gnark/backend/groth16/bn254/mpcsetup"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

func startWithCommitment(t *testing.T, name string) *State {
	file := openSample(t, name).prepared
	start, err := New(t.Context(), withCommitment(randomSystem(file.Curve, 8, 12)), file, 8)
	require.NoError(t, err)
	return start.State
}

// contributeSigma is Contribute with a chosen secret for σ.
func contributeSigma(t *testing.T, s *State, secret fr.Element) *State {
	next := s.curve.NewPhase2(true)
	*next.Previous = s.Hash
	secrets := s.curve.DrawSecrets(next)
	next.Gnark.(*mpcsetup.Phase2).Sigmas[0] = ratios.UpdateValues(&secret, s.Hash, mpcsetup.DST_SIGMA)
	secrets.Sigma = secret.BigInt(new(big.Int))
	require.NoError(t, s.applySecrets(progress.Start(t.Context(), "testing", 1), secrets, next))
	return newState(s.curve, s.Number+1, next)
}

func fileOf(t *testing.T, s *State) []byte {
	var file bytes.Buffer
	require.NoError(t, s.Write(&file, container.Digest{}))
	return file.Bytes()
}

func sectionsOf(t *testing.T, s *State) [][]byte {
	file, err := format(commitmentVersion).ReadByVersion(fileOf(t, s), sectionsIn)
	require.NoError(t, err)
	return file.Sections
}

func readSections(t *testing.T, version uint32, sections [][]byte) (*State, error) {
	var file bytes.Buffer
	require.NoError(t, format(version).Write(&file, container.Digest{}, sections...))
	state, _, err := Read(file.Bytes())
	return state, err
}

func TestSigmaSurvivesItsFile(t *testing.T) {
	for _, name := range []string{"bn128", "bls12381"} {
		state := startWithCommitment(t, name)
		for range 2 {
			read, _, err := Read(fileOf(t, state))
			require.NoError(t, err)
			require.Equal(t, state.Hash, read.Hash)
			next, err := read.Contribute(t.Context())
			require.NoError(t, err)
			require.NoError(t, state.Verify(next))
			state = next
		}
	}
}

func TestOnlyACommitmentNeedsTheSecondVersion(t *testing.T) {
	const sectionsOfTheFirst = 8
	_, err := format(1).Read(fileOf(t, startOnBN254(t)), sectionsOfTheFirst)
	require.NoError(t, err)
	_, err = format(1).Read(fileOf(t, startWithCommitment(t, "bn128")), sectionsOfTheFirst)
	require.ErrorContains(t, err, "has format version 2")
}

func TestSigmasThatAddNothingAreRefused(t *testing.T) {
	seven := fr.NewElement(7)
	first := contributeSigma(t, startWithCommitment(t, "bn128"), seven)
	require.NoError(t, first.Verify(contributeSigma(t, first, seven)))
	for _, secret := range []fr.Element{fr.One(), *new(fr.Element).Inverse(&seven)} {
		next := contributeSigma(t, first, secret)
		require.NoError(t, first.curve.VerifyContribution(first.phase, next.phase), "gnark accepts it")
		require.ErrorContains(t, first.Verify(next), "it adds no secret for the commitment")
	}
}

func TestTamperedSigmaIsRefused(t *testing.T) {
	start := startWithCommitment(t, "bn128")
	g1, g2 := start.curve.G1(), start.curve.G2()
	honest := sectionsOf(t, contributeSigma(t, start, fr.NewElement(7)))
	other := sectionsOf(t, contributeSigma(t, start, fr.NewElement(8)))
	allButLast := honest[committedSection][:2*g1.PointBytes]
	outside := bn254.GeneratePointNotInG2(bn254.E2{A0: [4]uint64{5}})
	stray := start.curve.NewPhase2(true)
	stray.Gnark.(*mpcsetup.Phase2).Parameters.G2.Sigma[0].FromJacobian(&outside)

	for _, c := range []struct {
		section int
		data    []byte
		message string
	}{
		{sigmaProofSection, other[sigmaProofSection], "σ[0]: g1 update inconsistent"},
		{sigmaProofSection, honest[proofSection], "σ[0]: contribution proof of knowledge"},
		{sigmaG2Section, other[sigmaG2Section], "σ[0]: g2 update inconsistent"},
		{committedSection, other[committedSection], "σ[0]: g1 update inconsistent"},
		{committedSection, slices.Concat(allButLast, g1.Encode(g1.List(g1.Generator))), "σ[0]: g1 update inconsistent"},
		{committedSection, allButLast, "σ[0]: length mismatch"},
		{committedSection, nil, "σ[0]: length mismatch"},

		{sigmaProofSection, nil, "its proof for sigma cannot be read"},
		{sigmaProofSection, slices.Concat(honest[sigmaProofSection], []byte{0}), "its proof for sigma cannot be read"},
		{sigmaG2Section, make([]byte, g2.PointBytes), "its sigma is 0"},
		{sigmaG2Section, nil, "the number of points is wrong"},
		{sigmaG2Section, g2.Encode(g2.List(stray.Sigma.G2)), curves.ErrNotInSubgroup.Error()},
		{committedSection, allButLast[1:], "the number of points is wrong"},
		{committedSection, bytes.Repeat([]byte{1}, g1.PointBytes), curves.ErrNotOnCurve.Error()},
	} {
		sections := slices.Clone(honest)
		sections[c.section] = c.data
		next, err := readSections(t, commitmentVersion, sections)
		if err == nil {
			err = start.Verify(next)
		}
		require.ErrorContains(t, err, c.message)
	}

	withoutSigma, err := readSections(t, plainVersion, honest[:sigmaProofSection])
	require.NoError(t, err)
	require.ErrorContains(t, start.Verify(withoutSigma), "only one of it and the ceremony is for a circuit with lookups")
}

// G1 of BN254 is its whole curve, so this needs the other one. There, (0, 2) has order 3.
func TestCommittedPointOutsideG1IsRefused(t *testing.T) {
	state := startWithCommitment(t, "bls12381")
	point := state.phase.Sigma.Wires.At(0)
	zeroAndTwo := make([]byte, len(point.Marshal()))
	zeroAndTwo[len(zeroAndTwo)-1] = 2
	require.Error(t, point.Unmarshal(zeroAndTwo)) // it sets the point all the same
	_, _, err := Read(fileOf(t, state))
	require.ErrorIs(t, err, curves.ErrNotInSubgroup)
}
