package rows

import (
	"encoding/binary"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// This file is the vocabulary that gadgets are written in. A truth value is an expr that is 0 or 1.

func (l *lowering) wire(w r1cs.Wire) expr { return expr{terms: l.term(w)} }

func (l *lowering) constant(c field.Value) expr {
	if c == field.Zero {
		return expr{}
	}
	return expr{terms: l.keep(r1cs.Term{Coeff: c, Wire: r1cs.One})}
}

func (l *lowering) number(n *big.Int) expr { return l.constant(l.pool.FromBig(n)) }

func (l *lowering) one() expr { return l.constant(field.One) }

func (l *lowering) plus(x, y expr) expr {
	l.add(x, field.One)
	return l.scaled(y, field.One)
}

func (l *lowering) minus(x, y expr) expr {
	l.add(x, field.One)
	return l.scaled(y, field.MinusOne)
}

// flat returns x without a product, for a value that several rows will use.
func (l *lowering) flat(x expr) expr { return expr{terms: l.linear(x)} }

func (l *lowering) not(x expr) expr { return l.minus(l.one(), x) }

func (l *lowering) or(x, y expr) expr { return l.minus(l.plus(l.flat(x), l.flat(y)), l.mul(x, y)) }

func (l *lowering) xor(x, y expr) expr {
	return l.plus(l.plus(l.flat(x), l.flat(y)), l.scaled(l.mul(x, y), l.pool.Int(-2)))
}

func (l *lowering) choose(condition, x, y expr) expr {
	if c, known := condition.constant(); known && c == field.One {
		return x
	}
	return l.plus(l.mul(condition, l.minus(x, y)), y)
}

// hint returns a wire whose honest value is op(x, y). A dishonest prover may put anything there.
func (l *lowering) hint(op scalar.Op, x, y expr) expr {
	return l.wire(l.hintWires(op, 1, l.linear(x), l.linear(y)))
}

// key returns a string that only equal values share.
func (l *lowering) key(x expr) string {
	var key []byte
	for _, t := range l.linear(x) {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(t.Wire)), int64(t.Coeff))
	}
	return string(key)
}

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func offset(n *big.Int, by int64) *big.Int { return new(big.Int).Add(n, big.NewInt(by)) }
