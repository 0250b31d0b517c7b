package prooffile

import (
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	fftbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	fftbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254"
	fftbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	fftbw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"
	"github.com/consensys/gnark/backend/groth16"
	groth16bls12377 "github.com/consensys/gnark/backend/groth16/bls12-377"
	groth16bls12381 "github.com/consensys/gnark/backend/groth16/bls12-381"
	groth16bn254 "github.com/consensys/gnark/backend/groth16/bn254"
	groth16bw6761 "github.com/consensys/gnark/backend/groth16/bw6-761"
	"github.com/consensys/gnark/backend/plonk"
	plonkbls12377 "github.com/consensys/gnark/backend/plonk/bls12-377"
	plonkbls12381 "github.com/consensys/gnark/backend/plonk/bls12-381"
	plonkbn254 "github.com/consensys/gnark/backend/plonk/bn254"
	plonkbw6761 "github.com/consensys/gnark/backend/plonk/bw6-761"
)

// Generics cannot name the fields of gnark's types, of which each curve has its own. These functions
// only point at them. They panic on another type, which gnark does not have.

func viewGroth16Key(x groth16.VerifyingKey) groth16Key {
	switch x := x.(type) {
	case *groth16bn254.VerifyingKey:
		return groth16Key{[]point{&x.G1.Alpha, &x.G2.Beta, &x.G2.Gamma, &x.G2.Delta}, pointList(&x.G1.K), x.Precompute}
	case *groth16bls12381.VerifyingKey:
		return groth16Key{[]point{&x.G1.Alpha, &x.G2.Beta, &x.G2.Gamma, &x.G2.Delta}, pointList(&x.G1.K), x.Precompute}
	case *groth16bls12377.VerifyingKey:
		return groth16Key{[]point{&x.G1.Alpha, &x.G2.Beta, &x.G2.Gamma, &x.G2.Delta}, pointList(&x.G1.K), x.Precompute}
	case *groth16bw6761.VerifyingKey:
		return groth16Key{[]point{&x.G1.Alpha, &x.G2.Beta, &x.G2.Gamma, &x.G2.Delta}, pointList(&x.G1.K), x.Precompute}
	}
	panic("unknown curve")
}

func groth16ProofSlots(x groth16.Proof) []slot {
	switch x := x.(type) {
	case *groth16bn254.Proof:
		return groth16Proof(&x.Ar, &x.Bs, &x.Krs)
	case *groth16bls12381.Proof:
		return groth16Proof(&x.Ar, &x.Bs, &x.Krs)
	case *groth16bls12377.Proof:
		return groth16Proof(&x.Ar, &x.Bs, &x.Krs)
	case *groth16bw6761.Proof:
		return groth16Proof(&x.Ar, &x.Bs, &x.Krs)
	}
	panic("unknown curve")
}

func viewPLONKKey(x plonk.VerifyingKey) plonkKey {
	switch x := x.(type) {
	case *plonkbn254.VerifyingKey:
		return plonkKey{
			&x.Size, &x.NbPublicVariables, []point{&x.Ql, &x.Qr, &x.Qm, &x.Qo, &x.Qk, &x.S[0], &x.S[1], &x.S[2], &x.Kzg.G2[1]},
			deriveDomain(&x.SizeInv, &x.Generator, &x.CosetShift, fftbn254.Generator, fftbn254.GeneratorFullMultiplicativeGroup),
			deriveKZG(&x.Kzg.G1, &x.Kzg.G2, &x.Kzg.Lines, bn254.Generators, bn254.PrecomputeLines),
		}
	case *plonkbls12381.VerifyingKey:
		return plonkKey{
			&x.Size, &x.NbPublicVariables, []point{&x.Ql, &x.Qr, &x.Qm, &x.Qo, &x.Qk, &x.S[0], &x.S[1], &x.S[2], &x.Kzg.G2[1]},
			deriveDomain(&x.SizeInv, &x.Generator, &x.CosetShift, fftbls12381.Generator, fftbls12381.GeneratorFullMultiplicativeGroup),
			deriveKZG(&x.Kzg.G1, &x.Kzg.G2, &x.Kzg.Lines, bls12381.Generators, bls12381.PrecomputeLines),
		}
	case *plonkbls12377.VerifyingKey:
		return plonkKey{
			&x.Size, &x.NbPublicVariables, []point{&x.Ql, &x.Qr, &x.Qm, &x.Qo, &x.Qk, &x.S[0], &x.S[1], &x.S[2], &x.Kzg.G2[1]},
			deriveDomain(&x.SizeInv, &x.Generator, &x.CosetShift, fftbls12377.Generator, fftbls12377.GeneratorFullMultiplicativeGroup),
			deriveKZG(&x.Kzg.G1, &x.Kzg.G2, &x.Kzg.Lines, bls12377.Generators, bls12377.PrecomputeLines),
		}
	case *plonkbw6761.VerifyingKey:
		return plonkKey{
			&x.Size, &x.NbPublicVariables, []point{&x.Ql, &x.Qr, &x.Qm, &x.Qo, &x.Qk, &x.S[0], &x.S[1], &x.S[2], &x.Kzg.G2[1]},
			deriveDomain(&x.SizeInv, &x.Generator, &x.CosetShift, fftbw6761.Generator, fftbw6761.GeneratorFullMultiplicativeGroup),
			deriveKZG(&x.Kzg.G1, &x.Kzg.G2, &x.Kzg.Lines, bw6761.Generators, bw6761.PrecomputeLines),
		}
	}
	panic("unknown curve")
}

func plonkProofSlots(x plonk.Proof) []slot {
	switch x := x.(type) {
	case *plonkbn254.Proof:
		return plonkProof(&x.LRO, &x.H, &x.Z, &x.BatchedProof.H, &x.ZShiftedOpening.H, &x.BatchedProof.ClaimedValues, &x.ZShiftedOpening.ClaimedValue)
	case *plonkbls12381.Proof:
		return plonkProof(&x.LRO, &x.H, &x.Z, &x.BatchedProof.H, &x.ZShiftedOpening.H, &x.BatchedProof.ClaimedValues, &x.ZShiftedOpening.ClaimedValue)
	case *plonkbls12377.Proof:
		return plonkProof(&x.LRO, &x.H, &x.Z, &x.BatchedProof.H, &x.ZShiftedOpening.H, &x.BatchedProof.ClaimedValues, &x.ZShiftedOpening.ClaimedValue)
	case *plonkbw6761.Proof:
		return plonkProof(&x.LRO, &x.H, &x.Z, &x.BatchedProof.H, &x.ZShiftedOpening.H, &x.BatchedProof.ClaimedValues, &x.ZShiftedOpening.ClaimedValue)
	}
	panic("unknown curve")
}
