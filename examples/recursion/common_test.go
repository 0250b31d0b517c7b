// These examples verify an llzkc proof inside another gnark circuit, with gnark's std/recursion. Read this file
// first, and then groth16_test.go or plonk_test.go.
//
// The inner circuit is the one that llzkc proves. The outer circuit is written in Go, and holds if its prover knows
// a valid inner proof. The inner one is on BLS12-377 and the outer one on BW6-761, whose numbers are the coordinates
// of BLS12-377's points. That makes the outer circuit small.
package recursion_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/std/algebra/native/sw_bls12377"
	"github.com/consensys/gnark/std/math/emulated"

	"github.com/llzkc/llzkc/circuits"
)

const (
	innerCurve = ecc.BLS12_377
	outerCurve = ecc.BW6_761
)

// The inner curve's numbers and groups, as variables of the outer circuit.
type (
	scalar = sw_bls12377.ScalarField
	g1     = sw_bls12377.G1Affine
	g2     = sw_bls12377.G2Affine
	gt     = sw_bls12377.GT
)

// setUpInner compiles the inner circuit, and makes a development key for it. Its public values are n and the
// claimant, who knows two factors of n.
func setUpInner(ctx context.Context, backend circuits.Backend) *circuits.ProvingKey {
	options := circuits.Options{Backend: backend, Field: "bls12-377"}
	circuit := must(circuits.CompileFile(ctx, "../factors/factors.circom", options))
	provingKey, _, err := circuit.DevSetup(ctx)
	return must(provingKey, err)
}

// innerWitness says that a claimant knows the factors of 3233.
func innerWitness(ctx context.Context, key *circuits.ProvingKey, claimant int) *circuits.Witness {
	input := fmt.Appendf(nil, `{"n": 3233, "claimant": %d, "factors": [53, 61]}`, claimant)
	return must(key.Circuit().Witness(ctx, circuits.InputJSON("input", input), circuits.WitnessOptions{}))
}

// A claim holds the inner proof's public values, as variables of the outer circuit.
type claim [2]frontend.Variable

func claimOf(public []*big.Int) claim { return claim{public[0], public[1]} }

// scalars turns the claim into numbers of the inner field, which gnark's verifiers take.
func (c claim) scalars(api frontend.API) ([]emulated.Element[scalar], error) {
	field, err := emulated.NewField[scalar](api)
	if err != nil {
		return nil, err
	}
	scalars := make([]emulated.Element[scalar], len(c))
	for i, variable := range c {
		element := field.FromBits(api.ToBinary(variable, innerCurve.ScalarField().BitLen())...)
		// These bits can also hold x plus the inner prime, which is another claim and the same inner number.
		field.AssertIsInRange(element)
		scalars[i] = *element
	}
	return scalars, nil
}

// must keeps the examples short. A program would return the error.
func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}
