package forge

// This file has polynomials in one variable, and finds their roots.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// A polynomial has its constant first, and does not end in a zero. So the polynomial 0 is empty.
type polynomial []*big.Int

// A ring does arithmetic on polynomials, and counts its work.
type ring struct {
	*equations.Field
	work *int
}

func trimmed(f polynomial) polynomial {
	for len(f) > 0 && f[len(f)-1].Sign() == 0 {
		f = f[:len(f)-1]
	}
	return f
}

func (r ring) add(a, b polynomial) polynomial {
	if len(a) < len(b) {
		a, b = b, a
	}
	sum := slices.Clone(a)
	for i := range b {
		sum[i] = r.Add(a[i], b[i])
	}
	return trimmed(sum)
}

func (r ring) scale(f polynomial, k *big.Int) polynomial { return r.mul(f, polynomial{k}) }

func (r ring) mul(a, b polynomial) polynomial {
	*r.work += 1 + 2*len(a)*len(b)
	product := slices.Repeat(polynomial{r.Zero}, len(a)+len(b))
	for i, x := range a {
		for j, y := range b {
			product[i+j] = r.Add(product[i+j], r.Mul(x, y))
		}
	}
	return trimmed(product)
}

// divide divides by a polynomial that is not 0.
func (r ring) divide(f, divisor polynomial) (quotient, remainder polynomial) {
	*r.work += equations.InverseWork + 2*len(f)*len(divisor)
	remainder = slices.Clone(f)
	quotient = make(polynomial, max(len(f)-len(divisor)+1, 0))
	scale := r.Inv(divisor[len(divisor)-1])
	for i := range slices.Backward(quotient) {
		quotient[i] = r.Mul(remainder[i+len(divisor)-1], scale)
		for j, coeff := range divisor {
			remainder[i+j] = r.Sub(remainder[i+j], r.Mul(quotient[i], coeff))
		}
	}
	return quotient, trimmed(remainder)
}

// gcd returns the greatest common divisor with the leading coefficient 1. One of the two must not be 0.
func (r ring) gcd(a, b polynomial) polynomial {
	for len(b) > 0 {
		_, remainder := r.divide(a, b)
		a, b = b, remainder
	}
	return r.scale(a, r.Inv(a[len(a)-1]))
}

// power returns base^exponent modulo a polynomial.
func (r ring) power(base polynomial, exponent *big.Int, modulus polynomial) polynomial {
	result := polynomial{r.One}
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		result = r.mul(result, result)
		if exponent.Bit(i) == 1 {
			result = r.mul(result, base)
		}
		_, result = r.divide(result, modulus)
	}
	return result
}

// rootsOf returns the roots of a polynomial that is not 0. Some may come twice.
func (r ring) rootsOf(f polynomial) []*big.Int {
	if len(f) > 3 {
		// Each element is a root of t^p - t, once. So the common divisor has a linear factor for each root, and no
		// other.
		t := polynomial{r.Zero, r.One}
		f = r.gcd(f, r.add(r.power(t, r.Prime, r.gcd(f, nil)), r.scale(t, r.MinusOne)))
	}
	return r.split(f, r.Zero)
}

// split returns the roots of a polynomial that is at most quadratic, or else a product of different linear factors.
//
// The roots x for which x + shift is a square are those of (t + shift)^((p-1)/2) - 1. That is about half of them, so
// trying one shift after another soon takes the polynomial apart.
func (r ring) split(f polynomial, shift *big.Int) []*big.Int {
	switch len(f) {
	case 1:
		return nil
	case 2:
		*r.work += equations.InverseWork
		return []*big.Int{r.Neg(r.Div(f[0], f[1]))}
	case 3:
		*r.work += equations.SqrtWork
		return r.QuadraticRoots(f[2], f[1], f[0])
	}
	half := new(big.Int).Rsh(r.Prime, 1)
	squares := r.gcd(f, r.add(r.power(polynomial{shift, r.One}, half, f), polynomial{r.MinusOne}))
	others, _ := r.divide(f, squares)
	next := r.Add(shift, r.One)
	return append(r.split(squares, next), r.split(others, next)...)
}
