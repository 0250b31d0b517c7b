package bindings_test

import (
	"math/big"
	"testing"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

type path = bindings.Path[int]

var (
	felt    ir.Type = ir.FeltType{}
	unsized ir.Type = &ir.ArrayType{Dims: []ir.Attr{size(2), ir.Wildcard{}}, Elem: felt}
	site            = ir.Position{File: "a.llzk", Line: 3, Column: 7}
)

func size(n int) ir.Attr { return ir.IntAttr{Value: big.NewInt(int64(n)), Type: ir.IndexType{}} }

func array(element ir.Type, sizes ...int) ir.Type {
	t := &ir.ArrayType{Elem: element}
	for _, n := range sizes {
		t.Dims = append(t.Dims, size(n))
	}
	return t
}

func recordName(i int) string { return string(rune('a' + i)) }

// pod names its records a, b, c and so on.
func pod(types ...ir.Type) ir.Type {
	t := &ir.PodType{}
	for i, part := range types {
		t.Records = append(t.Records, ir.Record{Name: recordName(i), Type: part})
	}
	return t
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func create(t testing.TB, kind bindings.Kind, typ ir.Type, read bindings.Reader[int]) path {
	t.Helper()
	shape, err := bindings.NewShape(typ)
	must(t, err)
	return bindings.Create(kind, shape, read)
}

func local(t testing.TB, typ ir.Type) path {
	t.Helper()
	return create(t, bindings.Local, typ, nil)
}
