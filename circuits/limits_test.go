package circuits_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
)

// A sketch is a circuit with one input, %x, and these pieces of text.
type sketch struct{ top, members, compute, constrain string }

func (s sketch) source() []byte {
	const prelude = `attributes {function.allow_non_native_field_ops} {
		%i0 = arith.constant 0 : index
		%i1 = arith.constant 1 : index
		%one = felt.const 1`
	return fmt.Appendf(nil, `!f = !felt.type
		module attributes {llzk.lang, llzk.main = !struct.type<@M>} { %s
		struct.def @M { struct.member @out : !f {llzk.pub} %s
		function.def @compute(%%x: !f) -> !struct.type<@M> %s
			%%self = struct.new : <@M> %s
			struct.writem %%self[@out] = %s : <@M>, !f
			function.return %%self : !struct.type<@M> }
		function.def @constrain(%%self: !struct.type<@M>, %%x: !f) %s %s
			function.return } } }`,
		s.top, s.members, prelude, cmp.Or(s.compute, "%r = felt.neg %x"), "%r", prelude, s.constrain)
}

// countedLoop takes %v, at first %x, to %next for each %i below rounds, and leaves the last in %r.
func countedLoop(rounds, body string) string {
	return fmt.Sprintf(`%%n = %s
		%%r = scf.for %%i = %%i0 to %%n step %%i1 iter_args(%%v = %%x) -> (!f) { %s
		scf.yield %%next : !f }`, rounds, body)
}

func fixedRounds(n int) string { return fmt.Sprintf("arith.constant %d : index", n) }

// callChain defines @f0, which starts n nested calls.
func callChain(n int) (text string) {
	for i := range n - 1 {
		text += fmt.Sprintf("function.def @f%d(%%x: !f) -> !f { %%r = function.call @f%d(%%x) : (!f) -> !f function.return %%r : !f }\n", i, i+1)
	}
	return text + fmt.Sprintf("function.def @f%d(%%x: !f) -> !f { function.return %%x : !f }", n-1)
}

// countDown defines @f0, which calls itself until its argument is 0.
const countDown = `function.def @f0(%x: !f) -> !f attributes {function.allow_non_native_field_ops} {
	%zero = felt.const 0
	%one = felt.const 1
	%more = bool.cmp ne(%x, %zero)
	%r = scf.if %more -> !f {
		%less = felt.sub %x, %one
		%inner = function.call @f0(%less) : (!f) -> !f
		scf.yield %inner : !f
	} else { scf.yield %x : !f }
	function.return %r : !f }`

const callF0 = "%r = function.call @f0(%x) : (!f) -> !f"

func solveWithin(t *testing.T, source []byte, x int, lim circuits.Limits) error {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "c.llzk", source, circuits.Options{Optimization: circuits.O0, Limits: lim})
	if err == nil {
		_, err = circuit.Witness(t.Context(), circuits.InputJSON("in", fmt.Appendf(nil, "[%d]", x)), circuits.WitnessOptions{NoCheck: true})
	}
	return err
}

func TestEachLimitFromBothSides(t *testing.T) {
	const square = "%next = felt.mul %v, %v"
	const onInput = "cast.toindex %x"
	equations := func(n int) string {
		return countedLoop(fixedRounds(n), "%next = felt.add %v, %one constrain.eq %next, %one : !f")
	}
	member := func(dims string) sketch {
		return sketch{members: "struct.member @a : !array.type<" + dims + " x !f> {llzk.pub}"}
	}
	for name, c := range map[string]struct {
		field        string
		limits       circuits.Limits
		within, past int // for make, and as the input
		make         func(n int) sketch
	}{
		"nesting": {"Nesting", circuits.Limits{Nesting: 20}, 15, 21, func(n int) sketch {
			return sketch{top: strings.Repeat("module {", n) + strings.Repeat("}", n)}
		}},
		"members":    {"ArraySize", circuits.Limits{ArraySize: 10}, 9, 10, func(n int) sketch { return member(fmt.Sprint(n)) }},
		"empty rows": {"ArraySize", circuits.Limits{ArraySize: 10}, 9, 11, func(n int) sketch { return member(fmt.Sprint(n, ",0")) }},
		"local array": {"ArraySize", circuits.Limits{ArraySize: 10}, 10, 11, func(n int) sketch {
			return sketch{constrain: fmt.Sprintf("%%a = array.new : <%d x !f>", n)}
		}},
		"calls":             {"CallDepth", circuits.Limits{CallDepth: 10}, 9, 11, func(n int) sketch { return sketch{top: callChain(n), constrain: callF0} }},
		"witness calls":     {"CallDepth", circuits.Limits{CallDepth: 20}, 15, 21, func(int) sketch { return sketch{top: countDown, compute: callF0} }},
		"constrain's steps": {"Steps", circuits.Limits{Steps: 1000}, 50, 1000, func(n int) sketch { return sketch{constrain: countedLoop(fixedRounds(n), square)} }},
		"compute's steps":   {"Steps", circuits.Limits{Steps: 1000}, 50, 1000, func(n int) sketch { return sketch{compute: countedLoop(fixedRounds(n), square)} }},
		"witness steps":     {"Steps", circuits.Limits{Steps: 1000}, 50, 1000, func(int) sketch { return sketch{compute: countedLoop(onInput, square)} }},
		"witness inversions": {"Steps", circuits.Limits{Steps: 1000}, 3, 50, func(int) sketch {
			return sketch{compute: countedLoop(onInput, "%next = felt.inv %v")}
		}},
		"folded powers": {"Steps", circuits.Limits{Steps: 10_000}, 3, 30, func(n int) sketch {
			return sketch{constrain: countedLoop(fixedRounds(n), "%e = felt.neg %one %next = felt.pow %e, %e")}
		}},
		"code": {"CodeSize", circuits.Limits{CodeSize: 200}, 50, 201, func(n int) sketch { return sketch{compute: countedLoop(fixedRounds(n), square)} }},
		"rows": {"Rows", circuits.Limits{Rows: 10}, 10, 11, func(n int) sketch { return sketch{constrain: equations(n)} }},
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, solveWithin(t, c.make(c.within).source(), c.within, c.limits))
			require.NoError(t, solveWithin(t, c.make(c.past).source(), c.past, circuits.Limits{}))
			err := solveWithin(t, c.make(c.past).source(), c.past, c.limits)
			require.ErrorContains(t, err, "Options.Limits."+c.field)
			require.ErrorAs(t, err, new(*ir.Error))
			require.NotErrorAs(t, err, new(*circuits.FalseError))
		})
	}
}

func TestInstanceLimit(t *testing.T) {
	// The chain has the instances 3, 2, 1 and 0.
	source := []byte(folder(testenv.Root("testdata", "cases", "recursive_template")).read(t, "circuit.llzk"))
	require.NoError(t, solveWithin(t, source, 1, circuits.Limits{Instances: 4}))
	require.ErrorContains(t, solveWithin(t, source, 1, circuits.Limits{Instances: 3}), "Options.Limits.Instances")
}

func TestLimitsReachIncludesAndInputs(t *testing.T) {
	library := "module attributes {llzk.lang} {" + strings.Repeat("module {", 30) + strings.Repeat("}", 31) + strings.Repeat(" ", 2000)
	files := fstest.MapFS{"c": {Data: sketch{top: `include.from "lib" as @lib`}.source()}, "lib": {Data: []byte(library)}}
	compile := func(lim circuits.Limits) (*circuits.Circuit, error) {
		return circuits.CompileFS(t.Context(), files, "c", circuits.Options{Limits: lim})
	}
	_, err := compile(circuits.Limits{FileSize: len(library) - 1})
	require.ErrorContains(t, err, "lib: the file has too many bytes")
	_, err = compile(circuits.Limits{Nesting: 25})
	require.Regexp(t, `^lib:1:.*Options.Limits.Nesting`, err)

	circuit, err := compile(circuits.Limits{FileSize: len(library), Nesting: 35})
	require.NoError(t, err)
	input := []byte("[1]" + strings.Repeat(" ", len(library)-2))
	_, err = circuit.Witness(t.Context(), circuits.InputBytes("in", input[:len(library)]), circuits.WitnessOptions{})
	require.NoError(t, err)
	_, err = circuit.Witness(t.Context(), circuits.InputBytes("in", input), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "Options.Limits.FileSize")
}

func TestLimitsReachCircuitFiles(t *testing.T) {
	source := sketch{members: "struct.member @a : !array.type<9 x !f>", compute: countedLoop("cast.toindex %x", "%next = felt.mul %v, %v")}.source()
	circuit, err := circuits.Compile(t.Context(), "c", source, circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, circuit.Save(&file))
	require.NoError(t, solveWithin(t, file.Bytes(), 50, circuits.Limits{Steps: 1000, ArraySize: 10, FileSize: file.Len()}))
	for field, lim := range map[string]circuits.Limits{"Steps": {Steps: 1000}, "ArraySize": {ArraySize: 9}, "FileSize": {FileSize: file.Len() - 1}} {
		require.ErrorContains(t, solveWithin(t, file.Bytes(), 1000, lim), "Options.Limits."+field)
	}
}

func TestLimitsThatCannotBeKept(t *testing.T) {
	refused := []int{-1}
	if math.MaxInt > math.MaxInt32 {
		refused = append(refused, math.MaxInt) // where an int has 32 bits, some limits may be the largest one
	}
	for _, n := range refused {
		for _, lim := range []circuits.Limits{{FileSize: n}, {Nesting: n}, {ArraySize: n}, {Instances: n}, {CallDepth: n}, {Steps: n}, {CodeSize: n}, {Rows: n}} {
			require.ErrorContains(t, solveWithin(t, sketch{}.source(), 1, lim), "must be from 1 to")
		}
	}
}
