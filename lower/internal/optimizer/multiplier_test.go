package optimizer

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// There are more pairs than places in the table, and each comes up several times, so it both hits and collides.
func TestMultiplierAgreesWithBigIntegers(t *testing.T) {
	bn254, err := field.Named("bn254")
	require.NoError(t, err)
	pool, rng := bn254.NewPool(), rand.New(rand.NewPCG(3, 4))
	values := []field.Value{field.Zero, field.One, field.MinusOne, 2}
	for len(values)*len(values) < 2*rememberedProducts {
		values = append(values, pool.FromBig(r1cstest.Integer(rng, bn254.Prime())))
	}
	var m multiplier
	for range 8 * rememberedProducts {
		a, b := values[rng.IntN(len(values))], values[rng.IntN(len(values))]
		want := pool.FromBig(new(big.Int).Mul(pool.Big(a), pool.Big(b)))
		require.Equal(t, want, m.mul(pool, a, b))
	}
}
