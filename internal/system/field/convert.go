package field

import (
	"encoding/binary"
	"math/big"
	"strconv"
)

// Int returns x modulo the prime.
func (p *Pool) Int(x int64) Value {
	if x >= -p.smallMax && x <= p.smallMax {
		return Value(x)
	}
	return p.FromBig(big.NewInt(x))
}

// FromBig returns x modulo the prime.
func (p *Pool) FromBig(x *big.Int) Value {
	if x.Sign() < 0 || x.Cmp(p.prime) >= 0 {
		x = new(big.Int).Mod(x, p.prime)
	}
	return p.fromUnsigned(limbsOf(x))
}

// FromBytes reads Bytes() little-endian bytes. It refuses the prime and anything greater.
func (p *Pool) FromBytes(b []byte) (v Value, ok bool) {
	var x Limbs
	for i := range p.limbs {
		x[i] = binary.LittleEndian.Uint64(b[8*i:])
	}
	if !less(x, p.modulus) {
		return Zero, false
	}
	return p.fromUnsigned(x), true
}

// AppendBytes appends the unsigned reading as Bytes() little-endian bytes.
func (p *Pool) AppendBytes(b []byte, v Value) []byte {
	var x Limbs
	switch {
	case isNatural(v):
		x[0] = uint64(v)
	case v.IsSmall():
		x = p.unsignedSmall(int64(v))
	default:
		p.decodeTo(&x, p.words[v-firstRef:])
	}
	for _, word := range x[:p.limbs] {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return b
}

// Unsigned returns v as an integer in [0, p).
func (p *Pool) Unsigned(v Value) Limbs {
	if v.IsSmall() {
		return p.unsignedSmall(int64(v))
	}
	return p.decode(p.words[v-firstRef:])
}

// Uint64 returns the low 64 bits of the unsigned reading, and whether it has no others.
func (p *Pool) Uint64(v Value) (low uint64, exact bool) {
	if isNatural(v) {
		return uint64(v), true
	}
	x := p.Unsigned(v)
	return x[0], isWord(&x)
}

// Native returns the limbs of gnark-crypto's element for v, if the field has a Curve.
func (p *Pool) Native(v Value) Limbs {
	var buf Limbs
	return p.widen(p.native(v, &buf))
}

// Big returns v as an integer in [0, p).
func (p *Pool) Big(v Value) *big.Int { return bigOf(p.Unsigned(v)) }

// SignedBig returns v as an integer from -(p-1)/2 to (p-1)/2.
func (p *Pool) SignedBig(v Value) *big.Int {
	x := p.Big(v)
	if p.IsNegative(v) {
		x.Sub(x, p.prime)
	}
	return x
}

// Text returns the unsigned reading in decimal.
func (p *Pool) Text(v Value) string {
	if isNatural(v) {
		return strconv.FormatInt(int64(v), 10)
	}
	return p.Big(v).String()
}

// SignedText returns the signed reading in decimal.
func (p *Pool) SignedText(v Value) string {
	if p.IsNegative(v) {
		magnitude, _ := subtract(p.modulus, p.Unsigned(v))
		return "-" + bigOf(magnitude).String()
	}
	return p.Text(v)
}
