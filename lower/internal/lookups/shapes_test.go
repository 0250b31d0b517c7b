package lookups

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

func TestShapesAndTheirNearMisses(t *testing.T) {
	selectors := []string{"s0 * x = 0", "s1 * x - 1 = 0", "s2 * x - 2 = 0"}
	read := func(rows ...string) []string { return slices.Concat(selectors, rows) }
	grid := func(last string) []string {
		return []string{
			"a0 * x = 0", "a1 * x - 1 = 0", "= a0 + a1 - 1", "b0 * y = 0", "b1 * y - 1 = 0", "= b0 + b1 - 1",
			"a0 * b0 = p", "a0 * b1 = q", "b0 * a1 = 2 r", last, "= 3 p + q + 8 r + 5 s - z",
		}
	}
	cases := []struct {
		name   string
		public string
		rows   []string
		tables []string
	}{
		{"a sum of bits", "x", []string{"bits a b c", "= a + 2 b + 4 c - x"}, []string{"1 x 0 to 7"}},
		{"the top limb has a narrower table", "x", []string{"bits a b c d e", "= a + 2 b + 4 c + 8 d + 16 e - x"}, []string{"1 x 0 to 7", "1 x 0 to 3"}},
		{"bits in any order and spelling", "x", []string{"c * c = c", "2 a * 1 - a = 0", "bits b", "= 12 c + 3 a + 6 b - x"}, []string{"1 x 0 to 7"}},
		{"negative weights", "x", []string{"bits a b c", "= 2 b - a - 4 c - x"}, []string{"1 x 0 to 7"}},
		{"a sum in several places", "x y", []string{"bits a b", "a + 2 b * x + 3 a + 6 b = y", "x * y = 2 a + 4 b"}, []string{"1 x 0 to 3"}},
		{"two numbers in one sum", "x", []string{"bits a c b d", "= a + c + 2 b + 2 d - x"}, []string{"2 x 0 to 3"}},
		{"two numbers whose high bits come first", "x", []string{"bits b d a c", "= a + c + 2 b + 2 d - x"}, []string{"2 x 0 to 3"}},
		{"two low bits for one high bit", "x", []string{"bits b a c", "= a + c + 2 b - x"}, []string{"1 x 0 to 3"}},
		{"the top bit is used", "x y", []string{"bits a b c", "= a + 2 b + 4 c - x", "c * x = y"}, []string{"1 x 0 to 3"}},
		{"the middle bit is used", "x y", []string{"bits a b c", "= a + 2 b + 4 c - x", "b * x = y"}, nil},
		{"a bit is public", "x b", []string{"bits a b", "= a + 2 b - x"}, nil},
		{"a wire is no bit", "x", []string{"bits a", "b * b - 2 = 0", "= a + 2 b - x"}, nil},
		{"a weight is skipped", "x", []string{"bits a b", "= a + 4 b - x"}, nil},
		{"the weights differ in the second row", "x y", []string{"bits a b", "= a + 2 b - x", "= a + 3 b - y"}, nil},
		{"the sign differs in the second row", "x y", []string{"bits a b", "= a + 2 b - x", "= a - 2 b - y"}, nil},
		{"the bits are on different sides", "x y", []string{"bits a b", "x + a * y + 2 b = 1"}, nil},

		{"a product of differences", "x", []string{"x - 8 * x - 3 = p", "p * x - 5 = 0"}, []string{"1 x 3, 5, 8"}},
		{"a tree with multiples and a repeat", "x y", []string{"2 x + 2 y - 2 * x + y = 3 p", "x + y - 1 * 4 - x - y = q", "q * 5 p = 0"}, []string{"1 x 0, 1, 4"}},
		{"a product in a branch", "x g", []string{"x - 8 * x - 3 = p", "p * x - 5 = q", "g * q = 0"}, []string{"1 x 3, 5, 8"}},
		{"shifted sets share a table", "x y", []string{"x * x - 1 = p", "p * x - 3 = 0", "y - 5 * y - 7 = q", "q * y - 11 = 0"}, []string{"2 x 0, 1, 3"}},
		{"a partial product is used", "x y", []string{"x - 8 * x - 3 = p", "p * x - 5 = 0", "= p - y"}, nil},
		{"a partial product is public", "x p", []string{"x - 8 * x - 3 = p", "p * x - 5 = 0"}, nil},
		{"a partial product is shifted", "x", []string{"x - 8 * x - 3 = p + 1", "p * x - 5 = 0"}, nil},
		{"a partial product is added to a wire", "x", []string{"x - 8 * x - 3 = p + u", "p * x - 5 = 0"}, nil},
		{"the product is not zero", "x", []string{"x - 8 * x - 3 = p", "p * x - 5 = 1"}, nil},
		{"one difference has another key", "x y", []string{"x - 8 * y - 3 = p", "p * x - 5 = q", "q * x - 1 = 0"}, nil},

		{"a read", "x y", read("= s0 + s1 + s2 - 1", "= 7 s0 + 4 s1 + 9 s2 - y"), []string{"1 x (0, 7), (1, 4), (2, 9)"}},
		{"a read in a branch", "x y g", read("g * 1 - s0 - s1 - s2 = 0", "g * 7 s0 + 4 s1 + 9 s2 = y"), []string{"1 x (0, 7), (1, 4), (2, 9)"}},
		{"results of one shape", "x y z", read("= s0 + s1 + s2 - 1", "= 7 s0 + 4 s1 + 9 s2 - y", "= 15 s0 + 9 s1 + 19 s2 - z"), []string{"1 x (0, 7), (1, 4), (2, 9)"}},
		{"results of two shapes", "x y z", read("= s0 + s1 + s2 - 1", "= 7 s0 + 4 s1 + 9 s2 - y", "= s1 - z"), []string{"1 x (0, 7, 0), (1, 4, 1), (2, 9, 0)"}},
		{"a result is the next key", "x y", read("= s0 + s1 + s2 - 1",
			"t0 * 2 s0 + s2 = 0", "t1 * 2 s0 + s2 - 1 = 0", "t2 * 2 s0 + s2 - 2 = 0", "= t0 + t1 + t2 - 1", "= 5 t0 + 3 t1 - y",
		), []string{"1 x (0, 2), (1, 0), (2, 1)", "1 x (0, 5), (1, 3), (2, 0)"}},
		{"pairs", "x y", read("s0 * y - 5 = 0", "s1 * y - 5 = 0", "s2 * y - 6 = 0", "= s0 + s1 + s2 - 1"), []string{"1 x (0, 5), (1, 5), (2, 6)"}},
		{"a second selector for one constant keeps its row", "x y", read("s3 * x - 1 = 0", "= s0 + s1 + s2 + s3 - 1", "= 7 s0 + 4 s1 + 9 s2 + s3 - y"), []string{"1 x (0, 7), (1, 4), (2, 9)"}},
		{"selectors that are bits too", "x y", slices.Concat([]string{"bits s0 s1 s2"}, read("= s0 + s1 + s2 - 1", "= 7 s0 + 4 s1 + 9 s2 - y")), []string{"1 x (0, 7), (1, 4), (2, 9)"}},
		{"only their bit rows bound the guard", "x g", read("bits s0 s1 s2", "= s0 + s1 + s2 - g"), []string{"1 x 0, 1, 2"}},
		{"two selectors are bits", "x g", read("bits s0 s2", "= s0 + s1 + s2 - g"), []string{"1 x (0, 1), (1, 0), (2, 1)"}},
		{"a selector is public", "x s1", read("= s0 + s1 + s2 - 1"), nil},
		{"a selector's product is not zero", "x", []string{"s0 * x = 0", "s1 * x - 1 = 0", "s2 * x - 2 = 1", "= s0 + s1 + s2 - 1"}, nil},
		{"a grid", "x y z", grid("a1 * b1 = s"), []string{"1 x (0, 0, 3), (0, 1, 1), (1, 0, 4), (1, 1, 5)"}},
		{"a grid with one product twice and one missing", "x y z", grid("a1 * b0 = s"), nil},
		{"a grid with one wire for two products", "x y z", grid("a1 * b1 = p"), nil},
		{"a product of a grid is public", "x y s", grid("a1 * b1 = s"), nil},
		{"the first factor in a grid is a sum", "x y z", grid("a1 + u * b1 = s"), nil},
		{"the second factor in a grid is a sum", "x y z", grid("a1 * b1 + u = s"), nil},
		{"two tables have the same numbers in other columns", "y x", read("s3 * x - 3 = 0", "= s0 + s1 + s2 + s3 - 1",
			"= s1 + s3 - u", "= s1 + 2 s2 + 4 s3 - v",
			"t0 * y = 0", "t1 * y - 1 = 0", "t2 * y - 2 = 0", "t3 * y - 3 = 0", "t4 * y = 0", "t5 * y - 1 = 0",
			"t0 * x = 0", "t1 * x - 1 = 0", "t2 * x = 0", "t3 * x - 1 = 0", "t4 * x - 2 = 0", "t5 * x - 4 = 0",
			"= t0 + t1 + t2 + t3 + t4 + t5 - 1",
		), []string{"1 x (0, 0, 0), (1, 1, 1), (2, 0, 2), (3, 1, 4)", "1 x (0, 0), (1, 1), (2, 0), (3, 1), (0, 2), (1, 4)"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			source := parse(t, 37, c.public, c.rows...)
			rows, set, _ := rewritten(t, source, Options{}, everything(3))
			require.Equal(t, c.tables, tablesOf(set))
			requireSame(t, source, rows, set, source.Public())
		})
	}
}

func TestPackedBitsJoinTheirRun(t *testing.T) {
	const sum = "x - 2 b - 4 c"
	for row, want := range map[string][]string{
		sum + " * " + sum + " - 1 = 0":                        {"1 x 0 to 7"},
		sum + " * " + sum + " = " + sum:                       {"1 x 0 to 7"},
		"3 - 3 x + 6 b + 12 c * " + sum + " = 0":              {"1 x 0 to 7"},
		sum + " - 1 * " + sum + " + 4 = 4 x - 8 b - 16 c - 4": {"1 x 0 to 7"},
		sum + " * " + sum + " - 5 = 0":                        {"1 x 0 to 3"}, // the sum is 0 or 5
		sum + " * " + sum + " - 1 = 6":                        {"1 x 0 to 3"},
		sum + " * x - 4 b - 8 c - 1 = 0":                      {"1 x 0 to 3"},
	} {
		source := parse(t, 37, "x", "bits b c", row)
		rows, set, _ := rewritten(t, source, Options{Options: optimizer.Options{Level: 2}}, everything(3))
		require.Equal(t, want, tablesOf(set), row)
		requireSame(t, source, rows, set, 1)
	}
}

// The optimizer would rewrite some of these before they are seen, so this asks about each row itself.
func TestNearMissesAreNoPackedBits(t *testing.T) {
	for row, isPacked := range map[string]bool{
		"x - 2 b * x - 2 b - 1 = 0":       true,
		"x - 2 b * x - 2 b = 0":           false,
		"x - 2 b * x - 2 c - 1 = 0":       false,
		"x - 2 b * x - 2 b = x - 2 b + c": false,
	} {
		source := parse(t, 37, "x", row)
		sum := newDraft(source, source, Options{}).edit().packedBit(source.Row(0))
		require.Equal(t, isPacked, sum != nil, row)
	}
}

func TestKeptInputsAreNoPartOfALookup(t *testing.T) {
	source := parse(t, 37, "x", "bits a b c", "= a + 2 b + 4 c - x")
	source.PrivateInputs = 1
	rows, set, _ := rewritten(t, source, Options{Options: optimizer.Options{KeepInputs: true}}, everything(3))
	require.Equal(t, []string{"1 x 0 to 3"}, tablesOf(set))
	require.Equal(t, 1, rows.PrivateInputs)
	requireSame(t, source, rows, set, 2)

	rows, set, _ = rewritten(t, source, Options{}, everything(3))
	require.Equal(t, []string{"1 x 0 to 7"}, tablesOf(set))
	require.Zero(t, rows.PrivateInputs)
}

func TestAVeryLongRunIsCutWithoutOverlap(t *testing.T) {
	const prime = 37
	var rows []string
	sum, weight := "= x", 1
	for i := range longestRun + 2 {
		rows = append(rows, fmt.Sprintf("bits b%d", i))
		sum += fmt.Sprintf(" + %d b%d", weight, i)
		weight = 2 * weight % prime
	}
	_, set, _ := rewritten(t, parse(t, prime, "x", append(rows, sum)...), Options{}, everything(3))
	require.Equal(t, []string{"170 x 0 to 7", "2 x 0 to 3"}, tablesOf(set)) // 512 is 170*3 + 2
}

func TestAReadWithTooManyResultsKeepsItsRows(t *testing.T) {
	rows := []string{"s0 * x = 0", "s1 * x - 1 = 0", "s2 * x - 2 = 0", "= s0 + s1 + s2 - 1"}
	for results := 1; results <= lookup.MostColumns; results++ {
		rows = append(rows, fmt.Sprintf("= s1 + %d s2 - y%[1]d", results))
		_, set, _ := rewritten(t, parse(t, 37, "x", rows...), Options{}, everything(3))
		if results < lookup.MostColumns {
			require.Equal(t, 1+results, set.MaxWidth())
		} else {
			require.Nil(t, set)
		}
	}
}

// Each grid repeats the keys of its factors, so many small grids over one long key would take quadratic memory.
func TestAGridWithKeysFarLongerThanItselfKeepsItsRows(t *testing.T) {
	const products = 4
	for terms, isReplaced := range map[int]bool{products*keyTermsPerProduct - 1: true, products * keyTermsPerProduct: false} {
		key := "x0"
		for i := 1; i < terms; i++ {
			key += fmt.Sprintf(" + x%d", i)
		}
		source := parse(t, 37, "y z",
			"a0 * "+key+" = 0", "a1 * "+key+" - 1 = 0", "= a0 + a1 - 1", "b0 * y = 0", "b1 * y - 1 = 0", "= b0 + b1 - 1",
			"a0 * b0 = p", "a0 * b1 = q", "a1 * b0 = r", "a1 * b1 = s", "= 3 p + q + 8 r + 5 s - z")
		_, set, _ := rewritten(t, source, Options{}, everything(3))
		require.Equal(t, isReplaced, set != nil, terms)
	}
}

func TestADimensionOfTwoSurvivesTheOptimizer(t *testing.T) {
	source := parse(t, 37, "x y z",
		"a0 * x = 0", "a1 * x - 1 = 0", "= a0 + a1 - 1", "b0 * y = 0", "b1 * y - 1 = 0", "= b0 + b1 - 1",
		"a0 * b0 = p", "a0 * b1 = q", "a1 * b0 = r", "a1 * b1 = s", "= 3 p + q + 8 r + 5 s - z")
	rows, set, _ := rewritten(t, source, Options{Options: optimizer.Options{Level: 2}}, everything(3))
	require.Equal(t, []string{"1 x (0, 0, 3), (0, 1, 1), (1, 0, 8), (1, 1, 5)"}, tablesOf(set))
	requireSame(t, source, rows, set, 3)
}
