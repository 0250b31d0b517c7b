package build_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
)

var (
	felt  = ir.FeltType{Field: "bn254"}
	index = ir.IndexType{}
	i1    = ir.BoolType{}
	pair  = &ir.PodType{Records: []ir.Record{{Name: "a", Type: felt}, {Name: "b", Type: index}}}
)

func line(n int) ir.Position { return ir.Position{File: "f.src", Line: n, Column: 1} }

func list[T any](items ...T) []T { return items }

func attr(name string, value ir.Attr) ir.DictAttr { return ir.DictAttr{{Name: name, Value: value}} }

func number(blk *build.Block, n int64) *ir.Value { return blk.Const(felt, big.NewInt(n)) }

// identityMap returns affine_map<(d0) -> (d0)>.
func identityMap() *ir.AffineMap {
	return &ir.AffineMap{NumDims: 1, Results: []*ir.AffineExpr{{Kind: ir.AffineDim}}}
}

func printed(t *testing.T, module *ir.Op) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, text.Print(&out, module))
	return out.String()
}

// finish returns the module, once its text has been read back as the same valid module.
func finish(t *testing.T, b *build.Builder) *ir.Op {
	t.Helper()
	module, err := b.Finish()
	require.NoError(t, err)
	source := printed(t, module)
	again, err := text.Parse("printed.llzk", []byte(source))
	require.NoError(t, err, source)
	require.NoError(t, verify.Module(again))
	require.Equal(t, source, printed(t, again))
	return module
}

// withoutNames prints a module without its locations and the names of its values, and so changes it.
func withoutNames(t *testing.T, module *ir.Op) string {
	t.Helper()
	require.NoError(t, ir.Walk(module, ir.Visitor{
		Enter: func(op *ir.Op) error {
			op.Loc = nil
			return nil
		},
		Define: func(v *ir.Value) error {
			v.Name = ""
			v.Loc = nil
			return nil
		},
	}))
	return printed(t, module)
}

// requireModule demands that the builder makes the module whose body is the given text.
func requireModule(t *testing.T, b *build.Builder, body string) {
	t.Helper()
	source := `!F = !felt.type<"bn254">
		!Pair = !pod.type<[@a: !F, @b: index]>
		module attributes {llzk.lang} {` + body + "}"
	want, err := text.Parse("want.llzk", []byte(source))
	require.NoError(t, err)
	require.Equal(t, withoutNames(t, want), withoutNames(t, finish(t, b)))
}
