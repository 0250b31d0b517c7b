package circuits_test

import (
	"context"
	"fmt"
	"log"

	"github.com/llzkc/llzkc/circuits"
)

// The constraint of this circuit holds for -3 as well as for 3, so a prover may choose the output.
func ExampleCircuit_Tamper() {
	const source = `
		template Root() {
			signal input square;
			signal output root <-- 3;
			root * root === square;
		}
		component main = Root();`
	ctx := context.Background()
	circuit, err := circuits.Compile(ctx, "root.circom", []byte(source), circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	input := circuits.InputJSON("input", []byte(`{"square": 9}`))
	for _, changes := range []string{`{"root": -3}`, `{"root": 4}`} {
		_, err := circuit.Tamper(ctx, input, circuits.InputJSON("changes", []byte(changes)), circuits.WitnessOptions{})
		fmt.Println(changes, err)
	}
	// Output:
	// {"root": -3} <nil>
	// {"root": 4} root.circom:5:4: a constraint fails in main
	//   constraint: main.root * main.root == main.square
}
