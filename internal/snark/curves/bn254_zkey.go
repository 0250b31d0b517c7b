package curves

import (
	"context"
	"math/big"
	"runtime"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/utils"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// This file makes bn254Curve a [ZKeyCurve], which documents the methods.

func (bn254Curve) MaxDomain() int64 {
	units := new(big.Int).Sub(fr.Modulus(), big.NewInt(1))
	return 1 << (units.TrailingZeroBits() - 1)
}

// rootOfSnarkjs returns the root of unity of an order that is a power of two. snarkjs derives its roots from the
// least number that is not a square.
func (bn254Curve) rootOfSnarkjs(order int) fr.Element {
	var root fr.Element
	for n := uint64(2); root.Legendre() != -1; n++ {
		root.SetUint64(n)
	}
	units := new(big.Int).Sub(fr.Modulus(), big.NewInt(1))
	return *root.Exp(root, units.Div(units, big.NewInt(int64(order))))
}

func (c bn254Curve) firstOddPoint(domain int) *big.Int {
	root := c.rootOfSnarkjs(2 * domain)
	return root.BigInt(new(big.Int))
}

// RootExponent finds k bit by bit. If the bits below some bit are right, what is left of ω has an order that
// divides domain/bit. The bit is set exactly if that order is no smaller.
func (c bn254Curve) RootExponent(domain int) (k uint32) {
	left := c.rootOfSnarkjs(domain)
	inverse := fft.NewDomain(uint64(domain), fft.WithoutPrecompute()).GeneratorInv // to the power of bit
	for bit := 1; bit < domain; bit *= 2 {
		if !new(fr.Element).Exp(left, big.NewInt(int64(domain/bit/2))).IsOne() {
			k += uint32(bit)
			left.Mul(&left, &inverse)
		}
		inverse.Square(&inverse)
	}
	return k | 1 // any k is right for a domain of one element
}

func (bn254Curve) SumG1(ctx context.Context, list WirePoints, values []Residue) (Point, error) {
	sum, err := sumOf[curve.G1Affine, curve.G1Jac](ctx, list, values, fr.One())
	if err != nil {
		return nil, err
	}
	return pointAt(new(curve.G1Affine).FromJacobian(sum)), nil
}

func (bn254Curve) SumG2(ctx context.Context, list WirePoints, values []Residue) (Point, error) {
	sum, err := sumOf[curve.G2Affine, curve.G2Jac](ctx, list, values, fr.One())
	if err != nil {
		return nil, err
	}
	return pointAt(new(curve.G2Affine).FromJacobian(sum)), nil
}

func (c bn254Curve) AtOddPoints(ctx context.Context, result []Residue, rows Factors, values []Residue) error {
	size := len(result)
	a := fr.Vector(elementsOf[fr.Element](result))
	b := grow.Make[fr.Vector](size, size)
	c.addTerms([2]fr.Vector{a, b}, rows, elementsOf[fr.Element](values))
	products := grow.Make[fr.Vector](size, size)
	products.Mul(a, b)
	if err := c.moveToOddPoints(ctx, rows.IsInGnarksOrder, a, b, products); err != nil {
		return err
	}
	a.Mul(a, b)
	a.Sub(a, products)

	// Each coefficient was R times too large, so each product is R² times too large. The limbs of 1 stand for 1/R.
	correction := fr.Element{1}
	a.ScalarMul(a, correction.Square(&correction))
	return nil
}

// addTerms adds the value of each term to that of its factor. sides holds the values of A and of B, by row.
func (bn254Curve) addTerms(sides [2]fr.Vector, rows Factors, values []fr.Element) {
	coefficients := elementsOf[fr.Element](rows.Coefficients)
	inParallel(len(rows.Terms), quickChunk, func(from, to int) {
		var product fr.Element
		for _, t := range rows.Terms[rows.factorFrom(from):rows.factorFrom(to)] {
			sum, coefficient := &sides[t.Side()][t.Row()], &coefficients[t.Coefficient]
			if value := &values[t.Wire]; value.IsOne() {
				sum.Add(sum, coefficient)
			} else if !value.IsZero() {
				sum.Add(sum, product.Mul(coefficient, value))
			}
		}
	})
}

// moveToOddPoints replaces the values of some polynomials at the rows by their values at the odd points. For each
// p(x) it takes an inverse FFT to get the coefficients, turns them into those of p(g·x), and takes an FFT.
//
// Its domains have no tables, which would take more memory than the polynomials and save little time. gnark-crypto
// then works from a domain's Generator alone. That may be any root of unity, and for an inverse FFT it is the
// inverse of one.
func (c bn254Curve) moveToOddPoints(ctx context.Context, isInGnarksOrder bool, polynomials ...fr.Vector) error {
	size := len(polynomials[0])
	forward := fft.NewDomain(uint64(size), fft.WithoutPrecompute())
	backward := fft.NewDomain(uint64(size), fft.WithoutPrecompute())
	forward.Generator = c.rootOfSnarkjs(size)
	if isInGnarksOrder {
		backward.Generator = backward.GeneratorInv
	} else {
		backward.Generator.Inverse(&forward.Generator)
	}
	tasks := fft.WithNbTasks(runtime.GOMAXPROCS(0))
	for _, p := range polynomials {
		if err := ctx.Err(); err != nil {
			return err
		}
		backward.FFT(p, fft.DIF, tasks) // leaves the coefficients in bit-reversed order, and n times too large
	}
	c.scaleByPowers(polynomials, backward.CardinalityInv, c.rootOfSnarkjs(2*size))
	for _, p := range polynomials {
		if err := ctx.Err(); err != nil {
			return err
		}
		forward.FFT(p, fft.DIT, tasks)
	}
	return nil
}

// scaleByPowers multiplies the coefficient of x^j in each polynomial by scale·g^j. They are in bit-reversed order.
//
// It goes block by block, so that two short tables give all the powers. Since the bits are reversed, a block's number
// gives the low bits of j, and the place within the block gives the high ones.
func (bn254Curve) scaleByPowers(polynomials []fr.Vector, scale, g fr.Element) {
	const largestBlock = 1 << 9
	size := len(polynomials[0])
	blockSize := min(size, largestBlock)
	byBlock, byPlace := make(fr.Vector, size/blockSize), make(fr.Vector, blockSize)
	fft.BuildExpTable(g, byBlock)
	fft.BuildExpTable(*new(fr.Element).Exp(g, big.NewInt(int64(len(byBlock)))), byPlace)
	utils.BitReverse(byBlock)
	utils.BitReverse(byPlace)
	byPlace.ScalarMul(byPlace, &scale)
	inParallel(len(byBlock), quickChunk/largestBlock, func(from, to int) {
		factors := make(fr.Vector, blockSize)
		for i := from; i < to; i++ {
			factors.ScalarMul(byPlace, &byBlock[i])
			for _, p := range polynomials {
				block := p[i*blockSize:][:blockSize]
				block.Mul(block, factors)
			}
		}
	})
}
