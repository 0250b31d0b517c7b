// Code generated from bn254_ptau.go by copycurves. DO NOT EDIT.

package curves

import (
	"slices"

	curve "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	ratios "github.com/consensys/gnark-crypto/ecc/bls12-381/mpcsetup"
	"github.com/consensys/gnark-crypto/utils"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/groth16/bls12-381/mpcsetup"
	"github.com/consensys/gnark/constraint"
	cs "github.com/consensys/gnark/constraint/bls12-381"
)

// This file makes bls12381Curve a [PtauCurve], which documents the methods.

func (bls12381Curve) SameRatio(lists ...Points) bool {
	var sequences []any
	for _, list := range lists {
		sequences = append(sequences, list.gnarkSlice())
	}
	return ratios.SameRatioMany(sequences...) == nil
}

func (bls12381Curve) ToLagrange(powers Points) (Points, error) {
	lagrange, err := kzg.ToLagrangeG1(sliceOf[curve.G1Affine](powers))
	return pointsAt(&lagrange), err
}

// IsLagrangeForm commits to one random polynomial in both forms, and compares the commitments.
func (bls12381Curve) IsLagrangeForm(lagrange, powers Points) (bool, error) {
	polynomial := make(fr.Vector, lagrange.Len())
	polynomial.MustSetRandom()
	byCoefficients, err := kzg.Commit(polynomial, kzg.ProvingKey{G1: sliceOf[curve.G1Affine](powers)})
	if err != nil {
		return false, err
	}
	fft.NewDomain(uint64(len(polynomial))).FFT(polynomial, fft.DIF)
	utils.BitReverse(polynomial)
	byValues, err := kzg.Commit(polynomial, kzg.ProvingKey{G1: sliceOf[curve.G1Affine](lagrange)})
	if err != nil {
		return false, err
	}
	return byValues == byCoefficients, nil
}

func (bls12381Curve) SRSOfPowers(powers Powers, lagrange Points) SRS {
	inG1 := sliceOf[curve.G1Affine](powers.TauG1)
	inG2 := sliceOf[curve.G2Affine](powers.TauG2)
	verifying := kzg.VerifyingKey{G1: inG1[0], G2: [2]curve.G2Affine(inG2)}
	// Without the pairing lines, gnark accepts any opening.
	verifying.Lines[0] = curve.PrecomputeLines(inG2[0])
	verifying.Lines[1] = curve.PrecomputeLines(inG2[1])
	return SRS{
		Canonical: &kzg.SRS{Pk: kzg.ProvingKey{G1: inG1}, Vk: verifying},
		Lagrange:  &kzg.SRS{Pk: kzg.ProvingKey{G1: sliceOf[curve.G1Affine](lagrange)}, Vk: verifying},
	}
}

func (c bls12381Curve) StartPhase2(system constraint.ConstraintSystem, powers Powers) (Phase2, Sealer) {
	commons := new(mpcsetup.SrsCommons)
	pointsAt(&commons.G1.Tau).Set(powers.TauG1)
	pointsAt(&commons.G1.AlphaTau).Set(powers.AlphaTauG1)
	pointsAt(&commons.G1.BetaTau).Set(powers.BetaTauG1)
	pointsAt(&commons.G2.Tau).Set(powers.TauG2)
	pointAt(&commons.G2.Beta).Set(powers.BetaG2)

	start := new(mpcsetup.Phase2)
	evaluations := start.Initialize(system.(*cs.R1CS), commons)
	seal := func(last Phase2, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey) {
		return c.clonePhase2(last).Seal(commons, &evaluations, beacon)
	}
	return c.viewPhase2(start), seal
}

func (c bls12381Curve) NewPhase2() Phase2 { return c.viewPhase2(new(mpcsetup.Phase2)) }

func (c bls12381Curve) Contribute(previous Phase2) Phase2 {
	next := c.clonePhase2(previous)
	next.Contribute()
	return c.viewPhase2(next)
}

func (bls12381Curve) VerifyContribution(previous, next Phase2) error {
	copied := *next.Gnark.(*mpcsetup.Phase2) // gnark sets the challenge of the state that it verifies
	return previous.Gnark.(*mpcsetup.Phase2).Verify(&copied)
}

func (bls12381Curve) viewPhase2(state *mpcsetup.Phase2) Phase2 {
	return Phase2{
		DeltaG1:  pointAt(&state.Parameters.G1.Delta),
		DeltaG2:  pointAt(&state.Parameters.G2.Delta),
		Wires:    pointsAt(&state.Parameters.G1.PKK),
		Quotient: pointsAt(&state.Parameters.G1.Z),
		Previous: &state.Challenge,
		Proof:    &state.Delta,
		Gnark:    state,
	}
}

// clonePhase2 returns a copy of a state, for gnark to change in place.
func (bls12381Curve) clonePhase2(view Phase2) *mpcsetup.Phase2 {
	state := *view.Gnark.(*mpcsetup.Phase2)
	state.Parameters.G1.PKK = slices.Clone(state.Parameters.G1.PKK)
	state.Parameters.G1.Z = slices.Clone(state.Parameters.G1.Z)
	return &state
}
