//go:build unix

package main

import (
	"encoding/binary"
	"slices"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/utils"
)

// insecurePtau returns a prepared Powers of Tau file whose secrets are known, for timing only.
// Knowing τ, the Lagrange form takes an FFT of scalars, where snarkjs needs a far slower one of points.
func insecurePtau(power int) []byte {
	tau, alpha, beta, one := fr.NewElement(0x9e3779b97f4a7c15), fr.NewElement(0xbf58476d1ce4e5b9), fr.NewElement(0x94d049bb133111eb), fr.One()
	n := 1 << power
	powers := func(first fr.Element, count int) []fr.Element {
		list := make([]fr.Element, count)
		for i := range list {
			list[i] = first
			first.Mul(&first, &tau)
		}
		return list
	}
	// lagrange lists the bases of all domains up to a size, padding the powers with 0 as snarkjs does.
	lagrange := func(powers []fr.Element, largest int) (list []fr.Element) {
		for size := 1; size <= largest; size *= 2 {
			basis := make([]fr.Element, size)
			copy(basis, powers)
			fft.NewDomain(uint64(size)).FFTInverse(basis, fft.DIF)
			utils.BitReverse(basis)
			list = append(list, basis...)
		}
		return list
	}
	taus, alphas, betas := powers(one, 2*n-1), powers(alpha, n), powers(beta, n)

	prime := fp.Modulus().Bytes()
	slices.Reverse(prime)
	word := func(v int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(v)) }
	sections := []struct {
		id   int
		data []byte
	}{
		{1, slices.Concat(word(fp.Bytes), prime, word(power), word(power))},
		{2, inG1(taus)}, {3, inG2(taus[:n])}, {4, inG1(alphas)}, {5, inG1(betas)}, {6, inG2(betas[:1])},
		{7, word(0)},
		{12, inG1(lagrange(taus, 2*n))}, {13, inG2(lagrange(taus, n))}, {14, inG1(lagrange(alphas, n))}, {15, inG1(lagrange(betas, n))},
	}
	file := slices.Concat([]byte("ptau"), word(1), word(len(sections)))
	for _, s := range sections {
		file = binary.LittleEndian.AppendUint64(append(file, word(s.id)...), uint64(len(s.data)))
		file = append(file, s.data...)
	}
	return file
}

func inG1(scalars []fr.Element) []byte {
	_, _, generator, _ := bn254.Generators()
	return stored(bn254.BatchScalarMultiplicationG1(&generator, scalars))
}

func inG2(scalars []fr.Element) []byte {
	_, _, _, generator := bn254.Generators()
	return stored(bn254.BatchScalarMultiplicationG2(&generator, scalars))
}

// stored returns points of gnark-crypto as files hold them, which is as their limbs.
func stored[Point any](points []Point) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, points)
	if err != nil {
		panic(err)
	}
	return data
}
