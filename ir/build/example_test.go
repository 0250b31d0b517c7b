package build_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
	"github.com/llzkc/llzkc/ir/text"
)

// This builds the circuit out = x * y, for a private x and a public y, and proves it.
func Example() {
	felt := ir.FeltType{}
	b := build.New(ir.Position{File: "product.src", Line: 1, Column: 1}, "mylang")
	product := b.Struct("Product")
	b.SetMain(product.Type())
	product.Member("out", felt, build.Public)
	computeX, constrainX := product.Input("x", felt)
	computeY, constrainY := product.Input("y", felt, build.Public)

	b.SetPos(ir.Position{File: "product.src", Line: 2, Column: 3})
	compute, self := product.Compute()
	compute.Write(self, "out", compute.Op(ir.FeltMul, computeX, computeY))

	constrain, self := product.Constrain()
	constrain.Op(ir.ConstrainEq, constrain.Read(self, "out"), constrain.Op(ir.FeltMul, constrainX, constrainY))

	module, err := b.Finish()
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	circuit, err := circuits.CompileModule(ctx, module, circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	input := circuits.InputJSON("request", []byte(`{"x": 6, "y": 7}`))
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	provingKey, verifyingKey, err := circuit.DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	proof, err := provingKey.Prove(ctx, witness)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public(), "verified:", verifyingKey.Verify(witness.Public(), proof) == nil)
	// Output: [42 7] verified: true
}

// This function adds up an array. The loop's body is built first, and the loop is added around it.
func ExampleBlock_For() {
	felt := ir.FeltType{}
	b := build.New(ir.Position{File: "sum.src"}, "") // without a line, no locations are printed
	function := b.Func("sum", []ir.Type{build.ArrayOf(felt, 4)}, []ir.Type{felt})
	array := function.Args()[0]
	zero := function.Const(felt, big.NewInt(0))

	body := function.NewBlock(ir.IndexType{}, felt)
	i, sum := body.Args()[0], body.Args()[1]
	i.Name, sum.Name = "i", "sum"
	body.End(body.Op(ir.FeltAdd, sum, body.Op(ir.ArrayRead, array, i)))

	total := function.For(function.Index(0), function.Index(4), function.Index(1), []*ir.Value{zero}, body)
	function.End(total...)

	module, err := b.Finish()
	if err != nil {
		log.Fatal(err)
	}
	if err := text.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// module attributes {llzk.lang} {
	//   function.def @sum(%0: !array.type<4 x !felt.type>) -> !felt.type {
	//     %1 = felt.const 0
	//     %2 = arith.constant 0 : index
	//     %3 = arith.constant 4 : index
	//     %4 = arith.constant 1 : index
	//     %5 = scf.for %i = %2 to %3 step %4 iter_args(%sum = %1) -> (!felt.type) {
	//       %6 = array.read %0[%i] : <4 x !felt.type>, !felt.type
	//       %7 = felt.add %sum, %6 : !felt.type, !felt.type
	//       scf.yield %7 : !felt.type
	//     }
	//     function.return %5 : !felt.type
	//   }
	// }
}

// An error has the position of the op at fault.
func ExampleBuilder_Finish() {
	b := build.New(ir.Position{File: "typo.src", Line: 1, Column: 1}, "")
	main := b.Struct("Main")
	main.Member("out", ir.FeltType{})
	constrain, self := main.Constrain()

	b.SetPos(ir.Position{File: "typo.src", Line: 7, Column: 5})
	out := constrain.Read(self, "uot")
	constrain.Op(ir.ConstrainEq, out, out)

	_, err := b.Finish()
	fmt.Println(err)
	// Output: typo.src:7:5: struct.readm: @Main has no member @uot
}
