package forge

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

func TestRootsAreThoseThatTryingAllValuesFinds(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		prime := []int64{3, 5, 7, 13, 17, 61}[rng.IntN(6)]
		r := ring{Field: equations.NewField(big.NewInt(prime)), work: new(int)}
		coefficients := make([]int64, rng.IntN(maxDegree+1), maxDegree+1)
		for i := range coefficients {
			coefficients[i] = rng.Int64N(prime)
		}
		coefficients = append(coefficients, 1+rng.Int64N(prime-1))
		var want, got []int64
		for x := range prime {
			value := int64(0)
			for _, c := range slices.Backward(coefficients) {
				value = (value*x + c) % prime
			}
			if value == 0 {
				want = append(want, x)
			}
		}
		var f polynomial
		for _, c := range coefficients {
			f = append(f, r.Signed(big.NewInt(c)))
		}
		for _, root := range r.rootsOf(f) {
			got = append(got, r.Unsigned(root).Int64())
		}
		slices.Sort(got)
		require.Equal(t, want, slices.Compact(got), "%v modulo %d", coefficients, prime)
	}
}
