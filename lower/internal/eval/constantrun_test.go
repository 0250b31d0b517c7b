package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// tableForms returns the ways to spell out %table, whose element i is 3*i.
func tableForms(size int) map[string]string {
	var constants, writes strings.Builder
	names := make([]string, size)
	for i := range size {
		names[i] = fmt.Sprint("%k_", i)
		fmt.Fprintf(&constants, "%s = felt.const %d : !F\n", names[i], 3*i)
		fmt.Fprintf(&writes, "%%f_%d = felt.const %[1]d : !F\n%%j_%[1]d = cast.toindex %%f_%[1]d : !F\n", i)
		fmt.Fprintf(&writes, "array.write %%table[%%j_%d] = %%k_%[1]d : !Table, !F\n", i)
	}
	return map[string]string{
		"literal": constants.String() + "%table = array.new " + strings.Join(names, ", ") + " : !Table\n",
		"writes":  constants.String() + "%table = array.new : !Table\n" + writes.String(),
	}
}

// Each round reads one element and then spoils the next, which the next round must not see. The limit
// leaves room for building the table a few times, and not once a round.
func TestTableOfConstantsIsBuiltOnce(t *testing.T) {
	const size = 1000
	const use = `
		%element = array.read %table[%i] : !Table, !F
		%one = arith.constant 1 : index
		%next = arith.addi %i, %one : index
		array.write %table[%next] = %element : !Table, !F
	`
	for form, table := range tableForms(size + 1) {
		for place, parts := range map[string]struct{ definition, round string }{
			"in the loop": {"", table + use},
			"returned": {"function.def @get() -> !Table FLAGS {\n" + table + "function.return %table : !Table }",
				"%table = function.call @get() : () -> !Table" + use},
			"in a function": {"function.def @get(%i: index) -> !F FLAGS {\n" +
				table + use + "function.return %element : !F }",
				"%element = function.call @get(%i) : (index) -> !F"},
		} {
			t.Run(form+" "+place, func(t *testing.T) {
				source := scenario{definitions: parts.definition, body: fmt.Sprintf(`
					%%rounds = arith.constant %d : index
					%%out = scf.for %%i = %%i0 to %%rounds step %%i1 iter_args(%%sum = %%x) -> (!F) {
						%s
						%%more = felt.add %%sum, %%element : !F, !F
						scf.yield %%more : !F
					}`, size, parts.round)}.source(", %x: !F")
				source = fmt.Sprintf("!Table = !array.type<%d x !felt.type<\"bn128\">>", size+1) + source
				opts := circuits.Options{Limits: circuits.Limits{Steps: 200 * size}}
				c, err := circuits.Compile(t.Context(), "table.llzk", []byte(source), opts)
				require.NoError(t, err)
				w, err := c.Witness(t.Context(), circuits.InputJSON("input", []byte("[5]")), circuits.WitnessOptions{})
				require.NoError(t, err)
				require.Equal(t, int64(5+3*size*(size-1)/2), w.Public()[0].Int64())
			})
		}
	}
}

// Each of these follows enough constants to make a run, and has to be evaluated again in the second round.
func TestOnlyConstantsAreRemembered(t *testing.T) {
	var padding strings.Builder
	for i := range 40 {
		fmt.Fprintf(&padding, "%%padding%d = felt.const 7 : !F\n", i)
	}
	// twoRounds gives the %result of the second round, in which %round is 1.
	twoRounds := func(body string) string {
		return `%outer = array.new %k0, %k0 : !A
			%out = scf.for %i = %i0 to %i2 step %i1 iter_args(%last = %k0) -> (!F) {
				%round = cast.tofelt %i : index, !F
				` + strings.ReplaceAll(body, "PADDING", padding.String()) + `
				scf.yield %result : !F
			}`
	}
	checkScenarios(t, map[string]scenario{
		"an array of variables": {body: twoRounds(`PADDING
			%a = array.new %round, %k0 : !A
			%result = array.read %a[%i0] : !A, !F`), runs: [][3]int64{{0, 0, 1}}},
		"a write of a variable": {body: twoRounds(`PADDING
			%a = array.new %k0, %k0 : !A
			array.write %a[%i0] = %round : !A, !F
			%result = array.read %a[%i0] : !A, !F`), runs: [][3]int64{{0, 0, 1}}},
		"a write into an older array": {body: twoRounds(`PADDING
			array.write %outer[%i0] = %k10 : !A, !F
			%result = array.read %outer[%i0] : !A, !F
			array.write %outer[%i0] = %k2 : !A, !F`), runs: [][3]int64{{0, 0, 10}}},
		"a write out of bounds, in an arm": {body: twoRounds(`
			%now = bool.cmp eq(%round, %x) : !F, !F
			scf.if %now {
				PADDING
				%a = array.new %k0, %k0 : !A
				array.write %a[%i2] = %k1 : !A, !F
			}
			%result = felt.add %round, %y : !F, !F`), runs: [][3]int64{{0, 0, stops}, {1, 0, stops}, {2, 0, 1}}},
	})
}
