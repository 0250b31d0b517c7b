package r1cstest_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func TestSearchAgreesWithEnumeration(t *testing.T) {
	const prime, wires, assignments = 3, 8, 729 // One and the last wire are fixed
	f, err := field.New(big.NewInt(prime))
	require.NoError(t, err)
	random, sizes := rand.New(rand.NewPCG(1, 2)), map[int]bool{}
	for range 500 {
		system := r1cs.NewSystem(r1cs.Header{Wires: wires}, f.NewPool())
		side := func() (c r1cs.Combination) {
			for range 1 + random.IntN(2) {
				c = append(c, r1cs.Term{Coeff: system.Pool.Int(1 + random.Int64N(2)), Wire: r1cs.Wire(random.IntN(wires))})
			}
			return r1cs.Normalize(system.Pool, c)
		}
		for range 4 + random.IntN(6) {
			system.Append(r1cs.Row{A: side(), B: side(), C: side()}, r1cs.Origin{})
		}
		var want []int
		a := r1cs.Assignment{Pool: system.Pool.Scratch(0), Values: slices.Repeat([]field.Value{field.One}, wires)}
		for n := range assignments {
			for w, rest := 1, n; w < wires-1; w, rest = w+1, rest/prime {
				a.Values[w] = a.Pool.Int(int64(rest % prime))
			}
			if _, ok := system.Check(a); ok {
				want = append(want, n%prime)
			}
		}
		slices.Sort(want)
		want = slices.Compact(want)
		search, fixed := r1cstest.New(t, system), map[r1cs.Wire]int{wires - 1: 1}
		require.Equal(t, want, search.Values(fixed, 1))
		require.Equal(t, want != nil, search.Satisfiable(fixed))
		sizes[len(want)] = true
	}
	require.Len(t, sizes, prime+1)
}

func TestProjection(t *testing.T) {
	// Modulo 5, a = c*c and a*b = 1 with c private: a is a square that has an inverse.
	five, err := field.New(big.NewInt(5))
	require.NoError(t, err)
	system := r1cstest.System(five, 4, 2,
		r1cstest.Row{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 1}},
		r1cstest.Row{{0, 1}, {0, 0, 1}, {1}})
	require.Equal(t, [][]int{{1, 1}, {4, 4}}, r1cstest.New(t, system).Projection(2))
}
