package eval_test

// Each workaround is tested on a small module in circom, with it and without it alone. stage_test.go has the helpers.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/lower/internal/eval"
)

func (m module) inCircom() module {
	m.language = "circom"
	return m
}

func (m module) inCircomWithout(w eval.Workarounds) module {
	m.options.Without = w
	return m.inCircom()
}

func TestCircomArithmeticNeedsNoWorkaround(t *testing.T) {
	m := module{constrain: `
		%less = bool.cmp lt(%x, %y) : !F, !F
		%shifted = felt.shl %x, %y : !F, !F
		%flag = llzk.nondet : i1`}
	m.requireConstraints(t, `
		%3 = less %1, %2
		%4 = shl %1, %2
		%5 = invalid 0`)
	m.inCircomWithout(eval.AllWorkarounds).requireConstraints(t, `
		%3 = signed_less %1, %2
		%4 = circom_shl %1, %2
		%5 = invalid 0`)
	m.options.Semantics = eval.LLZK // and the workarounds need no arithmetic
	m.inCircom().requireConstraints(t, `
		%3 = less %1, %2
		%4 = shl %1, %2`)
}

func TestFalseNondetFlags(t *testing.T) {
	m := module{constrain: `
		%returned = llzk.nondet : i1
		%r = arith.select %returned, %x, %y : !F
		constrain.eq %r, %k1 : !F, !F`}
	m.inCircom().requireConstraints(t, `constrain %2, 1`)
	m.inCircomWithout(eval.FalseNondetFlags).requireRefusal(t, "only a felt can be an unknown")
}

func TestNoFlowThroughSkippedArms(t *testing.T) {
	m := module{constrain: `
		%q = felt.div %k1, %x : !F, !F
		%r = scf.if %true -> !F { scf.yield %y : !F } else { scf.yield %q : !F }
		constrain.eq %r, %k10 : !F, !F`}
	m.inCircom().requireConstraints(t, `
		%3 = div 1, %1  // can fail
		constrain %2, 10`)
	m.inCircomWithout(eval.NoFlowThroughSkippedArms).requireConstraints(t, `
		%3 = div 1, %1  // can fail
		%4 = tie %2, %3
		constrain %4, 10
		reach %4`)
}

// openCount is an expression that has no value.
const openCount = `poly.expr @count {
	%any = llzk.nondet : !F
	%count = cast.toindex %any : !F
	poly.yield %count : index
}`

func TestUnusedOpenConstants(t *testing.T) {
	m := module{expressions: openCount, constrain: `
		%count = poly.read_const @count : index
		constrain.eq %x, %y : !F, !F`}
	m.inCircom().requireConstraints(t, `
		%3 = invalid 0
		constrain %1, %2`)
	m.inCircomWithout(eval.UnusedOpenConstants).requireRefusal(t, "@count has no value at compile time in")
}

func TestSizesFromUse(t *testing.T) {
	m := module{expressions: openCount, constrain: `
		%a = array.new : <@count x !F>
		array.write %a[%i2] = %y : <@count x !F>, !F
		%count = poly.read_const @count : index
		%length = cast.tofelt %count : index, !F
		constrain.eq %x, %length : !F, !F`}
	m.inCircom().requireConstraints(t, `constrain %1, 3`)
	m.inCircomWithout(eval.SizesFromUse).requireRefusal(t, "a constraint needs @count, which has no value")
}

// isK is a template whose input must equal its parameter. Its instances form the family !Child.
const (
	isK = `poly.template @IsK {
		poly.param @k
		struct.def @IsK {
			function.def @compute(%in: !F) -> !Self {
				%self = struct.new : !Self
				function.return %self : !Self
			}
			function.def @constrain(%self: !Self, %in: !F) {
				%k = poly.read_const @k : !F
				constrain.eq %in, %k : !F, !F
				function.return
			}
		}
	}`
	isKAliases = `
		#identity = affine_map<(d0) -> (d0)>
		!Self = !struct.type<@IsK::@IsK<[@k]>>
		!Child = !struct.type<@IsK::@IsK<[#identity]>>
		!Children = !array.type<1 x !Child>`
)

// familyOfOne returns a module whose @compute fills %children in, and whose @constrain passes %x to the child.
func familyOfOne(compute string) module {
	return module{
		aliases:     isKAliases,
		definitions: isK,
		members:     "struct.member @children : !Children",
		compute: `%children = array.new : !Children` + compute + `
			struct.writem %self[@children] = %children : !Main, !Children`,
		constrain: `
			%children = struct.readm %self[@children] : !Main, !Children
			%child = array.read %children[%i0] : !Children, !Child
			function.call @IsK::@IsK::@constrain(%child, %x) : (!Child, !F) -> ()`,
	}
}

// requireLastFunction compares the body of the function that was made last, which is a child's @constrain.
func (m module) requireLastFunction(t *testing.T, want string) {
	t.Helper()
	functions, _ := m.functions(t)
	requireText(t, want, bodyOf(functions[len(functions)-1]))
}

func TestFeltTemplateArguments(t *testing.T) {
	m := familyOfOne(`
		%negative = felt.neg %k10 : !F
		%k = cast.toindex %negative : !F
		%child = function.call @IsK::@IsK::@compute(%x) {(%k)} : (!F) -> !Child
		array.write %children[%i0] = %child : !Children, !Child`)
	m.inCircom().requireLastFunction(t, `constrain %1, -10`)
	m.inCircomWithout(eval.FeltTemplateArguments).
		requireRefusal(t, "affine map in a type must be known at compile time")
}

func TestDistrustFamilyMaps(t *testing.T) {
	// The child is set up as an @IsK<[2]>, but its index is 0.
	m := familyOfOne(`
		%state = pod.new {@count = %i1} (%i2) : !pod.type<[@count: index, @comp: !Child]>`)
	m.inCircom().requireRefusal(t, "is never computed, and its type does not say which instance to constrain")
	m.inCircomWithout(eval.DistrustFamilyMaps).requireLastFunction(t, `constrain %1, 0`)
	familyOfOne("").inCircom().requireLastFunction(t, `constrain %1, 0`) // a slot that is left empty
}

func TestComputeEmptySlots(t *testing.T) {
	m := module{aliases: "!Square = !struct.type<@Square>", definitions: square, members: "struct.member @c : !Square"}
	m.inCircom().requireWitness(t, `
		%3 = address %0[1]
		call f1(%3, 0)`)
	m.inCircomWithout(eval.ComputeEmptySlots).requireWitness(t, ``)

	m.definitions = strings.ReplaceAll(square, "felt.mul", "felt.uintdiv") // which would fail on 0
	m.definitions = strings.ReplaceAll(m.definitions, "-> !Square {", "-> !Square FLAGS {")
	m.definitions = strings.ReplaceAll(m.definitions, "%in: !F) {", "%in: !F) CONSTRAINS {")
	m.inCircom().requireWitness(t, `%3 = address %0[1]`)
}

func TestIgnoreEmptyInputs(t *testing.T) {
	m := module{
		aliases: "!Empty = !struct.type<@Empty>\n!None = !array.type<0 x !F>\n!Some = !array.type<? x !F>",
		definitions: `struct.def @Empty {
			function.def @compute(%in: !None) -> !Empty {
				%self = struct.new : !Empty
				function.return %self : !Empty
			}
			function.def @constrain(%self: !Empty, %in: !None) { function.return }
		}`,
		members: "struct.member @child : !Empty",
		constrain: `
			%child = struct.readm %self[@child] : !Main, !Empty
			%two = array.new %x, %y : !A
			%guess = poly.unifiable_cast %two : (!A) -> !Some
			function.call @Empty::@constrain(%child, %guess) : (!Empty, !Some) -> ()`,
	}
	m.inCircom().requireConstraints(t, `%3 = address %0[1]`) // a function that does nothing is not called
	m.inCircomWithout(eval.IgnoreEmptyInputs).requireRefusal(t, "is given where !array.type<0 x")
}

func TestResizeResults(t *testing.T) {
	m := module{
		aliases: "!Arg = !poly.tvar<@T_arg0>\n!Result = !poly.tvar<@T_return>\n!Three = !array.type<3 x !F>",
		definitions: `poly.template @same {
			poly.param @T_arg0 : !Arg
			poly.param @T_return : !Result
			function.def @same(%v: !Arg) -> !Result {
				%result = poly.unifiable_cast %v : (!Arg) -> !Result
				function.return %result : !Result
			}
		}`,
		constrain: `
			%two = array.new %x, %y : !A
			%three = function.call @same::@same<[?, ?]>(%two) : (!A) -> !Three
			%wanted = array.new %k1, %k2, %y : !Three
			constrain.eq %three, %wanted : !Three, !Three`,
	}
	m.inCircom().requireConstraints(t, `
		constrain %1, 1
		constrain %2, 2
		constrain 0, %2`)
	m.inCircomWithout(eval.ResizeResults).requireRefusal(t, "is given where !array.type<3 x")
}

func TestAllWorkaroundsHasEachOne(t *testing.T) {
	require.Equal(t, eval.AllWorkarounds,
		eval.FalseNondetFlags|eval.NoFlowThroughSkippedArms|eval.UnusedOpenConstants|eval.SizesFromUse|
			eval.FeltTemplateArguments|eval.DistrustFamilyMaps|eval.ComputeEmptySlots|eval.IgnoreEmptyInputs|
			eval.ResizeResults)
}
