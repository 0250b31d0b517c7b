package eval_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// A scenario is the body of a @compute that takes %x and %y and defines %out.
type scenario struct {
	definitions, body string
	runs              [][3]int64 // x, y, and out or stops
}

const stops = -1

// scenarioPrelude is in scope in each function of a scenario, where it says PRELUDE.
const scenarioPrelude = `
%i0 = arith.constant 0 : index
%i1 = arith.constant 1 : index
%i2 = arith.constant 2 : index
%k0 = felt.const 0 : !F
%k1 = felt.const 1 : !F
%k2 = felt.const 2 : !F
%k10 = felt.const 10 : !F
`

func (s scenario) source(params string) string {
	source := `
!F = !felt.type<"bn128">
!A = !array.type<2 x !F>
!P = !pod.type<[@v: !F]>
!Ps = !array.type<2 x !P>
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
` + s.definitions + `
struct.def @Main {
  struct.member @out : !F {llzk.pub}
  function.def @compute(` + strings.TrimPrefix(params, ",") + `) -> !struct.type<@Main> FLAGS {
    %self = struct.new : <@Main>
    PRELUDE ` + s.body + `
    struct.writem %self[@out] = %out : <@Main>, !F
    function.return %self : !struct.type<@Main>
  }
  function.def @constrain(%self: !struct.type<@Main>` + params + `) { function.return }
}}`
	return strings.NewReplacer("PRELUDE", scenarioPrelude,
		"FLAGS", "attributes {function.allow_witness, function.allow_non_native_field_ops}").Replace(source)
}

func (s scenario) compile(t *testing.T, params string) (*circuits.Circuit, error) {
	t.Helper()
	return circuits.Compile(t.Context(), "scenario.llzk", []byte(s.source(params)), circuits.Options{})
}

// check runs the scenario with x and y as inputs, and again with both known at compile time.
func (s scenario) check(t *testing.T) {
	t.Helper()
	s.body = "%ix = cast.toindex %x : !F\n%iy = cast.toindex %y : !F\n" + s.body
	expect := func(c *circuits.Circuit, input string, run [3]int64) {
		w, err := c.Witness(t.Context(), circuits.InputJSON("input", []byte(input)), circuits.WitnessOptions{})
		if run[2] == stops {
			require.ErrorAs(t, err, new(*circuits.FalseError), "%v", run)
			return
		}
		require.NoError(t, err, "%v", run)
		require.Equal(t, big.NewInt(run[2]).String(), w.Public()[0].String(), "%v on %s", run, input)
	}
	c, err := s.compile(t, ", %x: !F, %y: !F")
	require.NoError(t, err)
	for _, run := range s.runs {
		expect(c, fmt.Sprintf("[%d, %d]", run[0], run[1]), run)
		if run[2] != stops {
			body := fmt.Sprintf("%%x = felt.const %d : !F\n%%y = felt.const %d : !F\n%s", run[0], run[1], s.body)
			folded, err := scenario{definitions: s.definitions, body: body}.compile(t, "")
			require.NoError(t, err)
			expect(folded, "[]", run)
		}
	}
}

func checkScenarios(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, s.check)
	}
}

func TestLoopsOnTheWitness(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"a step that is not positive stops the program": {body: `
			%step = arith.subi %ix, %i1 : index
			%out = scf.for %i = %i0 to %i2 step %step iter_args(%n = %k0) -> (!F) {
				%m = felt.add %n, %k1 : !F, !F
				scf.yield %m : !F
			}`, runs: [][3]int64{{2, 0, 2}, {3, 0, 1}, {1, 0, stops}, {0, 0, stops}}},
		"each round moves a change on to the next element": {body: `
			%a = array.new : <8 x !F>
			%last = arith.constant 7 : index
			scf.for %round = %i0 to %ix step %i1 {
				scf.for %n = %i0 to %last step %i1 {
					%to = arith.subi %last, %n : index
					%from = arith.subi %to, %i1 : index
					%e = array.read %a[%from] : <8 x !F>, !F
					array.write %a[%to] = %e : <8 x !F>, !F
				}
				array.write %a[%i0] = %k10 : <8 x !F>, !F
			}
			%out = array.read %a[%iy] : <8 x !F>, !F`, runs: [][3]int64{{0, 0, 0}, {7, 6, 10}, {7, 7, 0}, {8, 7, 10}}},
		"a new array keeps two names": {body: `
			%a0 = array.new %k1, %k1 : !A
			%b0 = array.new %k2, %k2 : !A
			%a, %b = scf.for %i = %i0 to %ix step %i1 iter_args(%p = %a0, %q = %b0) -> (!A, !A) {
				%new = array.new %k0, %k0 : !A
				scf.yield %new, %new : !A, !A
			}
			array.write %a[%i0] = %k10 : !A, !F
			%out = array.read %b[%i0] : !A, !F`, runs: [][3]int64{{0, 0, 2}, {1, 0, 10}, {3, 0, 10}}},
		"new arrays change places": {body: `
			%a0 = array.new %k0, %k0 : !A
			%a, %b = scf.for %i = %i0 to %ix step %i1 iter_args(%p = %a0, %q = %a0) -> (!A, !A) {
				%old = array.read %p[%i0] : !A, !F
				%more = felt.add %old, %k1 : !F, !F
				%new = array.new %more, %more : !A
				%swap = arith.cmpi eq, %i, %iy : index
				%first = arith.select %swap, %p, %new : !A
				%second = arith.select %swap, %new, %p : !A
				scf.yield %first, %second : !A, !A
			}
			%tens = array.read %a[%i0] : !A, !F
			%ones = array.read %b[%i0] : !A, !F
			%shifted = felt.mul %tens, %k10 : !F, !F
			%out = felt.add %shifted, %ones : !F, !F`, runs: [][3]int64{{0, 0, 0}, {3, 9, 32}, {3, 2, 23}, {3, 1, 21}}},
	})
}

func TestLoopRefusesNewArrayWithItsElement(t *testing.T) {
	_, err := scenario{body: `
		%ix = cast.toindex %x : !F
		%a0 = array.new : !Ps
		%p0 = pod.new : !P
		%a, %p = scf.for %i = %i0 to %ix step %i1 iter_args(%b = %a0, %q = %p0) -> (!Ps, !P) {
			%new = array.new : !Ps
			%element = array.read %new[%i1] : !Ps, !P
			scf.yield %new, %element : !Ps, !P
		}
		%out = pod.read %p[@v] : !P, !F`}.compile(t, ", %x: !F")
	require.ErrorContains(t, err, "together with one of its elements")
}

func TestCallsOnTheWitness(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"a returned element is the caller's though the callee writes elsewhere": {definitions: `
			function.def @second(%ps: !Ps) -> !P FLAGS { PRELUDE
				%scratch = array.new : !A
				array.write %scratch[%i0] = %k1 : !A, !F
				%p = array.read %ps[%i1] : !Ps, !P
				function.return %p : !P
			}`, body: `
			%ps = array.new : !Ps
			%p = function.call @second(%ps) : (!Ps) -> !P
			pod.write %p[@v] = %k10 : !P, !F
			%q = array.read %ps[%ix] : !Ps, !P
			%out = pod.read %q[@v] : !P, !F`, runs: [][3]int64{{0, 0, 0}, {1, 0, 10}}},
		// The slicer enters the cycle at @step, and meets it again before it knows that an argument is unused.
		"a shared function on a cycle of calls drops no argument": {definitions: `
			function.def @step(%unused: !F, %n: !F) -> !F FLAGS { PRELUDE
				%rounds = arith.constant 200 : index
				scf.for %i = %i0 to %rounds step %i1 {}
				%m = felt.sub %n, %k1 : !F, !F
				%r = function.call @count(%m) : (!F) -> !F
				function.return %r : !F
			}
			function.def @count(%n: !F) -> !F FLAGS { PRELUDE
				%done = bool.cmp eq(%n, %k0) : !F, !F
				%r = scf.if %done -> !F { scf.yield %k0 : !F } else {
					%junk = felt.add %n, %k10 : !F, !F
					%m = felt.sub %n, %k1 : !F, !F
					%direct = function.call @count(%m) : (!F) -> !F
					%a = function.call @step(%junk, %n) : (!F, !F) -> !F
					%b = function.call @step(%junk, %n) : (!F, !F) -> !F
					%sum = felt.add %a, %b : !F, !F
					%all = felt.add %sum, %direct : !F, !F
					%total = felt.add %all, %k1 : !F, !F
					scf.yield %total : !F
				}
				function.return %r : !F
			}`, body: `
			%first = function.call @count(%x) : (!F) -> !F
			%positive = bool.cmp ne(%x, %k0) : !F, !F
			%out = scf.if %positive -> !F {
				%r = function.call @step(%y, %x) : (!F, !F) -> !F
				%s = felt.add %r, %first : !F, !F
				scf.yield %s : !F
			} else { scf.yield %first : !F }`, runs: [][3]int64{{0, 5, 0}, {1, 5, 1}, {3, 5, 17}}},
	})
}

func TestSpilledArrays(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"a spilled argument that comes back is the caller's": {definitions: `
			function.def @back(%a: !array.type<5000 x !F>) -> !array.type<5000 x !F> FLAGS { PRELUDE
				%scratch = array.new : !A
				array.write %scratch[%i0] = %k1 : !A, !F
				function.return %a : !array.type<5000 x !F>
			}`, body: `
			%big = array.new : <5000 x !F>
			array.write %big[%ix] = %k1 : <5000 x !F>, !F
			%same = function.call @back(%big) : (!array.type<5000 x !F>) -> !array.type<5000 x !F>
			array.write %big[%i2] = %k10 : <5000 x !F>, !F
			%out = array.read %same[%iy] : <5000 x !F>, !F`, runs: [][3]int64{{7, 7, 1}, {7, 2, 10}}},
		"a spill within a branch within a loop keeps earlier writes": {body: `
			%big = array.new : <5000 x !F>
			array.write %big[%i2] = %k10 : <5000 x !F>, !F
			scf.for %i = %i0 to %ix step %i1 {
				array.write %big[%i0] = %k2 : <5000 x !F>, !F
				%late = arith.cmpi ugt, %i, %i2 : index
				scf.if %late { array.write %big[%i] = %x : <5000 x !F>, !F }
			}
			%out = array.read %big[%iy] : <5000 x !F>, !F`,
			runs: [][3]int64{
				{0, 0, 0}, {0, 2, 10}, {5, 0, 2}, {5, 2, 10}, {5, 4, 5}, {5, 5, 0},
				{5001, 0, stops}, {1, 5000, stops},
			}},
	})
}
