package circuits_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/llzkc/llzkc/circuits"
)

func ExampleKeyFolder() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "keys")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	folder := circuits.KeyFolder{Path: dir}

	// Once: make the keys, and store them with their circuit, as "llzkc setup" does.
	made, _, err := compileFactors().DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := folder.Save(ctx, made); err != nil {
		log.Fatal(err)
	}

	// In each process that proves: open the folder. The source is not needed.
	key, err := folder.Open(ctx, circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	input := circuits.InputJSON("input", []byte(`{"n": 35, "factors": [5, 7]}`))
	witness, err := key.Circuit().Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	proof, err := key.Prove(ctx, witness)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key.VerifyingKey().Verify(witness.Public(), proof))
	// Output: <nil>
}
