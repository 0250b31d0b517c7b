package rows

// This file is the vocabulary that the rows of each op are written in. Nothing here restricts its operands: the
// only rows that it adds are defining ones, which give a value a wire.

import (
	"encoding/binary"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

func (m *rowMaker) wire(w r1cs.Wire) expr {
	return expr{terms: m.keep(r1cs.Term{Coeff: field.One, Wire: w})}
}

func (m *rowMaker) constant(c field.Value) expr {
	if c == field.Zero {
		return expr{}
	}
	return expr{terms: m.keep(r1cs.Term{Coeff: c, Wire: r1cs.One})}
}

// number returns the constant n, modulo the prime.
func (m *rowMaker) number(n *big.Int) expr { return m.constant(m.pool.FromBig(n)) }

func (m *rowMaker) one() expr { return m.constant(field.One) }

// truth returns a constant truth value.
func (m *rowMaker) truth(holds bool) expr {
	if holds {
		return m.one()
	}
	return expr{}
}

// scaled returns scale*x.
func (m *rowMaker) scaled(x expr, scale field.Value) expr {
	m.addToSum(x, scale)
	return m.finishSum()
}

func (m *rowMaker) plus(x, y expr) expr {
	m.addToSum(x, field.One)
	m.addToSum(y, field.One)
	return m.finishSum()
}

func (m *rowMaker) minus(x, y expr) expr {
	m.addToSum(x, field.One)
	m.addToSum(y, field.MinusOne)
	return m.finishSum()
}

// total returns the sum of xs.
func (m *rowMaker) total(xs []expr) expr {
	for _, x := range xs {
		m.addToSum(x, field.One)
	}
	return m.finishSum()
}

// flat returns x without a product. That is for a value which several rows will use, so that they share one wire
// for the product.
func (m *rowMaker) flat(x expr) expr { return expr{terms: m.linear(x)} }

// not returns 1 - x. Like and, or and xor, it takes and gives truth values.
func (m *rowMaker) not(x expr) expr { return m.minus(m.one(), x) }

// and returns xy.
func (m *rowMaker) and(x, y expr) expr {
	if bit, areLiterals := m.chooseBit(x, y, expr{}); areLiterals {
		return bit
	}
	return m.mul(x, y)
}

// or returns x + y - xy.
func (m *rowMaker) or(x, y expr) expr {
	flatX, flatY := m.flat(x), m.flat(y)
	if bit, areLiterals := m.chooseBit(flatX, m.one(), flatY); areLiterals {
		return bit
	}
	return m.minus(m.plus(flatX, flatY), m.mul(x, y))
}

// xor returns x + y - 2xy.
func (m *rowMaker) xor(x, y expr) expr {
	flatX, flatY := m.flat(x), m.flat(y)
	if bit, areLiterals := m.chooseBit(flatX, m.not(flatY), flatY); areLiterals {
		return bit
	}
	return m.plus(m.plus(flatX, flatY), m.scaled(m.mul(x, y), m.pool.Int(-2)))
}

// choose returns x if the truth value condition is 1, and y if it is 0.
func (m *rowMaker) choose(condition, x, y expr) expr {
	if c, isConstant := condition.constant(); isConstant && c == field.One {
		return x
	}
	if bit, areLiterals := m.chooseBit(condition, x, y); areLiterals {
		return bit
	}
	chosen := m.blend(condition, x, y)
	if s := m.rangeOf(condition); s.isTruthValue() {
		return m.carryRange(chosen, m.rangeOfAny(x, y).restingOn(s.arm))
	}
	return chosen
}

// blend is the formula of choose: condition*(x - y) + y.
func (m *rowMaker) blend(condition, x, y expr) expr {
	return m.plus(m.mul(condition, m.minus(x, y)), y)
}

// negateIf returns -x if the truth value condition is 1, and else x.
func (m *rowMaker) negateIf(condition, x expr) expr {
	return m.choose(condition, m.scaled(x, field.MinusOne), x)
}

// hint returns a new wire whose honest value is op(x, y), or 0 where op fails. A dishonest prover may put anything
// there, so the caller must add the rows that pin it down.
func (m *rowMaker) hint(op scalar.Op, x, y expr) expr {
	return m.wire(m.hintWires(op, 1, m.linear(x), m.linear(y)))
}

// key spells out the terms of x, for use in a map. It is no hash, so only equal values share a key.
func (m *rowMaker) key(x expr) string {
	var key []byte
	for _, t := range m.linear(x) {
		key = binary.AppendUvarint(key, uint64(t.Wire))
		key = binary.AppendVarint(key, int64(t.Coeff))
	}
	return string(key)
}

// greatestFelt returns p - 1.
func (m *rowMaker) greatestFelt() *big.Int { return offset(m.prime, -1) }

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// allOnes returns the greatest number of the given width in bits.
func allOnes(width int) *big.Int { return offset(powerOfTwo(width), -1) }

// offset returns n + by, as a new number.
func offset(n *big.Int, by int64) *big.Int { return new(big.Int).Add(n, big.NewInt(by)) }
