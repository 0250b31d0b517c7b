package eval_test

// This file tests the stage alone: LLZK goes in, and the scalar form is compared with what the package's comments
// lead to. In that form, %0 is the address of main, %1 is the input %x, and %2 is %y.

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
	"github.com/llzkc/llzkc/lower/internal/eval"
)

// A module is the parts of an LLZK file whose main has the member @out. Its functions start with scenarioPrelude.
type module struct {
	language    string
	aliases     string
	definitions string
	expressions string // if there are any, main stands in a template with them
	members     string // after @out
	inputs      string // %x and %y, unless it says otherwise
	compute     string // if it defines %out, that is stored in @out
	constrain   string
	options     eval.Options
}

func (m module) source() string {
	mainType := "@Main"
	main := `struct.def @Main {
		struct.member @out : !F {llzk.pub}
		` + m.members + `
		function.def @compute(INPUTS) -> !Main FLAGS {
			%self = struct.new : !Main
			PRELUDE ` + m.compute + `
			STORE
			function.return %self : !Main
		}
		function.def @constrain(%self: !Main, INPUTS) CONSTRAINS {
			PRELUDE ` + m.constrain + `
			function.return
		}
	}`
	if m.expressions != "" {
		mainType = "@Template::@Main<[]>"
		main = "poly.template @Template {\n" + m.expressions + "\n" + main + "}"
	}
	store := ""
	if strings.Contains(m.compute, "%out =") {
		store = "struct.writem %self[@out] = %out : !Main, !F"
	}
	return strings.NewReplacer(
		"PRELUDE", scenarioPrelude+"%true = arith.constant true\n",
		"INPUTS", cmp.Or(m.inputs, "%x: !F, %y: !F"),
		"STORE", store,
		"FLAGS", "attributes {function.allow_witness, function.allow_non_native_field_ops}",
		"CONSTRAINS", "attributes {function.allow_constraint, function.allow_non_native_field_ops}",
	).Replace(`
		!F = !felt.type<"bn128">
		!A = !array.type<2 x !F>
		!P = !pod.type<[@v: !F]>
		!Main = !struct.type<` + mainType + `>
		` + m.aliases + `
		module attributes {llzk.lang = "` + cmp.Or(m.language, "test") + `", llzk.main = !Main} {
			` + m.definitions + "\n" + main + `
		}`)
}

func (m module) evaluate(t *testing.T) (*scalar.Circuit, error) {
	t.Helper()
	parsed, err := text.Parse("test.llzk", []byte(m.source()))
	require.NoError(t, err)
	require.NoError(t, verify.Module(parsed))
	opts := m.options
	opts.Main = parsed.Attrs.Get("llzk.main").(ir.TypeAttr).Type.(*ir.StructType)
	opts.Limits = limits.Limits{}.WithDefaults()
	opts.Field, err = field.Named("bn254")
	require.NoError(t, err)
	circuit, err := eval.Evaluate(t.Context(), parsed, opts)
	if err == nil {
		require.NoError(t, circuit.Compute.Check())
		require.NoError(t, circuit.Constrain.Check())
	}
	return circuit, err
}

// functions returns the printed functions of both sides, with the entry of the witness side marked.
func (m module) functions(t *testing.T) (printed []string, circuit *scalar.Circuit) {
	t.Helper()
	circuit, err := m.evaluate(t)
	require.NoError(t, err)
	var all strings.Builder
	require.NoError(t, circuit.Compute.Print(&all, scalar.PrintOptions{}))
	return strings.Split(all.String(), "\n\n"), circuit
}

// requireText compares two texts, without the indentation of their lines.
func requireText(t *testing.T, want, got string) {
	t.Helper()
	lines := func(s string) (trimmed []string) {
		for line := range strings.Lines(strings.TrimSpace(s)) {
			trimmed = append(trimmed, strings.TrimSpace(line))
		}
		return trimmed
	}
	require.Equal(t, lines(want), lines(got))
}

// requireProgram compares all functions. Those of the witness side come first.
func (m module) requireProgram(t *testing.T, want string) {
	t.Helper()
	functions, _ := m.functions(t)
	requireText(t, want, strings.Join(functions, "\n\n"))
}

// requireWitness compares the body of the function for main's @compute.
func (m module) requireWitness(t *testing.T, want string) {
	t.Helper()
	functions, circuit := m.functions(t)
	requireText(t, want, bodyOf(functions[circuit.Compute.Entry]))
}

// requireConstraints compares the body of the function for main's @constrain.
func (m module) requireConstraints(t *testing.T, want string) {
	t.Helper()
	functions, circuit := m.functions(t)
	requireText(t, want, bodyOf(functions[circuit.Constrain.Entry]))
}

func bodyOf(function string) string {
	_, body, _ := strings.Cut(function, "\n")
	return strings.TrimSuffix(strings.TrimSpace(body), "}")
}

// requireRefusal wants an error from evaluation, or else from an Invalid node that a constraint needs.
func (m module) requireRefusal(t *testing.T, reason string) {
	t.Helper()
	circuit, err := m.evaluate(t)
	if err == nil {
		_, err = circuit.Constrain.Slice(scalar.Constraints)
	}
	require.ErrorContains(t, err, reason)
}

func TestExampleOfThePackageComment(t *testing.T) {
	module{inputs: "%v: !A", constrain: `
		%product = scf.for %i = %i0 to %i2 step %i1 iter_args(%sofar = %k2) -> (!F) {
			%element = array.read %v[%i] : !A, !F
			%next = felt.mul %sofar, %element : !F, !F
			scf.yield %next : !F
		}
		%out = struct.readm %self[@out] : !Main, !F
		constrain.eq %out, %product : !F, !F`,
	}.requireConstraints(t, `
		%3 = mul 2, %1
		%4 = mul %3, %2
		%5 = load %0[0]  // self.out
		constrain %5, %4`)
}

func TestFormOfAggregates(t *testing.T) {
	t.Run("they leave no nodes, and a stored one is a snapshot", func(t *testing.T) {
		module{constrain: `
			%a = array.new %x, %k10 : !A
			%p = pod.new {@a = %a} : <[@a: !A]>
			array.write %a[%i0] = %y : !A, !F
			%stored = pod.read %p[@a] : <[@a: !A]>, !A
			constrain.eq %stored, %a : !A, !A`,
		}.requireConstraints(t, `constrain %1, %2`) // and 10 == 10 folds away
	})
	t.Run("a write to a choice goes to each alternative, under its guard", func(t *testing.T) {
		module{compute: `
			%a = array.new %k1, %k1 : !A
			%b = array.new %k2, %k2 : !A
			%c = bool.cmp eq(%x, %y) : !F, !F
			%m = arith.select %c, %a, %b : !A
			array.write %m[%i0] = %x : !A, !F
			%out = array.read %b[%i0] : !A, !F`,
		}.requireWitness(t, `
			%3 = equal %1, %2
			%4 = select %3, 0, 1
			if %3 {
			} else {
			}
			%8 = select %3, %1, 1
			if %4 {
			} else {
			}
			%12 = select %4, %1, 2
			store %0[0], %12  // self.out`)
	})
	t.Run("a read at an index from the witness is a pick", func(t *testing.T) {
		module{compute: `
			%m = array.new %k0, %k1, %y, %k10 : <2,2 x !F>
			%row = cast.toindex %x : !F
			%out = array.read %m[%row, %i0] : <2,2 x !F>, !F`,
		}.requireWitness(t, `
			%3 = to_index.assert %1
			%4 = index %3 of 2, in row 0
			%5 = index 0 of 2, in row %4
			%6 = pick %5 from [0, 1, %2, 10]
			store %0[0], %6  // self.out`)
	})
	t.Run("an unset element is 0 for the witness, and no constraint may need it", func(t *testing.T) {
		const read = `
			%a = array.new : !A
			%unset = array.read %a[%i1] : !A, !F
			%out = felt.sub %unset, %x : !F, !F
		`
		module{compute: read}.requireWitness(t, `
			%3 = sub 0, %1
			store %0[0], %3  // self.out`)
		module{constrain: read + "constrain.eq %out, %y : !F, !F"}.requireRefusal(t, "was never written")
	})
}

func TestArgumentsAreProtected(t *testing.T) {
	const spoil = `function.def @spoil(%a: !A) attributes {function.allow_non_native_field_ops} { PRELUDE
		array.write %a[%i0] = %k10 : !A, !F
		function.return
	}`
	const callSpoil = `
		%a = array.new %x, %y : !A
		function.call @spoil(%a) : (!A) -> ()
		%out = array.read %a[%i0] : !A, !F`
	t.Run("for constraints, a callee may not write", func(t *testing.T) {
		module{definitions: spoil, constrain: callSpoil}.requireRefusal(t, "while a call holds it as an argument")
	})
	t.Run("for the witness, it writes to a copy", func(t *testing.T) {
		module{definitions: spoil, compute: callSpoil}.requireWitness(t, `store %0[0], %1  // self.out`)
	})
	t.Run("an input is read-only for good", func(t *testing.T) {
		module{inputs: "%v: !A", constrain: `array.write %v[%i0] = %k1 : !A, !F`}.
			requireRefusal(t, "an argument is read-only")
	})
	t.Run("the protection ends with the call", func(t *testing.T) {
		module{definitions: `function.def @look(%a: !A) { function.return }`, constrain: `
			%a = array.new %x, %x : !A
			function.call @look(%a) : (!A) -> ()
			array.write %a[%i0] = %y : !A, !F
			%first = array.read %a[%i0] : !A, !F
			constrain.eq %first, %k1 : !F, !F`,
		}.requireConstraints(t, `constrain %2, 1`)
	})
}

func TestFolding(t *testing.T) {
	t.Run("constants and neutral elements", func(t *testing.T) {
		module{constrain: `
			%twelve = felt.add %k10, %k2 : !F, !F
			%times = felt.mul %k1, %x : !F, !F
			%plus = felt.add %times, %k0 : !F, !F
			%over = felt.div %plus, %k1 : !F, !F
			constrain.eq %over, %twelve : !F, !F`,
		}.requireConstraints(t, `constrain %1, 12`)
	})
	t.Run("a shift and a mask are one bit", func(t *testing.T) {
		module{compute: `
			%shifted = felt.shr %x, %k10 : !F, !F
			%out = felt.bit_and %shifted, %k1 : !F, !F`,
		}.requireWitness(t, `
			%3 = shr %1, 10
			%4 = bit %1, 10
			store %0[0], %4  // self.out`)
	})
	t.Run("a division by 0 folds only for the witness", func(t *testing.T) {
		const divide = `%q = felt.div %k1, %k0 : !F, !F`
		module{compute: divide}.requireWitness(t, ``)
		module{constrain: divide}.requireConstraints(t, `%3 = div 1, 0  // can fail`)
	})
}

// foldedDivision constrains a value that folds to true, but comes from a division.
const foldedDivision = `
	%q = felt.div %k1, %x : !F, !F
	%c = bool.cmp eq(%q, %k1) : !F, !F
	%r = bool.or %c, %true
	constrain.eq %r, %true : i1, i1`

func TestTies(t *testing.T) {
	t.Run("what folds away is tied to its fallible operands", func(t *testing.T) {
		// One reach is for the constraint that folds, and one follows every constrain op.
		module{constrain: foldedDivision}.requireConstraints(t, `
			%3 = div 1, %1  // can fail
			%4 = equal %3, 1
			%5 = tie 1, %4
			reach %5
			reach %5`)
	})
	t.Run("a rejected array flows into the result element by element", func(t *testing.T) {
		module{constrain: `
			%q = felt.div %k1, %x : !F, !F
			%a = array.new %y, %y : !A
			%other = array.new %k0, %q : !A
			%m = arith.select %true, %a, %other : !A
			%first = array.read %m[%i0] : !A, !F
			%second = array.read %m[%i1] : !A, !F
			constrain.eq %first, %second : !F, !F`,
		}.requireConstraints(t, `
			%3 = div 1, %1  // can fail
			%4 = tie %2, %3
			%5 = tie %2, %3
			constrain %2, %5
			reach %5`) // each read ties a copy of %a, and the first takes the element without a tie
	})
}

func TestFormOfBranches(t *testing.T) {
	t.Run("what the arms yield and write is selected afterwards", func(t *testing.T) {
		module{compute: `
			%p = pod.new {@v = %k10} : !P
			%c = bool.cmp eq(%x, %y) : !F, !F
			%yielded = scf.if %c -> !F {
				%square = felt.mul %x, %x : !F, !F
				scf.yield %square : !F
			} else {
				pod.write %p[@v] = %x : !P, !F
				scf.yield %y : !F
			}
			%written = pod.read %p[@v] : !P, !F
			%out = felt.add %yielded, %written : !F, !F`,
		}.requireWitness(t, `
			%3 = equal %1, %2
			if %3 {
			  %5 = mul %1, %1
			} else {
			}
			%8 = select %3, 10, %1
			%9 = select %3, %5, %2
			%10 = add %9, %8
			store %0[0], %10  // self.out`)
	})
	t.Run("a constraint stays in its arm", func(t *testing.T) {
		module{constrain: `
			%c = bool.cmp eq(%x, %k0) : !F, !F
			scf.if %c { constrain.eq %y, %k1 : !F, !F }`,
		}.requireConstraints(t, `
			%3 = equal %1, 0
			if %3 {
			  constrain %2, 1
			} else {
			}`)
	})
}

// The state has two values: whether to go on, and %n. The swap adds the two leaves of %a, which come first.
func TestFormOfALoopOnTheWitness(t *testing.T) {
	module{compute: `
		%a = array.new %k1, %k2 : !A
		%last = scf.while (%n = %x) : (!F) -> !F {
			%more = bool.cmp lt(%n, %y) : !F, !F
			scf.condition(%more) %n : !F
		} do {
		^bb0(%m: !F):
			%first = array.read %a[%i0] : !A, !F
			%second = array.read %a[%i1] : !A, !F
			array.write %a[%i0] = %second : !A, !F
			array.write %a[%i1] = %first : !A, !F
			%next = felt.add %m, %k1 : !F, !F
			scf.yield %next : !F
		}
		%out = array.read %a[%i0] : !A, !F`,
	}.requireWitness(t, `
		%3 = less %1, %2
		%4 = var 1
		%5 = var 2
		%6 = var %3
		%7 = var %1
		while %6 {
		  %9 = add %7, 1
		  %10 = less %9, %2
		  %11 = copy %5
		  %12 = copy %4
		  set %6, %10
		  set %7, %9
		  set %4, %11
		  set %5, %12
		}
		store %0[0], %4  // self.out`)
}

// The write stands in a loop in an arm. Both are abandoned, with the code so far, and the array is spilled before.
func TestSpillingStartsARegionOver(t *testing.T) {
	module{aliases: "!Big = !array.type<5000 x !F>", definitions: `
		function.def @square(%v: !F) -> !F { PRELUDE
			%square = felt.mul %v, %v : !F, !F
			function.return %square : !F
		}`, compute: `
		%big = array.new : !Big
		array.write %big[%i2] = %k10 : !Big, !F
		%at = cast.toindex %x : !F
		%c = bool.cmp eq(%x, %y) : !F, !F
		scf.if %c {
			scf.for %i = %i0 to %i1 step %i1 {
				%square = function.call @square(%y) : (!F) -> !F
				array.write %big[%at] = %square : !Big, !F
			}
		}
		%out = array.read %big[%i2] : !Big, !F`,
	}.requireWitness(t, `
		%3 = to_index.assert %1
		%4 = equal %1, %2
		%5 = array 5000
		cell.store %5, 2, 10
		if %4 {
		  %8 = mul %2, %2
		  %9 = index %3 of 5000, in row 0
		  %10 = int.mul %9, 1
		  %11 = int.add %10, 0
		  cell.store %5, %11, %8
		} else {
		}
		%15 = cell.load %5, 2
		store %0[0], %15  // self.out`)
}

func TestArrayIsSpilledUnlessAConstraintNeedsIt(t *testing.T) {
	isSpilled := func(constrained string) bool {
		// One write to 2^17 + 1 elements is too much work.
		circuit, err := module{aliases: "!Big = !array.type<131073 x !F>", constrain: `
			%big = array.new : !Big
			array.write %big[%i2] = %k10 : !Big, !F
			%at = cast.toindex %x : !F
			array.write %big[%at] = %y : !Big, !F
			%element = array.read %big[%i2] : !Big, !F
			constrain.eq %y, ` + constrained + ` : !F, !F`,
		}.evaluate(t)
		require.NoError(t, err)
		nodes := circuit.Constrain.Funcs[circuit.Constrain.Entry].Nodes
		return slices.ContainsFunc(nodes, func(n scalar.Node) bool { return n.Op == scalar.Array })
	}
	require.True(t, isSpilled("%x"))
	require.False(t, isSpilled("%element"))
}

func TestCostlyCallsAreShared(t *testing.T) {
	scale := func(rounds string) module {
		return module{definitions: `
			function.def @scale(%v: !F, %by: !F) -> !F { PRELUDE
				%rounds = arith.constant ` + rounds + ` : index
				scf.for %i = %i0 to %rounds step %i1 {}
				%scaled = felt.mul %v, %by : !F, !F
				function.return %scaled : !F
			}`, compute: `
			%a = function.call @scale(%x, %k2) : (!F, !F) -> !F
			%b = function.call @scale(%a, %k2) : (!F, !F) -> !F
			%c = function.call @scale(%b, %k10) : (!F, !F) -> !F
			%out = function.call @scale(%c, %k2) : (!F, !F) -> !F`}
	}
	scale("1").requireWitness(t, `
		%3 = mul %1, 2
		%4 = mul %3, 2
		%5 = mul %4, 10
		%6 = mul %5, 2
		store %0[0], %6  // self.out`)
	// The first call shows the cost. After that there is one function for each constant.
	scale("200").requireProgram(t, `
		func f0(%0, %1, %2) {  // entry; %0 is a @Main
		  %3 = mul %1, 2
		  call f1(%3)
		  %5 = result 0
		  call f2(%5)
		  %7 = result 0
		  call f1(%7)
		  %9 = result 0
		  store %0[0], %9  // self.out
		}

		func f1(%0) {
		  %1 = mul %0, 2
		  return %1
		}

		func f2(%0) {
		  %1 = mul %0, 10
		  return %1
		}

		func f3(%0, %1, %2) {  // %0 is a @Main
		}`)
}

// The first call is inlined. The one within it is under a branch, and passes even its constant as an operand.
func TestRecursionOnTheWitnessMeetsItself(t *testing.T) {
	module{definitions: `
		function.def @down(%n: !F, %by: !F) -> !F FLAGS {
			%done = bool.cmp lt(%n, %by) : !F, !F
			%rest = scf.if %done -> !F { scf.yield %n : !F } else {
				%less = felt.sub %n, %by : !F, !F
				%deeper = function.call @down(%less, %by) : (!F, !F) -> !F
				scf.yield %deeper : !F
			}
			function.return %rest : !F
		}`, compute: `%out = function.call @down(%x, %k10) : (!F, !F) -> !F`,
	}.requireProgram(t, `
		func f0(%0, %1, %2) {  // entry; %0 is a @Main
		  %3 = less %1, 10
		  if %3 {
		  } else {
		    %6 = sub %1, 10
		    call f1(%6, 10)
		    %8 = result 0
		  }
		  %10 = select %3, %1, %8
		  store %0[0], %10  // self.out
		}

		func f1(%0, %1) {  // recursive
		  %2 = less %0, %1
		  if %2 {
		  } else {
		    %5 = sub %0, %1
		    call f1(%5, %1)
		    %7 = result 0
		  }
		  %9 = select %2, %0, %7
		  return %9
		}

		func f2(%0, %1, %2) {  // %0 is a @Main
		}`)
}

// square defines a struct whose member is the square of its input.
const square = `struct.def @Square {
	struct.member @out : !F {llzk.pub}
	function.def @compute(%in: !F) -> !Square {
		%self = struct.new : !Square
		%square = felt.mul %in, %in : !F, !F
		struct.writem %self[@out] = %square : !Square, !F
		function.return %self : !Square
	}
	function.def @constrain(%self: !Square, %in: !F) {
		%square = felt.mul %in, %in : !F, !F
		%out = struct.readm %self[@out] : !Square, !F
		constrain.eq %out, %square : !F, !F
		function.return
	}
}`

// Main's memory has @out, @first and @second. Each child is computed right in its member.
func TestComponentsShareTheirFunctions(t *testing.T) {
	module{
		aliases:     "!Square = !struct.type<@Square>",
		definitions: square,
		members:     "struct.member @first : !Square\nstruct.member @second : !Square",
		compute: `
			%first = function.call @Square::@compute(%x) : (!F) -> !Square
			%between = struct.readm %first[@out] : !Square, !F
			%second = function.call @Square::@compute(%between) : (!F) -> !Square
			struct.writem %self[@first] = %first : !Main, !Square
			struct.writem %self[@second] = %second : !Main, !Square`,
		constrain: `
			%first = struct.readm %self[@first] : !Main, !Square
			%second = struct.readm %self[@second] : !Main, !Square
			function.call @Square::@constrain(%first, %x) : (!Square, !F) -> ()
			%between = struct.readm %first[@out] : !Square, !F
			function.call @Square::@constrain(%second, %between) : (!Square, !F) -> ()`,
	}.requireProgram(t, `
		func f0(%0, %1, %2) {  // entry; %0 is a @Main
		  %3 = address %0[1]
		  call f1(%3, %1)
		  %5 = load %3[0]
		  %6 = address %0[2]
		  call f1(%6, %5)
		}

		func f1(%0, %1) {  // %0 is a @Square
		  %2 = mul %1, %1
		  store %0[0], %2  // self.out
		}

		func f2(%0, %1, %2) {  // %0 is a @Main
		  %3 = address %0[1]
		  call f3(%3, %1)
		  %5 = load %0[1]  // self.first.out
		  %6 = address %0[2]
		  call f3(%6, %5)
		}

		func f3(%0, %1) {  // %0 is a @Square
		  %2 = mul %1, %1
		  %3 = load %0[0]  // self.out
		  constrain %3, %2
		}`)
}

func TestFaultsOfTheFirstRelease(t *testing.T) {
	asReleased := eval.Options{AsFirstReleased: true}
	t.Run("nothing leads to a division that has folded away", func(t *testing.T) {
		module{constrain: foldedDivision, options: asReleased}.requireConstraints(t, `
			%3 = div 1, %1
			%4 = equal %3, 1`)
	})
	t.Run("a call runs the derived function, which is empty here", func(t *testing.T) {
		m := module{aliases: "!One = !struct.type<@One>", definitions: `
			struct.def @One {
				function.def @compute(%in: !F) -> !One attributes {llzk.derived} {
					%self = struct.new : !One
					function.return %self : !One
				}
				function.def @constrain(%self: !One, %in: !F) attributes {llzk.derived} { function.return }
				function.def @product(%in: !F) -> !One { PRELUDE
					%self = struct.new : !One
					constrain.eq %in, %k1 : !F, !F
					function.return %self : !One
				}
			}`,
			members: "struct.member @one : !One",
			compute: `
				%one = function.call @One::@compute(%x) : (!F) -> !One
				struct.writem %self[@one] = %one : !Main, !One`,
			constrain: `
				%one = struct.readm %self[@one] : !Main, !One
				function.call @One::@constrain(%one, %x) : (!One, !F) -> ()`,
		}
		m.requireConstraints(t, `
			%3 = address %0[1]
			call f3(%3, %1)`)
		m.options = asReleased
		m.requireConstraints(t, `%3 = address %0[1]`)
	})
}
