// Code generated from bn254.go by copycurves. DO NOT EDIT.

package curves

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	curve "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/utils"
	"github.com/consensys/gnark/backend/groth16"
	curvegroth16 "github.com/consensys/gnark/backend/groth16/bls12-381"
	"github.com/consensys/gnark/backend/plonk"
	curveplonk "github.com/consensys/gnark/backend/plonk/bls12-381"
	"github.com/consensys/gnark/constraint"
	cs "github.com/consensys/gnark/constraint/bls12-381"

	"github.com/llzkc/llzkc/internal/system/field"
)

// bls12381Curve is a [Curve], which documents its methods.
type bls12381Curve struct{}

func (bls12381Curve) ID() ecc.ID { return curve.ID }

func (bls12381Curve) G1() Group {
	_, _, generator, _ := curve.Generators()
	return newGroup(curve.ID, generator, curve.IsInSubGroupBatchG1)
}

func (bls12381Curve) G2() Group {
	_, _, _, generator := curve.Generators()
	return newGroup(curve.ID, generator, curve.IsInSubGroupBatchG2)
}

func (bls12381Curve) NewR1CS(capacity int) constraint.R1CS[constraint.U64] {
	return cs.NewR1CS(capacity)
}

func (bls12381Curve) NewSparseR1CS(capacity int) constraint.SparseR1CS[constraint.U64] {
	return cs.NewSparseR1CS(capacity)
}

func (bls12381Curve) Element(limbs field.Limbs) any { return fr.Element(limbs[:]) }

func (bls12381Curve) SRSOfSecret(domain uint64, tau *big.Int) (SRS, error) {
	canonical, err := kzg.NewSRS(domain+BlindingPowers, tau)
	if err != nil {
		return SRS{}, err
	}
	// With τ known, the Lagrange form takes an FFT of scalars, which is far cheaper than one of points.
	scalars := make([]fr.Element, domain)
	fft.BuildExpTable(*new(fr.Element).SetBigInt(tau), scalars)
	fft.NewDomain(domain).FFTInverse(scalars, fft.DIF)
	utils.BitReverse(scalars)
	lagrange := &kzg.SRS{Vk: canonical.Vk}
	lagrange.Pk.G1 = curve.BatchScalarMultiplicationG1(&canonical.Vk.G1, scalars)
	return SRS{Canonical: canonical, Lagrange: lagrange}, nil
}

func (bls12381Curve) Groth16Proof(opaque groth16.Proof) Groth16Proof {
	proof := opaque.(*curvegroth16.Proof)
	return Groth16Proof{
		A: pointAt(&proof.Ar),
		B: pointAt(&proof.Bs),
		C: pointAt(&proof.Krs),
		Commitment: func() (Point, Point) {
			return pointAt(only(&proof.Commitments)), pointAt(&proof.CommitmentPok)
		},
	}
}

func (bls12381Curve) Groth16VerifyingKey(opaque groth16.VerifyingKey) Groth16VerifyingKey {
	key := opaque.(*curvegroth16.VerifyingKey)
	return Groth16VerifyingKey{
		AlphaG1:    pointAt(&key.G1.Alpha),
		BetaG1:     pointAt(&key.G1.Beta),
		DeltaG1:    pointAt(&key.G1.Delta),
		BetaG2:     pointAt(&key.G2.Beta),
		GammaG2:    pointAt(&key.G2.Gamma),
		DeltaG2:    pointAt(&key.G2.Delta),
		K:          pointsAt(&key.G1.K),
		Precompute: key.Precompute,
		Commitment: func() (Point, Point) {
			only(&key.PublicAndCommitmentCommitted) // the public wires that the challenge hashes, which are none
			pedersen := only(&key.CommitmentKeys)
			return pointAt(&pedersen.G), pointAt(&pedersen.GSigmaNeg)
		},
	}
}

func (bls12381Curve) Groth16ProvingKey(opaque groth16.ProvingKey) Groth16ProvingKey {
	key := opaque.(*curvegroth16.ProvingKey)
	return Groth16ProvingKey{
		AlphaG1:   pointAt(&key.G1.Alpha),
		BetaG1:    pointAt(&key.G1.Beta),
		DeltaG1:   pointAt(&key.G1.Delta),
		BetaG2:    pointAt(&key.G2.Beta),
		DeltaG2:   pointAt(&key.G2.Delta),
		AG1:       pointsAt(&key.G1.A),
		BG1:       pointsAt(&key.G1.B),
		BG2:       pointsAt(&key.G2.B),
		K:         pointsAt(&key.G1.K),
		Z:         pointsAt(&key.G1.Z),
		InfinityA: Omissions{flags: &key.InfinityA, count: &key.NbInfinityA},
		InfinityB: Omissions{flags: &key.InfinityB, count: &key.NbInfinityB},
		SetDomain: func(size uint64) { key.Domain = *fft.NewDomain(size) },
		Commitment: func() (Points, Points) {
			pedersen := only(&key.CommitmentKeys)
			return pointsAt(&pedersen.Basis), pointsAt(&pedersen.BasisExpSigma)
		},
	}
}

func (bls12381Curve) PLONKProof(opaque plonk.Proof) PLONKProof {
	proof := opaque.(*curveplonk.Proof)
	return PLONKProof{
		L:                 pointAt(&proof.LRO[0]),
		R:                 pointAt(&proof.LRO[1]),
		O:                 pointAt(&proof.LRO[2]),
		Z:                 pointAt(&proof.Z),
		H1:                pointAt(&proof.H[0]),
		H2:                pointAt(&proof.H[1]),
		H3:                pointAt(&proof.H[2]),
		Evaluations:       scalarsAt(&proof.BatchedProof.ClaimedValues),
		Opening:           pointAt(&proof.BatchedProof.H),
		ShiftedEvaluation: &proof.ZShiftedOpening.ClaimedValue,
		ShiftedOpening:    pointAt(&proof.ZShiftedOpening.H),
		Commitment:        func() Point { return pointAt(only(&proof.Bsb22Commitments)) },
	}
}

func (bls12381Curve) PLONKVerifyingKey(opaque plonk.VerifyingKey) PLONKVerifyingKey {
	key := opaque.(*curveplonk.VerifyingKey)
	return PLONKVerifyingKey{
		Size:        &key.Size,
		Public:      &key.NbPublicVariables,
		Ql:          pointAt(&key.Ql),
		Qr:          pointAt(&key.Qr),
		Qm:          pointAt(&key.Qm),
		Qo:          pointAt(&key.Qo),
		Qk:          pointAt(&key.Qk),
		S1:          pointAt(&key.S[0]),
		S2:          pointAt(&key.S[1]),
		S3:          pointAt(&key.S[2]),
		GeneratorG1: pointAt(&key.Kzg.G1),
		GeneratorG2: pointAt(&key.Kzg.G2[0]),
		TauG2:       pointAt(&key.Kzg.G2[1]),
		Commitment: func() (Point, *uint64) {
			return pointAt(only(&key.Qcp)), only(&key.CommitmentConstraintIndexes)
		},
		SetDomain: func(size uint64) (err error) {
			key.Size = size
			key.SizeInv.SetUint64(size)
			key.SizeInv.Inverse(&key.SizeInv)
			key.CosetShift = fft.GeneratorFullMultiplicativeGroup()
			key.Generator, err = fft.Generator(size)
			return err
		},
		Precompute: func() {
			key.Kzg.Lines[0] = curve.PrecomputeLines(key.Kzg.G2[0])
			key.Kzg.Lines[1] = curve.PrecomputeLines(key.Kzg.G2[1])
		},
	}
}

func (bls12381Curve) PLONKProvingKey(opaque plonk.ProvingKey) PLONKProvingKey {
	key := opaque.(*curveplonk.ProvingKey)
	return PLONKProvingKey{
		Powers:          pointsAt(&key.Kzg.G1),
		Lagrange:        pointsAt(&key.KzgLagrange.G1),
		SetVerifyingKey: func(verifying plonk.VerifyingKey) { key.Vk = verifying.(*curveplonk.VerifyingKey) },
	}
}
