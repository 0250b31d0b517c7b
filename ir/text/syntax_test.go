package text_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/stretchr/testify/require"
)

// inFunction puts body on line 2 of a function with arguments of the usual types.
func inFunction(body string) string {
	return "function.def @f(%x: !felt.type, %i: index, %b: i1, %a: !array.type<2,3 x !felt.type>) {\n" + body +
		"\nfunction.return\n}"
}

func opsOf(module *ir.Op, kind ir.Kind) (found []*ir.Op) {
	for _, op := range allOps(module) {
		if op.Kind == kind {
			found = append(found, op)
		}
	}
	return found
}

func everyOp(t *testing.T) string {
	src, err := os.ReadFile("testdata/every_op.llzk")
	require.NoError(t, err)
	return strings.ReplaceAll(string(src), "\r\n", "\n")
}

func TestEveryOpPrintsAsWritten(t *testing.T) {
	src := everyOp(t)
	module := parse(t, src)
	require.Equal(t, src, printed(t, module))
	for kind := ir.Specification; kind.String() != ir.Unknown.String(); kind++ {
		require.NotEmpty(t, opsOf(module, kind), "%s", kind)
	}
}

func TestOtherSpellings(t *testing.T) {
	for written, canonical := range map[string]string{
		`%r = felt.const 0x1F <"bn128">`:            `%r = felt.const 31 : <"bn128">`,
		`%r = felt.const 010 : !felt.type`:          `%r = felt.const 10`,
		`%r = felt.add %x, %x`:                      `%r = felt.add %x, %x : !felt.type, !felt.type`,
		`%r = arith.constant 1 : i1`:                `%r = arith.constant true`,
		`%r = cast.toindex assert %x`:               `%r = cast.toindex %x : !felt.type`,
		`%r = struct.new : !struct.type<@"S"<[]>>`:  `%r = struct.new : <@S>`,
		`%r = struct.new : <@S<[true, 2 : index]>>`: `%r = struct.new : <@S<[1 : i1, 2]>>`,
		`%r = "bool.cmp"(%x, %x) <{predicate = #bool<cmp le>}> : (!felt.type, !felt.type) -> i1`:                                                                                                 `%r = bool.cmp le(%x, %x) : !felt.type, !felt.type`,
		`%r = "arith.cmpi"(%i, %i) <{predicate = 6 : i64}> : (index, index) -> i1`:                                                                                                               `%r = arith.cmpi ult, %i, %i : index`,
		`%r = "cast.tofelt"(%i) <{overflow = #cast<overflow sat>}> : (index) -> !felt.type`:                                                                                                      `%r = cast.tofelt sat %i : index, !felt.type`,
		`"function.call"(%x, %i, %i) <{callee = @g, mapOpGroupSizes = array<i32: 2>, numDimsPerMap = array<i32: 1>, operandSegmentSizes = array<i32: 1, 2>}> : (!felt.type, index, index) -> ()`: `function.call @g(%x) {(%i)[%i]} : (!felt.type) -> ()`,
		`"scf.index_switch"(%i) <{cases = array<i64: 4>}> ({}, {}) : (index) -> ()`:                                                                                                              `case 4 {`,
		`%r = poly.applymap(%i) affine_map<(n) -> (-(n + 1) - 2 * n)>`:                                                                                                                           `%r = poly.applymap(%i) affine_map<(d0) -> ((d0 + 1) * -1 + 2 * d0 * -1)>`,
	} {
		module := parse(t, inFunction(written))
		require.Contains(t, printed(t, module), " "+canonical+"\n")
		requireFixedPoint(t, module)
	}
}

func TestSpecificationsLeaveTheirNeighbours(t *testing.T) {
	for _, spec := range []string{
		`verif.assert %b`, `smt.reset`, `smt.set_info "status" sat`, `smt.yield loc("a":1:2)`,
		`%s = smt.int.add %x, %x`, `smt.check sat {} unknown {} unsat {}`, `"verif.prove"(%b) : (i1) -> ()`,
		`%s = builtin.unrealized_conversion_cast %x : !felt.type to !smt.int`,
	} {
		for _, neighbour := range []string{
			`constrain.eq %x, %x : !felt.type`, `"constrain.eq"(%x, %x) : (!felt.type, !felt.type) -> ()`,
			`%r = felt.neg %x`, `%p, %q = function.call @g() : () -> (i1, i1)`,
			`%r:2 = function.call @g() : () -> (i1, i1)`,
		} {
			for _, gap := range []string{" ", "\n"} {
				module := parse(t, inFunction(spec+gap+neighbour))
				ops := module.Child("f").Body(0).Ops
				require.Len(t, ops, 3, "%s %s", spec, neighbour)
				require.Equal(t, ir.Specification, ops[0].Kind)
				require.Contains(t, neighbour, ops[1].Name())
				requireFixedPoint(t, module)
			}
		}
	}
}

func TestAliasesAndLocations(t *testing.T) {
	module := parse(t, `#early = loc("a.circom":3:4 to :9)
module attributes {llzk.lang} {
  global.def @g : !row = [1, 2] loc(#call)
  global.def @h : !array.type<2 x !F> loc(unknown)
}
!row = !array.type<2 x !F>
!F = !felt.type<"bn128">
#call = loc(callsite(fused<"x">[unknown, "name"(#early)] at "b.circom":7:8))`)
	g, h := module.Child("g"), module.Child("h")
	require.Same(t, g.DeclaredType(), h.DeclaredType())
	require.Equal(t, "bn128", g.Attrs.Get("initial_value").(ir.ArrayAttr)[1].(ir.FeltAttr).Field)
	require.Equal(t, "f.llzk:3:3", g.Pos.String())
	source, ok := g.Source()
	require.True(t, ok)
	require.Equal(t, "a.circom:3:4", source.String())
	_, ok = h.Source()
	require.False(t, ok)
	requireFixedPoint(t, module)
}

func TestValuesAndOperandGroups(t *testing.T) {
	module := parse(t, inFunction(`%r:2 = function.call @g(%x) {(%i)[%i, %i], ()} : (!felt.type) -> (i1, i1)
scf.if %r#1 { %n = felt.neg %x } else { %n = felt.neg %x }`))
	f, call, branch := module.Child("f"), opsOf(module, ir.FunctionCall)[0], opsOf(module, ir.ScfIf)[0]
	x, i := f.Body(0).Args[0], f.Body(0).Args[1]
	plain, groups := call.SplitOperands()
	require.Equal(t, []*ir.Value{x}, plain)
	require.Equal(t, []ir.MapOperands{{Dims: []*ir.Value{i}, Syms: []*ir.Value{i, i}},
		{Dims: []*ir.Value{}, Syms: []*ir.Value{}}}, groups)
	require.Same(t, call.Results[1], branch.Operands[0])
	require.Same(t, call, branch.Operands[0].Op())
	require.Equal(t, 8, f.NumValues())
	last := branch.Body(1).Ops
	require.Equal(t, 7, last[0].Results[0].ID())
	require.Equal(t, ir.ScfYield, last[1].Kind)
	require.Same(t, f, last[1].Function())
}

func TestSymbolsResolveFromTheirRoot(t *testing.T) {
	const body = `struct.def @S {} module @m { global.def @g : !struct.type<@S> }`
	library := parse(t, `module attributes {llzk.lang} {`+body+`}`)
	main := parse(t, `module attributes {llzk.lang} {`+body+`
include.from "lib.llzk" as @lib
global.def @imported : !struct.type<@lib::@S<[]>>
module @own attributes {llzk.lang} {`+body+`} }`)
	require.Nil(t, main.Lookup("lib", "S"))
	main.Child("lib").SetIncluded(library)
	typeOf := func(path ...string) *ir.StructType { return main.Lookup(path...).DeclaredType().(*ir.StructType) }
	require.Same(t, main.Child("S"), typeOf("m", "g").Name.Resolve())
	require.Same(t, main.Lookup("own", "S"), typeOf("own", "m", "g").Name.Resolve())
	require.True(t, ir.Equal(typeOf("imported"), typeOf("lib", "m", "g")))
	require.False(t, ir.Equal(typeOf("m", "g"), typeOf("lib", "m", "g")))
}

func TestDamagedInputGetsAnOrdinaryError(t *testing.T) {
	words := strings.Split(everyOp(t), " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		damaged := append([]string(nil), words...)
		at := random.IntN(len(words))
		switch random.IntN(3) {
		case 0:
			damaged = damaged[:at]
		case 1:
			damaged[at] = words[random.IntN(len(words))]
		default:
			damaged[at] = damaged[at][:random.IntN(len(damaged[at])+1)]
		}
		module, err := text.Parse("f.llzk", []byte(strings.Join(damaged, " ")))
		if err == nil {
			requireFixedPoint(t, module)
		} else {
			require.NotContains(t, err.Error(), "internal error")
		}
	}
}
