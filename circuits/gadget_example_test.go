package circuits_test

import (
	"context"
	"fmt"
	"log"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"

	"github.com/llzkc/llzkc/circuits"
)

// smallRoot says that A+B has a square root whose double is at most 10.
type smallRoot struct {
	Root   frontend.Variable
	A, B   frontend.Variable `gnark:",public"`
	square *circuits.Gadget
}

func (c *smallRoot) Define(api frontend.API) error {
	outputs, err := c.square.ApplyNamed(api, map[string]frontend.Variable{"x": c.Root, "a": c.A, "b": c.B, "tag": 0})
	if err != nil {
		return err
	}
	api.AssertIsLessOrEqual(outputs["double"][0], 10)
	return circuits.BindPublic(api, c.A, c.B)
}

func ExampleGadget() {
	circuit, err := circuits.CompileFile(context.Background(), "testdata/square.llzk", circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	square, err := circuit.Gadget()
	if err != nil {
		log.Fatal(err)
	}
	prime := ecc.BN254.ScalarField()
	system, err := frontend.Compile(prime, r1cs.NewBuilder, &smallRoot{square: square})
	if err != nil {
		log.Fatal(err)
	}
	provingKey, verifyingKey, err := groth16.Setup(system)
	if err != nil {
		log.Fatal(err)
	}
	for _, root := range []int{3, 2} {
		witness, err := frontend.NewWitness(&smallRoot{Root: root, A: 4, B: 5}, prime)
		if err != nil {
			log.Fatal(err)
		}
		proof, err := groth16.Prove(system, provingKey, witness, backend.WithSolverOptions(square.SolverOption()))
		if err != nil {
			fmt.Println(err)
			continue
		}
		public, err := witness.Public()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("verified:", groth16.Verify(proof, verifyingKey, public) == nil)
	}
	// Output:
	// verified: true
	// testdata/square.llzk:26:7: a constraint fails in main
	//   constraint: main.x * main.x == main.a + main.b
}
