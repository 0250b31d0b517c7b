package cost_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func bn254(t testing.TB) *field.Field {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	return f
}

func TestDomainIsTheNextPowerOfTwo(t *testing.T) {
	for rows, want := range map[int]int{0: 1, 1: 1, 2: 2, 3: 4, 4096: 4096, 4097: 8192} {
		require.Equal(t, want, cost.Domain(rows), rows)
	}
	require.Equal(t, cost.PLONK(513), cost.PLONK(1024))
	require.Equal(t, 2*cost.PLONK(1024), cost.PLONK(1025))
}

func TestCountsFollowTheProvingKey(t *testing.T) {
	// The wires are 1, a public p that no row has, a bit b, x, y, z, and a private one that no row has.
	s := r1cstest.System(bn254(t), 7, 1,
		r1cstest.Row{{0, 0, 1}, {-1, 0, 1}, {}},                   // b * (b - 1) = 0
		r1cstest.Row{{0, 0, 0, 1}, {0, 0, 0, 0, 1}, {9, 0, 0, 1}}, // x * y = x + 9
	)
	large := s.Pool.FromBig(new(big.Int).Lsh(big.NewInt(1), 100))
	s.Append(r1cs.Row{C: r1cs.Combination{{Coeff: large, Wire: 3}, {Coeff: large, Wire: 5}}}, r1cs.Origin{})

	want := cost.Counts{
		Rows:         3 + 2,
		Terms:        3 + 4 + 2,
		Coefficients: 1,
		Bits:         cost.WireCounts{All: 1, InA: 1, InB: 1},
		Others:       cost.WireCounts{All: 4, InA: 2, InB: 1}, // p is in the A of its binding row
	}
	require.Equal(t, want, cost.CountSystem(s))

	bit, other := cost.OfWire(true), cost.OfWire(false)
	wires := bit.Itself + bit.InA + bit.InB + 4*other.Itself + 2*other.InA + other.InB
	require.Equal(t, 8*cost.Point+9*cost.Term+cost.Coefficient+wires, cost.Groth16(s))
	require.Equal(t, cost.Groth16(s)-cost.Point, want.TimeAsPart(), "5 rows count as 7 points, not 8")
}

func TestLikelyBitsFollowLogicGates(t *testing.T) {
	// The wires are 1, the bits a and b, some x, and the outputs c and d.
	aIsBit, bIsBit := r1cstest.Row{{0, 1}, {-1, 1}, {}}, r1cstest.Row{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}
	a, b, x := []int64{0, 1}, []int64{0, 0, 1}, []int64{0, 0, 0, 1}
	c, d := []int64{0, 0, 0, 0, 1}, []int64{0, 0, 0, 0, 0, 1}
	for name, example := range map[string]struct {
		rows []r1cstest.Row
		want []bool // for c and d
	}{
		"and":                  {[]r1cstest.Row{{a, b, c}}, []bool{true, false}},
		"xor":                  {[]r1cstest.Row{{{0, 2}, b, {0, 1, 1, 0, -1}}}, []bool{true, false}},
		"chain out of order":   {[]r1cstest.Row{{c, b, d}, {a, b, c}}, []bool{true, true}},
		"factor is no bit":     {[]r1cstest.Row{{a, x, c}}, []bool{false, false}},
		"two unknown wires":    {[]r1cstest.Row{{a, b, {0, 0, 0, 0, 1, 1}}}, []bool{false, false}},
		"output needs halving": {[]r1cstest.Row{{a, b, {0, 0, 0, 0, 2}}}, []bool{false, false}},
		"large weight":         {[]r1cstest.Row{{{0, 1000}, b, c}}, []bool{false, false}},
	} {
		s := r1cstest.System(bn254(t), 6, 0, append(example.rows, aIsBit, bIsBit)...)
		want := append([]bool{false, true, true, false}, example.want...)
		require.Equal(t, want, cost.LikelyBits(s.Rows(), s.Wires, s.Pool), name)
	}
}
