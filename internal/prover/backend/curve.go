package backend

import (
	"fmt"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	frbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	fftbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	kzgbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/kzg"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	frbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	fftbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	kzgbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	frbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	fftbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	kzgbn254 "github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	frbw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
	fftbw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"
	kzgbw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/kzg"
	"github.com/consensys/gnark-crypto/kzg"
	"github.com/consensys/gnark-crypto/utils"
	"github.com/consensys/gnark/constraint"
	csbls12377 "github.com/consensys/gnark/constraint/bls12-377"
	csbls12381 "github.com/consensys/gnark/constraint/bls12-381"
	csbn254 "github.com/consensys/gnark/constraint/bn254"
	csbw6761 "github.com/consensys/gnark/constraint/bw6-761"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A curve has the few operations that gnark offers only per curve.
type curve interface {
	newR1CS(capacity int) constraint.R1CS[constraint.U64]
	newSparseR1CS(capacity int) constraint.SparseR1CS[constraint.U64]
	// element returns the curve's fr.Element, as witness.Fill takes it.
	element(native field.Limbs) any
	// srs returns the KZG strings of a secret for a domain of the given size. Knowing the secret,
	// it gets the Lagrange form from an FFT over scalars, far cheaper than one over points.
	srs(size uint64, secret *big.Int) (canonical, lagrange kzg.SRS, err error)
	keyCodec() keyCodec
}

// CheckField returns an error that wraps ErrUnsupportedField unless gnark can prove over f.
func CheckField(f *field.Field) error {
	_, err := curveOf(f)
	return err
}

func curveOf(f *field.Field) (curve, error) {
	switch f.Curve() {
	case ecc.BN254:
		return bn254Curve{}, nil
	case ecc.BLS12_381:
		return bls12381Curve{}, nil
	case ecc.BLS12_377:
		return bls12377Curve{}, nil
	case ecc.BW6_761:
		return bw6761Curve{}, nil
	}
	return nil, fmt.Errorf("cannot prove over the field of prime %s: %w", f.Prime(), ErrUnsupportedField)
}

type bn254Curve struct{}

func (bn254Curve) newR1CS(n int) constraint.R1CS[constraint.U64] { return csbn254.NewR1CS(n) }

func (bn254Curve) newSparseR1CS(n int) constraint.SparseR1CS[constraint.U64] {
	return csbn254.NewSparseR1CS(n)
}

func (bn254Curve) element(native field.Limbs) any { return frbn254.Element(native[:]) }

func (bn254Curve) srs(size uint64, secret *big.Int) (canonical, lagrange kzg.SRS, err error) {
	srs, err := kzgbn254.NewSRS(size+blindingPowers, secret)
	if err != nil {
		return nil, nil, err
	}
	scalars := make([]frbn254.Element, size)
	fftbn254.BuildExpTable(*new(frbn254.Element).SetBigInt(secret), scalars)
	fftbn254.NewDomain(size).FFTInverse(scalars, fftbn254.DIF)
	utils.BitReverse(scalars)
	points := bn254.BatchScalarMultiplicationG1(&srs.Vk.G1, scalars)
	return srs, &kzgbn254.SRS{Pk: kzgbn254.ProvingKey{G1: points}, Vk: srs.Vk}, nil
}

type bls12381Curve struct{}

func (bls12381Curve) newR1CS(n int) constraint.R1CS[constraint.U64] { return csbls12381.NewR1CS(n) }

func (bls12381Curve) newSparseR1CS(n int) constraint.SparseR1CS[constraint.U64] {
	return csbls12381.NewSparseR1CS(n)
}

func (bls12381Curve) element(native field.Limbs) any { return frbls12381.Element(native[:]) }

func (bls12381Curve) srs(size uint64, secret *big.Int) (canonical, lagrange kzg.SRS, err error) {
	srs, err := kzgbls12381.NewSRS(size+blindingPowers, secret)
	if err != nil {
		return nil, nil, err
	}
	scalars := make([]frbls12381.Element, size)
	fftbls12381.BuildExpTable(*new(frbls12381.Element).SetBigInt(secret), scalars)
	fftbls12381.NewDomain(size).FFTInverse(scalars, fftbls12381.DIF)
	utils.BitReverse(scalars)
	points := bls12381.BatchScalarMultiplicationG1(&srs.Vk.G1, scalars)
	return srs, &kzgbls12381.SRS{Pk: kzgbls12381.ProvingKey{G1: points}, Vk: srs.Vk}, nil
}

type bls12377Curve struct{}

func (bls12377Curve) newR1CS(n int) constraint.R1CS[constraint.U64] { return csbls12377.NewR1CS(n) }

func (bls12377Curve) newSparseR1CS(n int) constraint.SparseR1CS[constraint.U64] {
	return csbls12377.NewSparseR1CS(n)
}

func (bls12377Curve) element(native field.Limbs) any { return frbls12377.Element(native[:]) }

func (bls12377Curve) srs(size uint64, secret *big.Int) (canonical, lagrange kzg.SRS, err error) {
	srs, err := kzgbls12377.NewSRS(size+blindingPowers, secret)
	if err != nil {
		return nil, nil, err
	}
	scalars := make([]frbls12377.Element, size)
	fftbls12377.BuildExpTable(*new(frbls12377.Element).SetBigInt(secret), scalars)
	fftbls12377.NewDomain(size).FFTInverse(scalars, fftbls12377.DIF)
	utils.BitReverse(scalars)
	points := bls12377.BatchScalarMultiplicationG1(&srs.Vk.G1, scalars)
	return srs, &kzgbls12377.SRS{Pk: kzgbls12377.ProvingKey{G1: points}, Vk: srs.Vk}, nil
}

type bw6761Curve struct{}

func (bw6761Curve) newR1CS(n int) constraint.R1CS[constraint.U64] { return csbw6761.NewR1CS(n) }

func (bw6761Curve) newSparseR1CS(n int) constraint.SparseR1CS[constraint.U64] {
	return csbw6761.NewSparseR1CS(n)
}

func (bw6761Curve) element(native field.Limbs) any { return frbw6761.Element(native[:]) }

func (bw6761Curve) srs(size uint64, secret *big.Int) (canonical, lagrange kzg.SRS, err error) {
	srs, err := kzgbw6761.NewSRS(size+blindingPowers, secret)
	if err != nil {
		return nil, nil, err
	}
	scalars := make([]frbw6761.Element, size)
	fftbw6761.BuildExpTable(*new(frbw6761.Element).SetBigInt(secret), scalars)
	fftbw6761.NewDomain(size).FFTInverse(scalars, fftbw6761.DIF)
	utils.BitReverse(scalars)
	points := bw6761.BatchScalarMultiplicationG1(&srs.Vk.G1, scalars)
	return srs, &kzgbw6761.SRS{Pk: kzgbw6761.ProvingKey{G1: points}, Vk: srs.Vk}, nil
}
