package curves

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	ratios "github.com/consensys/gnark-crypto/ecc/bn254/mpcsetup"
	"github.com/consensys/gnark-crypto/utils"
	"github.com/consensys/gnark/backend/groth16/bn254/mpcsetup"
)

// This file makes bn254Curve a [PtauCurve], which documents the methods.

func (c bn254Curve) InG1() Arithmetic { return newArithmetic(c, 1, curve.BatchJacobianToAffineG1) }

func (c bn254Curve) InG2() Arithmetic {
	return newArithmetic(c, G2Weight, func(points []curve.G2Jac) []curve.G2Affine {
		affine := make([]curve.G2Affine, len(points))
		for i := range points {
			affine[i].FromJacobian(&points[i])
		}
		return affine
	})
}

func (bn254Curve) SameRatio(lists ...Points) bool {
	var sequences []any
	for _, list := range lists {
		sequences = append(sequences, list.gnarkSlice())
	}
	return ratios.SameRatioMany(sequences...) == nil
}

// IsLagrangeForm commits to one random polynomial in both forms, and compares the commitments.
func (c bn254Curve) IsLagrangeForm(lagrange, powers Points) bool {
	polynomial := make(fr.Vector, lagrange.Len())
	polynomial.MustSetRandom()
	byCoefficients := c.commit(powers, polynomial)
	fft.NewDomain(uint64(len(polynomial))).FFT(polynomial, fft.DIF)
	utils.BitReverse(polynomial)
	byValues := c.commit(lagrange, polynomial)
	return byValues.Equal(byCoefficients)
}

func (c bn254Curve) multiExp(list Points, factors []*big.Int) Point {
	elements := make(fr.Vector, len(factors))
	for i, factor := range factors {
		elements[i].SetBigInt(factor)
	}
	return c.commit(list, elements)
}

// commit returns the sum of each point times its factor, in either group.
func (bn254Curve) commit(list Points, factors fr.Vector) Point {
	if inG1, isG1 := list.gnarkSlice().([]curve.G1Affine); isG1 {
		return pointAt(must(new(curve.G1Affine).MultiExp(inG1, factors, ecc.MultiExpConfig{})))
	}
	return pointAt(must(new(curve.G2Affine).MultiExp(sliceOf[curve.G2Affine](list), factors, ecc.MultiExpConfig{})))
}

func (bn254Curve) rootOfUnity(size int) *big.Int {
	root := must(fft.Generator(uint64(size)))
	return root.BigInt(new(big.Int))
}

func (bn254Curve) SRSOfPowers(powers Powers, lagrange Points) SRS {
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

func (bn254Curve) NewPhase2(hasCommitment bool) Phase2 {
	state := new(mpcsetup.Phase2)
	phase := Phase2{
		DeltaG1:  pointAt(&state.Parameters.G1.Delta),
		DeltaG2:  pointAt(&state.Parameters.G2.Delta),
		Wires:    pointsAt(&state.Parameters.G1.PKK),
		Quotient: pointsAt(&state.Parameters.G1.Z),
		Previous: &state.Challenge,
		Proof:    &state.Delta,
		Gnark:    state,
	}
	if hasCommitment {
		phase.Sigma = &Sigma{
			G2:    pointAt(only(&state.Parameters.G2.Sigma)),
			Wires: pointsAt(only(&state.Parameters.G1.SigmaCKK)),
			Proof: only(&state.Sigmas),
		}
	}
	return phase
}

func (bn254Curve) DrawSecrets(next Phase2) Secrets {
	state := next.Gnark.(*mpcsetup.Phase2)
	var delta, sigma fr.Element // gnark replaces 0 with a random number
	state.Delta = ratios.UpdateValues(&delta, state.Challenge, mpcsetup.DST_DELTA)
	secrets := Secrets{Delta: delta.BigInt(new(big.Int))}
	if next.Sigma != nil {
		state.Sigmas[0] = ratios.UpdateValues(&sigma, state.Challenge, mpcsetup.DST_SIGMA)
		secrets.Sigma = sigma.BigInt(new(big.Int))
	}
	return secrets
}

func (bn254Curve) BeaconSecrets(last Phase2, lastHash, beacon []byte) Secrets {
	count := 1 + len(last.Gnark.(*mpcsetup.Phase2).Sigmas)
	drawn := ratios.BeaconContributions(lastHash, []byte(beaconPurpose), beacon, count)
	secrets := Secrets{Delta: drawn[0].BigInt(new(big.Int))}
	if last.Sigma != nil {
		secrets.Sigma = drawn[1].BigInt(new(big.Int))
	}
	return secrets
}

func (bn254Curve) VerifyContribution(previous, next Phase2) error {
	copied := *next.Gnark.(*mpcsetup.Phase2) // gnark sets the challenge of the state that it verifies
	return previous.Gnark.(*mpcsetup.Phase2).Verify(&copied)
}
