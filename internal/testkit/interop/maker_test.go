package interop_test

import (
	"crypto/sha256"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const (
	elementBits = 254 // of the prime
	scalarBits  = 250 // a number of this size is below the order of Baby Jubjub's base point
)

// signals holds the values of a circuit's inputs, by name.
type signals map[string][]*big.Int

func (s signals) json(circuit *circuits.Circuit) []byte {
	return circompeer.Input(circuit, func(name string, index int) *big.Int { return s[name][index] })
}

func one(value *big.Int) []*big.Int { return []*big.Int{value} }

func small(values ...int64) (integers []*big.Int) {
	for _, value := range values {
		integers = append(integers, big.NewInt(value))
	}
	return integers
}

// chunks splits a number into count pieces of the given bits, from the lowest.
func chunks(value *big.Int, bits, count int) []*big.Int {
	base := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	rest := new(big.Int).Set(value)
	pieces := make([]*big.Int, count)
	for i := range pieces {
		rest, pieces[i] = rest.DivMod(rest, base, new(big.Int))
	}
	return pieces
}

// A maker makes the inputs of one test, the same in every run.
type maker struct {
	t         *testing.T
	source    *rand.ChaCha8
	templates map[string]*circuits.Circuit // those that apply has compiled
}

func newMaker(t *testing.T) *maker {
	return &maker{t, rand.NewChaCha8(sha256.Sum256([]byte(t.Name()))), map[string]*circuits.Circuit{}}
}

// integer returns a random number below 2^bits.
func (m *maker) integer(bits int) *big.Int {
	bytes := make([]byte, bits/8+1)
	must(m.source.Read(bytes))
	value := new(big.Int).SetBytes(bytes)
	return value.Rsh(value, uint(8*len(bytes)-bits))
}

// random gives every input of the circuit random numbers below 2^bits.
func (m *maker) random(circuit *circuits.Circuit, bits int) signals {
	input := signals{}
	for _, port := range circuit.Inputs() {
		for range r1cs.Elements(port.Shape) {
			input[port.Name] = append(input[port.Name], m.integer(bits))
		}
	}
	return input
}

func (m *maker) valid(circuit *circuits.Circuit, r recipe, round int) signals {
	input := m.random(circuit, r.bits)
	if r.give != nil {
		maps.Copy(input, r.give(m, round))
	}
	return input
}

func (m *maker) spoiled(circuit *circuits.Circuit, r recipe) signals {
	input := m.valid(circuit, r, 0)
	offset := new(big.Int).Lsh(big.NewInt(1), 250)
	input[r.spoil][0] = offset.Add(offset, input[r.spoil][0])
	return input
}

// apply returns the outputs of one of circomlib's templates, such as a hash, for its input signals in order. llzkc
// computes them, which is safe since they only go into inputs: circom would refuse one with a wrong hash.
func (m *maker) apply(file, template string, inputs ...[]*big.Int) []*big.Int {
	m.t.Helper()
	if m.templates[template] == nil {
		options := circuits.Options{Main: template, Optimization: circuits.O0}
		circuit, err := circuits.CompileFile(m.t.Context(), testenv.NPM(m.t, "circomlib", "circuits", file), options)
		require.NoError(m.t, err)
		m.templates[template] = circuit
	}
	input := circuits.InputByPosition(inputs...)
	witness, err := m.templates[template].Witness(m.t.Context(), input, circuits.WitnessOptions{})
	require.NoError(m.t, err)
	return witness.Public()
}

// nearlyEqual gives a comparison a pair that is in order, equal, or out of order.
func (m *maker) nearlyEqual(round int) signals {
	first := m.integer(31).Int64() + 1
	return signals{"in": small(first, first+1-int64(round))}
}

// bitsOfElement gives the bits of a field element, and first those of the largest.
func (m *maker) bitsOfElement(round int) signals {
	value := m.integer(elementBits)
	if round == 0 {
		value.SetInt64(-1)
	}
	return signals{"in": chunks(value.Mod(value, ecc.BN254.ScalarField()), 1, elementBits)}
}

// ninthRoundConstant gives that of SHA-256.
func (*maker) ninthRoundConstant(int) signals { return signals{"in": small(0xd807aa98)} }
