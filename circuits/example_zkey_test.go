package circuits_test

import (
	"context"
	"fmt"
	"log"

	"github.com/llzkc/llzkc/circuits"
)

// A key from a ceremony of snarkjs proves the witnesses of its circom source.
func ExampleCircuit_OpenZKey() {
	const folder = "../internal/format/zkey/testdata/"
	ctx := context.Background()
	// The key has its own constraints, so there is nothing to optimize.
	opts := circuits.Options{Names: folder + "bn254/kit.sym", Optimization: circuits.O0}
	circuit, err := circuits.CompileFile(ctx, folder+"kit.circom", opts)
	if err != nil {
		log.Fatal(err)
	}
	key, err := circuit.OpenZKey(ctx, folder+"bn254/kit.zkey")
	if err != nil {
		log.Fatal(err)
	}

	input := circuits.InputJSON("input", []byte(`{"n": 35, "factors": [7, 5]}`))
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	proof, err := key.Prove(ctx, witness)
	if err != nil {
		log.Fatal(err)
	}

	deployed, err := circuits.OpenVerifyingKey(folder + "bn254/verification_key.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public(), deployed.Verify(witness.Public(), proof))
	// Output: [1729 35] <nil>
}
