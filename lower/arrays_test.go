package lower_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/lower"
)

func TestArraysMeanWhatTheSourceSays(t *testing.T) {
	for name, test := range map[string]struct {
		body string
		want provable
	}{
		// Both roots have room for four elements.
		"two arrays that grow are equal": {`
			%a = llzk.nondet : !array.type<? x !F>
			%b = llzk.nondet : !array.type<? x !F>
			scf.for %i = %i0 to %i3 step %i1 {
				array.write %a[%i] = %x : <? x !F>, !F
				array.write %b[%i] = %c1 : <? x !F>, !F
			}
			constrain.eq %a, %b : !array.type<? x !F>, !array.type<? x !F>`, func(x, _ int) bool { return x == 1 }},
		"a row and a column that start at the same element": {`
			%m = array.new %c0, %c1, %c3, %c0 : <2,2 x !F>
			%n = cast.toindex %x : !F
			%inRow = array.read %m[%i0, %n] : <2,2 x !F>, !F
			%inColumn = array.read %m[%n, %i0] : <2,2 x !F>, !F
			%sum = felt.add %inRow, %inColumn : !F, !F
			constrain.eq %sum, %y : !F, !F`, func(x, y int) bool { return x < 2 && y == 4*x }},
		"an extracted row does not see a later write": {`
			%m = array.new %x, %x : <1,2 x !F>
			%row = array.extract %m[%i0] : <1,2 x !F>
			array.write %m[%i0, %i0] = %y : <1,2 x !F>, !F
			%a = array.read %row[%i0] : <2 x !F>, !F
			constrain.eq %a, %y : !F, !F`, func(x, y int) bool { return x == y }},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := compileAt(t, snippet{body: test.body}.source(number(7)), revision.Latest)
			require.NoError(t, err)
			requireProvable(t, c, test.want)
		})
	}
}

// i and i + 7 are the same element of the field, but not the same index.
func TestIndexDoesNotWrapAroundThePrime(t *testing.T) {
	source := snippet{body: `
		%table = array.new %y, %x : <2 x !F>
		%i = cast.toindex %x : !F
		%prime = arith.constant 7 : index
		%j = arith.addi %i, %prime : index
		%a = array.read %table[%i] : <2 x !F>, !F
		%b = array.read %table[%j] : <2 x !F>, !F // here
		constrain.eq %a, %b : !F, !F`}.source(number(7))
	_, err := compileAt(t, source, revision.Latest)
	requireMarked(t, source, err, "can never hold")
}

// Modulo 7, %n is an index from 0 to 6. On BN254 it is one below 2^63.
func TestIndicesJustBeyondWhatAFeltTellsApart(t *testing.T) {
	for reason, test := range map[string]struct {
		prime *big.Int
		body  string
	}{
		"more values than the field has": {number(7), `
			%one = bool.cmp eq(%y, %c1) : !F, !F
			%step = arith.select %one, %i1, %i0 : index
			%j = arith.addi %n, %step : index // here
			%r = cast.tofelt wrap %j : index, !F`},
		"may lie outside the field": {number(7), `
			%j = arith.addi %n, %i1 : index
			%r = cast.tofelt %j : index, !F // here`},
		"may overflow": {bn254(), `
			%j = arith.muli %n, %i3 : index
			%table = array.new %x, %y : <2 x !F>
			%r = array.read %table[%j] : <2 x !F>, !F // here`},
	} {
		t.Run(reason, func(t *testing.T) {
			body := "%n = cast.toindex %x : !F" + test.body + "\nconstrain.eq %r, %y : !F, !F"
			source := snippet{body: body}.source(test.prime)
			_, err := compileAt(t, source, revision.Latest)
			requireMarked(t, source, err, reason)
		})
	}
}

// So many writes make the evaluator give up on keeping the array's elements apart, at its first try.
func TestManyWritesAtWireIndices(t *testing.T) {
	source := snippet{body: `
		%size = arith.constant 370 : index
		%a = array.new : <370 x !F>
		scf.for %i = %i0 to %size step %i1 { array.write %a[%i] = %c0 : <370 x !F>, !F }
		%n = cast.toindex %x : !F
		scf.for %i = %i0 to %size step %i1 {
			%round = cast.tofelt %i : index, !F
			array.write %a[%n] = %round : <370 x !F>, !F
		}
		%second = array.read %a[%i1] : <370 x !F>, !F
		constrain.eq %second, %y : !F, !F`}.source(bn254())
	c, err := compileAt(t, source, revision.Latest)
	require.NoError(t, err)
	for _, run := range []struct {
		x, y  int
		holds bool
	}{{1, 369, true}, {1, 0, false}, {2, 0, true}, {2, 369, false}, {370, 0, false}} {
		_, err := c.Witness(t, number(run.x), number(run.y))
		require.Equal(t, run.holds, err == nil, "%v: %v", run, err)
	}

	_, err = lowertest.Text(t, source, lower.Options{Limits: lower.Limits{CodeSize: 100_000}})
	require.ErrorContains(t, err, "Options.Limits.CodeSize")
}

// typedInputs gives a snippet's two inputs other types than felt.
func typedInputs(source, x, y string) string {
	return strings.ReplaceAll(source, "%x: !F, %y: !F", fmt.Sprintf("%%x: %s, %%y: %s", x, y))
}

func TestInputsOfMainKeepToTheirTypes(t *testing.T) {
	for _, bits := range []string{"!array.type<1 x i1>", "!array.type<1,1 x i1>"} {
		unused, err := compileAt(t, typedInputs(snippet{}.source(number(5)), "i1", bits), revision.Latest)
		require.NoError(t, err)
		requireProvable(t, unused, func(x, y int) bool { return x < 2 && y < 2 })
	}

	used := snippet{body: `
		%false = arith.constant false
		%true = arith.constant true
		%table = array.new %true, %false, %false : <3 x i1>
		%entry = array.read %table[%y] : <3 x i1>, i1
		constrain.eq %entry, %x : i1, i1`}
	c, err := compileAt(t, typedInputs(used.source(number(5)), "i1", "index"), revision.Latest)
	require.NoError(t, err)
	requireProvable(t, c, func(x, y int) bool { return y == 0 && x == 1 || (y == 1 || y == 2) && x == 0 })
	_, err = c.Witness(t, number(1), number(0))
	require.NoError(t, err)

	large, err := compileAt(t, typedInputs(snippet{}.source(bn254()), "!F", "index"), revision.Latest)
	require.NoError(t, err)
	require.Equal(t, 64, large.Rows.Len(), "63 bits and their sum")
	_, err = large.Witness(t, number(0), new(big.Int).SetUint64(1<<63-1))
	require.NoError(t, err)
	_, err = large.Witness(t, number(0), new(big.Int).SetUint64(1<<63))
	require.ErrorContains(t, err, "too large for an index")

	_, err = compileAt(t, typedInputs(snippet{}.source(number(5)), "!F", "!pod.type<[@v: !F]>"), revision.Latest)
	require.ErrorContains(t, err, "must be a felt, an i1, an index or an array of those")
}
