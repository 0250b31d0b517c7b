package interop_test

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"math/big"
)

// zk-email splits a number of up to 2048 bits like this.
const (
	rsaChunkBits = 121
	rsaChunks    = 17
)

// rsaSignature signs a digest with a new key, of 2048 bits or 1024.
func (m *maker) rsaSignature(round int) signals {
	key := m.rsaKey(2048 >> (round % 2))
	digest := sha256.Sum256(m.integer(scalarBits).Bytes())
	signature := must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:]))
	return signals{
		"message":   chunks(new(big.Int).SetBytes(digest[:]), rsaChunkBits, rsaChunks),
		"signature": chunks(new(big.Int).SetBytes(signature), rsaChunkBits, rsaChunks),
		"modulus":   chunks(key.N, rsaChunkBits, rsaChunks),
	}
}

// rsaKey stands in for rsa.GenerateKey, which cannot be seeded.
func (m *maker) rsaKey(bits int) *rsa.PrivateKey {
	const exponent = 65537
	for {
		p, q := m.prime(bits/2), m.prime(bits/2)
		modulus := new(big.Int).Mul(p, q)
		totient := new(big.Int).Mul(new(big.Int).Sub(p, big.NewInt(1)), new(big.Int).Sub(q, big.NewInt(1)))
		secret := new(big.Int).ModInverse(big.NewInt(exponent), totient)
		if secret != nil {
			return &rsa.PrivateKey{PublicKey: rsa.PublicKey{N: modulus, E: exponent}, D: secret, Primes: []*big.Int{p, q}}
		}
	}
}

// prime returns one whose two highest bits are set, so that the product of two has twice their bits.
func (m *maker) prime(bits int) *big.Int {
	for {
		candidate := m.integer(bits)
		candidate.SetBit(candidate, bits-1, 1)
		candidate.SetBit(candidate, bits-2, 1)
		if candidate.ProbablyPrime(0) {
			return candidate
		}
	}
}
