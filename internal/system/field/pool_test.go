package field_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A random program keeps registers in a pool and in math/big while storage is reclaimed around them.
func TestReclaimingKeepsLiveValues(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *field.Pool, canonical bool) {
		rng, p := rand.New(rand.NewPCG(5, 6)), pool.Prime()
		inherited := operands(pool)
		if !canonical {
			pool = pool.Scratch(3)
		}
		ops := operations(pool)
		values, integers := make([]field.Value, 8), make([]*big.Int, 8)
		load := func(i int) {
			o := inherited[rng.IntN(len(inherited))]
			values[i], integers[i] = o.value, o.integer
		}
		for i := range values {
			load(i)
		}
		compute := func() (field.Value, *big.Int) {
			for {
				op, a, b := ops[rng.IntN(len(ops))], rng.IntN(8), rng.IntN(8)
				if want := op.want(integers[a], integers[b]); want != nil {
					v := op.got(values[a], values[b])
					check(t, pool, canonical, v, want, op.name)
					require.Equal(t, field.Value(z().Mod(want, p).Bit(1)), pool.Bit(v, 1))
					return v, z().Mod(want, p)
				}
			}
		}
		collect := func() { pool.Collect(values[:3], values[3:], []field.Value{1<<63 - 1, -1 << 63}) }
		for range 1000 {
			switch i := rng.IntN(8); rng.IntN(10) {
			case 0:
				collect()
			case 1:
				mark := pool.Mark()
				compute()
				compute()
				if rng.IntN(2) == 0 {
					collect()
				}
				pool.Release(mark)
			case 2, 3:
				load(i)
			default:
				values[i], integers[i] = compute()
			}
			for i, v := range values {
				check(t, pool, canonical, v, integers[i], "register", i)
			}
		}
	})
}

// The pool remembers the integers that it last divided. Their Values may be reused for others.
func TestReclaimingForgetsTheOperandsOfADivision(t *testing.T) {
	for name, reclaim := range map[string]func(pool *field.Pool, mark int){
		"collect": func(pool *field.Pool, _ int) { pool.Collect() },
		"release": (*field.Pool).Release,
	} {
		pool := named(t, "bn254").NewPool().Scratch(0)
		power := func(exponent uint) field.Value { return pool.FromBig(z().Lsh(big.NewInt(1), exponent)) }
		mark := pool.Mark()
		require.Equal(t, field.Value(1<<30), pool.Quotient(power(100), power(70)), name)
		reclaim(pool, mark)
		require.Equal(t, field.Value(1<<5), pool.Quotient(power(85), power(80)), name)
	}
}

func TestReclaimingFreesStorage(t *testing.T) {
	base := named(t, "bn254").NewPool()
	half := base.Inv(2)
	pool := base.Scratch(0)
	v := half
	for range 100 {
		v = pool.Mul(v, half)
	}
	require.Equal(t, 101, pool.Len())
	pool.Collect([]field.Value{v})
	require.Equal(t, 2, pool.Len())
	require.Less(t, pool.Mul(v, half), v, "a freed place is used again")

	mark := pool.Mark()
	held := pool.Len()
	pool.Mul(v, v)
	pool.Release(mark)
	require.Equal(t, held, pool.Len())
	require.Equal(t, 1, base.Len())
}

func TestCloneIsIndependent(t *testing.T) {
	pool := named(t, "bn254").NewPool()
	half := pool.Inv(2)
	clone := pool.Clone()
	third, fifth := pool.Inv(3), clone.Inv(5)
	require.Equal(t, half, clone.Inv(2))
	require.Equal(t, field.One, pool.Mul(third, 3))
	require.Equal(t, field.One, clone.Mul(fifth, 5))
	require.Equal(t, field.One, clone.Mul(clone.Inv(3), 3))
}
