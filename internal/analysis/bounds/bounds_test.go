package bounds_test

import (
	"math/big"
	"math/rand/v2"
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
