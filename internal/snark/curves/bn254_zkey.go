package curves

import (
	"context"
	"math/big"
	"math/bits"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/progress"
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
	sum, err := sumOf[curve.G1Jac, curve.G1Affine](ctx, list, values, fr.One())
	if err != nil {
		return nil, err
	}
	return pointAt(new(curve.G1Affine).FromJacobian(sum)), nil
}

func (bn254Curve) SumG2(ctx context.Context, list WirePoints, values []Residue) (Point, error) {
	sum, err := sumOf[curve.G2Jac, curve.G2Affine](ctx, list, values, fr.One())
	if err != nil {
		return nil, err
	}
	return pointAt(new(curve.G2Affine).FromJacobian(sum)), nil
}

// bn254OddDomain is an [OddDomain]. The coset of its FFT is the odd points.
type bn254OddDomain struct {
	fft          *fft.Domain
	rootExponent uint32
}

func (c bn254Curve) NewOddDomain(size int) OddDomain {
	return bn254OddDomain{
		fft:          fft.NewDomain(uint64(size), fft.WithShift(c.rootOfSnarkjs(2*size))),
		rootExponent: c.RootExponent(size),
	}
}

func (d bn254OddDomain) Evaluate(ctx context.Context, rows Factors, values []Residue) ([]Residue, error) {
	size := int(d.fft.Cardinality)
	result := grow.Make[[]Residue](size, size)
	a := grow.Make[fr.Vector](size, size)
	b := grow.Make[fr.Vector](size, size)
	c := fr.Vector(elementsOf[fr.Element](result))
	d.addTerms([2]fr.Vector{a, b}, rows, elementsOf[fr.Element](values))
	c.Mul(a, b)
	for _, polynomial := range [...]fr.Vector{a, b, c} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		d.fft.FFTInverse(polynomial, fft.DIT)
		d.fft.FFT(polynomial, fft.DIF, fft.OnCoset())
	}
	a.Mul(a, b)
	a.Sub(a, c)

	// Each coefficient was R times too large, so each product is R² times too large. The limbs of 1 stand for 1/R.
	correction := fr.Element{1}
	a.ScalarMul(a, correction.Square(&correction))
	for i := range c {
		c[i] = a[d.indexOf(uint32(i)*d.rootExponent)]
	}
	return result, nil
}

// indexOf returns where the FFT has the value at a power of gnark's root. It takes and gives values in bit-reversed
// order, so that the coefficients between the two steps are in the plain one.
func (d bn254OddDomain) indexOf(power uint32) uint32 {
	return bits.Reverse32(power) >> (32 - bits.TrailingZeros64(d.fft.Cardinality))
}

// addTerms adds the value of each term to that of its factor. sides holds the values of A and of B.
func (d bn254OddDomain) addTerms(sides [2]fr.Vector, rows Factors, values []fr.Element) {
	coefficients := elementsOf[fr.Element](rows.Coefficients)
	step := d.rootExponent
	if rows.IsInGnarksOrder {
		step = 1
	}
	inParallel(len(rows.Terms), func(start, end int) {
		var product fr.Element
		for _, t := range rows.Terms[rows.factorFrom(start):rows.factorFrom(end)] {
			if value := &values[t.Wire]; !value.IsZero() {
				sum := &sides[t.Side()][d.indexOf(t.Row()*step)]
				sum.Add(sum, product.Mul(&coefficients[t.Coefficient], value))
			}
		}
	})
}

// OddPoints is an FFT of points. gnark's Z[j] goes with the coefficient of x^j in h = (A·B - C)/(x^n - 1). At an odd
// point x the divisor is -2. So by interpolation the point for x is the sum of Z[j]·x^-j, times -1/2n.
//
// Nearly all the time goes into multiplying points. kzg.ToLagrangeG1 would take 2n more multiplications, for the
// powers of g and for the scale, and can neither report progress nor stop.
func (c bn254Curve) OddPoints(ctx context.Context, z Points, domain int) (Points, error) {
	// gnark has Z in bit-reversed order, as this FFT needs it. It lacks the last point, whose coefficient is 0.
	points := make([]curve.G1Jac, domain)
	for i, p := range sliceOf[curve.G1Affine](z) {
		points[i].FromAffine(&p)
	}
	var scale fr.Element
	scale.SetInt64(-2 * int64(domain)).Inverse(&scale)
	stages := bits.TrailingZeros(uint(domain))
	meter := progress.Start(ctx, "converting the key", int64(domain/2)*int64(stages))
	multiply := func(p *curve.G1Jac, k *fr.Element) { p.ScalarMultiplication(p, k.BigInt(new(big.Int))) }

	// Each stage joins pairs of blocks. Those hold the sums over the even and over the odd j, at the squares of the
	// points of the joined block. With y = 1/x, it gets even + y·odd for x, and even - y·odd for -x.
	for half := 1; half < domain; half *= 2 {
		root := c.rootOfSnarkjs(4 * half)
		root.Inverse(&root)
		inParallel(domain/2, func(start, end int) {
			for pair := start; pair < end && meter.Add(1) == nil; pair++ {
				i := pair % half
				even, odd := &points[2*pair-i], &points[2*pair-i+half]
				var y fr.Element
				y.Exp(root, big.NewInt(int64(2*i+1)))
				if half == 1 {
					multiply(even, &scale)
					y.Mul(&y, &scale)
				}
				multiply(odd, &y)
				difference := *even
				difference.SubAssign(odd)
				even.AddAssign(odd)
				*odd = difference
			}
		})
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	converted := curve.BatchJacobianToAffineG1(points)
	return pointsAt(&converted), nil
}
