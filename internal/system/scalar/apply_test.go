package scalar_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

const fails = math.MinInt64 + 1

// Modulo 101 a felt has 7 bits, and 51 is the least that reads as negative.
func TestApplyAtTheEdgesOfASmallField(t *testing.T) {
	f, err := field.New(big.NewInt(101))
	require.NoError(t, err)
	for op, cases := range map[scalar.Op][][3]int64{
		scalar.Add:        {{100, 1, 0}, {50, 50, 100}},
		scalar.Sub:        {{0, 1, 100}},
		scalar.Mul:        {{100, 100, 1}},
		scalar.Div:        {{1, 2, 51}, {5, 0, 0}, {0, 0, 0}},
		scalar.Pow:        {{0, 0, 1}, {0, 100, 0}, {2, 100, 1}, {2, 7, 27}},
		scalar.UDiv:       {{100, 2, 50}, {99, 100, 0}, {1, 0, fails}},
		scalar.UMod:       {{100, 7, 2}, {99, 100, 99}, {1, 0, fails}},
		scalar.SDiv:       {{94, 2, 98}, {7, 99, 98}, {94, 99, 3}, {51, 100, 50}, {1, 0, fails}},
		scalar.SMod:       {{94, 2, 100}, {7, 99, 1}, {1, 0, fails}},
		scalar.Shl:        {{1, 7, 27}, {100, 1, 99}, {3, 100, 3}},
		scalar.Shr:        {{100, 6, 1}, {100, 7, 0}, {100, 100, 0}},
		scalar.CircomShl:  {{1, 7, 0}, {100, 1, 72}, {63, 1, 25}, {6, 100, 3}, {1, 50, 0}, {100, 51, 0}},
		scalar.CircomShr:  {{100, 6, 1}, {100, 7, 0}, {3, 100, 6}, {100, 100, 72}},
		scalar.And:        {{100, 63, 36}},
		scalar.Or:         {{100, 27, 26}, {100, 1, 0}},
		scalar.Xor:        {{100, 27, 26}, {100, 100, 0}},
		scalar.Not:        {{0, 0, 26}, {26, 0, 0}, {100, 0, 27}},
		scalar.Bit:        {{100, 6, 1}, {100, 0, 0}, {100, 7, 0}},
		scalar.Equal:      {{100, 100, 1}, {100, 1, 0}},
		scalar.Less:       {{0, 100, 1}, {100, 0, 0}, {50, 51, 1}, {51, 51, 0}},
		scalar.SignedLess: {{0, 100, 0}, {100, 0, 1}, {50, 51, 0}, {51, 50, 1}},
	} {
		for _, pool := range []*field.Pool{f.NewPool(), f.NewPool().Scratch(0)} {
			for _, c := range cases {
				result, err := scalar.Apply(pool, op, pool.Int(c[0]), pool.Int(c[1]))
				require.Equal(t, c[2] == fails, err != nil, "op %d on %v", op, c)
				if err == nil {
					require.Equal(t, c[2], pool.Big(result).Int64(), "op %d on %v", op, c)
				}
			}
		}
	}
	for op, cases := range map[scalar.Op][][2]int64{
		scalar.ToFeltAssert:   {{100, 100}, {101, fails}, {-1, fails}},
		scalar.ToFeltSaturate: {{100, 100}, {101, 100}, {-1, 0}},
		scalar.ToFeltWrap:     {{101, 0}, {-1, 100}},
		scalar.ToFeltTruncate: {{130, 2}, {-1, 26}},
	} {
		pool := f.NewPool()
		for _, c := range cases {
			result, err := scalar.Apply(pool, op, field.Value(c[0]), 0)
			require.Equal(t, c[1] == fails, err != nil, "op %d on %v", op, c)
			if err == nil {
				require.Equal(t, c[1], pool.Big(result).Int64(), "op %d on %v", op, c)
			}
		}
	}
}

func TestApplyAtTheEdgesOfAnIndex(t *testing.T) {
	f, err := field.Named("bn128")
	require.NoError(t, err)
	pool := f.NewPool()
	largest := pool.FromBig(big.NewInt(math.MaxInt64))
	beyond := pool.Add(largest, pool.Int(6))
	for op, cases := range map[scalar.Op][][3]field.Value{
		scalar.ToIndexAssert: {
			{largest, 0, math.MaxInt64}, {pool.Add(largest, field.One), 0, fails}, {field.MinusOne, 0, fails},
		},
		scalar.ToIndexSaturate: {{beyond, 0, math.MaxInt64}, {field.MinusOne, 0, math.MaxInt64}},
		scalar.ToIndexWrap:     {{beyond, 0, 5}},
		scalar.IntAdd:          {{math.MaxInt64, 1, math.MinInt64}},
		scalar.IntMulHigh:      {{-1, -1, -2}},
		scalar.IntUDiv:         {{-1, 2, math.MaxInt64}, {1, 0, fails}},
		scalar.IntURem:         {{-1, 10, 5}, {1, 0, fails}},
		scalar.IntSDiv:         {{-7, 2, -3}, {math.MinInt64, -1, fails}, {1, 0, fails}},
		scalar.IntSRem:         {{-7, 2, -1}, {math.MinInt64, -1, 0}, {1, 0, fails}},
		scalar.IntShl:          {{1, 63, math.MinInt64}, {1, 64, fails}},
		scalar.IntUShr:         {{-1, 63, 1}, {1, -1, fails}},
		scalar.IntSShr:         {{-1, 63, -1}, {1, 64, fails}},
		scalar.IntLess:         {{-1, 0, 1}},
		scalar.IntULess:        {{-1, 0, 0}},
	} {
		for _, c := range cases {
			result, err := scalar.Apply(pool, op, c[0], c[1])
			if err != nil {
				require.True(t, op.MayFail(), "the slicer would drop the failure of op %d", op)
				result = fails
			}
			require.Equal(t, c[2], result, "op %d on %v", op, c)
		}
	}
}
