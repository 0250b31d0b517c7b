package interpret_test

// This file plays a dishonest prover. In each program, "lie(n)" is 0, but for one n that the prover chooses it is 1.
// The witness of that variant breaks one constraint of the honest program, and fits all others. So the honest program
// refuses it only if that very constraint is there.

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

const noLie = -1

// checkLie gives the honest program the witness of a variant.
func checkLie(t *testing.T, definitions, body string, lie int) error {
	t.Helper()
	variant := func(lie int) *circuits.Circuit {
		return mustCompile(t, program(fmt.Sprintf("function lie(n) { return n == %d; }", lie)+definitions, body))
	}
	witness, err := variant(lie).Witness(t.Context(), input(threeAndFive), circuits.WitnessOptions{NoCheck: true})
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, witness.WriteWTNS(&file))
	_, err = variant(noLie).Witness(t.Context(), circuits.InputWTNS("lie.wtns", file.Bytes()), circuits.WitnessOptions{})
	return err
}

func TestEachLieIsCaught(t *testing.T) {
	const square = "template Square(n) { signal input in; signal output out <== in * in + lie(n); }"
	for _, c := range []struct {
		name, definitions, body string
		lies                    int
	}{
		{"<== and its mirror", "", "signal s <== x * y + lie(0); s * x + lie(1) ==> o;", 2},
		{"===", "", "o <-- x * y + lie(0); o === x * y + lie(0);", 1},
		{"arrays", "", "signal s[2][2] <== [[x + lie(0), y + lie(1)], [lie(2), x * y + lie(3)]];", 4},
		{"=== on arrays", "", "var a[2] = [x + lie(0), y + lie(1)]; signal s[2] <-- a; s === a;", 2},
		{"a tuple", "", "signal (s, t) <== (x + lie(0), y + lie(1));", 2},
		{"each round of a loop", "", "signal s[12]; for (var i = 0; i < 12; i++) { s[i] <== x * (y + i) + lie(i); }", 12},
		{
			"rounds that differ", "",
			"signal s[3][4]; for (var i = 0; i < 3; i++) { for (var j = 0; j < 4; j++) { " +
				"if (i == j) { s[i][j] <== x + lie(4 * i + j); } else { s[i][j] <== x * y + lie(4 * i + j); } } }", 12,
		},
		{"a variable beside witness code", "", "var a[2] = [x + lie(0), 0]; if (y) { a[1] = x >> 1; } o <== a[0] * y;", 1},
		{"a function with an opaque argument", "function first(a, b) { assert(b < 9); return a + lie(0); }", "o <== first(x, y >> 1);", 1},
		{"a child", square, "component c = Square(0); c.in <== x + lie(1); o <== c.out + lie(2);", 3},
		{"children whose outputs are not read", square, "component c[4]; for (var i = 0; i < 4; i++) { c[i] = Square(i); c[i].in <== x; }", 4},
		{"children of one instance", "", "component c[4]; for (var i = 0; i < 4; i++) { c[i] = Id(); c[i].in <== x + lie(i); }", 4},
		{
			"within children of one instance", "template T() { signal input in; signal s <-- in + lie(in); s === in; }",
			"component c[4]; for (var i = 0; i < 4; i++) { c[i] = T(); c[i].in <== i; }", 4,
		},
		{"a child without inputs", "template Seven() { signal output out <== 7 + lie(0); }", "component c = Seven();", 1},
		{"a child that is completed in a branch", square, "component c = Square(0); if (x) { c.in <-- 1; } else { c.in <-- 2; }", 1},
		{"a child that is thrown away", square, "_ <== Square(0)(x + lie(1));", 2},
		{"a child in an array that is thrown away", square, "_ <== [Square(0)(x + lie(1))];", 2},
		{"a child in a tuple that is thrown away", square, "(_, o) <== (Square(0)(x), Square(1)(y));", 2},
		{
			"a child that waits for a tag", "template T() { signal input {bits} in; signal output out <== in * in.bits + lie(0); }",
			"signal s <== Mark(2)(x + lie(1)); component c = T(); c.in <== s; o <== c.out + lie(2);", 3,
		},
		{
			"a bus", "template Copy() { input Point() p; output Point() q; q.x <== p.x + lie(0); q.y <== p.y + lie(1); }",
			"Point() p; p.x <== x + lie(2); p.y <== y + lie(3); Point() q <== Copy()(p);", 4,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			require.NoError(t, checkLie(t, c.definitions, c.body, noLie))
			for lie := range c.lies {
				assert.ErrorAs(t, checkLie(t, c.definitions, c.body, lie), new(*circuits.FalseError), "lie %d", lie)
			}
		})
	}
}

func TestALieInWitnessCodeAloneIsNotCaught(t *testing.T) {
	assert.NoError(t, checkLie(t, "", "signal s <-- x + lie(0); o <== s * y;", 0))
}
