package field

import (
	"math/big"
	"math/bits"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
)

// This file works on native elements: gnark-crypto's Montgomery limbs for the four curves, and the plain integer
// for any other prime. Each operation writes its result to z. A switch, unlike an interface, keeps operands on the
// stack.

func (f *Field) add(z, x, y []uint64) {
	switch f.curve {
	case ecc.BN254:
		(*bn254.Element)(z).Add((*bn254.Element)(x), (*bn254.Element)(y))
	case ecc.BLS12_381:
		(*bls12381.Element)(z).Add((*bls12381.Element)(x), (*bls12381.Element)(y))
	case ecc.BLS12_377:
		(*bls12377.Element)(z).Add((*bls12377.Element)(x), (*bls12377.Element)(y))
	case ecc.BW6_761:
		(*bw6761.Element)(z).Add((*bw6761.Element)(x), (*bw6761.Element)(y))
	default:
		negated, _ := subtract(f.modulus, f.widen(y)) // x + y is x - (p - y), which cannot overflow the limbs
		f.sub(z, x, negated[:])
	}
}

func (f *Field) sub(z, x, y []uint64) {
	switch f.curve {
	case ecc.BN254:
		(*bn254.Element)(z).Sub((*bn254.Element)(x), (*bn254.Element)(y))
	case ecc.BLS12_381:
		(*bls12381.Element)(z).Sub((*bls12381.Element)(x), (*bls12381.Element)(y))
	case ecc.BLS12_377:
		(*bls12377.Element)(z).Sub((*bls12377.Element)(x), (*bls12377.Element)(y))
	case ecc.BW6_761:
		(*bw6761.Element)(z).Sub((*bw6761.Element)(x), (*bw6761.Element)(y))
	default:
		d, negative := subtract(f.widen(x), f.widen(y))
		if negative {
			magnitude, _ := subtract(Limbs{}, d)
			d, _ = subtract(f.modulus, magnitude)
		}
		copy(z, d[:f.limbs])
	}
}

// MulCost returns about how many multiplications on a curve take as long as one in this field.
func (f *Field) MulCost() int {
	if f.curve == ecc.UNKNOWN && f.limbs > 1 {
		return 24 // it goes through math/big
	}
	return 1
}

func (f *Field) mul(z, x, y []uint64) {
	switch f.curve {
	case ecc.BN254:
		(*bn254.Element)(z).Mul((*bn254.Element)(x), (*bn254.Element)(y))
	case ecc.BLS12_381:
		(*bls12381.Element)(z).Mul((*bls12381.Element)(x), (*bls12381.Element)(y))
	case ecc.BLS12_377:
		(*bls12377.Element)(z).Mul((*bls12377.Element)(x), (*bls12377.Element)(y))
	case ecc.BW6_761:
		(*bw6761.Element)(z).Mul((*bw6761.Element)(x), (*bw6761.Element)(y))
	default:
		if f.limbs == 1 {
			hi, lo := bits.Mul64(x[0], y[0])
			z[0] = bits.Rem64(hi, lo, f.modulus[0])
			return
		}
		product := new(big.Int).Mul(bigOf(f.widen(x)), bigOf(f.widen(y)))
		reduced := limbsOf(product.Mod(product, f.prime))
		copy(z, reduced[:f.limbs])
	}
}

// invert takes its operand by value, since gnark-crypto's inversion may move it to the heap.
func (f *Field) invert(x Limbs) (z Limbs) {
	switch f.curve {
	case ecc.BN254:
		copy(z[:], new(bn254.Element).Inverse((*bn254.Element)(x[:]))[:])
	case ecc.BLS12_381:
		copy(z[:], new(bls12381.Element).Inverse((*bls12381.Element)(x[:]))[:])
	case ecc.BLS12_377:
		copy(z[:], new(bls12377.Element).Inverse((*bls12377.Element)(x[:]))[:])
	case ecc.BW6_761:
		copy(z[:], new(bw6761.Element).Inverse((*bw6761.Element)(x[:]))[:])
	default:
		if inverse := new(big.Int).ModInverse(bigOf(x), f.prime); inverse != nil {
			z = limbsOf(inverse)
		}
	}
	return z
}

// decode returns the integer in [0, p) that a native element stands for.
func (f *Field) decode(x []uint64) (z Limbs) {
	f.decodeTo(&z, x)
	return z
}

// decodeTo is a Montgomery multiplication by 1, which unlike Element.Bits copies nothing.
func (f *Field) decodeTo(z *Limbs, x []uint64) {
	if f.curve == ecc.UNKNOWN {
		*z = f.widen(x)
	} else {
		f.mul(z[:], x, f.unit[:])
	}
}

// encode is the inverse of decode.
func (f *Field) encode(x Limbs) Limbs {
	if f.curve != ecc.UNKNOWN {
		f.mul(x[:], x[:], f.radixSquared[:])
	}
	return x
}

func (f *Field) encodeSmall(v int64) Limbs { return f.encode(f.unsignedSmall(v)) }

// unsignedSmall returns the unsigned reading of a small Value.
func (f *Field) unsignedSmall(v int64) Limbs {
	if v >= 0 {
		return Limbs{uint64(v)}
	}
	z, _ := subtract(f.modulus, Limbs{uint64(-v)})
	return z
}

// widen copies the element that x starts with into full Limbs.
func (f *Field) widen(x []uint64) (z Limbs) {
	copy(z[:], x[:f.limbs])
	return z
}
