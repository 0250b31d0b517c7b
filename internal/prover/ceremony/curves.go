package ceremony

import (
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark/backend/groth16"
	mpcbls12381 "github.com/consensys/gnark/backend/groth16/bls12-381/mpcsetup"
	mpcbn254 "github.com/consensys/gnark/backend/groth16/bn254/mpcsetup"
	"github.com/consensys/gnark/constraint"
	csbls12381 "github.com/consensys/gnark/constraint/bls12-381"
	csbn254 "github.com/consensys/gnark/constraint/bn254"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/prover/points"
)

type bn254Phase = gnarkPhase[bn254.G1Affine, bn254.G2Affine, mpcbn254.Phase2]

func bn254Suite() suite[bn254.G1Affine, bn254.G2Affine, mpcbn254.Phase2] {
	type phase2 = mpcbn254.Phase2
	return suite[bn254.G1Affine, bn254.G2Affine, phase2]{
		Curve: points.BN254(), contribute: (*phase2).Contribute, verify: (*phase2).Verify, write: (*phase2).WriteTo,
		view: func(p *phase2) view[bn254.G1Affine, bn254.G2Affine] {
			g1 := &p.Parameters.G1
			return view[bn254.G1Affine, bn254.G2Affine]{&g1.Delta, &p.Parameters.G2.Delta, &g1.PKK, &g1.Z, &p.Challenge, &p.Delta}
		},
	}
}

func startBN254(system constraint.ConstraintSystem, f *ptau.File, domain int) (phase, sealer, error) {
	powers, err := ptau.BN254().All(f, domain)
	if err != nil {
		return nil, nil, err
	}
	commons, state := new(mpcbn254.SrsCommons), new(mpcbn254.Phase2)
	commons.G1.Tau, commons.G1.AlphaTau, commons.G1.BetaTau = powers.TauG1, powers.Alpha, powers.Beta
	commons.G2.Tau, commons.G2.Beta = powers.TauG2, powers.BetaG2
	evaluations := state.Initialize(system.(*csbn254.R1CS), commons)
	return bn254Phase{bn254Suite(), state}, func(last phase, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey) {
		return last.(bn254Phase).clone().Seal(commons, &evaluations, beacon)
	}, nil
}

type bls12381Phase = gnarkPhase[bls12381.G1Affine, bls12381.G2Affine, mpcbls12381.Phase2]

func bls12381Suite() suite[bls12381.G1Affine, bls12381.G2Affine, mpcbls12381.Phase2] {
	type phase2 = mpcbls12381.Phase2
	return suite[bls12381.G1Affine, bls12381.G2Affine, phase2]{
		Curve: points.BLS12381(), contribute: (*phase2).Contribute, verify: (*phase2).Verify, write: (*phase2).WriteTo,
		view: func(p *phase2) view[bls12381.G1Affine, bls12381.G2Affine] {
			g1 := &p.Parameters.G1
			return view[bls12381.G1Affine, bls12381.G2Affine]{&g1.Delta, &p.Parameters.G2.Delta, &g1.PKK, &g1.Z, &p.Challenge, &p.Delta}
		},
	}
}

func startBLS12381(system constraint.ConstraintSystem, f *ptau.File, domain int) (phase, sealer, error) {
	powers, err := ptau.BLS12381().All(f, domain)
	if err != nil {
		return nil, nil, err
	}
	commons, state := new(mpcbls12381.SrsCommons), new(mpcbls12381.Phase2)
	commons.G1.Tau, commons.G1.AlphaTau, commons.G1.BetaTau = powers.TauG1, powers.Alpha, powers.Beta
	commons.G2.Tau, commons.G2.Beta = powers.TauG2, powers.BetaG2
	evaluations := state.Initialize(system.(*csbls12381.R1CS), commons)
	return bls12381Phase{bls12381Suite(), state}, func(last phase, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey) {
		return last.(bls12381Phase).clone().Seal(commons, &evaluations, beacon)
	}, nil
}
