package circuits_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/llzkc/llzkc/circuits"
)

func Example() {
	ctx := context.Background()
	circuit, err := circuits.CompileFile(ctx, "testdata/square.llzk", circuits.Options{Backend: circuits.PLONK})
	if err != nil {
		log.Fatal(err)
	}
	provingKey, verifyingKey, err := circuit.DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	input := circuits.InputJSON("request", []byte(`{"x": 3, "a": 4, "b": 5, "tag": 77}`))
	witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	proof, err := provingKey.Prove(ctx, witness)
	if err != nil {
		log.Fatal(err)
	}
	public := witness.Public()
	fmt.Println(public, "verified:", verifyingKey.Verify(public, proof) == nil)

	public[0].SetInt64(4)
	_, isFalse := errors.AsType[*circuits.FalseError](verifyingKey.Verify(public, proof))
	fmt.Println(public, "false:", isFalse)
	// Output:
	// [3 9 27 81 6 4 5 77] verified: true
	// [4 9 27 81 6 4 5 77] false: true
}
