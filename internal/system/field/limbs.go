package field

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// This file works on unsigned integers of fixed width.

func limbsOf(x *big.Int) (z Limbs) {
	var buf [8 * maxLimbs]byte
	x.FillBytes(buf[:])
	for i := range z {
		z[i] = binary.BigEndian.Uint64(buf[len(buf)-8*(i+1):])
	}
	return z
}

func bigOf(x Limbs) *big.Int {
	var buf [8 * maxLimbs]byte
	for i := range x {
		binary.BigEndian.PutUint64(buf[len(buf)-8*(i+1):], x[i])
	}
	return new(big.Int).SetBytes(buf[:])
}

// subtract returns x - y. If that is negative, z has wrapped around.
func subtract(x, y Limbs) (z Limbs, negative bool) {
	var borrow uint64
	for i := range z {
		z[i], borrow = bits.Sub64(x[i], y[i], borrow)
	}
	return z, borrow != 0
}

func less(x, y Limbs) bool {
	for i := maxLimbs - 1; i > 0; i-- {
		if x[i] != y[i] {
			return x[i] < y[i]
		}
	}
	return x[0] < y[0]
}

// isWord reports whether x fits into its lowest limb.
func isWord(x *Limbs) bool { return x[1]|x[2]|x[3]|x[4]|x[5] == 0 }

func bitLen(x Limbs) int {
	for i := maxLimbs - 1; i >= 0; i-- {
		if x[i] != 0 {
			return 64*i + bits.Len64(x[i])
		}
	}
	return 0
}

func shiftRight(x Limbs, k int) (z Limbs) {
	words, rest := k/64, uint(k%64)
	for i := 0; i+words < maxLimbs; i++ {
		z[i] = x[i+words] >> rest
		if i+words+1 < maxLimbs {
			z[i] |= x[i+words+1] << (64 - rest)
		}
	}
	return z
}

func shiftLeft(x Limbs, k int) (z Limbs) {
	words, rest := k/64, uint(k%64)
	for i := words; i < maxLimbs; i++ {
		z[i] = x[i-words] << rest
		if i > words {
			z[i] |= x[i-words-1] >> (64 - rest)
		}
	}
	return z
}

// lowBits returns x modulo 2^k.
func lowBits(x Limbs, k int) Limbs {
	for i := k / 64; i < maxLimbs; i++ {
		kept := uint(max(k-64*i, 0)) // the bits of this limb that stay
		x[i] &= 1<<kept - 1
	}
	return x
}

// divide needs a divisor that is not zero.
func divide(x, y Limbs) (quotient, remainder Limbs) {
	width := bitLen(y)
	switch {
	case lowBits(y, width-1) == Limbs{}: // y is a power of two
		return shiftRight(x, width-1), lowBits(x, width-1)
	case width <= 64:
		for i := maxLimbs - 1; i >= 0; i-- {
			quotient[i], remainder[0] = bits.Div64(remainder[0], x[i], y[0])
		}
		return quotient, remainder
	}
	q, r := new(big.Int).QuoRem(bigOf(x), bigOf(y), new(big.Int))
	return limbsOf(q), limbsOf(r)
}
