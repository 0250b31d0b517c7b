package interpret_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// A valueCase is a program with its output and its log for x = 3 and y = 5, worked out from the text.
type valueCase struct {
	name, definitions, body string
	output, log             string
	// departure says why circom's result is another, if it is.
	departure string
}

const logger = "function noisy(a) { log(a); return a + 1; }"

var valueCases = []valueCase{
	{name: "a linear variable", body: "var sum; for (var i = 0; i < 4; i++) { sum += x * 2**i; } o <== sum * y;", output: "225"},
	{name: "a square", body: "o <== (x + 1) ** 2;", output: "16"},
	{name: "division by a constant", body: "o <== 4 * x * y / 6;", output: "10"},
	{name: "division by a signal that is 0", body: "o <-- y / (x - 3) + 1;", output: "1"},
	{name: "precedence", body: "o <-- 1 + x * 2 ** 2 << 1 | 1 ^ y & 6;", output: "31"},
	{name: "a shadowed variable", body: "var a = x; { var a = 10; a++; } o <== a;", output: "3"},
	{name: "a variable starts as 0 in each round", body: "var sum; for (var i = 0; i < 3; i++) { var a[2]; a[x % 2] += y; sum += a[1]; } o <-- sum;", output: "15"},
	{name: "a tuple does not swap", body: "var (a, b) = (x, y); (a, b) = (b, a); o <== a * b;", output: "25"},

	{name: "an array is copied", body: "var a[2] = [x, y]; var b[2] = a; b[0] = 9; o <== a[0] * b[0];", output: "27"},
	{name: "a shorter array leaves the rest", body: "var a[3] = [1, 2, 7]; a = [x, y]; o <== a[1] * a[2];", output: "35"},
	{name: "a longer array is cut", body: "var a[2]; a = [1, x, y]; o <== a[1];", output: "3"},
	{name: "a short first row is filled up", body: "var m[2][2] = [[8, 8], [9, 9]]; m = [[x], [1, y]]; o <== m[0][1] + m[1][1];", output: "5"},
	{name: "a short last row is filled up", body: "signal m[2][2] <== [[x, y], [1]]; o <== m[0][1] + m[1][1];", output: "5"},
	{name: "an unknown index reads known cells", body: "var a[4] = [10, 20, 30, 40]; o <-- a[x];", output: "40"},
	{name: "an unknown index writes one cell", body: "var a[2] = [10, 20]; a[x % 2] = y; o <-- a[0] + a[1];", output: "15"},
	{name: "an unknown index assigns one signal", body: "signal s[2]; s[x % 2] <-- y; o <== 10 * s[1] + s[0];", output: "50"},
	{
		name: "an array is swapped", body: "var a[2] = [x, y]; a = [a[1], a[0]]; o <== 10 * a[0] + a[1];", output: "53",
		departure: "its witness writes element by element, and breaks its own constraint",
	},
	{
		name: "rows of other sizes are copied row by row", body: "var m[2][3]; var a[2][2] = [[1, 2], [x, y]]; m = a; o <== m[1][0];", output: "3",
		departure: "its witness copies without regard to rows, and breaks its own constraint",
	},

	{name: "a branch on a signal", body: "var a = 1, b = 2; if (x > y) { a = 10; } else { b = 20; } o <-- a + b;", output: "21"},
	{name: "a cell that no arm assigns stays known", body: "var a[2] = [1, 2]; if (x) { a[0] = 9; } o <== a[1] * y;", output: "10"},
	{name: "a loop on a signal", body: "var a = 1; for (var i = 0; i < y; i++) { a *= x; } o <-- a;", output: "243"},
	{name: "a cell that no round assigns stays known", body: "var a[2] = [0, 2]; while (a[0] < x) { a[0]++; } o <== a[1] * y;", output: "10"},
	{name: "a loop that is known at first", body: "var a, n; while (a < 10) { a += n < 2 ? 1 : x; n++; } o <-- n;", output: "5"},
	{name: "both arms assign a signal", body: "if (x == 4) { o <-- 1; } else if (y == 5) { o <-- 2; } else { o <-- 3; }", output: "2"},
	{name: "an arm of ?: that is not taken may fail", body: `var a[2]; o <-- x ? 7 : a[2] + 1 \ 0;`, output: "7"},
	{name: "an arm of ?: reads 0 from a signal without a value", body: "signal s; o <-- x ? s + 1 : 9; s <== y;", output: "1"},

	{name: "a function keeps a degree", definitions: "function dot(a, b) { return a[0] * b[0] + a[1] * b[1]; }", body: "o <== dot([x, y], [2, 4]) * x;", output: "78"},
	{name: "a function changes only its copy", definitions: "function clear(a) { a[0] = 0; return a[1]; }", body: "var a[2] = [x, y]; var b = clear(a); o <== a[0] * b;", output: "15"},
	{name: "a known recursion", definitions: "function fib(n) { if (n < 2) { return n; } return fib(n - 1) + fib(n - 2); }", body: "o <== fib(10) * x;", output: "165"},
	{name: "a recursion on a signal", definitions: "function factorial(n) { if (n == 0) { return 1; } return n * factorial(n - 1); }", body: "o <-- factorial(y);", output: "120"},
	{
		name: "a return within a loop", body: "o <-- root(x * y * y);", output: "9",
		definitions: "function root(n) { for (var i = 0; i < 100; i++) { if (i * i >= n) { return i; } } return 0; }",
	},
	{
		name: "a constant after a return on a signal", body: "o <-- last(x);", output: "3",
		definitions: "function last(a) { if (a == 0) { return 0; } var n = 3; var b[n]; b[n - 1] = a; return b[2]; }",
	},
	{
		name: "a constant in a branch on a signal", body: "o <-- last(x);", output: "3",
		definitions: "function last(a) { var r; if (a) { var n = 3; var b[n]; b[2] = a; r = b[2]; } return r; }",
	},
	{name: "a division by 0 after a return on a signal", definitions: "function f(a) { if (a == 0) { return 0; } return 1 / 0 + a; }", body: "o <-- f(x);", output: "3"},

	{name: "a log", body: `log("100%d of", x, "and", 7); log(); o <== x;`, output: "3", log: "100%d of 3 and 7\n\n"},
	{name: "a function logs with known arguments too", definitions: logger, body: "var a = noisy(1); var b = noisy(x); o <== a * b;", output: "8", log: "1\n3\n"},
	{name: "what is thrown away logs nothing", definitions: logger, body: "var a; _ = noisy(x); (_, a) = (noisy(1), noisy(y)); o <== a;", output: "6", log: "5\n"},
	{name: "what is thrown away stores nothing", body: "var a[2] = [10, 20]; _ = a[x % 2]; o <-- a[y % 2];", output: "20"},
	{name: "an argument of a template logs nothing", definitions: logger, body: "o <== Scale(noisy(1))(x);", output: "6"},

	{
		name: "a template that contains itself", body: "o <== Power(4)(x);", output: "81",
		definitions: "template Power(n) { signal input in; signal output out; if (n == 1) { out <== in; } else { signal less <== Power(n - 1)(in); out <== less * in; } }",
	},
	{
		name: "children with other arguments, and empty ones", output: "21",
		body: "component c[5]; for (var i = 1; i < 3; i++) { c[i] = Scale(i + 1); } c[2].in <== y; c[1].in <== x; o <== c[1].out + c[2].out;",
	},
	{
		name: "a choice of template", output: "3", departure: "its witness never gives the child its input",
		body: "component c = 0 ? Scale(2) : (1 ? Scale(4) : Scale(8)); c.in <== 5; o <== x;",
	},
	{name: "a tuple of children", body: "component (a, b) = (Scale(2), Scale(4)); a.in <== x; b.in <== y; o <== a.out + b.out;", output: "26"},
	{name: "a child gets its last input in a branch", body: "component c = Mul(); c.a <== y; if (x == 3) { c.b <-- 2; } else { c.b <-- 4; } o <== c.out;", output: "10"},
	{
		name: "the witness chooses a child", output: "20",
		body: "component c[3]; c[0] = Scale(2); c[1] = Scale(4); c[2] = Scale(8); c[0].in <== x; c[1].in <== y; o <-- c[x % 2].out; c[2].in <== o;",
	},
	{
		name: "the witness chooses a child that has not run", output: "5",
		body: "component c[2]; c[0] = Mul(); c[1] = Mul(); c[0].a <== x; c[1].a <== y; o <-- c[x % 2].a; c[0].b <== 1; c[1].b <== 1;",
	},
	{name: "an output that is never assigned", definitions: "template Lazy() { signal input in; signal output out; }", body: "signal s <== Lazy()(x); o <== s + 1;", output: "1"},
	{
		name: "anonymous inputs run in the order of their names", body: "o <== Sub()(Say()(y), Say()(x));", output: "2", log: "3\n5\n",
		definitions: "template Sub() { signal input z, a; signal output out <== z - a; } template Say() { signal input in; log(in); signal output out <== in; }",
	},
	{name: "anonymous children in nested loops", body: "signal s[2][2]; for (var i = 0; i < 2; i++) { for (var j = 0; j < 2; j++) { s[i][j] <== Scale(2 * i + j)(x); } } o <== s[1][0];", output: "6"},

	{name: "a tag reaches a child", body: "o <== Reads()(Mark(8)(x));", output: "24"},
	{name: "a tag passes through a signal and a variable", body: "signal s <== Mark(8)(x); var a = s; o <== Reads()(a);", output: "24"},
	{name: "a tag that is set wins", body: "signal {bits} s; s.bits = 2; s <== Mark(8)(x); o <== Reads()(s);", output: "6"},
	{name: "a declared tag outlasts values that disagree", body: "signal {bits} s[2]; s[0] <== Mark(1)(x); s[1] <== Mark(2)(y); o <== Needs()(s);", output: "3"},
	{
		name: "each child has the tag of its own input", output: "15",
		body: "component c[2]; for (var i = 0; i < 2; i++) { c[i] = Reads(); c[i].in <== Mark(i + 2)(x); } o <== c[0].out + c[1].out;",
	},
	{
		name: "a tag in an array of buses", definitions: "bus Word() { signal {bits} value; }", output: "20",
		body: "Word() w[2]; w.value.bits = 4; w[0].value <== x; w[1].value <== y; o <== Reads()(w[1].value);",
	},
	{
		name: "a tag within a bus reaches a child", output: "22",
		definitions: "bus Word() { signal {bits} value; } template Use(n) { input Word() w[2]; signal output out <== w[1].value * w.value.bits + n[1]; }",
		body:        "Word() w; w.value <== Mark(4)(y); var n[2] = [1, 2]; component c = Use(n); n[1] = 9; c.w <== [w, w]; o <== c.out;",
	},
	{
		name: "a field of a bus is an argument", definitions: "bus Row() { signal first, a[2]; } function last(a) { return a[1]; }", output: "5",
		body: "Row() r; r.first <== 1; r.a <== [x, y]; o <== last(r.a);",
	},
	{
		name: "an unknown index chooses among children of different sizes", output: "13",
		body: "component c[4]; for (var i = 0; i < 4; i++) { c[i] = Count(i + 1); c[i].in <== y; } o <-- c[x].out[x] + c[x - 1].out[2] - 2;",
	},
	{name: "a variable that one row fills has its tags", body: "signal s <== Mark(2)(x); var a[1]; a[0] = s; o <== Reads()(a[0]);", output: "6"},
	{name: "an empty string in a log takes no space", body: `log("", x, "", y, ""); o <== x;`, output: "3", log: "3 5\n"},
	{name: "an unknown index leaves the rest of a bus free", body: "Point() p[2]; p[x % 2].x <-- y; p[0].y <== 2; o <-- p[x % 2].x * p[0].y;", output: "10"},
	{
		name: "signals with the names of LLZK's functions", output: "15",
		body: "signal compute <== x; signal output constrain[1] <== [y]; signal output product <== compute * constrain[0]; o <== product;",
	},
	{
		name: "nested buses", definitions: "bus Path(n) { signal length; Point() at[n]; }", output: "9",
		body: "Point() p, q; p.x <== x; p.y <== y; q.x <== 7; q.y <== 9; Path(2) a, b; a.length <== 2; a.at <== [p, q]; b <== a; o <-- b.at[x % 2].y;",
	},
}

func TestValues(t *testing.T) {
	for _, c := range valueCases {
		t.Run(c.name, func(t *testing.T) {
			circuit := mustCompile(t, program(c.definitions, c.body))
			var log strings.Builder
			witness, err := circuit.Witness(t.Context(), input(threeAndFive), circuits.WitnessOptions{Log: &log})
			require.NoError(t, err)
			assert.Equal(t, c.output, witness.Public()[0].String())
			assert.Equal(t, c.log, log.String())
		})
	}
}

func TestCircomHasTheSameValues(t *testing.T) {
	peer := circompeer.New(t)
	for _, c := range valueCases {
		t.Run(c.name, func(t *testing.T) {
			source := program(c.definitions, c.body)
			build, err := compileWithCircom(t, peer, source)
			require.NoError(t, err)
			circuit := mustCompile(t, source)
			require.NoError(t, build.Compare(circuit))
			_, err = build.CompareWitness(t.Context(), circuit, []byte(threeAndFive))
			if c.departure == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, "llzkc has a witness, but circom fails", c.departure)
			}
		})
	}
}

func TestWitnessesThatFail(t *testing.T) {
	for _, c := range []struct{ name, definitions, body, reason string }{
		{"an assertion", "", "assert(x > y);", "assertion fails"},
		{"an assertion in a function", "function small(a) { assert(a < 4); return a; }", "var a = small(y);", "assertion fails"},
		{"an integer division by 0", "", `o <-- y \ (x - 3);`, "by zero"},
		{"an index", "", "var a[3]; o <-- a[x];", "outside a dimension of size 3"},
		{"a fault in an arm of ?:", "", "var a[2]; o <-- x ? a[2] : 0;", "the index 2 is outside a dimension of size 2"},
		{"a fault after a return", "function f(a) { if (a == 0) { return 0; } assert(0); return 1; }", "o <-- f(x);", "this assertion is false"},
	} {
		t.Run(c.name, func(t *testing.T) {
			circuit := mustCompile(t, program(c.definitions, c.body))
			_, err := circuit.Witness(t.Context(), input(threeAndFive), circuits.WitnessOptions{})
			assert.ErrorContains(t, err, c.reason)
		})
	}
}
