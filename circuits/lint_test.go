package circuits_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// linted is a circuit in which out is x*y, by way of a child and a hint. Its @constrain is filled in.
const linted = `!F = !felt.type<"bn128">
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
  struct.def @Mul {
    struct.member @out : !F {llzk.pub}
    function.def @compute(%%a: !F, %%b: !F) -> !struct.type<@Mul> {
      %%self = struct.new : <@Mul>
      %%p = felt.mul %%a, %%b : !F, !F
      struct.writem %%self[@out] = %%p : <@Mul>, !F
      function.return %%self : !struct.type<@Mul>
    }
    function.def @constrain(%%self: !struct.type<@Mul>, %%a: !F, %%b: !F) {
      %%p = felt.mul %%a, %%b : !F, !F
      %%out = struct.readm %%self[@out] : <@Mul>, !F
      constrain.eq %%out, %%p : !F, !F
      function.return
    }
  }
  struct.def @Main {
    struct.member @out : !F {llzk.pub}
    struct.member @mul : !struct.type<@Mul>
    struct.member @hint : !F
    struct.member @count : index
    function.def @compute(%%x: !F {function.arg_name = "x"}, %%y: !F {function.arg_name = "y"}) -> !struct.type<@Main> {
      %%self = struct.new : <@Main>
      %%mul = function.call @Mul::@compute(%%x, %%y) : (!F, !F) -> !struct.type<@Mul>
      %%p = struct.readm %%mul[@out] : <@Mul>, !F
      struct.writem %%self[@mul] = %%mul : <@Main>, !struct.type<@Mul>
      struct.writem %%self[@hint] = %%p : <@Main>, !F
      struct.writem %%self[@out] = %%p : <@Main>, !F
      function.return %%self : !struct.type<@Main>
    }
    function.def @constrain(%%self: !struct.type<@Main>, %%x: !F, %%y: !F) {
      %%mul = struct.readm %%self[@mul] : <@Main>, !struct.type<@Mul>
      %%p = struct.readm %%mul[@out] : <@Mul>, !F
      %%hint = struct.readm %%self[@hint] : <@Main>, !F
      %%out = struct.readm %%self[@out] : <@Main>, !F
      %s
      function.return
    }
  }
}`

const (
	callChild = "function.call @Mul::@constrain(%mul, %x, %y) : (!struct.type<@Mul>, !F, !F) -> ()"
	tieHint   = "constrain.eq %hint, %p : !F, !F"
	tieOut    = "constrain.eq %out, %hint : !F, !F"
	// tieSquares lets out be the negative of hint too.
	tieSquares = "%o2 = felt.mul %out, %out : !F, !F\n%h2 = felt.mul %hint, %hint : !F, !F\nconstrain.eq %o2, %h2 : !F, !F"
	assertion  = "%less = bool.cmp lt(%x, %y) : !F, !F\nbool.assert %less"
)

func compileLinted(t *testing.T, constraints ...string) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "c.llzk", fmt.Appendf(nil, linted, strings.Join(constraints, "\n")), circuits.Options{})
	require.NoError(t, err)
	return circuit
}

func TestLint(t *testing.T) {
	for name, test := range map[string]struct{ constraints, want []string }{
		"sound":          {[]string{callChild, tieHint, tieOut}, nil},
		"assertion":      {[]string{assertion, callChild, tieHint, tieOut}, []string{"witness-assertion  38"}},
		"loose hint":     {[]string{callChild, tieOut}, []string{"free-output main.out 19"}},
		"two roots":      {[]string{callChild, tieHint, tieSquares}, []string{"free-output main.out 19"}},
		"untouched hint": {[]string{callChild, "constrain.eq %out, %p : !F, !F"}, []string{"unconstrained-signal main.hint 21"}},
		"untouched output": {[]string{callChild, tieHint}, []string{
			"free-output main.out 19", "unconstrained-output main.out 19",
		}},
		"child never constrained": {[]string{tieHint, tieOut}, []string{
			"free-output main.out 19", "unconstrained-input main.x 32", "unconstrained-input main.y 32", "unconstrained-component main.mul 20",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			circuit := reopened(t, compileLinted(t, test.constraints...))
			witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[3, 5]")), circuits.WitnessOptions{})
			require.NoError(t, err)
			report, err := circuit.Lint(t.Context(), witness)
			require.NoError(t, err)
			var got []string
			for _, f := range report.Findings {
				got = append(got, fmt.Sprintf("%s %s %d", f.Kind, f.Path, f.Line))
			}
			require.Equal(t, test.want, got)
			require.Zero(t, report.Undecided)
			warnings, err := circuit.Warnings()
			require.NoError(t, err)
			// Two roots are not every value.
			require.Equal(t, slices.Contains(got, "free-output main.out 19") && name != "two roots", len(warnings) > 0)
		})
	}
}

func TestLintOnTheCorpus(t *testing.T) {
	for name, free := range map[string]bool{
		"main":     true, // a full adder that only says that its outputs are bits
		"lessthan": false, "mimc_test": false, "sum_test": false, "iszero": false, "Num2Bits": false, "chi_test": false,
	} {
		t.Run(name, func(t *testing.T) {
			f := folder(testenv.Shared(t, "corpus", name))
			circuit := f.compile(t, circuits.Options{})
			report, err := circuit.Lint(t.Context(), f.witness(t, circuit, "input.json"))
			require.NoError(t, err)
			require.Equal(t, free, slices.ContainsFunc(report.Findings, func(f circuits.Finding) bool { return f.Kind == "free-output" }))
			require.Zero(t, report.Undecided)
		})
	}
}

func TestFailingConstraintIsSpelledOutAndValuesOnlyOnRequest(t *testing.T) {
	circuit, input := compileLinted(t, "%q = felt.mul %x, %x : !F, !F\nconstrain.eq %out, %q : !F, !F"), circuits.InputJSON("input", []byte("[1001, -2]"))
	_, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	var failure *circuits.FalseError
	require.ErrorAs(t, err, &failure)
	require.Equal(t, "main.x * main.x == main.out", failure.Constraint())
	require.NotContains(t, fmt.Sprintf("%v %#v", err, failure.Err), "1001")

	_, err = circuit.Witness(t.Context(), input, circuits.WitnessOptions{ShowValues: true})
	for _, want := range []string{"main.x = 1001\n", "(-2002)", "left side = 1002001\n"} {
		require.ErrorContains(t, err, want)
	}
}

func TestSignalsIncludeThoseThatAreNoWires(t *testing.T) {
	witness, err := compileLinted(t).Witness(t.Context(), circuits.InputJSON("input", []byte("[3, 5]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	require.Equal(t, "map[main.hint:15 main.mul.out:15 main.out:15 main.x:3 main.y:5]", fmt.Sprint(maps.Collect(witness.Signals())))
}
