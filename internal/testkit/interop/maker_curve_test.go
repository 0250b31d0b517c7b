package interop_test

// Points and EdDSA signatures on Baby Jubjub, in the form that EIP-2494 gives the curve.

import (
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/twistededwards"
)

// A point is its x and y.
type point []*big.Int

// timesBase multiplies the base point. gnark-crypto has the same curve with a scaled x, so this asks circomlib.
func (m *maker) timesBase(scalar *big.Int) point {
	return m.apply("babyjub.circom", "BabyPbk()", one(scalar))
}

func (m *maker) point() point { return m.timesBase(m.integer(scalarBits)) }

// packed returns the 256 bits that stand for a point: y, a zero, and whether x is negative.
func (p point) packed() []*big.Int {
	bits := chunks(p[1], 1, 256)
	half := new(big.Int).Rsh(ecc.BN254.ScalarField(), 1)
	if p[0].Cmp(half) > 0 {
		bits[255].SetInt64(1)
	}
	return bits
}

func pointAs(name string) func(*maker, int) signals {
	return func(m *maker, _ int) signals { return signals{name: m.point()} }
}

func (m *maker) pointByCoordinates(int) signals {
	p := m.point()
	return signals{"x": p[:1], "y": p[1:]}
}

func (m *maker) twoPoints(int) signals {
	p, q := m.point(), m.point()
	return signals{"x1": p[:1], "y1": p[1:], "x2": q[:1], "y2": q[1:]}
}

// sign returns a public key A and a signature R, S with S*Base = R + 8*challenge(A, R)*A.
func (m *maker) sign(challenge func(a, r point) *big.Int) (a, r point, s *big.Int) {
	const cofactor = 8
	secret, nonce := m.integer(scalarBits), m.integer(scalarBits)
	a, r = m.timesBase(secret), m.timesBase(nonce)
	s = big.NewInt(cofactor)
	s.Mul(s, challenge(a, r))
	s.Mul(s, secret)
	s.Add(s, nonce)
	curve := twistededwards.GetEdwardsCurve()
	return a, r, s.Mod(s, &curve.Order)
}

// signatureWith signs a field element, with a template that hashes five of them and may take a key.
func signatureWith(file, hash string, key ...[]*big.Int) func(*maker, int) signals {
	return func(m *maker, _ int) signals {
		message := one(m.integer(scalarBits))
		a, r, s := m.sign(func(a, r point) *big.Int {
			inputs := append([][]*big.Int{slices.Concat(r, a, message)}, key...)
			return m.apply(file, hash, inputs...)[0]
		})
		return signals{"enabled": small(1), "Ax": a[:1], "Ay": a[1:], "R8x": r[:1], "R8y": r[1:], "S": one(s), "M": message}
	}
}

// pedersenSignature signs 80 bits. The challenge is a packed point, read as a number.
func (m *maker) pedersenSignature(int) signals {
	message := chunks(m.integer(80), 1, 80)
	a, r, s := m.sign(func(a, r point) *big.Int {
		hash := point(m.apply("pedersen.circom", "Pedersen(592)", slices.Concat(r.packed(), a.packed(), message)))
		challenge := new(big.Int)
		for i, bit := range hash.packed() {
			challenge.SetBit(challenge, i, bit.Bit(0))
		}
		return challenge
	})
	return signals{"msg": message, "A": a.packed(), "R8": r.packed(), "S": chunks(s, 1, 256)}
}
