package unique_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/unique"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// prove returns the outputs that are proved to be determined. ends divides the rows into parts.
func prove(t *testing.T, sketch r1cstest.Sketch, prime int64, ends ...int) (known []string) {
	t.Helper()
	merged := equations.Merge(sketch.System(t, prime))
	question := unique.Question{Inputs: merged.Inputs(len(sketch.Inputs)), Outputs: merged.Outputs()}
	first := 0
	for _, sourceEnd := range ends {
		end, _ := slices.BinarySearch(merged.SourceRow, int32(sourceEnd))
		question.Parts = append(question.Parts, unique.Part{First: first, End: end})
		first = end
	}
	proof, err := unique.Prove(t.Context(), bounds.Survey(merged.System), question)
	require.NoError(t, err)
	for i, name := range sketch.Outputs() {
		if proof.IsKnown[merged.Outputs()[i]] {
			known = append(known, name)
		}
	}
	return known
}

// requireDetermined checks claims by enumeration, and returns how many it could settle.
func requireDetermined(t *testing.T, sketch r1cstest.Sketch, prime int64, known []string) (settled int) {
	t.Helper()
	for _, name := range known {
		isFree, isSure := sketch.IsFree(t, prime, name)
		require.False(t, isFree, "%s is free modulo %d in\n%s", name, prime, sketch)
		if isSure {
			settled++
		}
	}
	return settled
}

func TestSoundGadgetsAreProved(t *testing.T) {
	for _, g := range r1cstest.Gadgets(t) {
		t.Run(g.Name, func(t *testing.T) {
			require.True(t, r1cstest.New(t, g.System(t, g.Prime)).Satisfiable(nil))
			require.Subset(t, prove(t, g.Sketch, g.Prime), g.Results)
			require.Subset(t, prove(t, g.Sketch, g.Prime, g.Len()), g.Results)
			require.Equal(t, len(g.Results), requireDetermined(t, g.Sketch, g.Prime, g.Results))
		})
	}
}

func TestNothingFreeIsProvedWithAnyRowDeleted(t *testing.T) {
	for _, g := range r1cstest.Gadgets(t) {
		t.Run(g.Name, func(t *testing.T) {
			for row := range g.Len() {
				sketch := g.Without(row)
				requireDetermined(t, sketch, g.Prime, prove(t, sketch, g.Prime))
			}
		})
	}
}

// Many gadgets are sound for some primes only: a sum must not wrap around, or a coefficient must not be a square.
func TestNothingFreeIsProvedModuloOtherPrimes(t *testing.T) {
	for _, g := range r1cstest.Gadgets(t) {
		t.Run(g.Name, func(t *testing.T) {
			for _, prime := range []int64{3, 5, 7, 11, 13, 17, 19, 23} {
				requireDetermined(t, g.Sketch, prime, prove(t, g.Sketch, prime))
			}
		})
	}
}

func TestNothingFreeIsProvedInNearMisses(t *testing.T) {
	rng, gadgets := rand.New(rand.NewPCG(1, 1)), r1cstest.Gadgets(t)
	rounds := 400
	if testenv.Long() {
		rounds = 3000
	}
	claims, settled := 0, 0
	for range rounds {
		sketch, prime, ends := r1cstest.NearMiss(rng, gadgets)
		known := prove(t, sketch, prime, ends...)
		claims += len(known)
		settled += requireDetermined(t, sketch, prime, known)
	}
	require.Greater(t, settled, max(rounds, claims*9/10))
}

// Each of these meets a rule but for one of its conditions.
func TestRulesKeepTheirConditions(t *testing.T) {
	const bits = "x * (x - 1) == 0; y * (y - 1) == 0; z * (z - 1) == 0;"
	const division = "r0 * (r0 - 1) == 0; r1 * (r1 - 1) == 0; r == r0 + 2*r1; q * b == a - r; d == x + 2*y;" + bits
	for name, test := range map[string]struct {
		prime              int64
		inputs, rows, free string
	}{
		"bits that reach the prime":  {7, "a", bits + "a == x + 2*y + 4*z", "x"},
		"weights that add up":        {31, "a", bits + "a == x + 2*y + 3*z", "z"},
		"a factor that may be zero":  {7, "a b", "a * x == b", "x"},
		"a factor that is not known": {7, "a", "s * (s - 1) == 0; s * (x - a) == 0; (1 - s) * x == 0", "x"},
		"a square coefficient":       {7, "u v", "u * v == w; (1 + 2*w) * x == u + v", "x"},
		"one index twice":            {7, "i", "x * i == 0; y * (i - 1) == 0; z * (2*i - 2) == 0; x + y + z == 1", "y"},
		"two bits set":               {31, "i", bits + "s * (s - 1) == 0; x + y + z == 1 + s; x + 2*y + 3*z == i", "z"},
		"a range with both roots":    {11, "a", bits + "r == x + 2*y - 1; r * r == a", "r"},
		"a remainder up to b":        {31, "a b", division + "q == z; d == r + 3 - b", "q"},
		"a quotient without a range": {31, "a b", division + "d == r + 4 - b", "q"},
		"an alias of 0":              {11, "a", bits + "w * (w - 1) == 0; a == w + 2*x + 4*y + 8*z; z * y == 0", "w"},
	} {
		t.Run(name, func(t *testing.T) {
			sketch := r1cstest.Parse(t, test.inputs, test.rows)
			isFree, _ := sketch.IsFree(t, test.prime, test.free)
			require.True(t, isFree)
			require.NotContains(t, prove(t, sketch, test.prime), test.free)
		})
	}
}

// requireNotProved checks by enumeration that a signal is free, and then that the rules leave it open.
func requireNotProved(t *testing.T, prime int64, inputs, rows, free string) {
	t.Helper()
	sketch := r1cstest.Parse(t, inputs, rows)
	isFree, _ := sketch.IsFree(t, prime, free)
	require.True(t, isFree)
	require.NotContains(t, prove(t, sketch, prime), free)
}

func TestDigitsMustNotReachThePrime(t *testing.T) {
	const limbs = "x * (x - 1) == s; s * (x - 2) == 0; y0 * y0 == y0; y1 * y1 == y1; y == y0 + 2*y1; a == x + 3*y"
	requireNotProved(t, 11, "a", limbs, "y") // 2 + 3*3 is 0
}

func TestQuotientsKeepTheirConditions(t *testing.T) {
	var ranges string
	for _, name := range []string{"q", "r", "d"} {
		ranges += strings.ReplaceAll("X0 * X0 == X0; X1 * X1 == X1; X == X0 + 2*X1;", "X", name)
	}
	ranges += "b0 * b0 == b0; b1 * b1 == b1; b == 1 + b0 + 2*b1;"
	for name, test := range map[string]struct {
		prime int64
		rows  string
	}{
		"a remainder that reaches the prime": {13, "d == r + 4 - b; q * b == a - r"},
		"a comparison that wraps around":     {17, "b - r == 1 + 7*d0 + 7*d1; q * b == a - r"},
		"a comparison with a product":        {31, "s * u == r + 4 - b - d; q * b == a - r"},
		"a sum that may be switched off":     {31, "d == r + 4 - b; q * b == m; s * (m + r - a) == 0"},
		"a remainder that cancels":           {31, "q * (b - 1) == m + n; m + n == a"},
	} {
		t.Run(name, func(t *testing.T) { requireNotProved(t, test.prime, "a b s", ranges+test.rows, "q") })
	}
}

func TestCasesKeepTheirConditions(t *testing.T) {
	const products = "s * r == k; u * v == w;"
	for name, rows := range map[string]string{
		"a range in each case":      "s * s == s; y * y == y; s * (x - y) == 0; (1 - s) * (x - y - 1) == 0",
		"a product of two signals":  products + "(1 + w) * x == 0",
		"a term of another signal":  products + "(1 + 3*w + s) * x == u + v",
		"terms of two more signals": products + "(1 + 3*w + s + r) * x == u + v",
		"a linear term":             products + "(1 + 3*w + 2*u) * x == u + v",
		"a double root":             products + "(1 + 3*w + 3*u) * x == u + v",
	} {
		t.Run(name, func(t *testing.T) { requireNotProved(t, 7, "r s u v", rows, "x") })
	}
}

func TestSelectorsKeepTheirConditions(t *testing.T) {
	for name, rows := range map[string]string{
		"two indices":                "x * i == 0; y * (j - 1) == 0; x + y == 1",
		"an index that is not known": "x * k == 0; y * (k - 1) == 0; x + y == 1",
		"a product that is not zero": "x * i == z; y * (i - 1) == 0; x + y == 1",
		"a sum for a selector":       "(x + z) * i == 0; y * (i - 1) == 0; x + y == 1",
		"a count that is a product":  "x*x == x; y*y == y; z*z == z; u * v == x + y + z - 1; x + 2*y + 3*z == i",
	} {
		t.Run(name, func(t *testing.T) { requireNotProved(t, 11, "i j", rows, "x") })
	}
}

func TestAPartIsReusedOnlyUnderTheSamePremises(t *testing.T) {
	for name, test := range map[string]struct {
		inputs, rows string
		ends         []int
	}{
		"what is known": {"a", "a * i == 1 - x; a * x == 0; b * j == 1 - y; b * y == 0", []int{2, 4}},
		"the ranges":    {"a b", "a * x == 0; b * y == 0; a * a == 1; a * (a - 1) == 0", []int{1, 2}},
		"coefficients":  {"a b", "a * a == s; (s + 1) * x == 0; b * b == u; (u - 1) * y == 0", []int{2, 4}},
		"their ends":    {"a b", "x * x == a; y * y == b; (x - 1) * (x - 2) == 0; y * y == 1", []int{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			known := prove(t, r1cstest.Parse(t, test.inputs, test.rows), 7, test.ends...)
			require.Contains(t, known, "x")
			require.NotContains(t, known, "y")
		})
	}
}

func TestProveStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	merged := equations.Merge(r1cstest.Parse(t, "a", "a * x == 1").System(t, 7))
	_, err := unique.Prove(ctx, bounds.Survey(merged.System), unique.Question{})
	require.ErrorIs(t, err, context.Canceled)
}

// Such a sum is passed over while its terms become known, and must still be read in the end.
func TestAHugeSumIsSolved(t *testing.T) {
	const count = 1100
	var rows, terms []string
	for i := range count {
		terms = append(terms, fmt.Sprintf("z%04d", i))
		rows = append(rows, fmt.Sprintf("(a - %d) * z%04d == 0; (a - %[1]d) * i%[1]d == 1 - z%04[2]d", i, (7*i+500)%count))
	}
	sketch := r1cstest.Parse(t, "a", "out == "+strings.Join(terms, " + ")+";"+strings.Join(rows, ";"))
	require.Contains(t, prove(t, sketch, 10007), "out")
	require.NotContains(t, prove(t, sketch.Without(1), 10007), "out")
}
