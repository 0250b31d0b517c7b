package limits_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
)

func TestSumAndProductDoNotOverflow(t *testing.T) {
	capped := func(exact *big.Int) int {
		if exact.Cmp(big.NewInt(math.MaxInt)) > 0 {
			return math.MaxInt
		}
		return int(exact.Int64())
	}
	counts := []int{0, 1, 2, 3, 1 << 16, 1 << 29, math.MaxInt / 3, math.MaxInt/3 + 1, math.MaxInt - 1, math.MaxInt}
	for _, a := range counts {
		for _, b := range counts {
			x, y := big.NewInt(int64(a)), big.NewInt(int64(b))
			require.Equal(t, capped(new(big.Int).Add(x, y)), limits.Sum(a, b), "%d + %d", a, b)
			require.Equal(t, capped(new(big.Int).Mul(x, y)), limits.Product(a, b), "%d * %d", a, b)
		}
	}
}
