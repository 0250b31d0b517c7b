package build_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A fixture has a function of the felt x and the truth value c, and a struct, both from line 1.
// Its current position is line 2.
type fixture struct {
	b    *build.Builder
	f    *build.Block
	s    *build.Struct
	x, c *ir.Value
}

func newFixture() fixture {
	b := build.New(line(1), "")
	f := b.Func("f", []ir.Type{felt, i1}, nil)
	s := b.Struct("S")
	b.SetPos(line(2))
	return fixture{b: b, f: f, s: s, x: f.Args()[0], c: f.Args()[1]}
}

// Each key is a part of the error that its function must cause, on line 2.
func TestMisuse(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 20_000)
	cases := map[string]func(fixture){
		// Operands and results.
		"felt.add: expected 2 operands, found 1": func(m fixture) { m.f.Op(ir.FeltAdd, m.x) },
		"felt.add: operand 2 is nil":             func(m fixture) { m.f.Op(ir.FeltAdd, m.x, nil) },
		"struct.readm: operand 1 is nil":         func(m fixture) { m.f.Read(nil, "a") },
		"the terminator: operand 1 is nil":       func(m fixture) { m.f.End(nil) },
		"felt.add: operand 2 must be a felt":     func(m fixture) { m.f.Op(ir.FeltAdd, m.x, m.c) },
		"felt.neg: the result has type":          func(m fixture) { m.f.TypedOp(ir.FeltNeg, index, m.x) },
		"array.new: the type of its result":      func(m fixture) { m.f.Op(ir.ArrayNew) },
		"is not an array":                        func(m fixture) { m.f.Op(ir.ArrayRead, m.x) },
		"must hold one string for each value":    func(m fixture) { m.f.TypedOp(ir.PodNew, pair, m.x) },
		"felt.neg: operand 1 is not defined here": func(m fixture) {
			m.b.Func("g", nil, nil).Op(ir.FeltNeg, m.x)
		},
		"felt.inv: operand 1 is not defined here": func(m fixture) { m.f.Op(ir.FeltInv, newFixture().x) },
		"felt.mul: operand 2 is not defined here": func(m fixture) {
			then := m.f.NewBlock()
			inner := number(then, 1)
			m.f.If(m.c, then, nil)
			m.f.Op(ir.FeltMul, m.x, inner)
		},
		"array.new: an element has type": func(m fixture) {
			m.f.TypedOp(ir.ArrayNew, build.ArrayOf(ir.FeltType{}, 1), m.x)
		},
		"arith.select: the last operand has type": func(m fixture) {
			m.f.Op(ir.ArithSelect, m.c, m.x, m.f.Const(ir.FeltType{}, big.NewInt(1)))
		},
		"bool.assert: the condition has type": func(m fixture) { m.f.Op(ir.BoolAssert, m.x) },
		"felt.neg: it takes no MapOperands": func(m fixture) {
			m.f.Add(build.Spec{Kind: ir.FeltNeg, Operands: list(m.x), MapOperands: []ir.MapOperands{{}}})
		},

		// Kinds.
		"unknown op: only ops of LLZK":    func(m fixture) { m.f.Op(ir.Kind(250)) },
		"specification: only ops of LLZK": func(m fixture) { m.f.Op(ir.Specification) },
		"include.from: a module that is":  func(m fixture) { m.b.Top().Op(ir.IncludeFrom) },
		"builtin.module: a module that is": func(m fixture) {
			m.b.Top().Add(build.Spec{Kind: ir.Module, Attrs: attr("llzk.lang", ir.UnitAttr{})})
		},

		// Attributes and types.
		"the attribute value is missing":     func(m fixture) { m.f.Op(ir.FeltConst) },
		"the predicate must be one of":       func(m fixture) { m.f.Compare("<", m.x, m.x) },
		"value is not valid: its number is":  func(m fixture) { m.f.Const(felt, nil) },
		"a constant must be a felt":          func(m fixture) { m.f.Const(pair, big.NewInt(1)) },
		"2 does not fit in i1":               func(m fixture) { m.f.Const(i1, big.NewInt(2)) },
		"number is longer than":              func(m fixture) { m.f.Const(felt, huge) },
		"callee is a symbol with an empty":   func(m fixture) { m.f.Call(build.Symbol()) },
		"a type is not valid: it is nil":     func(m fixture) { m.s.Member("a", build.ArrayOf(nil, 2)) },
		"a dimension is a size from 0":       func(m fixture) { m.s.Input("a", build.ArrayOf(felt, -1)) },
		"attribute llzk.pub is given twice":  func(m fixture) { m.s.Input("a", felt, build.Public, build.Public) },
		"negative or too large":              func(m fixture) { m.b.SetPos(line(-1)) },
		"note is not valid: it is nil, or a": func(m fixture) { m.f.Add(build.Spec{Attrs: attr("note", nil)}) },
		"mapOpGroupSizes follows from": func(m fixture) {
			m.f.Add(build.Spec{Kind: ir.FunctionCall, Attrs: attr("mapOpGroupSizes", ir.DenseI32Attr{9})})
		},
		"parts when written out": func(m fixture) {
			endless := &ir.PodType{Records: []ir.Record{{Name: "a"}}}
			endless.Records[0].Type = endless
			m.s.Member("a", endless)
		},

		// Definitions.
		"@f is defined twice":                   func(m fixture) { m.b.Struct("f") },
		"@g is not defined":                     func(m fixture) { m.f.Call(build.Symbol("g")) },
		"@f is a function.def, not a global":    func(m fixture) { m.f.ReadGlobal(build.Symbol("f")) },
		"expected 2 arguments, found 1":         func(m fixture) { m.f.Call(build.Symbol("f"), m.x) },
		"expected 1 returned value, found 0":    func(m fixture) { m.b.Func("g", nil, []ir.Type{felt}) },
		"is no array, so it takes one value":    func(m fixture) { m.b.Global("g", felt) },
		"has 2 elements, but 0 are given":       func(m fixture) { m.b.Global("g", build.ArrayOf(felt, 2)) },
		"function.def: expected 1 region":       func(m fixture) { m.b.Top().Op(ir.FunctionDef) },
		"an input has no name":                  func(m fixture) { m.s.Input("", felt) },
		"main must be a struct type, not index": func(m fixture) { m.b.SetMain(index) },
		`the input "a" is added twice`: func(m fixture) {
			m.s.Input("a", felt)
			m.s.Input("a", felt)
		},
		"main is set twice": func(m fixture) {
			m.b.SetMain(m.s.Type())
			m.b.SetMain(m.s.Type())
		},
		"constrain.eq: it needs an enclosing function with the attribute function.allow_constraint": func(m fixture) {
			compute, _ := m.s.Compute()
			compute.Op(ir.ConstrainEq, number(compute, 1), number(compute, 2))
		},
		"a call of @g needs an enclosing function with the attribute function.allow_constraint": func(m fixture) {
			g := m.b.Func("g", nil, nil)
			g.Op(ir.ConstrainEq, number(g, 1), number(g, 2))
			compute, _ := m.s.Compute()
			compute.Call(build.Symbol("g"))
		},
		"struct.writem: it needs an enclosing function with the attribute function.allow_witness": func(m fixture) {
			m.s.Member("a", felt)
			constrain, self := m.s.Constrain()
			constrain.Write(self, "a", number(constrain, 1))
		},

		// Blocks.
		"was never given to an op":         func(m fixture) { m.f.NewBlock().Op(ir.ConstrainEq, m.x, m.x) },
		"region 1 must come from NewBlock": func(m fixture) { m.f.If(m.c, m.f, nil) },
		"so it cannot be ended":            func(m fixture) { m.b.Top().End() },
		"scf.condition: expected at least": func(m fixture) { m.f.While(nil, m.f.NewBlock(), m.f.NewBlock()) },
		"the block arguments of scf.for":   func(m fixture) { m.f.For(m.c, m.c, m.c, nil, m.f.NewBlock()) },
		"region 2 is a block that belongs to scf.if already": func(m fixture) {
			both := m.f.NewBlock()
			m.f.If(m.c, both, both)
		},
		"constrain.eq cannot be added to a block that was given to scf.if already": func(m fixture) {
			then := m.f.NewBlock()
			m.f.If(m.c, then, nil)
			then.Op(ir.ConstrainEq, m.x, m.x)
		},
		"constrain.eq cannot be added to a block that was ended at f.src:2:1": func(m fixture) {
			m.f.End()
			m.f.Op(ir.ConstrainEq, m.x, m.x)
		},
		"with results, it needs an else region": func(m fixture) {
			then := m.f.NewBlock()
			then.End(m.x)
			m.f.If(m.c, then, nil)
		},
		"the operands of scf.yield must be of types": func(m fixture) {
			then, otherwise := m.f.NewBlock(), m.f.NewBlock()
			then.End(m.x)
			otherwise.End(m.c)
			m.f.If(m.c, then, otherwise)
		},
		"nested 10000 levels deep": func(m fixture) {
			for range 10_000 {
				m.f = m.f.NewBlock()
			}
		},
	}
	for want, misuse := range cases {
		t.Run(want, func(t *testing.T) {
			m := newFixture()
			misuse(m)
			m.b.SetPos(line(3))
			module, err := m.b.Finish()
			require.Nil(t, module)
			require.ErrorContains(t, err, want)
			located, ok := errors.AsType[*ir.Error](err)
			require.True(t, ok)
			require.Equal(t, line(2), located.Pos)
		})
	}
}

func TestTheFirstErrorStays(t *testing.T) {
	m := newFixture()
	require.NoError(t, m.b.Err())
	standIn := m.f.Call(build.Symbol("missing"))[0]
	first := m.b.Err()
	require.ErrorContains(t, first, "@missing is not defined")
	require.Equal(t, ir.NoneType{}, standIn.Type)

	// Later ops still have as many results as the caller expects.
	then, otherwise := m.f.NewBlock(), m.f.NewBlock()
	then.End(then.Read(standIn, "a"), m.x)
	otherwise.End(m.x, m.x)
	require.Len(t, m.f.If(standIn, then, otherwise), 2)

	_, err := m.b.Finish()
	require.Same(t, first, err)
}

func TestAFinishedModuleDoesNotChange(t *testing.T) {
	for _, change := range []func(fixture){
		func(m fixture) { m.f.Op(ir.FeltNeg, m.x) },
		func(m fixture) { m.f.End() },
		func(m fixture) { m.s.Input("a", felt) },
		func(m fixture) { m.s.Member("a", felt) },
		func(m fixture) { m.b.Struct("T") },
		func(m fixture) { m.b.SetMain(m.s.Type()) },
	} {
		m := newFixture()
		module := finish(t, m.b)
		before := printed(t, module)
		require.Same(t, module, finish(t, m.b))
		change(m)
		require.ErrorContains(t, m.b.Err(), "the module is finished")
		require.Equal(t, before, printed(t, module))
	}
}

// Whatever is asked for, the builder gives an error with a place, or a module that can be read back.
func TestRandomSpecs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := list("value", "predicate", "sym_name", "type", "function_type", "callee", "member_name", "record_name",
		"name_ref", "map", "cases", "initializedRecords", "templateParams", "arg_attrs", "initial_value", "tableOffset")
	accepted := map[ir.Kind]bool{}
	for range 20_000 {
		m := newFixture()
		types := []ir.Type{felt, ir.FeltType{}, index, i1, pair, build.ArrayOf(felt, 1), m.s.Type()}
		var values []*ir.Value
		for _, typ := range types {
			values = append(values, m.f.TypedOp(ir.LLZKNondet, typ))
		}
		attrs := []ir.Attr{
			ir.StringAttr("a"), ir.StringAttr("eq"), build.Symbol("f"), ir.UnitAttr{}, ir.ArrayAttr{}, identityMap(),
			ir.FeltAttr{Value: big.NewInt(1)}, ir.IntAttr{Value: big.NewInt(1)}, ir.TypeAttr{Type: felt}, nil,
		}
		spec := build.Spec{Kind: ir.Kind(random.IntN(int(ir.ScfIndexSwitch) + 2)), Operands: some(random, values, 3)}
		if random.IntN(2) == 0 {
			spec.Results = some(random, types, 1)
			for _, name := range some(random, names, 2) {
				spec.Attrs = append(spec.Attrs, attr(name, attrs[random.IntN(len(attrs))])...)
			}
		}
		if random.IntN(4) == 0 {
			for range 1 + random.IntN(2) {
				region := m.f.NewBlock(some(random, types, 1)...)
				region.End(some(random, values, 1)...)
				spec.Regions = append(spec.Regions, region)
			}
		}
		m.f.Add(spec)
		if _, err := m.b.Finish(); err != nil {
			require.ErrorContains(t, err, "f.src:")
			continue
		}
		finish(t, m.b)
		accepted[spec.Kind] = true
	}
	require.Greater(t, len(accepted), 30, "too few kinds of op were read back to tell much")
}

// some picks from none to most items.
func some[T any](random *rand.Rand, items []T, most int) (picked []T) {
	for range random.IntN(most + 1) {
		picked = append(picked, items[random.IntN(len(items))])
	}
	return picked
}
