package r1cs_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// It tries every row (a0 + a1*x) * (b0 + b1*x) = c0 + c1*x modulo 5, and each again with another wire in A or in B.
func TestBitKnowsExactlyTheRowsWhoseRootsAreZeroAndOne(t *testing.T) {
	const p = 5
	f, err := field.New(big.NewInt(p))
	require.NoError(t, err)
	isBit := func(row r1cstest.Row) bool {
		s := r1cstest.System(f, 3, 0, row)
		w, is := s.Row(0).Bit(s.Pool)
		return is && w == 2
	}
	for digits := range int64(p * p * p * p * p * p) {
		var k [6]int64
		for i, rest := 0, digits; i < len(k); i, rest = i+1, rest/p {
			k[i] = rest % p
		}
		want := true
		for x := range int64(p) {
			holds := ((k[0]+k[1]*x)*(k[2]+k[3]*x)-k[4]-k[5]*x)%p == 0
			want = want && holds == (x <= 1)
		}
		a, b, c := []int64{k[0], 0, k[1]}, []int64{k[2], 0, k[3]}, []int64{k[4], 0, k[5]}
		require.Equal(t, want, isBit(r1cstest.Row{a, b, c}), k)
		require.False(t, isBit(r1cstest.Row{{k[0], 1, k[1]}, b, c}), k)
		require.False(t, isBit(r1cstest.Row{a, {k[2], 1, k[3]}, c}), k)
	}
}
