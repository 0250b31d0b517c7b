package curves

import (
	"math/big"
	"slices"
	"testing"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"
)

func littleEndian(x *big.Int) []byte {
	data := x.FillBytes(make([]byte, 32))
	slices.Reverse(data)
	return data
}

func TestEncoding(t *testing.T) {
	g, modulus := bn254Curve{}.G1(), bn254.ID.BaseField()
	montgomery := func(x int64) *big.Int { return new(big.Int).Mod(new(big.Int).Lsh(big.NewInt(x), 256), modulus) }
	x, y := montgomery(1), montgomery(2) // the generator
	data := slices.Concat(littleEndian(x), littleEndian(y), make([]byte, 64))
	list := g.List(g.Generator, pointAt(new(bn254.G1Affine)))
	require.Equal(t, data, g.Encode(list))
	decoded, err := g.Decode(data, 2)
	require.NoError(t, err)
	require.Equal(t, list, decoded)

	_, err = g.Decode(data, 1)
	require.ErrorContains(t, err, "number of points")
	for _, bad := range [][2]*big.Int{{y, y}, {new(big.Int).Add(x, modulus), y}, {modulus, modulus}} {
		_, err = g.DecodeOnCurve(slices.Concat(littleEndian(bad[0]), littleEndian(bad[1])), 1)
		require.ErrorContains(t, err, "not on the curve")
	}
}

func TestSubgroup(t *testing.T) {
	outsideBN254 := bn254.GeneratePointNotInG2(bn254.E2{A0: [4]uint64{5}})
	outsideBLS12381 := bls12381.GeneratePointNotInG2(bls12381.E2{A0: fp.NewElement(5)})
	for name, c := range map[string]struct {
		group   Group
		outside Point
	}{
		"G1 of BLS12-381": {bls12381Curve{}.G1(), pointAt(&bls12381.G1Affine{Y: fp.NewElement(2)})}, // of order 3
		"G2 of BLS12-381": {bls12381Curve{}.G2(), pointAt(new(bls12381.G2Affine).FromJacobian(&outsideBLS12381))},
		"G2 of BN254":     {bn254Curve{}.G2(), pointAt(new(bn254.G2Affine).FromJacobian(&outsideBN254))},
	} {
		g := c.group
		for _, count := range []int{1, 200} { // gnark-crypto checks long lists another way
			list := g.List(slices.Repeat([]Point{g.Generator}, count)...)
			list.At(count / 2).Set(c.outside)
			_, err := g.DecodeOnCurve(g.Encode(list), count)
			require.NoError(t, err, name)
			_, err = g.Decode(g.Encode(list), count)
			require.ErrorIs(t, err, ErrNotInSubgroup, name)
		}
	}
}

func TestEachChunkIsCheckedForTheCurve(t *testing.T) {
	const count = 2*quickChunk + 1
	g := bn254Curve{}.G1()
	for _, i := range []int{0, quickChunk - 1, quickChunk, count - 1} {
		data := make([]byte, count*g.PointBytes)
		data[i*g.PointBytes] = 1
		_, err := g.Decode(data, count)
		require.ErrorIs(t, err, ErrNotOnCurve, i)
	}
}
