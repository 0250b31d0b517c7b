package emit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func compile(t *testing.T, body string) *circuits.Circuit {
	t.Helper()
	source := "pragma circom 2.1.0;\ntemplate T() {\n" + body + "\n}\ncomponent main = T();\n"
	circuit, err := circuits.Compile(t.Context(), "t.circom", []byte(source), circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err, source)
	return circuit
}

func llzkOf(t *testing.T, circuit *circuits.Circuit) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, circuit.WriteLLZK(&text))
	return text.String()
}

func TestALoopStaysALoop(t *testing.T) {
	const body = `signal input in[%[1]d]; signal output out[%[1]d];
		for (var i = 0; i < %[1]d; i++) { out[i] <== in[%[1]d - 1 - i] * 10**i; }`
	short := llzkOf(t, compile(t, fmt.Sprintf(body, 3)))
	long := llzkOf(t, compile(t, fmt.Sprintf(body, 3000)))
	require.Equal(t, strings.Count(short, "\n"), strings.Count(long, "\n"))
	require.Equal(t, 1, strings.Count(long, "constrain.eq"))
	require.Equal(t, 1, strings.Count(long, "global.def"), "only the powers need a table")
}

const outerRounds, innerRounds = 3, 4

// A grid holds the value that an operand has in each round of two nested loops. Its values are from 1 to 99.
type grid [outerRounds][innerRounds]int

// randomGrid returns a grid that is constant or grows evenly along each loop, or not, or does so but for one round.
func randomGrid(random *rand.Rand) (g grid) {
	alongLoop := func() (offsets [innerRounds]int) {
		step := random.IntN(7) - 3
		isEven := random.IntN(3) > 0
		for i := range offsets {
			offsets[i] = step * i
			if !isEven {
				offsets[i] = random.IntN(9)
			}
		}
		return offsets
	}
	outer, inner := alongLoop(), alongLoop()
	for i := range g {
		for j := range g[i] {
			g[i][j] = 50 + outer[i] + inner[j]
		}
	}
	if random.IntN(3) == 0 {
		g[random.IntN(outerRounds)][random.IntN(innerRounds)]++
	}
	return g
}

func (g grid) literal() string {
	return strings.ReplaceAll(fmt.Sprint([outerRounds][innerRounds]int(g)), " ", ",")
}

// However an operand is stored, a loop must give the rows of its rounds written out one by one.
func TestALoopGivesTheRowsOfItsRounds(t *testing.T) {
	const signals = "signal input a[100]; signal input b[100];\n"
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		left, right, factor := randomGrid(random), randomGrid(random), randomGrid(random)
		if seed%4 == 0 {
			factor = left // an index and a felt with the same values must not share a table
		}
		looped := fmt.Sprintf(`var left[3][4] = %s; var right[3][4] = %s; var factor[3][4] = %s;
			for (var i = 0; i < 3; i++) { for (var j = 0; j < 4; j++) {
				a[left[i][j]] === b[right[i][j]] * factor[i][j];
			} }`, left.literal(), right.literal(), factor.literal())
		var unrolled strings.Builder
		for i := range outerRounds {
			for j := range innerRounds {
				fmt.Fprintf(&unrolled, "a[%d] === b[%d] * %d;\n", left[i][j], right[i][j], factor[i][j])
			}
		}
		circuit := compile(t, signals+looped)
		require.Equal(t, 1, strings.Count(llzkOf(t, circuit), "constrain.eq"), looped)
		require.Equal(t, outerRounds*innerRounds, circuit.Size().Constraints, looped)
		require.Equal(t, compile(t, signals+unrolled.String()).Digest(), circuit.Digest(), looped)
	}
}
