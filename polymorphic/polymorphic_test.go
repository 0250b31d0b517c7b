package polymorphic_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/polymorphic"
)

const program = `module attributes {llzk.lang} {
  poly.template @T {
    poly.param @N
    poly.param @E
    poly.expr @Size { %n = poly.read_const @N : index poly.yield %n : index }
    struct.def @List {
      struct.member @items : !array.type<@N x !poly.tvar<@E>>
      struct.member @sized : !array.type<@Size x i1>
      struct.member @next : !struct.type<@T::@List<[@N, !pod.type<[@a: !poly.tvar<@E>, @b: !poly.tvar<@E>]>]>>
    }
    function.def private @first(!array.type<@N x !poly.tvar<@E>>) -> !poly.tvar<@E>
  }
  struct.def @Main {
    function.def @compute(%a: !array.type<4 x i1>) {
      function.call @T::@first(%a) : (!array.type<4 x i1>) -> i1
      function.call @T::@first<[5, ?]>(%a) : (!array.type<4 x i1>) -> i1
      function.call @T::@first<[5]>(%a) : (!array.type<4 x i1>) -> i1
      function.return
    }
  }
}`

func parse(source string) *ir.Op {
	module, err := text.Parse("f.llzk", []byte(source))
	if err != nil {
		panic(err)
	}
	return module
}

func structType(module *ir.Op, path []string, args ...ir.Attr) *ir.StructType {
	return &ir.StructType{Name: ir.SymbolRef{Path: path, Root: module}, Args: args}
}

func list(module *ir.Op, args ...ir.Attr) *ir.StructType {
	return structType(module, []string{"T", "List"}, args...)
}

func number(n int64) ir.Attr { return ir.IntAttr{Value: big.NewInt(n), Type: ir.IndexType{}} }

func member(in *polymorphic.Instance, name string) (ir.Type, error) {
	return in.Type(in.Def().Child(name).DeclaredType())
}

func TestOneInstanceForEachArgumentList(t *testing.T) {
	module, bit, evaluations := parse(program), ir.TypeAttr{Type: ir.BoolType{}}, 0
	templates := polymorphic.New(func(*ir.Op, *polymorphic.Instance) (ir.Attr, error) {
		evaluations++
		return number(7), nil
	})
	for _, n := range []ir.Attr{number(2), ir.FeltAttr{Value: big.NewInt(2)}, number(3)} {
		instance, err := templates.Struct(list(module, n, bit))
		require.NoError(t, err)
		sized, err := member(instance, "sized")
		require.NoError(t, err)
		require.Equal(t, "!array.type<7 x i1>", sized.String())
	}
	require.Equal(t, 2, templates.Len())
	require.Equal(t, 2, evaluations)
}

func TestANegativeFeltArgumentIsItsRemainder(t *testing.T) {
	module, bit := parse(program), ir.TypeAttr{Type: ir.BoolType{}}
	templates := polymorphic.New(nil)
	templates.SetPrime(big.NewInt(11))
	instanceFor := func(n ir.Attr) *polymorphic.Instance {
		instance, err := templates.Struct(list(module, n, bit))
		require.NoError(t, err)
		return instance
	}
	negative := instanceFor(ir.FeltAttr{Value: big.NewInt(-8)})
	items, err := member(negative, "items")
	require.NoError(t, err)
	require.Equal(t, "!array.type<3 x i1>", items.String())
	require.Same(t, negative, instanceFor(ir.FeltAttr{Value: big.NewInt(3)}))
	require.NotSame(t, negative, instanceFor(number(-8)), "an index is not reduced")
}

func TestRefusals(t *testing.T) {
	module, bit := parse(program), ir.TypeAttr{Type: ir.BoolType{}}
	templates := polymorphic.New(func(expr *ir.Op, in *polymorphic.Instance) (ir.Attr, error) {
		return in.Constant(ir.SymbolRef{Path: []string{expr.SymbolName()}})
	})
	for _, c := range []struct {
		of           *ir.StructType
		member, want string
	}{
		{structType(module, []string{"T"}), "", "not a struct.def"},
		{list(module, number(1)), "", "takes 2 template arguments, not 1"},
		{list(module, ir.Wildcard{}, bit), "", "not known here"},
		{list(module, bit, bit), "items", "must be a number"},
		{list(module, number(1), number(1)), "items", "must be a type"},
		{list(module, number(1), bit), "sized", "depends on itself"},
	} {
		instance, err := templates.Struct(c.of)
		if err == nil {
			_, err = member(instance, c.member)
		}
		require.ErrorContains(t, err, c.want)
	}
}

func TestTypesThatDoubleAreRefused(t *testing.T) {
	templates, next := polymorphic.New(nil), ir.Type(list(parse(program), number(1), ir.TypeAttr{Type: ir.BoolType{}}))
	for range 30 {
		instance, err := templates.Struct(next.(*ir.StructType))
		require.NoError(t, err)
		next, err = member(instance, "next")
		if err != nil {
			require.ErrorContains(t, err, "parts when written out")
			return
		}
	}
	t.Fatal("a type of 2^30 parts was accepted")
}

func TestFunctionArgumentsAreInferred(t *testing.T) {
	module, templates := parse(program), polymorphic.New(nil)
	caller, err := templates.Struct(structType(module, []string{"Main"}))
	require.NoError(t, err)
	compute := module.Lookup("Main", "compute")
	for i, want := range []string{"@first<[4, i1]>", "@first<[5, i1]>", "takes 2 template arguments, not 1"} {
		instance, err := templates.Function(module.Lookup("T", "first"), compute.Body(0).Ops[i], caller,
			compute.FunctionType().Inputs)
		require.Contains(t, fmt.Sprint(instance, err), want)
	}
}

func TestApplyMaps(t *testing.T) {
	family := parse(`global.def @g : !array.type<affine_map<(d0) -> (d0 * 2)> x i1>`).Child("g").DeclaredType()
	require.False(t, polymorphic.IsConcrete(family))
	applied, err := polymorphic.ApplyMaps(family, func(int, *ir.AffineMap) (dims, syms []int64, ok bool) {
		return []int64{4}, nil, true
	})
	require.NoError(t, err)
	require.Equal(t, "!array.type<8 x i1>", applied.String())
	_, err = polymorphic.ApplyMaps(family, func(int, *ir.AffineMap) (dims, syms []int64, ok bool) {
		return nil, nil, true
	})
	require.ErrorContains(t, err, "takes 1 dimensions")
}
