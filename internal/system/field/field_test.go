package field_test

import (
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
)

func named(t *testing.T, name string) *field.Field {
	f, err := field.Named(name)
	require.NoError(t, err)
	return f
}

func TestNamed(t *testing.T) {
	const (
		bn       = "21888242871839275222246405745257275088548364400416034343698204186575808495617"
		grumpkin = "21888242871839275222246405745257275088696311157297823662689037894645226208583"
	)
	for _, want := range []struct {
		name, prime string
		bits, bytes int
		curve       ecc.ID
	}{
		{"bn128", bn, 254, 32, ecc.BN254},
		{"bn254", bn, 254, 32, ecc.BN254},
		{"grumpkin", grumpkin, 254, 32, ecc.UNKNOWN},
		{"goldilocks", "18446744069414584321", 64, 8, ecc.UNKNOWN},
		{"babybear", "2013265921", 31, 8, ecc.UNKNOWN},
		{"koalabear", "2130706433", 31, 8, ecc.UNKNOWN},
		{"mersenne31", "2147483647", 31, 8, ecc.UNKNOWN},
		{"bls12-381", bls12381.Modulus().String(), 255, 32, ecc.BLS12_381},
		{"bls12-377", bls12377.Modulus().String(), 253, 32, ecc.BLS12_377},
		{"bw6-761", bw6761.Modulus().String(), 377, 48, ecc.BW6_761},
	} {
		f := named(t, want.name)
		f.Prime().SetInt64(0)
		require.Equal(t, []any{want.prime, want.bits, want.bytes, want.curve},
			[]any{f.Prime().String(), f.Bits(), f.Bytes(), f.Curve()}, want.name)
	}
	_, err := field.Named("pallas")
	require.ErrorIs(t, err, field.ErrUnknownName)
}

// The primes are those in the headers of the .r1cs files that circom 2.2.3 writes.
func TestParseKnowsCircomsNames(t *testing.T) {
	for name, prime := range map[string]string{
		"bn128":      "21888242871839275222246405745257275088548364400416034343698204186575808495617",
		"bls12377":   "8444461749428370424248824938781546531375899335154063827935233455917409239041",
		"bls12381":   "52435875175126190479447740508185965837690552500527637822603658699938581184513",
		"goldilocks": "18446744069414584321",
		"grumpkin":   "21888242871839275222246405745257275088696311157297823662689037894645226208583",
		"pallas":     "28948022309329048855892746252171976963363056481941560715954676764349967630337",
		"vesta":      "28948022309329048855892746252171976963363056481941647379679742748393362948097",
		"secq256r1":  "115792089210356248762697446949407573530086143415290314195533631308867097853951",
	} {
		f, err := field.Parse(name)
		require.NoError(t, err)
		require.Equal(t, prime, f.Prime().String(), name)
	}
	_, err := field.Parse("secq256k1")
	require.ErrorIs(t, err, field.ErrUnknownName)
}

func TestNewRefuses(t *testing.T) {
	for _, n := range []int64{-7, 0, 1, 2, 9, 100, 561} {
		_, err := field.New(big.NewInt(n))
		require.ErrorContains(t, err, "not an odd prime")
	}
	_, err := field.New(primeNear(field.MaxBits, 1))
	require.ErrorContains(t, err, "385 bits")
}

func TestNativeIsGnarksElement(t *testing.T) {
	for name, element := range map[string]func(*big.Int) []uint64{
		"bn254":    func(x *big.Int) []uint64 { return new(bn254.Element).SetBigInt(x)[:] },
		"bls12381": func(x *big.Int) []uint64 { return new(bls12381.Element).SetBigInt(x)[:] },
		"bls12377": func(x *big.Int) []uint64 { return new(bls12377.Element).SetBigInt(x)[:] },
		"bw6761":   func(x *big.Int) []uint64 { return new(bw6761.Element).SetBigInt(x)[:] },
	} {
		pool := named(t, name).NewPool()
		for _, x := range samples(pool.Prime()) {
			var want field.Limbs
			copy(want[:], element(x))
			require.Equal(t, want, pool.Native(pool.FromBig(x)), "%s: %s", name, x)
		}
	}
}
