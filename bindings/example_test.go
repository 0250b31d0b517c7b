package bindings_test

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

// feltArray returns the shape of an array of field elements.
func feltArray(sizes ...int64) *bindings.Shape {
	t := &ir.ArrayType{Elem: ir.FeltType{}}
	for _, n := range sizes {
		t.Dims = append(t.Dims, ir.IntAttr{Value: big.NewInt(n), Type: ir.IndexType{}})
	}
	shape, err := bindings.NewShape(t)
	check(err)
	return shape
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	matrix := bindings.Create[string](bindings.Local, feltArray(2, 2), nil)
	check(matrix.Element(1).Element(0).Store("x"))
	fmt.Println(matrix.Leaf(2).Load())
	_, err := matrix.Leaf(3).Load()
	fmt.Println(err)
	// Output:
	// x <nil>
	// the element was never written
}

func ExampleNewShape() {
	shape, err := bindings.NewShape(&ir.PodType{Records: []ir.Record{
		{Name: "count", Type: ir.IndexType{}},
		{Name: "in", Type: feltArray(2, 3).Type()},
	}})
	check(err)
	for i := range shape.Records() {
		name, part := shape.Record(i)
		fmt.Println(name, part.Dims(), part.Leaves())
	}
	// Output:
	// count [] 1
	// in [2 3] 6
}

func ExampleReader() {
	members := bindings.Create(bindings.Storage, feltArray(2, 3), func(offset int) (string, error) {
		fmt.Println("reading", offset)
		return fmt.Sprint("wire", offset), nil
	})
	row := members.Element(1).Copy()
	fmt.Println("copied")
	fmt.Println(row.Element(2).Load())
	// Output:
	// copied
	// reading 5
	// wire5 <nil>
}

func ExamplePath_Select() {
	p := bindings.Create[string](bindings.Local, feltArray(2, 3), nil)
	site := ir.Position{File: "main.llzk", Line: 4, Column: 9}
	row, err := p.Select(site, bindings.Index(1))
	check(err)
	fmt.Println(row.Shape().Type(), "at", row.Offset())
	_, err = row.Select(site, bindings.Index(3))
	fmt.Println(err)
	// Output:
	// !array.type<3 x !felt.type> at 3
	// main.llzk:4:9: index 3 is outside a dimension of size 3
}

func ExamplePath_Walk() {
	argument := bindings.Create[string](bindings.Input, feltArray(2, 2), nil)
	for leaf := range argument.Walk() {
		check(leaf.Store(fmt.Sprint("in", leaf.Offset())))
	}
	fmt.Println(argument.Element(1).Element(0).Load())
	fmt.Println(argument.Leaf(0).Store("again"))
	// Output:
	// in2 <nil>
	// an argument is read-only
}

func ExamplePath_Elements() {
	point := &ir.PodType{Records: []ir.Record{{Name: "x", Type: ir.FeltType{}}, {Name: "y", Type: ir.FeltType{}}}}
	two := ir.IntAttr{Value: big.NewInt(2), Type: ir.IndexType{}}
	shape, err := bindings.NewShape(&ir.ArrayType{Dims: []ir.Attr{two}, Elem: point})
	check(err)
	for element := range bindings.Create[string](bindings.Local, shape, nil).Elements() {
		fmt.Println(element.Offset(), element.Shape().Type())
	}
	// Output:
	// 0 !pod.type<[@x: !felt.type, @y: !felt.type]>
	// 2 !pod.type<[@x: !felt.type, @y: !felt.type]>
}

func ExamplePath_Transfer() {
	matrix := bindings.Create[string](bindings.Local, feltArray(2, 2), nil)
	first, second := matrix.Element(0), matrix.Element(1)
	check(first.Element(0).Store("old"))
	check(second.Transfer(first))
	check(first.Element(0).Store("new"))
	fmt.Println(second.Element(0).Load())
	// Output: old <nil>
}

func ExamplePath_Protect() {
	p := bindings.Create[string](bindings.Local, feltArray(2), nil)
	p.Protect() // a call
	p.Protect() // a call within it
	p.Unprotect()
	fmt.Println(p.Writable())
	p.Unprotect()
	fmt.Println(p.Writable())
	// Output:
	// an aggregate is read-only while a call holds it as an argument
	// <nil>
}

func ExamplePath_Differences() {
	p := bindings.Create[string](bindings.Local, feltArray(1_000_000), nil)
	before := p.Copy()
	check(p.Element(4711).Store("x"))
	fmt.Println(slices.Collect(p.Differences(before)))
	// Output: [4711]
}
