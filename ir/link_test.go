package ir_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
)

func TestDefine(t *testing.T) {
	module, err := text.Parse("f.llzk", []byte(negations))
	require.NoError(t, err)
	global := func(name string) *ir.Op {
		return &ir.Op{Kind: ir.GlobalDef, Attrs: ir.DictAttr{
			{Name: "sym_name", Value: ir.StringAttr(name)},
			{Name: "type", Value: ir.TypeAttr{Type: ir.FeltType{}}},
		}}
	}
	added := global("g")
	require.NoError(t, module.Define(added))
	require.Same(t, added, module.Child("g"))
	require.Same(t, module, added.Parent())

	require.ErrorContains(t, module.Define(global("f")), "@f is defined twice")
	require.ErrorContains(t, module.Define(&ir.Op{Kind: ir.FeltConst}), "needs the attribute sym_name")
	require.ErrorContains(t, module.Child("f").Define(global("h")), "has no body that can hold definitions")
	require.Len(t, module.Body(0).Ops, 2)
	require.NoError(t, verify.Module(module))
}
