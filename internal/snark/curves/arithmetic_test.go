package curves

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/progress"
)

// A knownList holds the generator times some numbers, so that math/big can say what any sum of them is.
type knownList struct {
	Arithmetic
	curve   PtauCurve
	group   Group
	prime   *big.Int
	meter   *progress.Meter
	numbers []int64
	points  Points
}

// forEachGroup gives a list with the point at infinity, and with equal and opposite points.
func forEachGroup(t *testing.T, test func(*testing.T, knownList)) {
	for _, curve := range AllWithPtau() {
		for name, l := range map[string]knownList{
			"G1": {Arithmetic: curve.InG1(), group: curve.G1()},
			"G2": {Arithmetic: curve.InG2(), group: curve.G2()},
		} {
			l.prime, l.meter = curve.ID().ScalarField(), progress.Start(t.Context(), "testing", 1)
			l.curve = curve
			l.numbers = []int64{0, 1, 1, -1, 2, -2, 0, 3}
			l.points = l.group.New(len(l.numbers))
			for i, number := range l.numbers {
				l.points.At(i).Set(l.pointOf(big.NewInt(number)))
			}
			t.Run(curve.ID().String()+"/"+name, func(t *testing.T) { test(t, l) })
		}
	}
}

func (l knownList) pointOf(number *big.Int) Point {
	return l.group.Generator.Times(new(big.Int).Mod(number, l.prime))
}

// edgeFactors lie on both sides of the sizes at which gnark-crypto changes its way to multiply.
func (l knownList) edgeFactors() []*big.Int {
	factors := []*big.Int{big.NewInt(0), big.NewInt(2), new(big.Int).Sub(l.prime, big.NewInt(1))}
	for _, bits := range []uint{1, 2, 32, 63, 64, 65, 66, 127, 128, 129, 130, 253} {
		power := new(big.Int).Lsh(big.NewInt(1), bits)
		factors = append(factors, power.Sub(power, big.NewInt(1)))
	}
	return factors
}

func TestScalingOfSpecialPoints(t *testing.T) {
	forEachGroup(t, func(t *testing.T, l knownList) {
		for _, factor := range l.edgeFactors() {
			scaled := must(l.Scale(l.meter, l.points, factor))
			for i, number := range l.numbers {
				require.True(t, scaled.At(i).Equal(l.pointOf(new(big.Int).Mul(factor, big.NewInt(number)))), "%d·%d", factor, number)
			}
		}
	})
}

func TestSumsOfSpecialPoints(t *testing.T) {
	forEachGroup(t, func(t *testing.T, l knownList) {
		magnitudes := l.edgeFactors()
		terms := [][]Multiple{nil}
		for m := range uint32(len(magnitudes)) {
			plus := func(i uint32) Multiple { return Multiple{Magnitude: m, Index: i} }
			minus := func(i uint32) Multiple { return Multiple{Magnitude: m, Index: i, Negative: true} }
			terms = append(terms,
				[]Multiple{plus(0), minus(6)},          // infinity
				[]Multiple{plus(1), plus(2), plus(4)},  // each addition is a doubling
				[]Multiple{plus(1), minus(3)},          // and so is this subtraction
				[]Multiple{plus(1), minus(2)},          // it cancels between the signs
				[]Multiple{plus(1), plus(3), minus(7)}, // and within one
			)
		}
		// These have enough magnitudes for a multi-exponentiation. The second comes to infinity.
		var mixed, cancelling []Multiple
		for i := range uint32(10 * len(l.numbers)) {
			m := uint32(len(magnitudes))
			magnitudes = append(magnitudes, new(big.Int).Rsh(l.prime, uint(1+i/2)))
			mixed = append(mixed, Multiple{Magnitude: m, Index: i % uint32(len(l.numbers))})
			cancelling = append(cancelling, Multiple{Magnitude: m, Index: 1, Negative: i%2 == 0})
		}
		terms = append(terms, mixed, cancelling)

		sums := NewSums(len(terms), magnitudes, func(yield func(int, Multiple) bool) {
			for sum := range terms {
				for _, term := range terms[sum] {
					yield(sum, term)
				}
			}
		})
		got := must(l.Sum(l.meter, sums, l.points))
		for sum := range terms {
			_, byMultiExp := sums.plan(sum)
			require.Equal(t, sum >= len(terms)-2, byMultiExp)
			want := new(big.Int)
			for _, term := range terms[sum] {
				product := new(big.Int).Mul(magnitudes[term.Magnitude], big.NewInt(l.numbers[term.Index]))
				if term.Negative {
					product.Neg(product)
				}
				want.Add(want, product)
			}
			require.True(t, got.At(sum).Equal(l.pointOf(want)), "sum %d", sum)
		}
	})
}

// The transform is taken by its definition: result i is the mean of point j times the root to the power of -i·j.
func TestLagrangeFormOfSpecialPoints(t *testing.T) {
	forEachGroup(t, func(t *testing.T, l knownList) {
		size := len(l.numbers)
		root := l.curve.rootOfUnity(size)
		got := must(l.ToLagrange(l.meter, l.points))
		for i := range size {
			want := new(big.Int)
			for j, number := range l.numbers {
				power := new(big.Int).Exp(root, big.NewInt(int64(-i*j)), l.prime)
				want.Add(want, power.Mul(power, big.NewInt(number)))
			}
			want.Mul(want, new(big.Int).ModInverse(big.NewInt(int64(size)), l.prime))
			require.True(t, got.At(i).Equal(l.pointOf(want)), i)
		}
	})
}
