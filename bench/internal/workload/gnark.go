package workload

import (
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
)

// A definition is a workload written for gnark's frontend. It returns the outputs.
type definition func(api frontend.API, n int, x, y []frontend.Variable) []frontend.Variable

type gnarkCircuit struct {
	Out  []frontend.Variable `gnark:",public"`
	X    []frontend.Variable `gnark:",public"`
	Y    []frontend.Variable `gnark:",public"`
	body *sizedDefinition    `gnark:"-"`
}

type sizedDefinition struct {
	define definition
	n      int
}

func (c *gnarkCircuit) Define(api frontend.API) error {
	for i, out := range c.body.define(api, c.body.n, c.X, c.Y) {
		api.AssertIsEqual(out, c.Out[i])
	}
	return nil
}

// gnarkCircuit returns the circuit with the inputs and the given outputs assigned.
func (w Generated) gnarkCircuit(n int, outputs []*big.Int) *gnarkCircuit {
	variables := func(values []*big.Int) (list []frontend.Variable) {
		for _, v := range values {
			list = append(list, v)
		}
		return list
	}
	in := w.inputs(n)
	return &gnarkCircuit{variables(outputs), variables(in["x"]), variables(in["y"]), &sizedDefinition{w.handWritten, n}}
}

// GnarkRows counts the constraints of the circuit written for gnark's frontend, and fails unless
// they accept the outputs.
func (w Generated) GnarkRows(n int, outputs []*big.Int) (int, error) {
	circuit, prime := w.gnarkCircuit(n, outputs), ecc.BN254.ScalarField()
	assignment, err := frontend.NewWitness(circuit, prime)
	if err != nil {
		return 0, err
	}
	system, err := frontend.Compile(prime, r1cs.NewBuilder, circuit)
	if err != nil {
		return 0, err
	}
	_, err = system.Solve(assignment)
	return system.GetNbConstraints(), err
}

func roundConstant(i int) *big.Int {
	step := new(big.Int).SetUint64(11400714819323198485)
	return step.Mul(step, big.NewInt(int64(i+1)))
}

func fifth(api frontend.API, x frontend.Variable) frontend.Variable {
	square := api.Mul(x, x)
	return api.Mul(square, square, x)
}

func hashChain(api frontend.API, _ int, x, _ []frontend.Variable) []frontend.Variable {
	digest := x[0]
	for _, block := range x[1:] {
		state := [3]frontend.Variable{0, digest, block}
		for r := range 64 {
			for j := range state {
				if j == 0 || r < 4 || r >= 60 {
					state[j] = fifth(api, api.Add(state[j], roundConstant(3*r+j)))
				}
			}
			total := api.Add(state[0], state[1], state[2])
			for j := range state {
				state[j] = api.Add(total, api.Mul(state[j], j+1))
			}
		}
		digest = state[0]
	}
	return []frontend.Variable{digest}
}

func merklePath(api frontend.API, _ int, x, swaps []frontend.Variable) []frontend.Variable {
	node := x[0]
	for i, sibling := range x[1:] {
		left := api.Select(swaps[i], sibling, node)
		right := api.Sub(api.Add(node, sibling), left)
		state := left
		for r := range 110 {
			state = fifth(api, api.Add(state, right, roundConstant(r)))
		}
		node = api.Add(state, left, right)
	}
	return []frontend.Variable{node}
}

func matrixProduct(api frontend.API, n int, x, y []frontend.Variable) (cells []frontend.Variable) {
	for i := range n {
		for j := range n {
			var sum frontend.Variable = 0
			for k := range n {
				sum = api.MulAcc(sum, x[i*n+k], y[k*n+j])
			}
			cells = append(cells, sum)
		}
	}
	return cells
}

func bitRounds(api frontend.API, _ int, x, _ []frontend.Variable) []frontend.Variable {
	xor := func(a, b []frontend.Variable) (bits []frontend.Variable) {
		for i := range 32 {
			bits = append(bits, api.Xor(a[i], b[i]))
		}
		return bits
	}
	a, b := api.ToBinary(x[0], 32), api.ToBinary(x[1], 32)
	for _, key := range x[2:] {
		sum := api.Add(api.FromBinary(slices.Concat(a[8:], a[:8])...), api.FromBinary(b...))
		a = xor(api.ToBinary(sum, 33), api.ToBinary(key, 32))
		b = xor(slices.Concat(b[29:], b[:29]), a)
	}
	return []frontend.Variable{api.FromBinary(a...), api.FromBinary(b...)}
}
