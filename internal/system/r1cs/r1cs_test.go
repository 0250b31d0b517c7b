package r1cs_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func named(t *testing.T, name string) *field.Field {
	f, err := field.Named(name)
	require.NoError(t, err)
	return f
}

func term(coeff field.Value, wire r1cs.Wire) r1cs.Term { return r1cs.Term{Coeff: coeff, Wire: wire} }

func TestNormalize(t *testing.T) {
	pool := named(t, "bn254").NewPool()
	half := pool.Inv(2)
	got := r1cs.Normalize(pool, r1cs.Combination{
		term(1, 3), term(half, 2), term(1, 3), term(0, 7), term(half, 1), term(3, 3),
		term(pool.Neg(half), 2), term(half, 1), term(4, 0),
	})
	require.Equal(t, r1cs.Combination{term(4, 0), term(1, 1), term(5, 3)}, got)
	require.Empty(t, r1cs.Normalize(pool, r1cs.Combination{term(1, 1), term(-1, 1)}))
}

func TestConstant(t *testing.T) {
	for want, c := range map[field.Value]r1cs.Combination{0: nil, 5: {term(5, 0)}} {
		got, ok := c.Constant()
		require.True(t, ok)
		require.Equal(t, want, got)
	}
	for _, c := range []r1cs.Combination{{term(5, 1)}, {term(5, 0), term(1, 1)}} {
		_, ok := c.Constant()
		require.False(t, ok)
	}
}

func TestRowsArePackedAndCopied(t *testing.T) {
	s := r1cstest.System(named(t, "bn254"), 4, 1)
	a, b, c := r1cs.Combination{term(2, 1)}, r1cs.Combination{term(1, 0), term(3, 2)}, r1cs.Combination{term(4, 3)}
	s.Append(r1cs.Row{A: a, B: b, C: c}, r1cs.Origin{Site: 1})
	s.Append(r1cs.Row{A: a, C: c}, r1cs.Origin{Site: 2, Component: 9})
	s.Append(r1cs.Row{B: b}, r1cs.Origin{})
	a[0].Coeff = 7
	_ = append(s.Row(0).A, term(9, 9))

	require.Equal(t, r1cs.Row{A: r1cs.Combination{term(2, 1)}, B: b, C: c}, s.Row(0))
	require.False(t, s.Row(0).IsLinear())
	require.True(t, s.Row(1).IsLinear())
	require.Equal(t, c, s.Row(1).C)
	require.Empty(t, s.Row(2).B)
	require.Equal(t, r1cs.Origin{Site: 2, Component: 9}, s.Origin(1))
	require.Equal(t, 3, s.Len())
	require.Equal(t, 5, s.Nonzeros())
}

func TestCheckFindsTheFirstBrokenRow(t *testing.T) {
	for _, name := range []string{"bn254", "bw6761", "grumpkin", "goldilocks", "babybear"} {
		s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), named(t, name), 12, 2, 200)
		held := a.Pool.Len()
		_, ok := s.Check(a)
		require.True(t, ok, name)
		require.Equal(t, held, a.Pool.Len(), "checking leaves nothing in the pool")

		for range 2 {
			s.Append(r1cs.Row{C: r1cs.Combination{term(1, r1cs.One)}}, r1cs.Origin{})
		}
		row, ok := s.Check(a)
		require.False(t, ok, name)
		require.Equal(t, 200, row)
	}
}

func TestProductSign(t *testing.T) {
	s := r1cstest.System(named(t, "bn254"), 4, 0, r1cstest.Row{{0, 1}, {0, 0, 1}, {0, 0, 0, 1}})
	require.True(t, r1cstest.Assign(s, 2, 3, 6).Holds(new(s.Row(0))))
	require.False(t, r1cstest.Assign(s, 2, 3, -6).Holds(new(s.Row(0))))
}

func TestRestrict(t *testing.T) {
	source := r1cstest.System(named(t, "bn254"), 4, 1)
	a := r1cstest.Assign(source, 5, 6, 0)
	a.Values[3] = a.Pool.Inv(3)
	same := source.Restrict(a)
	require.Equal(t, a.Pool.Text(a.Values[3]), same.Pool.Text(same.Values[3]))
	require.Equal(t, r1cs.Wire(2), source.Label(2))

	// The derived system has a coefficient that the source's pool does not know: w2/2 = 1/6.
	derived := r1cs.NewSystem(r1cs.Header{Wires: 3}, source.Pool.Clone())
	derived.Labels = []r1cs.Wire{0, 1, 3}
	pool := derived.Pool
	derived.Append(r1cs.Row{C: r1cs.Combination{term(pool.Inv(-6), 0), term(pool.Inv(2), 2)}}, r1cs.Origin{})
	require.Equal(t, r1cs.Wire(3), derived.Label(2))
	require.Equal(t, field.Value(5), derived.Restrict(a).Values[1])
	require.True(t, derived.Restrict(a).Holds(new(derived.Row(0))))
	a.Values[3] = a.Pool.Inv(4)
	require.False(t, derived.Restrict(a).Holds(new(derived.Row(0))))
}
