package types_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/types"
)

func TestUnify(t *testing.T) {
	for pair, want := range map[string]bool{
		`!poly.tvar<@T>, !array.type<2 x i1>`:                                 true,
		`!array.type<? x i1>, !array.type<2 x i1>`:                            true,
		`!array.type<@N x i1>, !array.type<2 x i1>`:                           true,
		`!array.type<2 x !poly.tvar<@T>>, !array.type<2,3 x i1>`:              true,
		`!struct.type<@S<[affine_map<(d0) -> (d0)>]>>, !struct.type<@S<[2]>>`: true,
		`!struct.type<@S<[#felt<const 2>]>>, !struct.type<@S<[2]>>`:           true,
		`!struct.type<@S<[@T]>>, !struct.type<@S<[i1]>>`:                      true,
		`!felt.type, !felt.type<"bn128">`:                                     true,
		`!felt.type<"bn254">, !felt.type<"bn128">`:                            false,
		`!felt.type, index`:                                                   false,
		`!array.type<3 x i1>, !array.type<2 x i1>`:                            false,
		`!array.type<2 x i1>, !array.type<2,1 x i1>`:                          false,
		`!array.type<2 x i1>, !array.type<2 x index>`:                         false,
		`!pod.type<[@a: i1]>, !pod.type<[@b: i1]>`:                            false,
		`!struct.type<@S>, !struct.type<@R>`:                                  false,
		`!struct.type<@S<[1]>>, !struct.type<@S<[i1]>>`:                       false,
	} {
		module, err := text.Parse("f.llzk", []byte("function.def private @f("+pair+")"))
		require.NoError(t, err)
		both := module.Child("f").FunctionType().Inputs
		require.Equal(t, want, types.Unify(both[0], both[1]), pair)
		require.Equal(t, want, types.Unify(both[1], both[0]), pair)
	}
}

func TestInfer(t *testing.T) {
	known, unknown := []*ir.Value{{Type: ir.IndexType{}}}, []*ir.Value{{}}
	echo := types.Rule{Dialect: "other", Results: func(op *ir.Op) ([]ir.Type, error) {
		require.NotNil(t, op.Operands[0].Type)
		return []ir.Type{op.Operands[0].Type}, nil
	}}
	inferred, err := types.Infer(&ir.Op{ForeignName: "other.echo", Operands: known}, echo)
	require.NoError(t, err)
	require.Equal(t, []ir.Type{ir.IndexType{}}, inferred)
	for want, op := range map[string]*ir.Op{
		"not known yet": {ForeignName: "other.echo", Operands: unknown},
		"no type rule":  {ForeignName: "felt.sqrt", Operands: known},
		"must be given": {Kind: ir.LLZKNondet, Results: unknown},
		"not an array":  {Kind: ir.ArrayRead},
	} {
		_, err := types.Infer(op, echo)
		require.ErrorContains(t, err, want)
	}
}

func ExampleInfer() {
	module, _ := text.Parse("f.llzk", []byte(`function.def private @f(!array.type<2,3 x !felt.type>)`))
	grid := &ir.Value{Type: module.Child("f").FunctionType().Inputs[0]}
	fmt.Println(types.Infer(&ir.Op{Kind: ir.ArrayExtract, Operands: []*ir.Value{grid, {Type: ir.IndexType{}}}}))
	// Output: [!array.type<3 x !felt.type>] <nil>
}
