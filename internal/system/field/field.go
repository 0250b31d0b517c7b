// Package field is arithmetic modulo a prime that is chosen at run time.
//
// An element is a 64-bit [Value]. Most constants, bits and loop counters are small, and stand in the Value itself:
// 5 is Value(5), and p-1 is Value(-1). A large element, such as 1/2, lives in a [Pool], and its Value says where.
// So a Value needs no allocation, but means nothing without its pool:
//
//	pool := f.NewPool()
//	half := pool.Inv(2)  // refers to pool
//	pool.Add(half, half) // One, which is small again
//
// The terms are these:
//
//   - The unsigned reading of an element is the integer from 0 to p-1 that it stands for. The signed reading is the
//     one from -(p-1)/2 to (p-1)/2.
//   - A limb is one 64-bit word of a large integer.
//   - The native form of an element is how a pool stores it. In the scalar field of a curve that gnark proves on, that
//     is gnark-crypto's Montgomery form, and gnark-crypto does the arithmetic. In any other it is the unsigned reading.
//   - A pool is canonical or scratch. Only in a canonical one may Values be compared with ==; see [Pool].
package field

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/support/option"
)

// MaxBits is the size of the largest prime that is supported.
const MaxBits = 64 * maxLimbs

const (
	maxLimbs = 6
	// tabled is the number of small elements, around zero, whose Montgomery form is kept at hand.
	tabled = 512
)

// Limbs is a little-endian integer of up to MaxBits bits.
type Limbs = [maxLimbs]uint64

// A Field is a prime field. It is immutable.
type Field struct {
	prime    *big.Int
	curve    ecc.ID
	limbs    int           // that an element takes
	bits     int           // of the prime
	modulus  Limbs         // the prime
	half     Limbs         // (p-1)/2, the greatest element whose signed reading is not negative
	smallMax int64         // the greatest magnitude of a small Value
	table    [tabled]Limbs // the native form of each small v around zero, at v + tabled/2
	// radixSquared takes an integer to Montgomery form in one Montgomery multiplication. The radix is 2^(64*limbs).
	radixSquared Limbs
	unit         Limbs // the integer 1, which takes it back
}

// New returns the field of the given odd prime.
func New(prime *big.Int) (*Field, error) {
	if prime.BitLen() > MaxBits {
		return nil, fmt.Errorf("the modulus has %d bits; at most %d are supported", prime.BitLen(), MaxBits)
	}
	f := &Field{prime: new(big.Int).Set(prime), bits: prime.BitLen(), limbs: (prime.BitLen() + 63) / 64}
	for _, curve := range []ecc.ID{ecc.BN254, ecc.BLS12_381, ecc.BLS12_377, ecc.BW6_761} {
		if curve.ScalarField().Cmp(prime) == 0 {
			f.curve = curve
		}
	}
	if f.curve == ecc.UNKNOWN && !isOddPrime(prime) {
		return nil, fmt.Errorf("the modulus %s is not an odd prime", prime)
	}
	f.modulus = limbsOf(prime)
	f.unit = Limbs{1}
	f.half = shiftRight(f.modulus, 1)
	f.radixSquared = limbsOf(new(big.Int).Exp(big.NewInt(2), big.NewInt(int64(2*64*f.limbs)), prime))
	f.smallMax = int64(firstRef - 1)
	if f.bits < 64 { // then every element is small
		f.smallMax = int64(f.half[0])
	}
	for i := range f.table {
		// A tiny field has fewer elements than the table. The remainder keeps its spare entries in range.
		f.table[i] = f.encodeSmall(int64(i-tabled/2) % (f.smallMax + 1))
	}
	return f, nil
}

func isOddPrime(n *big.Int) bool {
	const rounds = 8 // of Miller-Rabin, on top of the Baillie-PSW test, to which no exception is known
	return n.Sign() > 0 && n.Bit(0) == 1 && n.ProbablyPrime(rounds)
}

// ErrUnknownName is what Named returns for a name that it does not know.
var ErrUnknownName = errors.New("unknown field")

// Named returns one of LLZK's built-in fields, or the scalar field of a curve that gnark proves on.
func Named(name string) (*Field, error) {
	switch name {
	case "bn128", "bn254":
		return New(ecc.BN254.ScalarField())
	case "bls12381", "bls12-381":
		return New(ecc.BLS12_381.ScalarField())
	case "bls12377", "bls12-377":
		return New(ecc.BLS12_377.ScalarField())
	case "bw6761", "bw6-761":
		return New(ecc.BW6_761.ScalarField())
	case "grumpkin":
		return New(ecc.BN254.BaseField())
	case "goldilocks":
		return New(new(big.Int).SetUint64(1<<64 - 1<<32 + 1))
	case "babybear":
		return New(big.NewInt(1<<31 - 1<<27 + 1))
	case "koalabear":
		return New(big.NewInt(1<<31 - 1<<24 + 1))
	case "mersenne31":
		return New(big.NewInt(1<<31 - 1))
	}
	return nil, fmt.Errorf("%w %q", ErrUnknownName, name)
}

// spellOut returns the prime for a name that only circom has, and any other text as it is. [Named] must not know
// these names, because a module may not declare a built-in name, and is free to give these any prime.
func spellOut(text string) string {
	switch text {
	case "pallas":
		return "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"
	case "vesta":
		return "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"
	case "secq256r1":
		return "0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff"
	}
	return text
}

// Parse returns the field that an option gives: by its prime, by a name of [Named], or by a name that circom has.
func Parse(text string) (f *Field, err error) {
	if prime, isNumber := new(big.Int).SetString(spellOut(text), 0); isNumber {
		f, err = New(prime)
	} else {
		f, err = Named(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a name such as bn128, bls12381 or goldilocks, or a prime",
			option.Field, err)
	}
	return f, nil
}

// Prime returns a copy of the modulus.
func (f *Field) Prime() *big.Int { return new(big.Int).Set(f.prime) }

// Curve returns the curve whose scalar field this is, or ecc.UNKNOWN if gnark cannot prove over it.
func (f *Field) Curve() ecc.ID { return f.curve }

// Bits returns the bit length of the modulus.
func (f *Field) Bits() int { return f.bits }

// Bytes returns the width of an encoded element, a multiple of 8.
func (f *Field) Bytes() int { return 8 * f.limbs }
