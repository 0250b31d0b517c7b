// Consumer proves an embedded circuit, and prints its outputs if the proof verifies.
package main

import (
	"context"
	"embed"
	"encoding/json"
	"log"
	"math/big"
	"os"

	"github.com/llzkc/llzkc/circuits"
)

//go:embed circuit
var files embed.FS

func main() {
	ctx := context.Background()
	circuit, err := circuits.CompileFS(ctx, files, "circuit/circuit.llzk", circuits.Options{})
	check(err)
	provingKey, verifyingKey, err := circuit.DevSetup(ctx)
	check(err)
	witness, err := circuit.Witness(ctx, circuits.InputByName(map[string][]*big.Int{"x": {big.NewInt(4)}}),
		circuits.WitnessOptions{})
	check(err)
	proof, err := provingKey.Prove(ctx, witness)
	check(err)
	check(verifyingKey.Verify(witness.Public(), proof))
	check(json.NewEncoder(os.Stdout).Encode(witness.Outputs()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
