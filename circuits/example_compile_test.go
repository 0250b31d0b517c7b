package circuits_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

const sumSource = `module attributes {llzk.lang, llzk.main = !struct.type<@Sum>} {
  struct.def @Sum {
    struct.member @out : !felt.type {llzk.pub}
    function.def @product(%a: !felt.type, %b: !felt.type) -> !struct.type<@Sum> {
      %self = struct.new : <@Sum>
      %sum = felt.add %a, %b
      struct.writem %self[@out] = %sum : <@Sum>, !felt.type
      %out = struct.readm %self[@out] : <@Sum>, !felt.type
      constrain.eq %out, %sum : !felt.type
      function.return %self : !struct.type<@Sum>
    }
  }
}`

// A template of a library needs no file with a main component.
func ExampleCompile_circom() {
	const library = `pragma circom 2.1.0;
		template Power(n) {
			signal input x;
			signal output out;
			signal powers[n];
			powers[0] <== x;
			for (var i = 1; i < n; i++) {
				powers[i] <== powers[i - 1] * x;
				log("power", i + 1, "is", powers[i]);
			}
			out <== powers[n - 1];
		}`
	ctx := context.Background()
	opts := circuits.Options{Main: "Power(3)", Public: []string{"x"}}
	circuit, err := circuits.Compile(ctx, "power.circom", []byte(library), opts)
	if err != nil {
		log.Fatal(err)
	}
	input := circuits.InputJSON("input", []byte(`{"x": 5}`))
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{Log: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public())
	// Output:
	// power 2 is 25
	// power 3 is 125
	// [125 5]
}

// A module that was changed in memory need not be printed and read again.
func ExampleCompileModule() {
	ctx := context.Background()
	module, err := text.Parse("sum.llzk", []byte(sumSource))
	if err != nil {
		log.Fatal(err)
	}
	addToMultiply := func(op *ir.Op) error {
		if op.Kind == ir.FeltAdd {
			op.Kind = ir.FeltMul
		}
		return nil
	}
	if err := ir.Walk(module, ir.Visitor{Enter: addToMultiply}); err != nil {
		log.Fatal(err)
	}

	circuit, err := circuits.CompileModule(ctx, module, circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	witness, err := circuit.Witness(ctx, circuits.InputJSON("input", []byte("[3, 5]")), circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public())
	// Output: [15]
}

func ExampleOptions_progress() {
	ctx := context.Background()
	opts := circuits.Options{Progress: func(step string) { fmt.Println(step) }}
	circuit, err := circuits.Compile(ctx, "sum.llzk", []byte(sumSource), opts)
	if err != nil {
		log.Fatal(err)
	}
	if _, _, err := circuit.DevSetup(ctx); err != nil {
		log.Fatal(err)
	}
	// Output:
	// evaluating
	// lowering
	// optimizing
	// setting up
}

func ExampleCircuit_Dump() {
	ctx := context.Background()
	circuit, err := circuits.Compile(ctx, "sum.llzk", []byte(sumSource), circuits.Options{Optimization: circuits.O0})
	if err != nil {
		log.Fatal(err)
	}
	if err := circuit.Dump(ctx, os.Stdout, circuits.Rows); err != nil {
		log.Fatal(err)
	}
	// Output: row 0: main.out - main.$arg0 - main.$arg1 == 0  // sum.llzk:9 in main
}
