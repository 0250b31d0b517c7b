package build_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// Each case fills a function of the felt %x, the index %i and the truth value %c.
func TestOps(t *testing.T) {
	const nonNative = "function.allow_non_native_field_ops"
	cases := map[string]struct {
		fill        func(f *build.Block, x, i, c *ir.Value)
		flags, want string
	}{
		"constants": {
			fill: func(f *build.Block, _, _, _ *ir.Value) {
				number(f, -3)
				f.Const(ir.FeltType{}, big.NewInt(4))
				f.Index(-5)
				f.Const(i1, big.NewInt(1))
				f.Add(build.Spec{Kind: ir.StringNew, Attrs: attr("value", ir.StringAttr("a\n"))})
			},
			want: `felt.const -3 : !F  felt.const 4  arith.constant -5 : index  arith.constant true  string.new "a\n"`,
		},
		"felt": {
			fill: func(f *build.Block, x, _, _ *ir.Value) { f.Op(ir.FeltDiv, f.Op(ir.FeltNeg, x), x) },
			want: `%n = felt.neg %x : !F  felt.div %n, %x : !F`,
		},
		"bool": {
			fill: func(f *build.Block, x, _, c *ir.Value) {
				both := f.Op(ir.BoolAnd, f.Compare("le", x, x), c)
				f.Op(ir.BoolAssert, both)
				f.Add(build.Spec{Kind: ir.BoolAssert, Operands: list(c), Attrs: attr("msg", ir.StringAttr("why"))})
			},
			flags: nonNative,
			want:  `%l = bool.cmp le(%x, %x) : !F  %b = bool.and %l, %c  bool.assert %b  bool.assert %c, "why"`,
		},
		"quantifier": {
			fill: func(f *build.Block, x, _, _ *ir.Value) {
				array := f.TypedOp(ir.ArrayNew, build.ArrayOf(felt, 1), x)
				body := f.NewBlock(felt)
				body.End(body.Compare("eq", body.Args()[0], x))
				f.Add(build.Spec{Kind: ir.BoolForall, Operands: list(array), Regions: list(body)})
			},
			flags: nonNative,
			want: `%a = array.new %x : <1 x !F>
				bool.forall %e in %a : <1 x !F> { %q = bool.cmp eq(%e, %x) : !F  bool.yield %q }`,
		},
		"cast": {
			fill: func(f *build.Block, x, _, c *ir.Value) {
				f.Op(ir.CastToIndex, f.TypedOp(ir.CastToFelt, felt, c))
				mode := attr("overflow", ir.StringAttr("sat"))
				f.Add(build.Spec{Kind: ir.CastToIndex, Operands: list(x), Attrs: mode})
			},
			flags: nonNative,
			want:  `%f = cast.tofelt %c : i1, !F  cast.toindex %f : !F  cast.toindex sat %x : !F`,
		},
		"arith": {
			fill: func(f *build.Block, x, i, _ *ir.Value) {
				less := f.Compare("slt", f.Op(ir.ArithAddI, i, i), i)
				f.Op(ir.ArithSelect, less, x, x)
				f.Add(build.Spec{Kind: ir.ArithAddUIExtended, Operands: list(i, i)})
				f.TypedOp(ir.ArithIndexCastUI, index, less)
			},
			want: `%s = arith.addi %i, %i : index  %l = arith.cmpi slt, %s, %i : index  arith.select %l, %x, %x : !F
				arith.addui_extended %i, %i : index, i1  arith.index_castui %l : i1 to index`,
		},
		"array": {
			fill: func(f *build.Block, x, i, _ *ir.Value) {
				matrix := f.TypedOp(ir.ArrayNew, build.ArrayOf(build.ArrayOf(felt, 3), 2))
				f.Op(ir.ArrayWrite, matrix, i, i, x)
				row := f.Op(ir.ArrayExtract, matrix, i)
				f.Op(ir.ArrayInsert, matrix, i, row)
				f.Op(ir.ArrayRead, row, f.Op(ir.ArrayLen, row, i))
			},
			want: `%m = array.new : <2,3 x !F>  array.write %m[%i, %i] = %x : <2,3 x !F>, !F
				%r = array.extract %m[%i] : <2,3 x !F>  array.insert %m[%i] = %r : <2,3 x !F>, <3 x !F>
				%n = array.len %r, %i : <3 x !F>  array.read %r[%n] : <3 x !F>, !F`,
		},
		"affine maps": {
			fill: func(f *build.Block, _, i, _ *ir.Value) {
				size := f.Add(build.Spec{Kind: ir.PolyApplyMap, Operands: list(i), Attrs: attr("map", identityMap())})
				f.Add(build.Spec{
					Kind:        ir.ArrayNew,
					MapOperands: []ir.MapOperands{{Dims: size}},
					Results:     []ir.Type{&ir.ArrayType{Dims: []ir.Attr{identityMap()}, Elem: felt}},
				})
			},
			want: `%n = poly.applymap(%i) affine_map<(d) -> (d)>  array.new{(%n)} : <affine_map<(d) -> (d)> x !F>`,
		},
		"pod": {
			fill: func(f *build.Block, x, i, _ *ir.Value) {
				full := f.TypedOp(ir.PodNew, pair, x, i)
				f.Write(f.TypedOp(ir.PodNew, pair), "b", f.Read(full, "b"))
				only := attr("initializedRecords", ir.ArrayAttr{ir.StringAttr("b")})
				f.Add(build.Spec{Kind: ir.PodNew, Operands: list(i), Attrs: only, Results: []ir.Type{pair}})
			},
			want: `%p = pod.new {@a = %x, @b = %i} : !Pair  %q = pod.new : !Pair  %b = pod.read %p[@b] : !Pair, index
				pod.write %q[@b] = %b : !Pair, index  pod.new {@b = %i} : !Pair`,
		},
		"constrain": {
			fill: func(f *build.Block, x, _, _ *ir.Value) {
				f.Op(ir.ConstrainEq, x, x)
				f.Op(ir.ConstrainIn, f.TypedOp(ir.LLZKNondet, build.ArrayOf(felt, 2)), x)
			},
			flags: "function.allow_constraint",
			want: `constrain.eq %x, %x : !F
				%t = llzk.nondet : !array.type<2 x !F>  constrain.in %t, %x : <2 x !F>, !F`,
		},
		"ram": {
			fill:  func(f *build.Block, _, i, _ *ir.Value) { f.Op(ir.RAMStore, i, f.TypedOp(ir.RAMLoad, felt, i)) },
			flags: "function.allow_witness",
			want:  `%v = ram.load %i : !F  ram.store %i, %v : !F`,
		},
		"if": {
			fill: func(f *build.Block, x, i, c *ir.Value) {
				then, otherwise := f.NewBlock(), f.NewBlock()
				inverse := otherwise.Op(ir.FeltInv, x)
				then.End(x, i)
				otherwise.End(inverse, i)
				f.Op(ir.FeltNeg, f.If(c, then, otherwise)[0])
				f.If(c, f.NewBlock(), nil)
			},
			flags: nonNative,
			want: `%r:2 = scf.if %c -> (!F, index) { scf.yield %x, %i : !F, index }
				else { %v = felt.inv %x : !F  scf.yield %v, %i : !F, index }
				felt.neg %r#0 : !F  scf.if %c {}`,
		},
		"for": {
			fill: func(f *build.Block, x, i, _ *ir.Value) {
				body := f.NewBlock(index, felt)
				body.For(i, body.Args()[0], i, nil, body.NewBlock(index))
				body.End(body.Args()[1])
				f.For(i, i, i, list(x), body)
			},
			want: `scf.for %k = %i to %i step %i iter_args(%s = %x) -> (!F) {
				scf.for %j = %i to %k step %i {}  scf.yield %s : !F }`,
		},
		"while": {
			fill: func(f *build.Block, x, i, c *ir.Value) {
				test, body := f.NewBlock(felt), f.NewBlock(index, felt)
				test.End(c, i, test.Args()[0])
				body.End(body.Args()[1])
				f.Op(ir.FeltNeg, f.While(list(x), test, body)[1])
			},
			want: `%r:2 = scf.while (%a = %x) : (!F) -> (index, !F) { scf.condition(%c) %i, %a : index, !F }
				do { ^bb0(%j: index, %b: !F): scf.yield %b : !F }
				felt.neg %r#1 : !F`,
		},
		"a switch, with a terminator that is added as an op": {
			fill: func(f *build.Block, x, i, _ *ir.Value) {
				fallback, seven := f.NewBlock(), f.NewBlock()
				fallback.End(x)
				seven.Op(ir.ScfYield, number(seven, 7))
				cases := attr("cases", ir.ArrayAttr{ir.IntAttr{Value: big.NewInt(7), Type: index}})
				regions := list(fallback, seven)
				f.Add(build.Spec{Kind: ir.ScfIndexSwitch, Operands: list(i), Attrs: cases, Regions: regions})
			},
			want: `scf.index_switch %i -> !F
				case 7 { %s = felt.const 7 : !F  scf.yield %s : !F } default { scf.yield %x : !F }`,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			b := build.New(line(1), "")
			f := b.Func("f", []ir.Type{felt, index, i1}, nil)
			args := f.Args()
			c.fill(f, args[0], args[1], args[2])
			head := "function.def @f(%x: !F, %i: index, %c: i1) attributes {" + c.flags + "} {\n"
			requireModule(t, b, head+c.want+"\n function.return }")
		})
	}
}

func TestStructs(t *testing.T) {
	b := build.New(line(1), "")
	parent := b.Struct("Parent")
	compute, computed := parent.Compute()
	constrain, constrained := parent.Constrain()
	computeX, constrainX := parent.Input("x", felt, build.Public)

	child := b.Struct("Child")
	child.Input("in", felt)
	child.Member("out", felt, build.Public, build.Signal)

	parent.Member("child", child.Type())
	compute.Write(computed, "child", compute.Call(build.Symbol("Child", "compute"), computeX)[0])
	component := constrain.Read(constrained, "child")
	constrain.Call(build.Symbol("Child", "constrain"), component, constrainX)
	constrain.Op(ir.FeltInv, constrain.Read(component, "out"))

	requireModule(t, b, `
		struct.def @Parent {
			function.def @compute(%x: !F {function.arg_name = "x", llzk.pub}) -> !struct.type<@Parent> {
				%self = struct.new : <@Parent>
				%child = function.call @Child::@compute(%x) : (!F) -> !struct.type<@Child>
				struct.writem %self[@child] = %child : <@Parent>, !struct.type<@Child>
				function.return %self : !struct.type<@Parent>
			}
			function.def @constrain(%self: !struct.type<@Parent>, %x: !F {function.arg_name = "x", llzk.pub})
					attributes {function.allow_non_native_field_ops} {
				%child = struct.readm %self[@child] : <@Parent>, !struct.type<@Child>
				function.call @Child::@constrain(%child, %x) : (!struct.type<@Child>, !F) -> ()
				%out = struct.readm %child[@out] : <@Child>, !F
				felt.inv %out : !F
				function.return
			}
			struct.member @child : !struct.type<@Child>
		}
		struct.def @Child {
			function.def @compute(%in: !F {function.arg_name = "in"}) -> !struct.type<@Child> {
				%self = struct.new : <@Child>
				function.return %self : !struct.type<@Child>
			}
			function.def @constrain(%self: !struct.type<@Child>, %in: !F {function.arg_name = "in"}) {
				function.return
			}
			struct.member @out : !F {llzk.pub, signal}
		}`)
}

func TestGlobals(t *testing.T) {
	b := build.New(line(1), "")
	f := b.Func("f", nil, nil)
	b.Global("table", build.ArrayOf(felt, 2), big.NewInt(3), big.NewInt(4))
	b.Global("size", index, big.NewInt(2))
	f.Op(ir.ArrayRead, f.ReadGlobal(build.Symbol("table")), f.ReadGlobal(build.Symbol("size")))
	requireModule(t, b, `
		function.def @f() {
			%table = global.read @table : !array.type<2 x !F>
			%size = global.read @size : index
			array.read %table[%size] : <2 x !F>, !F
			function.return
		}
		global.def const @table : !array.type<2 x !F> = [3, 4]
		global.def const @size : index = 2`)
}

func TestTemplates(t *testing.T) {
	named := func(name string, others ...ir.NamedAttr) ir.DictAttr {
		return append(attr("sym_name", ir.StringAttr(name)), others...)
	}
	b := build.New(line(1), "")
	template := b.Top().NewBlock()
	b.Top().Add(build.Spec{Kind: ir.PolyTemplate, Attrs: named("T"), Regions: list(template)})
	template.Add(build.Spec{Kind: ir.PolyParam, Attrs: named("N")})

	expr := template.NewBlock()
	readN := build.Spec{Kind: ir.PolyReadConst, Attrs: attr("const_name", build.Symbol("N")), Results: []ir.Type{index}}
	expr.End(expr.Add(readN)...)
	template.Add(build.Spec{Kind: ir.PolyExpr, Attrs: named("Same"), Regions: list(expr)})

	vector := []ir.Type{&ir.ArrayType{Dims: []ir.Attr{build.Symbol("N")}, Elem: felt}}
	signature := attr("function_type", ir.TypeAttr{Type: &ir.FunctionType{Inputs: vector, Results: vector}})
	template.Add(build.Spec{Kind: ir.FunctionDef, Attrs: named("external", signature...), Regions: []*build.Block{nil}})

	f := b.Func("f", list(build.ArrayOf(felt, 3)), nil)
	f.Call(build.Symbol("T", "external"), f.Args()...)
	requireModule(t, b, `
		poly.template @T {
			poly.param @N
			poly.expr @Same { %n = poly.read_const @N : index  poly.yield %n : index }
			function.def @external(!array.type<@N x !F>) -> !array.type<@N x !F>
		}
		function.def @f(%v: !array.type<3 x !F>) {
			function.call @T::@external(%v) : (!array.type<3 x !F>) -> !array.type<3 x !F>
			function.return
		}`)
}

func TestFlagsReachEveryCaller(t *testing.T) {
	b := build.New(line(1), "")
	outer := b.Func("outer", nil, nil)
	outer.Add(build.Spec{Kind: ir.FunctionCall, Attrs: attr("callee", build.Symbol("even")), Results: []ir.Type{}})
	even, odd := b.Func("even", nil, nil), b.Func("odd", nil, nil)
	b.Func("unrelated", nil, nil)
	even.Call(build.Symbol("odd"))
	odd.Call(build.Symbol("even"))
	even.Op(ir.FeltInv, number(even, 1))
	odd.Op(ir.ConstrainEq, number(odd, 1), number(odd, 1))

	module := finish(t, b)
	for name, want := range map[string]bool{"outer": true, "even": true, "odd": true, "unrelated": false} {
		attrs := module.Child(name).Attrs
		require.Equal(t, want, attrs.Has("function.allow_non_native_field_ops"), name)
		require.Equal(t, want, attrs.Has("function.allow_constraint"), name)
		require.False(t, attrs.Has("function.allow_witness"), name)
	}
}

func TestModuleAttributes(t *testing.T) {
	b := build.New(line(1), "mylang", attr("llzk.fields", ir.FieldAttr{Name: "small", Prime: big.NewInt(101)})...)
	b.SetMain(b.Struct("Main").Type())
	want := `{llzk.lang = "mylang", llzk.fields = #felt.field<"small", 101>, llzk.main = !struct.type<@Main>}`
	require.Equal(t, want, finish(t, b).Attrs.String())
}

func TestEqualTypesAreOnePointer(t *testing.T) {
	b := build.New(line(1), "")
	f := b.Func("f", list(build.ArrayOf(felt, 2, 3), build.ArrayOf(felt, 3)), nil)
	row := f.Op(ir.ArrayExtract, f.Args()[0], f.Index(0))
	require.Same(t, f.Args()[1].Type, row.Type)
	require.Same(t, row.Type, f.TypedOp(ir.ArrayNew, build.ArrayOf(felt, 3)).Type)
}

func TestTheCallerMayReuseItsSlicesAndNumbers(t *testing.T) {
	b := build.New(line(1), "")
	f := b.Func("f", []ir.Type{felt}, nil)
	n := big.NewInt(5)
	operands := list(f.Const(felt, n), f.Args()[0])
	results := f.Add(build.Spec{Kind: ir.FeltSub, Operands: operands})
	n.SetInt64(6)
	clear(operands)
	clear(results)
	clear(f.Args())
	requireModule(t, b, `function.def @f(%x: !F) { %n = felt.const 5 : !F  felt.sub %n, %x : !F  function.return }`)
}

func BenchmarkBuild(b *testing.B) {
	const statements, opsPerStatement = 100_000, 5
	b.ReportAllocs()
	for b.Loop() {
		builder := build.New(line(1), "")
		main := builder.Struct("Main")
		main.Member("v", build.ArrayOf(felt, statements))
		_, x := main.Input("x", felt)
		constrain, self := main.Constrain()
		v := constrain.Read(self, "v")
		for i := range statements {
			builder.SetPos(line(i + 2))
			element := constrain.Op(ir.ArrayRead, v, constrain.Index(i))
			constrain.Op(ir.ConstrainEq, element, constrain.Op(ir.FeltAdd, constrain.Op(ir.FeltMul, x, x), x))
			x = element
		}
		_, err := builder.Finish()
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*statements*opsPerStatement), "ns/built-op")
}
