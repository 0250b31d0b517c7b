// Package field is arithmetic modulo a prime that is chosen at run time.
//
// An element is a 64-bit Value. Elements of small magnitude, which most constants, bits and loop
// counters are, stand in the Value itself; the others live in a Pool, in gnark-crypto's Montgomery
// form when the prime is the scalar field of a curve that gnark proves on.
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
	limbs    int
	bits     int
	modulus  Limbs
	half     Limbs // (p-1)/2, the greatest element whose signed reading is not negative
	smallMax int64
	table    [tabled]Limbs
	// radixSquared takes an integer to Montgomery form in one Montgomery multiplication.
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
	if f.curve == ecc.UNKNOWN && (prime.Sign() <= 0 || prime.Bit(0) == 0 || !prime.ProbablyPrime(8)) {
		return nil, fmt.Errorf("the modulus %s is not an odd prime", prime)
	}
	f.modulus, f.unit = limbsOf(prime), Limbs{1}
	f.half = shiftRight(f.modulus, 1)
	f.radixSquared = limbsOf(new(big.Int).Exp(big.NewInt(2), big.NewInt(int64(128*f.limbs)), prime))
	f.smallMax = int64(firstRef - 1)
	if f.bits < 64 {
		f.smallMax = int64(f.half[0])
	}
	for i := range f.table {
		f.table[i] = f.encodeSmall(int64(i-tabled/2) % (f.smallMax + 1))
	}
	return f, nil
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

// Parse returns the field that an option gives by its name or by its prime.
func Parse(text string) (f *Field, err error) {
	if prime, isNumber := new(big.Int).SetString(text, 0); isNumber {
		f, err = New(prime)
	} else {
		f, err = Named(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a name such as bn128, bls12381 or goldilocks, or a prime", option.Field, err)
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
