package lower_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/lower"
)

// The snippets of this file start with these ops. %c is fallible, since it needs x to be nonzero, and
// %n is x as an index.
const fallibleValues = `
	%true = arith.constant true
	%false = arith.constant false
	%q = felt.div %c1, %x : !F, !F
	%c = bool.cmp eq(%q, %c1) : !F, !F
	%n = cast.toindex %x : !F
`

const (
	kid = `struct.def @Kid {
		struct.member @v : !F {llzk.pub}
		function.def @compute(%a: !F) -> !struct.type<@Kid> {
			%s = struct.new : <@Kid>
			function.return %s : !struct.type<@Kid>
		}
		function.def @constrain(%s: !struct.type<@Kid>, %a: !F) {
			%one = felt.const 1 : !F
			constrain.eq %one, %one : !F, !F
			function.return
		}
	}`
	// costly is called often enough, and takes long enough, for its calls to share one function.
	costly = `function.def @orTrue(%b: i1) -> i1 attributes {function.allow_non_native_field_ops} {
		%from = arith.constant 0 : index
		%to = arith.constant 100 : index
		%step = arith.constant 1 : index
		scf.for %i = %from to %to step %step {}
		%true = arith.constant true
		%r = bool.or %b, %true : i1, i1
		function.return %r : i1
	}
	function.def @dividesAndGivesTrue(%a: !F) -> i1 attributes {function.allow_non_native_field_ops} {
		%q = felt.inv %a : !F
		%b = bool.cmp eq(%q, %a) : !F, !F
		%r = function.call @orTrue(%b) : (i1) -> i1
		function.return %r : i1
	}`
	// repeats is costly too.
	repeats = `function.def @repeats(%n: index, %a: !F) attributes {function.allow_constraint} {
		%from = arith.constant 0 : index
		%to = arith.constant 100 : index
		%step = arith.constant 1 : index
		%one = felt.const 1 : !F
		scf.for %i = %from to %to step %step {}
		scf.for %i = %from to %n step %step { constrain.eq %a, %one : !F, !F }
		function.return
	}`
)

func nonzeroX(x, _ int) bool { return x != 0 }
func zeroX(x, _ int) bool    { return x == 0 }
func anything(_, _ int) bool { return true }

// Each of these hides the data flow from an op that can fail to a constraint, in another way.
func TestFoldingKeepsRestrictions(t *testing.T) {
	const oneKid = "struct.member @kids : !array.type<1 x !struct.type<@Kid>>"
	const readKid = `
		%kids = struct.readm %self[@kids] : !Main, !array.type<1 x !struct.type<@Kid>>
		%kid = array.read %kids[%n] : <1 x !struct.type<@Kid>>, !struct.type<@Kid>`
	for name, test := range map[string]struct {
		snippet
		want provable
	}{
		"or with true": {snippet{body: `
			%r = bool.or %c, %true : i1, i1
			constrain.eq %r, %true : i1, i1`}, nonzeroX},
		"and with false": {snippet{body: `
			%r = bool.and %false, %c : i1, i1
			constrain.eq %r, %false : i1, i1`}, nonzeroX},
		"a select of equal values": {snippet{body: `
			%r = arith.select %c, %y, %y : !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a select on a constant": {snippet{body: `
			%r = arith.select %true, %y, %q : !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a select within a select on the same condition": {snippet{body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%inner = arith.select %b, %y, %q : !F
			%r = arith.select %b, %inner, %y : !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a select of one array": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%b = arith.select %c, %a, %a : !array.type<1 x !F>
			%r = array.read %b[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a select of one array, stored": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%b = arith.select %c, %a, %a : !array.type<1 x !F>
			%m = array.new : <1,1 x !F>
			array.insert %m[%i0] = %b : <1,1 x !F>, <1 x !F>
			%r = array.read %m[%i0, %i0] : <1,1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a write through a select of one choice": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%b = array.new %y : <1 x !F>
			%one = bool.cmp eq(%y, %c1) : !F, !F
			%either = arith.select %one, %a, %b : !array.type<1 x !F>
			%same = arith.select %c, %either, %either : !array.type<1 x !F>
			array.write %same[%i0] = %y : <1 x !F>, !F
			%r = array.read %b[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"arms that yield the same": {snippet{body: `
			%r = scf.if %c -> !F { scf.yield %c2 : !F } else { scf.yield %c2 : !F }
			constrain.eq %r, %c2 : !F, !F`}, nonzeroX},
		"an arm that writes what was there": {snippet{body: `
			%a = array.new %y, %y : <2 x !F>
			scf.if %c { array.write %a[%i0] = %y : <2 x !F>, !F }
			%r = array.read %a[%i0] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"an arm that inserts the row that was there": {snippet{body: `
			%row = array.new %y, %y : <2 x !F>
			%m = array.new %y, %y : <1,2 x !F>
			scf.if %c { array.insert %m[%i0] = %row : <1,2 x !F>, <2 x !F> }
			%r = array.read %m[%i0, %i1] : <1,2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"an inner arm that writes what was there": {snippet{body: `
			%a = array.new %y, %y : <2 x !F>
			%b = bool.cmp eq(%y, %c1) : !F, !F
			scf.if %c { scf.if %b { array.write %a[%i0] = %y : <2 x !F>, !F } }
			%r = array.read %a[%i0] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a constraint that always holds, in an arm": {snippet{body: `
			scf.if %c { constrain.eq %c1, %c1 : !F, !F }`}, nonzeroX},
		"a switch without cases": {snippet{body: `
			%k = cast.toindex %q : !F
			%r = scf.index_switch %k -> !F default { scf.yield %y : !F }
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a quantifier that one element decides": {snippet{body: `
			%a = array.new %true, %c : <2 x i1>
			%r = bool.exists %b in %a : !array.type<2 x i1> { bool.yield %b }
			constrain.eq %r, %true : i1, i1`}, nonzeroX},
		"a constant index": {snippet{body: `
			%a = array.new %x, %y : <2 x !F>
			%k = arith.select %c, %i1, %i1 : index
			%r = array.read %a[%k] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a write into one element": {snippet{body: `
			%a = array.new %y : <1 x !F>
			array.write %a[%n] = %y : <1 x !F>, !F
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, zeroX},
		"an empty row": {snippet{body: `
			%m = array.new : <2,0 x !F>
			%row = array.extract %m[%n] : <2,0 x !F>
			constrain.eq %row, %row : !array.type<0 x !F>, !array.type<0 x !F>`}, func(x, _ int) bool { return x < 2 }},
		"an empty row that is looked up": {snippet{body: `
			%m = array.new : <1,0 x !F>
			%row = array.extract %m[%n] : <1,0 x !F>
			constrain.in %m, %row : !array.type<1,0 x !F>, !array.type<0 x !F>`}, zeroX},
		"an empty array, in an arm": {snippet{body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%a = array.new : <0 x i1>
			scf.if %b {
				%v = array.read %a[%n] : <0 x i1>, i1
				%r = bool.or %v, %true : i1, i1
				constrain.eq %r, %true : i1, i1
			}`}, func(_, y int) bool { return y != 1 }},
		"an empty array of components, in an arm": {snippet{strings.Replace(oneKid, "1 x", "0 x", 1), kid, `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			scf.if %b {` + strings.ReplaceAll(readKid, "1 x", "0 x") + `
				%v = struct.readm %kid[@v] : <@Kid>, !F
				%r = arith.select %true, %y, %v : !F
				constrain.eq %r, %y : !F, !F
			}`}, func(_, y int) bool { return y != 1 }},
		"a select of arrays on a constant": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%other = array.new %q : <1 x !F>
			%m = arith.select %true, %a, %other : !array.type<1 x !F>
			%r = array.read %m[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a yield of an arm that is ruled out": {snippet{body: `
			%r = scf.if %true -> !F { scf.yield %y : !F } else {
				%sum = felt.add %q, %y : !F, !F
				scf.yield %sum : !F
			}
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"an array that a case which is ruled out yields": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%other = array.new %q : <1 x !F>
			%m = scf.index_switch %i1 -> !array.type<1 x !F>
			case 0 { scf.yield %other : !array.type<1 x !F> }
			default { scf.yield %a : !array.type<1 x !F> }
			constrain.eq %m, %a : !array.type<1 x !F>, !array.type<1 x !F>`}, nonzeroX},
		"a constraint in an arm that is ruled out": {snippet{body: `
			%a = array.new %y, %q : <2 x !F>
			scf.if %false {
				%r = array.read %a[%i1] : <2 x !F>, !F
				constrain.eq %r, %y : !F, !F
			}`}, nonzeroX},
		"the folded condition of an arm that is ruled out": {snippet{body: `
			%never = bool.and %false, %c : i1, i1
			%a = array.new : <1 x !F>
			scf.if %never {
				%unset = array.read %a[%i0] : <1 x !F>, !F
				constrain.eq %unset, %y : !F, !F
			}`}, nonzeroX},
		"a write in an arm that is ruled out": {snippet{body: `
			%a = array.new %y : <1 x !F>
			scf.if %false { array.write %a[%i0] = %q : <1 x !F>, !F }
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a write in an arm that is known to be taken": {snippet{body: `
			%always = bool.or %true, %c : i1, i1
			%a = array.new : <1 x !F>
			scf.if %always { array.write %a[%i0] = %y : <1 x !F>, !F }
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a write at a constant index, beside an unset element": {snippet{body: `
			%a = array.new : <2 x !F>
			%k = arith.select %c, %i1, %i1 : index
			array.write %a[%k] = %y : <2 x !F>, !F
			%r = array.read %a[%i1] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a write to an unset array that both arms yield": {snippet{body: `
			%a = array.new : <1 x !F>
			%m = arith.select %c, %a, %a : !array.type<1 x !F>
			array.write %m[%i0] = %y : <1 x !F>, !F
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a constant bound of a loop": {snippet{body: `
			%k = arith.select %c, %i2, %i2 : index
			scf.for %i = %i0 to %k step %i1 { constrain.eq %y, %c1 : !F, !F }`},
			func(x, y int) bool { return x != 0 && y == 1 }},
		"the bound of a loop without rounds": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%k = arith.select %c, %i0, %i0 : index
			scf.for %i = %i0 to %k step %i1 { array.write %a[%i0] = %c1 : <1 x !F>, !F }
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"the bound of a loop that passes an array on": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%k = arith.select %c, %i1, %i2 : index
			%m = scf.for %i = %i0 to %k step %i1 iter_args(%t = %a) -> !array.type<1 x !F> {
				scf.yield %t : !array.type<1 x !F>
			}
			%r = array.read %m[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"the bound of a loop that writes what was there": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%k = arith.select %c, %i1, %i2 : index
			scf.for %i = %i0 to %k step %i1 { array.write %a[%i0] = %y : <1 x !F>, !F }
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a later round of a loop": {snippet{body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%k = arith.select %b, %i1, %i2 : index
			%last = scf.for %i = %i0 to %k step %i1 iter_args(%t = %y) -> !F { scf.yield %q : !F }
			%r = arith.select %true, %y, %last : !F
			constrain.eq %r, %y : !F, !F`}, nonzeroX},
		"a constant argument that bounds a shared function's loop": {snippet{definitions: repeats, body: `
			function.call @repeats(%i3, %y) : (index, !F) -> ()
			%k = arith.select %c, %i3, %i3 : index
			function.call @repeats(%k, %y) : (index, !F) -> ()`}, func(x, y int) bool { return x != 0 && y == 1 }},
		"the only component": {snippet{oneKid, kid, readKid + `
			%v = struct.readm %kid[@v] : <@Kid>, !F
			constrain.eq %v, %y : !F, !F`}, zeroX},
		"the only component, whose constraint always holds": {snippet{oneKid, kid, readKid + `
			function.call @Kid::@constrain(%kid, %y) : (!struct.type<@Kid>, !F) -> ()`}, zeroX},
		"an argument that a component only passes over": {snippet{"struct.member @kid : !struct.type<@Kid>",
			strings.Replace(kid, "constrain.eq %one,", `%true = arith.constant true
			%r = arith.select %true, %one, %a : !F
			constrain.eq %r,`, 1), `
			%kid = struct.readm %self[@kid] : !Main, !struct.type<@Kid>
			function.call @Kid::@constrain(%kid, %q) : (!struct.type<@Kid>, !F) -> ()`}, nonzeroX},
		"an argument of a shared function": {snippet{definitions: costly, body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%first = function.call @orTrue(%b) : (i1) -> i1
			%second = function.call @orTrue(%b) : (i1) -> i1
			%r = function.call @orTrue(%c) : (i1) -> i1
			constrain.eq %r, %true : i1, i1`}, nonzeroX},
		"a result of a shared function": {snippet{definitions: costly, body: `
			%unused = function.call @dividesAndGivesTrue(%y) : (!F) -> i1
			%b = function.call @dividesAndGivesTrue(%x) : (!F) -> i1
			%r = bool.or %true, %b : i1, i1
			constrain.eq %r, %true : i1, i1`}, nonzeroX},
	} {
		t.Run(name, func(t *testing.T) {
			test.body = fallibleValues + test.body
			source := test.source(number(5))
			c, err := compileAt(t, source, revision.Latest)
			require.NoError(t, err)
			requireProvable(t, c, test.want)

			_, err = compileAt(t, source, revision.First)
			require.ErrorAs(t, err, new(*compiled.UnsoundError))
			require.ErrorContains(t, err, "the first release dropped this constraint")
		})
	}
}

// The first release was sound on these, so its rows stay in use.
func TestOnlyDataFlowRestricts(t *testing.T) {
	for name, test := range map[string]struct {
		snippet
		want provable
	}{
		"a folded value that no constraint uses": {snippet{body: `
			%r = bool.or %c, %true : i1, i1
			bool.assert %r
			constrain.eq %y, %y : !F, !F`}, anything},
		"an element beside the one that an arm writes": {snippet{body: `
			%a = array.new %y, %y : <2 x !F>
			scf.if %c { array.write %a[%i0] = %q : <2 x !F>, !F }
			%r = array.read %a[%i1] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, anything},
		"an element that is overwritten": {snippet{body: `
			%a = array.new %y : <1 x !F>
			array.write %a[%n] = %q : <1 x !F>, !F
			array.write %a[%i0] = %y : <1 x !F>, !F
			%r = array.read %a[%i0] : <1 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, anything},
		"an argument that the callee ignores": {snippet{"struct.member @kid : !struct.type<@Kid>", kid, `
			%kid = struct.readm %self[@kid] : !Main, !struct.type<@Kid>
			function.call @Kid::@constrain(%kid, %q) : (!struct.type<@Kid>, !F) -> ()`}, anything},
		"a length as the bound of a loop": {snippet{body: `
			%a = array.new %y : <1 x !F>
			%b = array.new %x : <1 x !F>
			%either = arith.select %c, %a, %b : !array.type<1 x !F>
			%length = array.len %either, %i0 : <1 x !F>
			scf.for %i = %i0 to %length step %i1 { constrain.eq %y, %c2 : !F, !F }`},
			func(_, y int) bool { return y == 2 }},
		"a division that another one repeats": {snippet{body: `
			%r = bool.or %c, %true : i1, i1
			constrain.eq %r, %true : i1, i1
			%again = felt.div %c1, %x : !F, !F
			constrain.eq %again, %y : !F, !F`}, func(x, y int) bool { return x*y%5 == 1 }},
		"an element beside the one that a select passes over": {snippet{body: `
			%a = array.new %y, %y : <2 x !F>
			%other = array.new %q, %y : <2 x !F>
			%m = arith.select %true, %a, %other : !array.type<2 x !F>
			%r = array.read %m[%i1] : <2 x !F>, !F
			%direct = array.read %a[%i0] : <2 x !F>, !F
			constrain.eq %r, %direct : !F, !F`}, anything},
		"a division in an arm that is ruled out": {snippet{body: `
			scf.if %false {
				%inner = felt.div %c1, %x : !F, !F
				constrain.eq %inner, %y : !F, !F
			}`}, anything},
		"elements beside those that an arm which is ruled out uses": {snippet{body: `
			%a = array.new %q, %y : <2 x !F>
			%b = array.new %y, %y : <2 x !F>
			scf.if %false {
				%k = arith.subi %i2, %i1 : index
				%v = array.read %a[%k] : <2 x !F>, !F
				constrain.eq %v, %c1 : !F, !F
				array.write %b[%k] = %q : <2 x !F>, !F
			}
			%r = array.read %b[%i0] : <2 x !F>, !F
			constrain.eq %r, %y : !F, !F`}, anything},
		"an element beside the one at a constant index": {snippet{body: `
			%byY = felt.div %c1, %y : !F, !F
			%a = array.new %byY, %q : <2 x !F>
			%k = arith.select %c, %i1, %i1 : index
			%r = array.read %a[%k] : <2 x !F>, !F
			constrain.eq %r, %c1 : !F, !F`}, func(x, _ int) bool { return x == 1 }},
		"a loop that cannot fail": {snippet{body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%k = arith.select %b, %i1, %i2 : index
			%last = scf.for %i = %i0 to %k step %i1 iter_args(%t = %y) -> !F { scf.yield %x : !F }
			%r = arith.select %true, %y, %last : !F
			constrain.eq %r, %y : !F, !F`}, anything},
		"a cast and an index that are in range": {snippet{body: `
			%b = bool.cmp eq(%y, %c1) : !F, !F
			%k = arith.select %b, %i0, %i1 : index
			%f = cast.tofelt %k : index, !F
			%a = array.new %f, %x : <2 x !F>
			%v = array.read %a[%k] : <2 x !F>, !F
			%r = arith.select %true, %y, %v : !F
			constrain.eq %r, %y : !F, !F`}, anything},
		"a comparison that only a shared function's ties need": {snippet{definitions: costly, body: `
			constrain.eq %q, %y : !F, !F
			%first = function.call @orTrue(%false) : (i1) -> i1
			%r = function.call @orTrue(%c) : (i1) -> i1
			constrain.eq %r, %true : i1, i1`}, func(x, y int) bool { return x*y%5 == 1 }},
		"a division by a constant": {snippet{body: `
			%half = felt.uintdiv %x, %c2 : !F, !F
			%b = bool.cmp eq(%half, %c1) : !F, !F
			%r = bool.or %b, %true : i1, i1
			constrain.eq %r, %true : i1, i1`}, anything},
	} {
		t.Run(name, func(t *testing.T) {
			test.body = fallibleValues + test.body
			for _, revisionNumber := range []revision.Number{revision.First, revision.Latest} {
				c, err := compileAt(t, test.source(number(5)), revisionNumber)
				require.NoError(t, err)
				requireProvable(t, c, test.want)
			}
		})
	}
}

// A cast can only fail in a field that is too large to search. The rows of its range check are tested
// in package rows, so here it is enough to see that they are there.
func TestCastKeepsItsBound(t *testing.T) {
	largest := new(big.Int).SetUint64(1<<63 - 1)
	for name, body := range map[string]string{
		"folded away": `
			%n = cast.toindex %x : !F
			%k = arith.select %always, %i0, %n : index
			constrain.eq %k, %i0 : index, index`,
		"used only in an arm that is not taken": `
			%n = cast.toindex %x : !F
			%a = array.new %y, %y : <2 x !F>
			%b = bool.cmp eq(%y, %c1) : !F, !F
			scf.if %b {
				%r = array.read %a[%n] : <2 x !F>, !F
				constrain.eq %r, %c1 : !F, !F
			}`,
	} {
		t.Run(name, func(t *testing.T) {
			source := snippet{body: "%always = arith.constant true" + body}.source(bn254())
			c, err := compileAt(t, source, revision.Latest)
			require.NoError(t, err)
			_, err = c.Witness(t, largest, number(0))
			require.NoError(t, err)
			_, err = c.Witness(t, new(big.Int).Add(largest, number(1)), number(0))
			var failure *compiled.FalseError
			require.ErrorAs(t, err, &failure)
			require.NotNil(t, failure.Row, "a row must fail, and not only the witness program")

			_, err = compileAt(t, source, revision.First)
			require.ErrorContains(t, err, "the first release dropped this constraint")
		})
	}
}

// So many writes at an index from a wire move the array to cells, which no constraint can follow.
func TestTieReachesIntoSpilledArray(t *testing.T) {
	source := snippet{body: fallibleValues + `
		%a = array.new : <600 x !F>
		%size = arith.constant 600 : index
		%rounds = arith.constant 230 : index
		scf.for %i = %i0 to %size step %i1 { array.write %a[%i] = %y : <600 x !F>, !F }
		scf.for %i = %i0 to %rounds step %i1 { array.write %a[%n] = %x : <600 x !F>, !F }
		%v = array.read %a[%i0] : <600 x !F>, !F
		%r = arith.select %true, %y, %v : !F
		constrain.eq %r, %y : !F, !F`}.source(bn254())
	c, err := compileAt(t, source, revision.Latest)
	require.NoError(t, err)
	_, err = c.Witness(t, number(599), number(0))
	require.NoError(t, err)
	_, err = c.Witness(t, number(600), number(0))
	var failure *compiled.FalseError
	require.ErrorAs(t, err, &failure)
	require.NotNil(t, failure.Row, "a row must fail, and not only the witness program")
}

// The first release has no rows here, so only the rows that it is compared with meet the limit.
func TestLimitIsNoVerdictOnTheFirstRelease(t *testing.T) {
	source := snippet{body: fallibleValues + `
		%k = arith.select %true, %i0, %n : index
		constrain.eq %k, %i0 : index, index`}.source(bn254())
	_, err := lowertest.Text(t, source, lower.Options{Revision: 1, Limits: lower.Limits{Rows: 8}})
	require.ErrorContains(t, err, "raise it with Options.Limits.Rows")
	require.NotErrorAs(t, err, new(*compiled.UnsoundError))
}

// Each body defines the index %k through an op that can fail. Only a constraint that folds away uses it.
func TestRestrictionWithoutRowsIsRefused(t *testing.T) {
	const noRows = "this operation on indices that come from wires; there is no sound gadget"
	for name, test := range map[string]struct{ body, reason string }{
		"a division by a wire": {`%k = arith.divui %i3, %n : index // here`, noRows},
		"a division by -1": {`
			%by = arith.constant -1 : index
			%k = arith.divsi %n, %by : index // here`, noRows},
		"a shift by 64": {`
			%by = arith.constant 64 : index
			%k = arith.shli %n, %by : index // here`, noRows},
		"a remainder modulo 0": {`
			%rest = felt.umod %x, %c0 : !F, !F // here
			%k = cast.toindex %rest : !F`, "it divides by zero"},
		"a cast of a negative index": {`
			%less = arith.subi %n, %i1 : index
			%f = cast.tofelt %less : index, !F // here
			%k = cast.toindex %f : !F`, "may lie outside the field"},
		"a division in a loop on the witness": {`
			%f = scf.for %i = %i0 to %n step %i1 iter_args(%a = %y) -> (!F) { // here
				%inverse = felt.inv %a : !F
				scf.yield %inverse : !F
			}
			%k = cast.toindex %f : !F`, "a loop whose length depends on the witness"},
	} {
		t.Run(name, func(t *testing.T) {
			source := snippet{body: "%n = cast.toindex %x : !F\n" + test.body + `
				%true = arith.constant true
				%b = arith.cmpi eq, %k, %i0 : index
				%r = bool.or %b, %true : i1, i1
				constrain.eq %r, %true : i1, i1`}.source(number(5))
			_, err := compileAt(t, source, revision.Latest)
			requireMarked(t, source, err, test.reason)
			_, err = compileAt(t, source, revision.First)
			require.ErrorAs(t, err, new(*compiled.UnsoundError))
		})
	}
}

func TestCallOfDerivedPairRunsTheWrittenProduct(t *testing.T) {
	source := snippet{"struct.member @bit : !struct.type<@Bit>", `struct.def @Bit {
		function.def @product(%a: !F) -> !struct.type<@Bit> {
			%s = struct.new : <@Bit>
			%square = felt.mul %a, %a : !F, !F
			constrain.eq %square, %a : !F, !F // here
			function.return %s : !struct.type<@Bit>
		}
		function.def @compute(%a: !F) -> !struct.type<@Bit> attributes {llzk.derived} {
			%s = struct.new : <@Bit>
			function.return %s : !struct.type<@Bit>
		}
		function.def @constrain(%s: !struct.type<@Bit>, %a: !F) attributes {llzk.derived} { function.return }
	}`, `
		%bit = struct.readm %self[@bit] : !Main, !struct.type<@Bit>
		function.call @Bit::@constrain(%bit, %x) : (!struct.type<@Bit>, !F) -> ()`}.source(number(5))
	c, err := compileAt(t, source, revision.Latest)
	require.NoError(t, err)
	requireProvable(t, c, func(x, _ int) bool { return x < 2 })
	_, err = compileAt(t, source, revision.First)
	requireMarked(t, source, err, "the first release dropped this constraint")
}

// The cast fails in each round whose arm is taken, although all around it are constants, which the
// evaluator remembers from the first round.
func TestCastOfLargeConstantFailsInEveryRound(t *testing.T) {
	manyTimes := strings.Repeat(", %k", 39)
	c, err := compileAt(t, snippet{body: `
		scf.for %i = %i0 to %i2 step %i1 {
			%round = cast.tofelt %i : index, !F
			%now = bool.cmp eq(%round, %x) : !F, !F
			scf.if %now {
				%large = felt.const 9223372036854775808 : !F
				%k = cast.toindex %large : !F
				%endOfConstants = felt.add %x, %y : !F, !F
				%table = array.new %k` + manyTimes + ` : <40 x index>
				%first = array.read %table[%i0] : <40 x index>, index
				constrain.eq %first, %first : index, index
			}
		}`}.source(bn254()), revision.Latest)
	require.NoError(t, err)
	for x := range 2 {
		_, err = c.Witness(t, number(x), number(0))
		require.ErrorAs(t, err, new(*compiled.FalseError), "x = %d", x)
	}
	_, err = c.Witness(t, number(2), number(0))
	require.NoError(t, err)
}

// Each level only calls the one below it, and level 0 has the only constraint.
func TestConstraintBelowComponentsWithoutAny(t *testing.T) {
	const component = `struct.def @Level%d {
		%s
		function.def @compute(%%x: !F) -> !struct.type<@Level%[1]d> {
			%%self = struct.new : <@Level%[1]d>
			function.return %%self : !struct.type<@Level%[1]d>
		}
		function.def @constrain(%%self: !struct.type<@Level%[1]d>, %%x: !F) {
			%[3]s
			function.return
		}
	}
	`
	const call = `%%below = struct.readm %%self[@below] : <@%s>, !struct.type<@Level%d>
		function.call @Level%[2]d::@constrain(%%below, %%x) : (!struct.type<@Level%[2]d>, !F) -> ()`
	owners := []string{"Level1", "Level2", "Level3", "Main"}
	s := snippet{body: "%zero = felt.const 0 : !F\nconstrain.eq %x, %zero : !F, !F"}
	for level, owner := range owners {
		s.definitions += fmt.Sprintf(component, level, s.members, s.body)
		s.members = fmt.Sprintf("struct.member @below : !struct.type<@Level%d>", level)
		s.body = fmt.Sprintf(call, owner, level)
	}
	c, err := compileAt(t, s.source(number(5)), revision.Latest)
	require.NoError(t, err)
	requireProvable(t, c, zeroX)
}

func TestCircomKeepsTheRestrictionOfAFoldedCondition(t *testing.T) {
	source := snippet{body: fallibleValues + `
		%never = bool.and %c, %false : i1, i1
		scf.if %never { constrain.eq %y, %c1 : !F, !F }`}.source(number(7))
	c, err := compileAt(t, strings.Replace(source, "llzk.lang,", `llzk.lang = "circom",`, 1), revision.Latest)
	require.NoError(t, err)
	requireProvable(t, c, nonzeroX)
}

// circom has this as "var v = 1/x; if (N > 0) { v = y; } v === y;", and accepts x = 0.
func TestCircomHasNoFlowThroughAnArmThatIsRuledOut(t *testing.T) {
	source := snippet{body: `
		%true = arith.constant true
		%q = felt.inv %x : !F
		%v = scf.if %true -> !F { scf.yield %y : !F } else { scf.yield %q : !F }
		constrain.eq %v, %y : !F, !F`}.source(number(7))
	for language, want := range map[string]provable{`llzk.lang,`: nonzeroX, `llzk.lang = "circom",`: anything} {
		c, err := compileAt(t, strings.Replace(source, "llzk.lang,", language, 1), revision.Latest)
		require.NoError(t, err)
		requireProvable(t, c, want)
	}
}
