package interpret_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom/check"
	"github.com/llzkc/llzkc/internal/circom/interpret"
	"github.com/llzkc/llzkc/internal/circom/project"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/ir"
)

// caret marks, in the source of a test, the place that the error must name.
const caret = "▸"

// A refusal is a program with one mistake, which only running it shows.
type refusal struct {
	definitions, body, reason string
	// isOursAlone is set if circom takes the program, or never ends.
	isOursAlone bool
}

// marked returns the source without its caret, and the place of that.
func marked(t *testing.T, source string) (string, ir.Position) {
	t.Helper()
	before, after, isMarked := strings.Cut(source, caret)
	require.True(t, isMarked)
	return before + after, ir.Position{
		File:   "test.circom",
		Line:   1 + strings.Count(before, "\n"),
		Column: len(before) - strings.LastIndex(before, "\n"),
	}
}

func (r refusal) requireIs(t *testing.T, err error, place ir.Position) {
	t.Helper()
	require.ErrorContains(t, err, r.reason)
	located, isLocated := errors.AsType[*ir.Error](err)
	require.True(t, isLocated)
	require.Equal(t, place.String(), located.Pos.String())
}

var refusals = []refusal{
	{body: "▸o <== x * y * x;", reason: "not quadratic"},
	{body: "▸o <== x * y + x * x;", reason: "not quadratic"},
	{body: "▸x * y === x * x;", reason: "not quadratic"},
	{body: "▸o <== 0 * x * y * x;", reason: "not quadratic"},
	{body: "▸o <== x ** 1;", reason: "not quadratic"},
	{body: "▸o <== 1 / x;", reason: "not quadratic"},
	{body: "▸o <== !x;", reason: "not quadratic"},
	{body: "▸o <== x ? 1 : 1;", reason: "not quadratic"},
	{body: "▸_ <== Id()(x >> 1);", reason: "not quadratic"},
	{body: "var a = 1; if (x) { a = 1; } ▸o <== a;", reason: "not quadratic"},
	{body: "var a[2]; a[x] = 1; ▸o <== a[0];", reason: "not quadratic"},
	{definitions: "function f(a) { if (a) { return 1; } return 1; }", body: "▸o <== f(x);", reason: "not quadratic"},
	{body: "▸1 === 2;", reason: "can never hold: it says that 1 is 2", isOursAlone: true},
	{body: "▸[x, y] === [x, y, 1];", reason: "the left side is an array [2], but the right side is an array [3]"},

	{body: "var a = 1 ▸/ 0;", reason: "divides by zero"},
	{body: `var a = 1 ▸\ 0;`, reason: "divides by zero"},
	{body: "var a = 1 ▸% 0;", reason: "divides by zero"},
	{body: "o <-- x ▸/ 0;", reason: "divides by zero"},
	{body: "var a = 1 ▸<< 2 ** 64;", reason: "shifts by 18446744073709551616 bits"},
	{body: "var a = 1 ▸>> -(2 ** 64);", reason: "which is too many"},
	{body: "if (x) { ▸assert(0); }", reason: "this assertion is false"},
	{definitions: "function f(a) { if (a) { return 1; } else { ▸assert(0); return 2; } }", body: "o <-- f(x);", reason: "this assertion is false"},
	{definitions: "function f(a) { if (a) { var zero = 0; ▸assert(zero); } return 1; }", body: "o <-- f(x);", reason: "this assertion is false"},
	{definitions: "function f(a) { ▸assert(a); return a; }", body: "_ = f(0);", reason: "this assertion is false"},

	{body: "var a[2]; a[▸2] = 1;", reason: "the index 2 is outside a dimension of size 2"},
	{body: "signal s[2]; s[▸-1] <== x;", reason: "the index -1 is outside a dimension of size 2"},
	{body: "component c[2]; c[▸18446744073709551616] = Id();", reason: "is outside a dimension of size 2"},
	{body: "var a[▸-1];", reason: "the size of an array cannot be -1"},
	{body: "for (var i = 1; i < 3; i++) { ▸var a[i]; }", reason: "a is an array [2] here, but was an array [1] in an earlier round"},

	{body: "o <== x; ▸o <-- y;", reason: "o is assigned twice"},
	{body: "signal s[2][2]; s[1][0] <== x; ▸s[1] <== [x, y];", reason: "s[1][0] is assigned twice"},
	{body: "if (x) { o <-- 1; } if (!x) { ▸o <-- 2; }", reason: "o is assigned twice"},
	{body: "signal s[2]; s[x] <-- 1; ▸s[1] <-- 2;", reason: "s[1] is assigned twice"},
	{body: "Point() p[2]; p[1].y <== x; ▸p[1].y <== y;", reason: "p[1].y is assigned twice"},
	{body: "for (var i = 0; i < x; i++) { ▸o <-- i; }", reason: "could be assigned twice"},
	{body: "▸x <== y;", reason: "x is an input"},
	{body: "signal s; o <== ▸s + 1;", reason: "s is read before it is assigned"},
	{body: "signal s[2]; s[0] <== x; ▸var a[2] = s;", reason: "s[1] is read before it is assigned"},
	{body: "signal s[2]; s[0] <== x; ▸_ <== s;", reason: "s[1] is read before it is assigned"},
	{body: "Point() p[2]; p[x].x <-- y; o <== ▸p[0].x;", reason: "p[0].x is read before it is assigned"},
	{body: "▸signal s[3] <== [x, y];", reason: "an array [2] is assigned to s, which is an array [3]"},
	{body: "▸signal s[2][1] <== [[x], [x, y]];", reason: "an array [2][2] is assigned to s"},
	{body: "if (1) { signal s <== x; } if (1) { ▸signal s <== y; }", reason: "s is declared twice in one component", isOursAlone: true},

	{body: "▸component c = Mul(); c.a <== x;", reason: "the input c.b is never assigned"},
	{body: "▸component c = Needs();", reason: "the input c.in[0] is never assigned"},
	{body: "component c = Mul(); c.a <== x; o <== ▸c.out; c.b <== y;", reason: "c.out is read before c.b is assigned"},
	{body: "component c = Mul(); c.a <== ▸c.b;", reason: "c.b is read before it is assigned"},
	{body: "component c = Id(); c.in <== x; ▸c.in <== y;", reason: "c.in is assigned twice"},
	{body: "component c = Id(); c.in <== x; ▸c.out <== y;", reason: "out is an output of c"},
	{body: "component c = Id(); ▸c = Id();", reason: "the component c is made twice"},
	{body: "component c[2]; c[0] = Id(); ▸c[1].in <== x;", reason: "the component c[1] has not been made yet"},
	{body: "component c[2]; if (0) { c[0] = Id(); } o <-- ▸c[x].out;", reason: "no component in c has been made yet", isOursAlone: true},
	{body: "{ component c = Id(); c.in <== x; } { ▸component c = Id(); c.in <== y; }", reason: "c is declared twice in one component"},
	{
		definitions: "template Maybe(n) { if (n) { signal input in; } }",
		body:        "component c = Maybe(0); c.▸in <== x;", reason: "c is a Maybe(0), which has no input or output in",
	},
	{definitions: "template Loop() { component c = ▸Loop(); }", body: "component c = Loop();", reason: "Loop() contains itself", isOursAlone: true},
	{definitions: "function f(a) { if (a == 0) { return 0; } return ▸f(a); }", body: "var a = f(1);", reason: "f calls itself with the same arguments", isOursAlone: true},
	{
		definitions: "function f(a) { var r[2]; if (a) { r = f(a - 1); } ▸return r; }",
		body:        "var a[2] = f(x);", reason: "put a return that does not recurse first", isOursAlone: true,
	},

	{
		definitions: "function f(n) { if (n == 0) { return [1]; } var a[3] = f(n - 1); ▸return a; }",
		body:        "var a[3] = f(x);", reason: "has called itself for an array [1]", isOursAlone: true,
	},
	{body: "var a[3]; ▸a = x ? [1] : [4, 5, 6];", reason: "give an array [1] and an array [3]", isOursAlone: true},
	{
		body:   "component c[2]; for (var i = 0; i < 2; i++) { c[i] = Count(2 - i); c[i].in <== y; } var a[2]; ▸a = c[x].out;",
		reason: "give an array [2] and an array [1]", isOursAlone: true,
	},
	{body: "signal s <== Mark(1)(x); var a[2] = [y, y]; a = [s]; ▸o <== Needs()(a);", reason: "needs the tag bits"},
	{body: "signal s <== Mark(1)(x); var a[2] = [s, s, s]; ▸o <== Needs()(a);", reason: "needs the tag bits"},
	{body: "▸o <== Needs()([x, y]);", reason: "needs the tag bits, which this value lacks"},
	{body: "signal s <== Mark(1)(x); ▸o <== Needs()([s, s + 0]);", reason: "needs the tag bits"},
	{body: "signal s <== Mark(1)(x); signal t[2] <-- [s, s]; ▸o <== Needs()(t);", reason: "needs the tag bits"},
	{body: "signal s <== Mark(1)(x); component c = Needs(); ▸c.in <-- [s, s];", reason: "needs the tag bits"},
	{body: "signal s <== Mark(1)(x), t <== Mark(2)(y); ▸o <== Needs()([s, t]);", reason: "needs the tag bits"},
	{body: "signal s[2]; s[0] <== Mark(1)(x); s[1] <== Mark(2)(y); ▸o <== Needs()(s);", reason: "needs the tag bits"},
	{body: "signal s <== Mark(1)(x); var a[2] = [s, s]; a[1] = y; ▸o <== Needs()(a);", reason: "needs the tag bits"},
	{definitions: "function same(a) { return a; }", body: "signal s <== Mark(1)(x); ▸o <== Needs()(same([s, s]));", reason: "needs the tag bits"},
	{body: "component c = Needs(); c.in[0] <== Mark(1)(x); ▸c.in[1] <== Mark(2)(y);", reason: "all elements of an input must agree"},
	{
		definitions: "template Curve() { input Point() {checked} p; }",
		body:        "component c = Curve(); ▸c.p.x <== x;", reason: "needs the tag checked on a whole bus",
	},
	{
		definitions: "template T() { signal input {bits} in; var n = ▸in.bits; }",
		body:        "signal {bits} s <== x; T()(s);", reason: "the tag bits of the input in has no value",
	},
	{body: "signal {bits} s; var n = ▸s.bits;", reason: "the tag bits of s has no value here"},
	{body: "signal {bits} s <== x; ▸s.bits = 1;", reason: "the tag bits is set after s is assigned"},
	{body: "signal {bits} s; s.bits = 1; ▸s.bits = 1;", reason: "the tag bits of s is set twice"},
	{definitions: "template T() { signal input {bits} in; ▸in.bits = 1; }", body: "T()(Mark(1)(x));", reason: "cannot be set"},

	{definitions: "bus Row(n) { signal a[2]; }", body: "Row(1) p; Row(2) q; p.a <== [x, y]; ▸q <== p;", reason: "a bus Row(1) is assigned to q, which is a bus Row(2)"},
	{
		definitions: "bus Row(n) { signal a[n]; }",
		body:        "Row(1) p, r[2]; Row(2) q; p.a <== [x]; q.a <== [x, y]; r <== [p, ▸q];", reason: "this is a bus Row(2), but the first element is a bus Row(1)",
	},
	{definitions: "bus Nest() { ▸Nest() inner; }", body: "Nest() n;", reason: "the bus Nest() contains itself", isOursAlone: true},
}

func TestRefusals(t *testing.T) {
	for _, r := range refusals {
		t.Run(r.body, func(t *testing.T) {
			source, place := marked(t, program(r.definitions, r.body))
			_, err := compile(t, source)
			r.requireIs(t, err, place)
		})
	}
}

func TestCircomRefusesThemToo(t *testing.T) {
	peer := circompeer.New(t)
	for _, r := range refusals {
		if !r.isOursAlone {
			t.Run(r.body, func(t *testing.T) {
				source, _ := marked(t, program(r.definitions, r.body))
				_, err := compileWithCircom(t, peer, source)
				require.ErrorAs(t, err, new(*circompeer.Refusal))
			})
		}
	}
}

// Package check refuses all of these first. Here its verdict is ignored.
func TestTheInterpreterDoesNotRelyOnTheStaticRules(t *testing.T) {
	const unknownControl = "cannot stand under a condition that depends on signals"
	for _, r := range []refusal{
		{body: "if (x) { ▸x === y; }", reason: unknownControl},
		{body: "while (x) { ▸o <== y; }", reason: unknownControl},
		{body: "component c; if (x) { ▸c = Id(); }", reason: unknownControl},
		{body: "▸o <-- x ? Id()(y) : 0;", reason: unknownControl},
		{body: "signal {bits} s; if (x) { ▸s.bits = 1; }", reason: unknownControl},
		{body: "▸var a[Id()(x)];", reason: "cannot stand in the size of an array"},
		{definitions: "function f(a) { ▸a === 1; return a; }", body: "o <-- x ? f(y) : 0;", reason: "can only stand in a template"},
		{body: "if (x) { ▸signal s; }", reason: "s cannot be declared in a function, or under a condition"},
		{body: "signal s[2]; ▸s[x] <== y;", reason: "a constraint cannot choose its signal"},
		{body: "component c[2]; ▸c[x] = Id();", reason: "the index of a component that is made must be known"},
		{body: "component c[1]; c[0] = Id(); ▸c[x].in <== y;", reason: "the index of a component that gets an input must be known"},
		{body: "var a[▸x];", reason: "the size of an array must be known"},
		{body: "component c = Scale(▸x);", reason: "an argument of Scale must be known"},
		{body: "component c = ▸x ? Scale(1) : Scale(2);", reason: "the choice of a template must be known"},

		{body: "▸o = x;", reason: "o is a signal"},
		{body: "var a; ▸a <== x;", reason: "a is a variable"},
		{body: "var a[2]; o <== ▸a + 1;", reason: "this is an array [2], but a single value is needed"},
		{body: "var a[2]; ▸a = 1;", reason: "a single value is given where an array [2] is needed"},
		{body: "o <== x▸[0];", reason: "x has too few dimensions"},
		{body: "var a; o <== a.▸bits;", reason: "a variable has no field or tag bits"},
		{body: "o <== x.▸bits;", reason: "x is declared with no tag or field bits"},
		{body: "Point() p[2]; ▸p.x <== [x, y];", reason: "give its indices before the name of a field"},
		{body: "signal {bits} s; s.bits▸[0] = 1;", reason: "a tag is a single value"},
		{body: "signal {bits} s; ▸s.bits <== 1;", reason: "bits is a tag"},
		{body: "signal {bits} s; ▸s.bits = x;", reason: "the value of a tag must be a single value that is known"},
		{body: "component c = ▸1;", reason: "a component can only be given a template"},
		{definitions: "function f() { return 1; }", body: "component c = ▸f();", reason: "f is no template"},
		{body: "var a = ▸Id();", reason: "Id is no function"},
		{body: "component c[2]; o <== ▸c.out;", reason: "c is an array of components with 1 dimensions"},
		{body: "component c = Id(); o <== ▸c;", reason: "c is a component"},
		{body: "o <== ▸Mul()(x);", reason: "Mul has 2 inputs, but 1 are given"},
		{definitions: "template Sink() { signal input in; }", body: "o <== ▸Sink()(x);", reason: "Sink has 0 outputs"},
		{body: "var a, b; ▸(a, b) = (1, 2, 3);", reason: "the left side takes 2 values, but the right side gives 3"},
		{body: "var a = ▸(1, 2);", reason: "a tuple or _ cannot stand here"},
		{body: "▸return 1;", reason: "only a function can return"},
		{definitions: "▸function f() { }", body: "var a = f();", reason: "f ends without a return"},
		{definitions: "function f(a) { return 1; }", body: "Point() p; p.x <== x; var a = f(▸p);", reason: "a bus cannot be an argument of f"},
		{
			definitions: "function f(a) { if (a) { return 1; } else { ▸return [1, 2]; } }",
			body:        "var a = f(x);", reason: "this returns an array [2], but an earlier return gives a single value",
		},
	} {
		t.Run(r.body, func(t *testing.T) {
			source, place := marked(t, program(r.definitions, r.body))
			r.requireIs(t, runUnchecked(t, source), place)
		})
	}
}

func TestTheInputsOfMainAreThoseOfTheBranchThatRuns(t *testing.T) {
	for source, reason := range map[string]string{
		"template T() { if (0) { signal input a; } } component main {public [▸a]} = T();":                    "T() has no input a",
		"template T() { if (1) { signal input {bits} ▸a; } else { signal input a; } } component main = T();": "the input a of main has the tag bits",
	} {
		source, place := marked(t, source)
		_, err := compile(t, source)
		refusal{reason: reason}.requireIs(t, err, place)
	}
}

// runUnchecked runs the interpreter, and uses package check only to resolve the names.
func runUnchecked(t *testing.T, source string) error {
	t.Helper()
	bounds := limits.Limits{}.WithDefaults()
	loaded, err := project.Load(t.Context(), "test.circom", []byte(source), project.Options{Limits: bounds})
	require.NoError(t, err)
	require.Error(t, check.Program(t.Context(), loaded, bounds))
	f, err := field.Named("bn128")
	require.NoError(t, err)
	_, err = interpret.Run(t.Context(), loaded.Main, f, bounds)
	return err
}

func TestACustomTemplateIsRefusedWhereItIsUsed(t *testing.T) {
	source, place := marked(t, `pragma circom 2.2.0; pragma custom_templates;
template custom Gate() { signal input in; signal output out <-- in; }
template Main() { signal input x; component c = ▸Gate(); c.in <== x; }
component main = Main();`)
	_, err := compile(t, source)
	assert.ErrorContains(t, err, place.String()+": Gate is a custom template")
}

func TestAnErrorNamesTheChainOfInstances(t *testing.T) {
	_, err := compile(t, `pragma circom 2.2.0;
function positive(n) { assert(n > 0); return n; }
bus Word(n) { signal bits[positive(n)]; }
template Inner(n, table) { Word(n) w; }
template Outer(n) {
    component inner[3];
    for (var i = 0; i < 3; i++) { inner[i] = Inner(n - i, [-1, 2 ** 100, 3, 4]); }
}
component main = Outer(2);`)
	assert.EqualError(t, err, `test.circom:2:24: this assertion is false, whatever the input is
test.circom:3:15: note: in this call of positive
test.circom:4:28: note: in the bus Word(0)
test.circom:7:35: note: in main.inner[2], which is Inner(0, [-1, 1267...5376, 3, ...])
test.circom:9:1: note: in main, which is Outer(2)`)
}

func TestALongChainLeavesOutItsMiddle(t *testing.T) {
	_, err := compile(t, "template T(n) { assert(n > 0); component c = T(n - 1); } component main = T(50);")
	located, isLocated := errors.AsType[*ir.Error](err)
	require.True(t, isLocated)
	require.Len(t, located.Notes, 13)
	assert.Equal(t, "in main.c.c.c.c.c.(...).c.c.c.c.c.c, which is T(0)", located.Notes[0].Msg)
	assert.Equal(t, "and in 39 more calls", located.Notes[6].Msg)
	assert.Equal(t, "in main, which is T(50)", located.Notes[12].Msg)
}
