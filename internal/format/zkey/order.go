package zkey

import (
	"bytes"
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// A file numbers each row by the power of snarkjs's root of unity at which it lies. In a key from snarkjs, that is the
// row's number in the circuit. But the points of a key from gnark were made with row i at the i-th power of gnark's
// root, and on BLS12-381 that is another root. The file of such a key has the rows scattered over its domain. Provers
// do not mind. A Key undoes it, so that it can be compared with its circuit.
//
// The binding rows show which order a file has. snarkjs has added them since its first release with .zkey files.

// A numbering gives each row of a domain another number, by multiplying with an odd number.
type numbering struct{ multiplier, domain uint32 }

func (n numbering) of(row uint32) uint32 { return row * n.multiplier & (n.domain - 1) }

// numberingOfCircuit returns the numbering from the rows of the file to those of the circuit.
func (k *Key) numberingOfCircuit() numbering {
	n := numbering{multiplier: 1, domain: uint32(k.Domain)}
	if k.factors.IsInGnarksOrder {
		n.multiplier = k.Curve.RootExponent(k.Domain)
	}
	return n
}

// numberingOfFile is the inverse of numberingOfCircuit.
func (k *Key) numberingOfFile() numbering {
	n := k.numberingOfCircuit()
	inverse := new(big.Int).ModInverse(big.NewInt(int64(n.multiplier)), big.NewInt(1<<32))
	n.multiplier = uint32(inverse.Uint64())
	return n
}

// circuitHashBytes is the size of what the history starts with, a hash of the key before any contribution.
const circuitHashBytes = 64

var errUnbound = errors.New("the key lacks the binding rows that snarkjs adds after a circuit's own, so a proof " +
	"could verify for other public values; use a key from 'snarkjs groth16 setup'")

// orderRows gives the terms of a file the numbers of the circuit's rows, sorts them, and counts the rows.
//
// The right order is the one that ends with the binding rows. In a tiny domain both may. So gnark's is tried first
// if the circuit's hash is all zeros, which is what [FromGnark] writes for lack of one.
func (k *Key) orderRows() error {
	lacksHash := bytes.HasPrefix(k.history, make([]byte, circuitHashBytes))
	k.setOrder(lacksHash)
	if k.findBindingRows() == nil {
		return nil
	}
	k.setOrder(!lacksHash)
	return k.findBindingRows()
}

// setOrder renumbers and sorts the terms. Each row stays at its place in the domain.
func (k *Key) setOrder(isGnarks bool) {
	toFile := k.numberingOfFile()
	k.factors.IsInGnarksOrder = isGnarks
	toCircuit := k.numberingOfCircuit()
	terms := k.factors.Terms
	isSorted := true
	for i, t := range terms {
		terms[i].Factor = 2*toCircuit.of(toFile.of(t.Row())) + t.Side()
		isSorted = isSorted && (i == 0 || terms[i-1].Factor <= terms[i].Factor)
	}
	if !isSorted { // snarkjs writes them sorted, but the format does not ask for that
		slices.SortStableFunc(terms, func(s, t curves.Term) int { return cmp.Compare(s.Factor, t.Factor) })
	}
}

// findBindingRows requires that the last terms are the binding rows, and takes all rows before for the circuit's.
func (k *Key) findBindingRows() error {
	terms := k.factors.Terms
	start := len(terms) - k.bindingRows()
	if start < 0 {
		return errUnbound
	}
	firstRow := terms[start].Row()
	if start > 0 && terms[start-1].Row() == firstRow {
		return errUnbound
	}
	one := residueOf(storedOne(k.Curve.ID().ScalarField()))
	for i, t := range terms[start:] {
		wire := uint32(i)
		if t.Factor != 2*(firstRow+wire) || t.Wire != wire || k.factors.Coefficients[t.Coefficient] != one {
			return errUnbound
		}
	}
	k.rows = int(firstRow)
	return nil
}
