package plonk_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/plonk"
	"github.com/llzkc/llzkc/internal/r1cs"
	"github.com/llzkc/llzkc/internal/r1cs/r1cstest"
)

func TestGateCounts(t *testing.T) {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	for name, test := range map[string]struct {
		row   r1cstest.Row
		gates int
	}{
		"(x+c)*(y+d) = z": {r1cstest.Row{{3, 2}, {4, 0, 5}, {6, 0, 0, 7}}, 1},
		"booleanity":      {r1cstest.Row{{0, 1}, {-1, 1}}, 1},
		"xor":             {r1cstest.Row{{0, 2}, {0, 0, 1}, {0, 1, 1, -1}}, 1},
		"square of a sum": {r1cstest.Row{{1, 1, 1}, {2, 1, 1}, {0, 0, 0, 1}}, 2},
		"constant factor": {r1cstest.Row{{0, 1, 1}, {3}, {1, 0, 0, 1}}, 1},
		"five terms":      {r1cstest.Row{2: {9, 1, 2, 3, 4, 5}}, 3},
		"2*x = 2x":        {r1cstest.Row{{2}, {0, 1}, {0, 2}}, 0},
		"1 = 0":           {r1cstest.Row{2: {1}}, 1},
	} {
		s := plonk.Lower(r1cstest.System(f, 6, 1, test.row))
		require.Len(t, s.Gates, test.gates, name)
		require.Equal(t, max(2, test.gates+1), s.Size(), name)
	}
	require.Equal(t, 2, plonk.Lower(r1cstest.System(f, 2, 1, r1cstest.Row{{0, 1}, {-1, 1}})).Nonzeros())
}

// satisfiable searches all values of the wires that values lacks, in plain integers.
func satisfiable(s *plonk.System, values []int64, p int64) bool {
	for _, g := range s.Gates {
		if int(max(g.L, g.R, g.O)) < len(values) {
			l, r, o := values[g.L], values[g.R], values[g.O]
			if (int64(g.QL)*l+int64(g.QR)*r+int64(g.QO)*o+int64(g.QM)*l*r+int64(g.QC))%p != 0 {
				return false
			}
		}
	}
	if len(values) == s.Wires {
		return true
	}
	for v := range p {
		if satisfiable(s, append(values, v), p) {
			return true
		}
	}
	return false
}

func TestGatesAcceptExactlyWhatRowsDo(t *testing.T) {
	for p, wires := range map[int64]int{3: 6, 5: 4, 7: 3} {
		f, err := field.New(big.NewInt(p))
		require.NoError(t, err)
		rng := rand.New(rand.NewPCG(1, uint64(p)))
		for range 300 {
			rows := make([]r1cstest.Row, 1+rng.IntN(2))
			for i := range rows {
				for k := range rows[i] {
					for range rng.IntN(wires + 2) {
						rows[i][k] = append(rows[i][k], rng.Int64N(p))
					}
				}
				if rng.IntN(5) == 0 {
					rows[i][1] = rows[i][0]
				}
			}
			source := r1cstest.System(f, wires+1, 1, rows...)
			s := plonk.Lower(source)
			for values := make([]int64, wires); values != nil; values = next(values, p) {
				broken := firstBroken(rows, append([]int64{1}, values...), p)
				gate, ok := s.Check(s.Extend(r1cstest.Assign(source, values...)))
				if ok != (broken < 0) || ok != satisfiable(s, values, p) || !ok && int(s.Gates[gate].Origin.Site) != broken {
					t.Fatalf("modulo %d, rows %v at %v: first broken row %d, gate %d, ok %v", p, rows, values, broken, gate, ok)
				}
			}
		}
	}
}

func firstBroken(rows []r1cstest.Row, values []int64, p int64) int {
	for i, row := range rows {
		var sums [3]int64
		for k := range row {
			for w, c := range row[k] {
				sums[k] += c * values[w]
			}
		}
		if (sums[0]*sums[1]-sums[2])%p != 0 {
			return i
		}
	}
	return -1
}

// next counts in base p, and returns nil after the last number.
func next(digits []int64, p int64) []int64 {
	for i := range digits {
		if digits[i] = (digits[i] + 1) % p; digits[i] != 0 {
			return digits
		}
	}
	return nil
}

func TestLargeCoefficients(t *testing.T) {
	for _, name := range []string{"bn254", "bw6761", "goldilocks"} {
		f, err := field.Named(name)
		require.NoError(t, err)
		source, a := r1cstest.Satisfied(rand.New(rand.NewPCG(3, 4)), f, 10, 2, 100)
		held := source.Pool.Len()
		s := plonk.Lower(source)
		require.Equal(t, held, source.Pool.Len())
		require.Equal(t, 2, s.Public)
		require.Equal(t, []r1cs.Wire{1, 2, 3, 4, 5, 6, 7, 8, 9}, s.Labels)

		extended := s.Extend(a)
		require.Len(t, extended.Values, s.Wires)
		_, ok := s.Check(extended)
		require.True(t, ok, name)
		for w := len(s.Labels); w < s.Wires; w++ {
			honest := extended.Values[w]
			extended.Values[w] = extended.Pool.Add(honest, field.One)
			_, ok := s.Check(extended)
			require.False(t, ok, "%s: wire %d is free", name, w)
			extended.Values[w] = honest
		}
	}
}
