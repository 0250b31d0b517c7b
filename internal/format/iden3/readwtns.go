package iden3

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// ReadWitness reads a .wtns file over the field of coefficients, into a scratch pool made from it.
// The caller checks the number of values. The values are secret, so no error quotes one.
func ReadWitness(data []byte, coefficients *field.Pool) (r1cs.Assignment, error) {
	sections, err := witnessFrame().split(data)
	if err != nil {
		return r1cs.Assignment{}, err
	}
	count, err := readWitnessHeader(sections[headerSection], coefficients.Field)
	if err != nil {
		return r1cs.Assignment{}, err
	}
	body := sections[valueSection]
	width := coefficients.Bytes()
	if count*uint64(width) != uint64(len(body)) {
		return r1cs.Assignment{}, fmt.Errorf("the header counts %d values, but they take %d bytes, not %d each",
			count, len(body), width)
	}
	// Room for every value spares the pool its growth. What small values leave untouched takes no memory.
	a := r1cs.Assignment{Pool: coefficients.Scratch(int(count) + 1), Values: make([]field.Value, count)}
	for wire := range a.Values {
		value, isReduced := a.Pool.FromBytes(body[wire*width:])
		if !isReduced {
			return r1cs.Assignment{}, fmt.Errorf("the value of wire %d is not below the field's prime", wire)
		}
		a.Values[wire] = value
	}
	// With 0 there, all zeros would satisfy every row.
	if count == 0 || !a.Pool.Equal(a.Values[r1cs.One], field.One) {
		return r1cs.Assignment{}, errors.New("wire 0 must hold the constant 1")
	}
	return a, nil
}

func readWitnessHeader(section []byte, f *field.Field) (count uint64, _ error) {
	c := cursor{rest: section}
	prime, width, err := c.prime()
	if err != nil {
		return 0, err
	}
	count = c.uint32()
	if err := c.endHeader(); err != nil {
		return 0, err
	}
	if prime.Cmp(f.Prime()) != 0 {
		return 0, fmt.Errorf("the witness is over the prime %s, but the circuit is over %s", prime, f.Prime())
	}
	return count, checkWidth(f, width)
}
