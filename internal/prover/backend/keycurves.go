package backend

import (
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	fftbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	fftbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	fftbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	fftbw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"
	groth16bls12377 "github.com/consensys/gnark/backend/groth16/bls12-377"
	groth16bls12381 "github.com/consensys/gnark/backend/groth16/bls12-381"
	groth16bn254 "github.com/consensys/gnark/backend/groth16/bn254"
	groth16bw6761 "github.com/consensys/gnark/backend/groth16/bw6-761"
	plonkbls12377 "github.com/consensys/gnark/backend/plonk/bls12-377"
	plonkbls12381 "github.com/consensys/gnark/backend/plonk/bls12-381"
	plonkbn254 "github.com/consensys/gnark/backend/plonk/bn254"
	plonkbw6761 "github.com/consensys/gnark/backend/plonk/bw6-761"

	"github.com/llzkc/llzkc/internal/prover/points"
)

func (bn254Curve) keyCodec() keyCodec {
	return pointCodec[bn254.G1Affine, bn254.G2Affine]{
		Curve: points.BN254(),
		completeGroth16: func(key *ProvingKey, size uint64) error {
			key.groth16.(*groth16bn254.ProvingKey).Domain = *fftbn254.NewDomain(size)
			return key.verifying.Groth16.(*groth16bn254.VerifyingKey).Precompute()
		},
		completePLONK: func(key *ProvingKey, size uint64) {
			vk, domain := key.verifying.PLONK.(*plonkbn254.VerifyingKey), fftbn254.NewDomain(size, fftbn254.WithoutPrecompute())
			vk.SizeInv, vk.Generator, vk.CosetShift = domain.CardinalityInv, domain.Generator, domain.FrMultiplicativeGen
			vk.Kzg.Lines[0], vk.Kzg.Lines[1] = bn254.PrecomputeLines(vk.Kzg.G2[0]), bn254.PrecomputeLines(vk.Kzg.G2[1])
			key.plonk.(*plonkbn254.ProvingKey).Vk = vk
		},
	}
}

func (bls12381Curve) keyCodec() keyCodec {
	return pointCodec[bls12381.G1Affine, bls12381.G2Affine]{
		Curve: points.BLS12381(),
		completeGroth16: func(key *ProvingKey, size uint64) error {
			key.groth16.(*groth16bls12381.ProvingKey).Domain = *fftbls12381.NewDomain(size)
			return key.verifying.Groth16.(*groth16bls12381.VerifyingKey).Precompute()
		},
		completePLONK: func(key *ProvingKey, size uint64) {
			vk, domain := key.verifying.PLONK.(*plonkbls12381.VerifyingKey), fftbls12381.NewDomain(size, fftbls12381.WithoutPrecompute())
			vk.SizeInv, vk.Generator, vk.CosetShift = domain.CardinalityInv, domain.Generator, domain.FrMultiplicativeGen
			vk.Kzg.Lines[0], vk.Kzg.Lines[1] = bls12381.PrecomputeLines(vk.Kzg.G2[0]), bls12381.PrecomputeLines(vk.Kzg.G2[1])
			key.plonk.(*plonkbls12381.ProvingKey).Vk = vk
		},
	}
}

func (bls12377Curve) keyCodec() keyCodec {
	return pointCodec[bls12377.G1Affine, bls12377.G2Affine]{
		Curve: points.BLS12377(),
		completeGroth16: func(key *ProvingKey, size uint64) error {
			key.groth16.(*groth16bls12377.ProvingKey).Domain = *fftbls12377.NewDomain(size)
			return key.verifying.Groth16.(*groth16bls12377.VerifyingKey).Precompute()
		},
		completePLONK: func(key *ProvingKey, size uint64) {
			vk, domain := key.verifying.PLONK.(*plonkbls12377.VerifyingKey), fftbls12377.NewDomain(size, fftbls12377.WithoutPrecompute())
			vk.SizeInv, vk.Generator, vk.CosetShift = domain.CardinalityInv, domain.Generator, domain.FrMultiplicativeGen
			vk.Kzg.Lines[0], vk.Kzg.Lines[1] = bls12377.PrecomputeLines(vk.Kzg.G2[0]), bls12377.PrecomputeLines(vk.Kzg.G2[1])
			key.plonk.(*plonkbls12377.ProvingKey).Vk = vk
		},
	}
}

func (bw6761Curve) keyCodec() keyCodec {
	return pointCodec[bw6761.G1Affine, bw6761.G2Affine]{
		Curve: points.BW6761(),
		completeGroth16: func(key *ProvingKey, size uint64) error {
			key.groth16.(*groth16bw6761.ProvingKey).Domain = *fftbw6761.NewDomain(size)
			return key.verifying.Groth16.(*groth16bw6761.VerifyingKey).Precompute()
		},
		completePLONK: func(key *ProvingKey, size uint64) {
			vk, domain := key.verifying.PLONK.(*plonkbw6761.VerifyingKey), fftbw6761.NewDomain(size, fftbw6761.WithoutPrecompute())
			vk.SizeInv, vk.Generator, vk.CosetShift = domain.CardinalityInv, domain.Generator, domain.FrMultiplicativeGen
			vk.Kzg.Lines[0], vk.Kzg.Lines[1] = bw6761.PrecomputeLines(vk.Kzg.G2[0]), bw6761.PrecomputeLines(vk.Kzg.G2[1])
			key.plonk.(*plonkbw6761.ProvingKey).Vk = vk
		},
	}
}
