package curves

import (
	"context"
	"math/big"

	"github.com/llzkc/llzkc/internal/support/progress"
)

// OddPoints converts the Z of gnark's proving key to the points that a .zkey has in its place, one for each odd
// point. Their sum, each times what AtOddPoints gives for it, is the sum that gnark's prover takes over Z.
//
// There Z[j] goes with the coefficient of x^j in (A·B - C)/(x^n - 1). At each odd point x that divisor is -2. So by
// interpolation, the point for x is the sum of all Z[j]·x^-j, times -1/2n. With x = g·ω^i, that is the inverse FFT
// of the points Z[j]·g^-j·(-1/2).
func OddPoints(ctx context.Context, curve ZKeyCurve, z Points) (Points, error) {
	size := z.Len() + 1 // gnark leaves out the last point, whose coefficient is always 0
	order := curve.ID().ScalarField()
	minusHalf := new(big.Int).Rsh(order, 1) // twice this is order - 1
	factors := powersOf(new(big.Int).ModInverse(curve.firstOddPoint(size), order), size, order)
	for j, power := range factors {
		factors[j] = productOf(power, minusHalf, order)
	}
	scaling := NewSums(size, factors, func(yield func(int, Multiple) bool) {
		for j := range z.Len() {
			if !yield(j, Multiple{Magnitude: uint32(j), Index: uint32(PlaceInQuotient(j, size))}) {
				return
			}
		}
	})

	meter := progress.Start(ctx, "converting the key", scaling.Work()+ToLagrangeWork(size))
	scaled, err := curve.InG1().Sum(meter, scaling, z)
	if err != nil {
		return nil, err
	}
	inGnarksOrder, err := curve.InG1().ToLagrange(meter, scaled)
	if err != nil {
		return nil, err
	}
	// This is the inverse of FromSnarkjsOrder. The size divides 2^32, so the product may wrap.
	points := curve.G1().New(size)
	k := curve.RootExponent(size)
	for i := range size {
		points.At(i).Set(inGnarksOrder.At(int(uint32(i) * k % uint32(size))))
	}
	return points, nil
}
