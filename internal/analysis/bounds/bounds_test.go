package bounds_test

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func TestSurveyFindsRanges(t *testing.T) {
	const bits = "a * (a - 1) == 0; b * b == b;"
	for rows, want := range map[string][2]int64{
		bits + "x == a + 2*b":                         {0, 3},
		bits + "2*x == 2*a - 6*b":                     {-3, 1},
		bits + "(2*a) * b == a + b - x":               {0, 1},
		bits + "y == a + 2*b; (y + 1) * y == x":       {0, 12},
		"x * x == 9":                                  {-3, 3},
		"x * (x - 1) == y; y * (x - 2) == 0":          {0, 2},
		"y * inverse == 1 - x; y * x == 0":            {0, 1},
		bits + "y == a + 2*b; y + 5 == x; x == 4*b+5": {5, 5},
	} {
		sketch := r1cstest.Parse(t, "", rows)
		merged := equations.Merge(sketch.System(t, 61))
		r := bounds.Survey(merged.System).Range(merged.VarOf[sketch.Wire("x")])
		require.True(t, r.IsBounded(), rows)
		require.Equal(t, want, [2]int64{r.Low.Int64(), r.High.Int64()}, rows)
	}
}

func TestAssumptionsNarrowRefuteAndAreUndone(t *testing.T) {
	sketch := r1cstest.Parse(t, "", "a * (a - 1) == 0; b * (b - 1) == 0; x == a + 4*b")
	merged := equations.Merge(sketch.System(t, 61))
	state := bounds.Survey(merged.System)
	x, b := merged.VarOf[sketch.Wire("x")], merged.VarOf[sketch.Wire("b")]
	for value, isPossible := range []bool{true, true, false, false, true, true, false} {
		mark := state.Mark()
		state.Assume(x, bounds.Only(big.NewInt(int64(value))))
		require.Equal(t, isPossible, state.Propagate(bounds.Unlimited), value)
		if isPossible {
			require.True(t, state.IsFixed(b))
			require.EqualValues(t, value/4, state.Range(b).Low.Int64())
		}
		state.Undo(mark)
		require.True(t, state.Range(b).IsBit())
	}
}

// In the sum, y and z stand for -1 and -2 modulo 16, and the bits lack the weight 8.
func TestResiduesRefuteWhatRangesCannot(t *testing.T) {
	const rows = "a*a == a; b*b == b; c*c == c; d*d == d; e*e == e; f*f == f; u*u == u; v*v == v; w*w == w;" +
		"14*u + 15*v + 30*w == a + 2*b + 4*c + 16*d + 32*e + 64*f"
	sketch := r1cstest.Parse(t, "", rows)
	merged := equations.Merge(sketch.System(t, 1009))
	state := bounds.Survey(merged.System)
	for u, isRefuted := range []bool{false, true} {
		mark := state.Mark()
		state.Assume(merged.VarOf[sketch.Wire("u")], bounds.Only(big.NewInt(int64(u))))
		require.True(t, state.Propagate(bounds.Unlimited))
		require.Equal(t, isRefuted, state.IsRefutedByResidues(mark))
		state.Undo(mark)
	}
}

// bitRows returns rows that make some signals bits.
func bitRows(names ...string) (rows string) {
	for _, name := range names {
		rows += name + " * " + name + " == " + name + ";"
	}
	return rows
}

// Each of these meets a rule but for one of its conditions.
func TestProductsKeepTheirConditions(t *testing.T) {
	for name, rows := range map[string]string{
		"a result that is a factor too":  "y * y == y; (y + 2) * x == x + 1",
		"a chain with a shifted product": "x * (x - 1) == y + 1; y * (x - 2) == 0",
	} {
		t.Run(name, func(t *testing.T) {
			sketch := r1cstest.Parse(t, "", rows)
			source, x := sketch.System(t, 11), sketch.Wire("x")
			merged := equations.Merge(source)
			state := bounds.Survey(merged.System)
			values := r1cstest.New(t, source).Values(nil, x)
			require.NotEmpty(t, values)
			for _, value := range values {
				require.True(t, state.Allows(merged.VarOf[x], state.Signed(big.NewInt(int64(value)))), value)
			}
		})
	}
}

func TestResiduesKeepTheirConditions(t *testing.T) {
	bits := bitRows("a", "t", "u", "v", "w", "x", "y", "z")
	for name, row := range map[string]string{
		"a sum that may be twice the prime": "0 == 2 + a + 24*(t + u + v) + 28*w + 16*(x + y + z)",
		"a sum that is a product":           "b * c == 2 + a + 4*(t + u + v + w + x + y + z)",
	} {
		t.Run(name, func(t *testing.T) {
			sketch := r1cstest.Parse(t, "", bits+row)
			source, u := sketch.System(t, 61), sketch.Wire("u")
			require.True(t, r1cstest.New(t, source).Satisfiable(map[r1cs.Wire]int{u: 1}))
			merged := equations.Merge(source)
			state := bounds.Survey(merged.System)
			mark := state.Mark()
			state.Assume(merged.VarOf[u], bounds.Only(state.One))
			require.True(t, state.Propagate(bounds.Unlimited))
			require.False(t, state.IsRefutedByResidues(mark))
		})
	}
}

func TestANonzeroSumTakesOnlyItsRootFromARange(t *testing.T) {
	sketch := r1cstest.Parse(t, "", bitRows("a", "b", "y")+"x == a + 2*b; y * x == z")
	merged := equations.Merge(sketch.System(t, 61))
	state := bounds.Survey(merged.System)
	x, y := merged.VarOf[sketch.Wire("x")], merged.VarOf[sketch.Wire("y")]
	endsWithout := func(v equations.Var, zero equations.Sum) [2]int64 {
		defer state.Undo(state.Mark())
		state.AssumeNonzero(zero)
		require.True(t, state.Propagate(bounds.Unlimited))
		return [2]int64{state.Range(v).Low.Int64(), state.Range(v).High.Int64()}
	}
	for root, want := range [][2]int64{{1, 3}, {0, 3}, {0, 3}, {0, 2}} {
		require.Equal(t, want, endsWithout(x, state.Shift(state.Alone(x), big.NewInt(int64(-root)))), root)
	}
	both := state.AddMultiple(state.Alone(x), state.One, state.Alone(y))
	require.Equal(t, [2]int64{0, 3}, endsWithout(x, both))
	require.Equal(t, [2]int64{0, 1}, endsWithout(y, both))
}

func TestSurveyDoesNotReadALongSumOnceForEachTerm(t *testing.T) {
	const count = 500
	names := make([]string, count)
	for i := range names {
		names[i] = "b" + strconv.Itoa(i)
	}
	rows := "x == " + strings.Join(names, " + ") + ";" + bitRows(names...)
	sketch := r1cstest.Parse(t, "", strings.TrimSuffix(rows, ";"))
	merged := equations.Merge(sketch.System(t, 1009))
	state := bounds.Survey(merged.System)
	r := state.Range(merged.VarOf[sketch.Wire("x")])
	require.True(t, r.IsBounded())
	require.Equal(t, [2]int64{0, count}, [2]int64{r.Low.Int64(), r.High.Int64()})
	require.Less(t, state.Work, 20*merged.Terms)
}

func TestNoSolutionIsOutsideTheRanges(t *testing.T) {
	rng, gadgets := rand.New(rand.NewPCG(2, 2)), r1cstest.Gadgets(t)
	narrowed := 0
	for range 600 {
		sketch, prime, _ := r1cstest.NearMiss(rng, gadgets)
		source := sketch.System(t, prime)
		merged, search := equations.Merge(source), r1cstest.New(t, source)
		state := bounds.Survey(merged.System)
		start, fixed := state.Mark(), map[r1cs.Wire]int{}
		for range 3 {
			isRefuted := !state.Propagate(bounds.Unlimited) || state.IsRefutedByResidues(start)
			require.False(t, isRefuted && search.Satisfiable(fixed), "%v modulo %d in\n%s", fixed, prime, sketch)
			for w, v := range merged.VarOf {
				if state.IsUnbounded(v) || isRefuted {
					continue
				}
				narrowed++
				for _, value := range search.Values(fixed, r1cs.Wire(w)) {
					isAllowed := state.Allows(v, state.Signed(big.NewInt(int64(value))))
					require.True(t, isAllowed, "wire %d may be %d with %v modulo %d in\n%s", w, value, fixed, prime, sketch)
				}
			}
			w := r1cs.Wire(1 + rng.IntN(source.Wires-1))
			if _, isFixed := fixed[w]; !isFixed {
				fixed[w] = rng.IntN(3)
				state.Assume(merged.VarOf[w], bounds.Only(big.NewInt(int64(fixed[w]))))
			}
		}
	}
	require.Greater(t, narrowed, 3000)
}
