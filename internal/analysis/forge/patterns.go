package forge

// This file lists the inputs that are worth a try in any circuit.

import (
	"math/big"
	"math/rand/v2"
)

// A pattern gives the value of each input, by its number. That is an integer, which may still have to be reduced.
type pattern func(input int) *big.Int

const (
	// maxLoneInputs is how many inputs get a pattern in which they alone are zero, and one in which they alone are not.
	maxLoneInputs = 8
	randomRounds  = 6
)

// patterns starts with one that few circuits treat specially: small numbers that descend, so that a quotient or a
// difference of two is not trivial.
func (s *Search) patterns() []pattern {
	count := len(s.inputs)
	small := func(i int) *big.Int { return big.NewInt(int64(7*(count-i) - 4)) }
	all := []pattern{
		small,
		constant(big.NewInt(0)),
		constant(big.NewInt(1)),
		func(i int) *big.Int { return big.NewInt(int64(i + 2)) },
		constant(big.NewInt(4)),
		constant(big.NewInt(-1)), // which is p-1, or the top of a range
		func(i int) *big.Int { return big.NewInt(int64(-1 - i)) },
	}
	for lone := range min(count, maxLoneInputs) {
		all = append(all, except(small, lone, big.NewInt(0)), except(constant(big.NewInt(0)), lone, big.NewInt(1)))
	}
	width := s.state.Prime.BitLen()
	for _, bits := range []int{width - 2, width - 3, 128, 64, 32, 16, 8} {
		power := new(big.Int).Lsh(big.NewInt(1), uint(max(bits, 0)))
		all = append(all, constant(new(big.Int).Sub(power, big.NewInt(1))), except(small, 0, power))
	}
	rng := rand.New(rand.NewPCG(1, 2)) // the search must find the same each time
	for range randomRounds {
		for _, bits := range []int{width - 2, 2, 16, 2 * width} {
			all = append(all, random(rng, bits))
		}
	}
	return all
}

func constant(value *big.Int) pattern { return func(int) *big.Int { return value } }

// except returns a pattern that differs from p in one input.
func except(p pattern, lone int, value *big.Int) pattern {
	return func(i int) *big.Int {
		if i == lone {
			return value
		}
		return p(i)
	}
}

func random(rng *rand.Rand, bits int) pattern {
	return func(int) *big.Int {
		value := new(big.Int)
		for i := range bits {
			value.SetBit(value, i, rng.UintN(2))
		}
		return value
	}
}
