package gates_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

type rows = []r1cstest.Row

var (
	bit1 = r1cstest.Row{{0, 1}, {-1, 1}}
	bit2 = r1cstest.Row{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}
)

// shapes holds rows over five wires for each way of saving gates. The counts are worked out from
// the form of a gate, and are out of reach without that saving.
var shapes = []struct {
	name  string
	gates int
	rows  rows
}{
	{"(x+c)*(y+d) = z", 1, rows{{{1, 2}, {2, 0, 1}, {1, 0, 0, 2}}}},
	{"a bit", 1, rows{bit1}},
	{"xor", 1, rows{{{0, 2}, {0, 0, 1}, {0, 1, 1, -1}}}},
	{"constant factor", 1, rows{{{0, 1, 1}, {2}, {1, 0, 0, 1}}}},
	{"five terms", 3, rows{{2: {1, 1, 2, 1, 2, 1}}}},
	{"2*x = 2x", 0, rows{{{2}, {0, 1}, {0, 2}}}},
	{"1 = 0", 1, rows{{2: {1}}}},
	{"square of a sum, scaled and shifted", 2, rows{{{1, 1, 1}, {2, 2, 2}, {0, 0, 0, 1}}}},
	{"a sum in two rows", 4, rows{{{1, 1, 1, 1}, {0, 0, 0, 0, 1}}, {{0, 0, 0, 0, 0, 1}, {1, 2, 2, 2}, {1}}}},
	{"a sum that a later row defines", 3, rows{{{0, 2, 2, 0, 2}, {0, 0, 0, 0, 0, 1}, {1}}, {2: {1, 1, 1, -1, 1}}}},
	{"a defined sum whose terms were added in another order", 5, rows{
		{2: {1, 1, 1, 2, 1}}, {{0, 1, 1, 0, 1}, {0, 0, 0, 0, 0, 1}, {1}}, {{0, 1, 0, 1}, {0, 0, 0, 0, 1}},
	}},
	{"a pair that a row defines", 3, rows{{2: {1, 1, 1, -1}}, {{0, 2, 2, 0, 1}, {0, 0, 0, 0, 0, 1}, {1}}}},
	{"a common tail", 3, rows{{2: {0, 1, 0, 1, 2, 1}}, {2: {1, 0, 1, 2, 4, 2}}}},
	{"a common pair", 5, rows{{{0, 1, 0, 1, 1}, {0, 0, 0, 0, 0, 1}}, {{0, 0, 1, 2, 2}, {0, 0, 0, 0, 0, 1}, {1}}}},
	{"a repeated linear row", 2, rows{{2: {1, 1, 1, 1, 1}}, {2: {2, 2, 2, 2, 2}}}},
	{"a factor that is constant", 2, rows{{2: {1, 1, 1, 1}}, {{0, 1, 1, 1}, {0, 0, 0, 0, 1}, {0, 0, 0, 0, 0, 1}}}},
	{"a factor inside C", 2, rows{{{1, 1, 1}, {0, 0, 0, 1}, {0, 2, 2, 0, 1}}}},
	{"both factors inside C", 3, rows{{{1, 1, 1}, {2, 0, 0, 1, 2}, {0, 2, 2, 1, 2, 1}}}},
	{"most of a factor inside C", 3, rows{{{0, 1, 1, 1}, {0, 0, 0, 0, 1}, {0, 2, 2}}}},
	{"xor as a square", 3, rows{{{0, 1, -1}, {0, 1, -1}, {0, 0, 0, 1}}, bit1, bit2}},
	{"shifted sums of two bits", 3, rows{{{1, 1, 2}, {2, 1, 1}, {0, 0, 0, 1}}, bit1, bit2}},
	{"a bit times a pair that holds it", 2, rows{{{1, 1}, {2, 2, 1}, {0, 0, 0, 1}}, bit1}},
	{"a bit times a sum that holds it", 3, rows{{{1, 2, 1, 1}, {1, 1}, {0, 0, 0, 0, 1}}, bit1}},
	{"the same bit twice", 1, rows{bit1, {{0, 2}, {0, 1}, {0, 2}}}},
}

func TestGateCounts(t *testing.T) {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	for _, shape := range shapes {
		s := gates.Lower(r1cstest.System(f, 6, 1, shape.rows...), revision.Latest)
		assert.Len(t, s.Gates, shape.gates, shape.name)
		assert.Equal(t, max(2, shape.gates+1), s.Size(), shape.name)
	}
	require.Equal(t, 2, gates.Lower(r1cstest.System(f, 2, 1, bit1), revision.Latest).Nonzeros())
}

// With linear rows substituted, each doubling's coordinates are sums over all the doublings before it.
func TestDoublingsTakeLinearlyManyGates(t *testing.T) {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	const doublings = 56 // the weights, powers of two, still fit an int64
	const wires = 3 + 4*doublings
	unit := func(w int, k int64) []int64 { c := make([]int64, wires); c[w] = k; return c }
	plus := func(k int64, a, b []int64) []int64 {
		for w := range a {
			a[w] += k * b[w]
		}
		return a
	}
	var system rows
	x, y := unit(1, 1), unit(2, 1)
	for w := 3; w < wires; w += 4 {
		square, slope := w, w+1
		slopeSquared, rise := w+2, w+3
		nextX := plus(-2, unit(slopeSquared, 1), x)
		system = append(system,
			r1cstest.Row{x, x, unit(square, 1)},
			r1cstest.Row{unit(slope, 2), y, plus(2, plus(3, unit(0, 1), unit(square, 1)), x)},
			r1cstest.Row{unit(slope, 1), unit(slope, 1), unit(slopeSquared, 1)},
			r1cstest.Row{unit(slope, 1), plus(-1, slices.Clone(x), nextX), unit(rise, 1)})
		x, y = nextX, plus(-1, unit(rise, 1), y)
	}
	source := r1cstest.System(f, wires, 2, system...)
	s := gates.Lower(source, revision.Latest)
	require.LessOrEqual(t, len(s.Gates), 8*doublings, "four products and four additions each")
	require.Equal(t, s.Gates, gates.Lower(source, revision.Latest).Gates)
}

// The wire of a long sum is added last, apart from the others. The gates must still hang on every term.
func TestLongSumKeepsEveryTerm(t *testing.T) {
	const terms = 40
	f, err := field.Named("bn254")
	require.NoError(t, err)
	sum := make([]int64, 1+terms+1)
	values := make([]int64, terms+1)
	for i := range int64(terms) {
		sum[1+i], values[i] = i+2, i+7
		values[terms] += (i + 2) * (i + 7)
	}
	sum[1+terms] = -1
	source := r1cstest.System(f, len(sum), 1, r1cstest.Row{2: sum})
	s := gates.Lower(source, revision.Latest)
	require.Len(t, s.Gates, terms-1)
	gatesHold := func() bool {
		_, ok := s.Check(s.Extend(r1cstest.Assign(source, values...)))
		return ok
	}
	require.True(t, gatesHold())
	for i := range values {
		values[i]++
		require.False(t, gatesHold(), "wire %d", i)
		values[i]--
	}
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

// requireExact tries every assignment, and returns the number of gates.
func requireExact(t *testing.T, p int64, wires int, system rows) int {
	t.Helper()
	f, err := field.New(big.NewInt(p))
	require.NoError(t, err)
	source := r1cstest.System(f, wires+1, 1, system...)
	s := gates.Lower(source, revision.Latest)
	for values := make([]int64, wires); values != nil; values = next(values, p) {
		all := append([]int64{1}, values...)
		broken := func(row r1cstest.Row) bool { return !holds(row, all, p) }
		want := !slices.ContainsFunc(system, broken)
		gate, ok := s.Check(s.Extend(r1cstest.Assign(source, values...)))
		if ok != want || want != satisfiable(s, values, p) || !ok && !broken(system[s.Gates[gate].Origin.Site]) {
			t.Fatalf("modulo %d, rows %v at %v: rows hold %v, gates hold %v, gate %d",
				p, system, values, want, ok, gate)
		}
	}
	return len(s.Gates)
}

// Each shape must save its gates here too, and stay exact when one coefficient spoils it.
func TestShapesAndNearMissesAreExact(t *testing.T) {
	for _, shape := range shapes {
		assert.Equal(t, shape.gates, requireExact(t, 5, 5, shape.rows), shape.name)
		for i, row := range shape.rows {
			for side := range row {
				for w := range 6 {
					missed := slices.Clone(shape.rows)
					missed[i][side] = make([]int64, 6)
					copy(missed[i][side], row[side])
					missed[i][side][w]++
					requireExact(t, 3, 5, missed)
				}
			}
		}
	}
}

// x*y = x has the form of x*x = x, but lets x be anything.
func TestProductOfTwoWiresMakesNoBit(t *testing.T) {
	requireExact(t, 5, 4, rows{{{0, 1}, {0, 0, 1}, {0, 1}}, {{1, 1}, {2, 2, 0, 1}, {0, 0, 0, 0, 1}}})
}

func TestGatesAcceptExactlyWhatRowsDo(t *testing.T) {
	for p, wires := range map[int64]int{3: 6, 5: 4, 7: 3} {
		rng := rand.New(rand.NewPCG(1, uint64(p)))
		for range 600 {
			requireExact(t, p, wires, relatedRows(rng, p, wires))
		}
	}
}

// relatedRows builds its sides from a few sums, so that there is much to share.
func relatedRows(rng *rand.Rand, p int64, wires int) rows {
	var sums [2][]int64
	for i := range sums {
		sums[i] = make([]int64, wires+1)
		for range 1 + rng.IntN(wires+1) {
			sums[i][1+rng.IntN(wires)] = rng.Int64N(p)
		}
	}
	side := func() []int64 {
		c := make([]int64, wires+1)
		for range rng.IntN(3) {
			k := rng.Int64N(p)
			for w, weight := range sums[rng.IntN(len(sums))] {
				c[w] += k * weight
			}
		}
		c[0] = rng.Int64N(p)
		c[1+rng.IntN(wires)] += rng.Int64N(2)
		return c
	}
	system := make(rows, 1+rng.IntN(4))
	for i := range system {
		switch rng.IntN(6) {
		case 0:
			system[i] = bit1
		case 1:
			system[i] = bit2
		case 2:
			system[i][2] = side()
		default:
			system[i] = r1cstest.Row{side(), side(), side()}
		}
	}
	return system
}

func holds(row r1cstest.Row, values []int64, p int64) bool {
	var sums [3]int64
	for k := range row {
		for w, c := range row[k] {
			sums[k] += c * values[w]
		}
	}
	return (sums[0]*sums[1]-sums[2])%p == 0
}

// next counts in base p, and returns nil after the last number.
func next(digits []int64, p int64) []int64 {
	for i := range digits {
		digits[i] = (digits[i] + 1) % p
		if digits[i] != 0 {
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
		s := gates.Lower(source, revision.Latest)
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

func BenchmarkLower(b *testing.B) {
	f, err := field.Named("bn254")
	require.NoError(b, err)
	for _, size := range []int{1 << 18, 1 << 22} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			source := r1cstest.System(f, size+4, 1)
			for w := range r1cs.Wire(size) {
				pair := r1cs.Combination{{Coeff: 2, Wire: w + 1}, {Coeff: 3, Wire: w + 2}}
				source.Append(r1cs.Row{A: pair, B: pair, C: r1cs.Combination{{Coeff: 1, Wire: w + 3}}}, r1cs.Origin{})
			}
			b.ReportAllocs()
			for b.Loop() {
				gates.Lower(source, revision.Latest)
			}
		})
	}
}
