package curves

import (
	"math/big"

	"github.com/consensys/gnark-crypto/utils"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// ToLagrange is an inverse FFT whose values are points. gnark-crypto has one only for G1, and that one can
// neither be stopped nor say how far it is.
//
// Each round splits every block of the list into the sums of its halves, and their differences times powers of
// the root of unity. An inverse FFT must also divide each result by the size, which would be one more multiplication
// for each point. But every result except the first descends from the differences of the first block in exactly one
// round, and those are multiplied anyway. So their factors take the division along.
func (a arithmetic[P, J, PP, PJ]) ToLagrange(meter *progress.Meter, powers Points) (Points, error) {
	size, order := powers.Len(), a.curve.ID().ScalarField()
	inverseSize := new(big.Int).ModInverse(big.NewInt(int64(size)), order)
	inverseRoot := new(big.Int).ModInverse(a.curve.rootOfUnity(size), order)
	factors := powersOf(inverseRoot, size/2, order)

	points, values := sliceOf[P](powers), grow.Make[[]J](size, size)
	for i := range points {
		PJ(&values[i]).FromAffine(&points[i])
	}
	for half := size / 2; half >= 1; half /= 2 {
		blocks := size / (2 * half)
		err := metered(meter, size/2, func(from, to int) (work int64) {
			for pair := from; pair < to; pair++ {
				block, i := pair/half, pair%half
				low, high := &values[2*half*block+i], &values[2*half*block+i+half]
				a.toSumAndDifference(low, high)

				factor := factors[i*blocks]
				if block == 0 {
					factor = productOf(factor, inverseSize, order)
				}
				if a.multiply(high, factor) {
					work += MultiplyWork * a.weight
				}
			}
			return work
		})
		if err != nil {
			return nil, err
		}
	}
	a.multiply(&values[0], inverseSize)
	utils.BitReverse(values)
	return a.fill(meter, size, func(i int, result PJ) int64 {
		*result = values[i]
		return 0
	})
}

// toSumAndDifference replaces p by p + q, and q by p - q.
func (arithmetic[P, J, PP, PJ]) toSumAndDifference(p, q PJ) {
	difference := *p
	PJ(&difference).SubAssign(q)
	p.AddAssign(q)
	*q = difference
}

// FromSnarkjsOrder returns points in Lagrange form in gnark's order, given them in that of snarkjs.
//
// Point i belongs to the i-th power of a root of unity. On BN254 both programs take the same root, but on
// BLS12-381 they do not. If snarkjs's is the k-th power of gnark's, then its point i is gnark's point i·k.
func FromSnarkjsOrder(curve PtauCurve, group Group, lagrange Points) Points {
	size := lagrange.Len()
	k := int(curve.RootExponent(size))
	if k == 1 {
		return lagrange
	}
	ordered := group.New(size)
	for i, place := 0, 0; i < size; i, place = i+1, (place+k)%size {
		ordered.At(place).Set(lagrange.At(i))
	}
	return ordered
}

// powersOf returns 1, base, base², and so on, modulo a prime.
func powersOf(base *big.Int, count int, prime *big.Int) []*big.Int {
	powers, power := make([]*big.Int, count), big.NewInt(1)
	for i := range powers {
		powers[i] = power
		power = productOf(power, base, prime)
	}
	return powers
}

func productOf(a, b, prime *big.Int) *big.Int {
	product := new(big.Int).Mul(a, b)
	return product.Mod(product, prime)
}
