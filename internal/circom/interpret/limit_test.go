package interpret_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// smallLimits keep the tests of endless programs quick.
var smallLimits = circuits.Limits{Steps: 200_000, CodeSize: 20_000, Instances: 100}

func TestLimits(t *testing.T) {
	const (
		steps     = "takes too many steps"
		code      = "code is too large"
		depth     = "nested too deeply"
		arraySize = "the array is too large"
	)
	deepCall := strings.Repeat("1 + (", 200) + "f(n + 1)" + strings.Repeat(")", 200)
	for _, c := range []struct{ name, definitions, body, reason string }{
		{"an empty loop", "", "▸while (1) {}", steps},
		{"a loop that counts the wrong way", "", "▸for (var i = 0; i < 9; i--) {}", steps},
		{"a loop in a function", "function f() { ▸while (1) {} return 0; }", "var a = f();", steps},
		{"a loop in an arm of ?:", "function f() { ▸while (1) {} return 0; }", "o <-- x ? f() : 0;", steps},
		{"a loop of large variables", "", "▸while (1) { var a[100000]; }", steps},
		{"a loop of constraints", "", "▸while (1) { x === y; }", code},
		{"a loop of children", "", "▸while (1) { _ <== Id()(x); }", code},
		{"a recursive function", "function f(n) { if (n < 0) { return 0; } return ▸f(n + 1); }", "var a = f(0);", depth},
		{"a recursion deep in an expression", "function f(n) { if (n < 0) { return 0; } return " + strings.Replace(deepCall, "f(", "▸f(", 1) + "; }", "var a = f(0);", depth},
		{"a recursive bus", "bus B(n) { ▸B(n + 1) inner; }", "B(0) b;", depth},
		{"a recursive template", "template T(n) { component c = ▸T(n + 1); }", "component c = T(0);", "too many distinct instances"},
		{"a variable", "", "▸var a[2 ** 40];", arraySize},
		{"a size past 64 bits", "", "▸var a[2 ** 100];", arraySize},
		{"sizes whose product overflows", "", "▸signal s[2 ** 16][2 ** 16][2 ** 16][2 ** 16];", arraySize},
		{"empty rows", "", "▸var a[2 ** 30][0];", arraySize},
		{"an array of components", "", "▸component c[2 ** 30];", arraySize},
		{"an array of buses", "bus Wide() { signal a[2 ** 20]; }", "▸Wide() w[2 ** 20];", arraySize},
	} {
		t.Run(c.name, func(t *testing.T) {
			source, place := marked(t, program(c.definitions, c.body))
			_, err := circuits.Compile(t.Context(), place.File, []byte(source), circuits.Options{Limits: smallLimits})
			require.ErrorContains(t, err, c.reason)
			assert.ErrorContains(t, err, place.String()+": ")
		})
	}
}

func TestATreeOfChildrenIsRefusedBeforeItIsBuilt(t *testing.T) {
	const tree = "template T(n) { if (n > 0) { component a = T(n - 1), b = T(n - 1); } }"
	_, err := compile(t, program(tree, "component c = T(60);"))
	assert.ErrorContains(t, err, "the component has too many signals")
}

func TestEmptyFieldsOfBusesCount(t *testing.T) {
	tree := "bus B0() { signal none[0]; }"
	for level := 1; level <= 40; level++ {
		tree += fmt.Sprintf("bus B%d() { B%d() left, right; }", level, level-1)
	}
	for body, reason := range map[string]string{
		"B40() b;": "the array is too large",
		"B12() b; for (var i = 0; i < 1000; i++) { _ <== b; }": "takes too many steps",
	} {
		source := []byte(program(tree, body))
		_, err := circuits.Compile(t.Context(), "test.circom", source, circuits.Options{Limits: smallLimits})
		assert.ErrorContains(t, err, reason)
	}
}

func TestAnEndlessWitnessStops(t *testing.T) {
	for _, c := range []struct{ definitions, body, reason string }{
		{"", "var a; while (x) { a++; } o <-- a;", "steps"},
		{"function f(a) { if (a == 0) { return 0; } return f(a + 1); }", "o <-- f(x);", "nested too deeply"},
	} {
		source := []byte(program(c.definitions, c.body))
		circuit, err := circuits.Compile(t.Context(), "test.circom", source, circuits.Options{Limits: smallLimits})
		require.NoError(t, err)
		_, err = circuit.Witness(t.Context(), input(threeAndFive), circuits.WitnessOptions{})
		assert.ErrorContains(t, err, c.reason)
	}
}

func TestAContextStopsAnEndlessLoop(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := circuits.Compile(ctx, "test.circom", []byte(program("", "while (1) {}")), circuits.Options{})
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestALongLoopStaysALoop(t *testing.T) {
	linesFor := func(rounds string) int {
		circuit := mustCompile(t, program("", strings.ReplaceAll(
			"signal s[N]; s[0] <== x; for (var i = 1; i < N; i++) { s[i] <== Mul()(s[i - 1], y + i); }", "N", rounds)))
		var llzk strings.Builder
		require.NoError(t, circuit.WriteLLZK(&llzk))
		return strings.Count(llzk.String(), "\n")
	}
	assert.Equal(t, linesFor("10"), linesFor("1000"))
}
