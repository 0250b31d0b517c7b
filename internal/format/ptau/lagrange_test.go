package ptau

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"testing"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

func open(t *testing.T, data []byte) *File {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	return f
}

// eachPreparedSection calls test with a fresh copy of a file, and the four points of one section that readAll uses.
func eachPreparedSection(t *testing.T, test func(t *testing.T, f *File, id uint32, data []byte, points [][]byte)) {
	for _, name := range []string{"bn128-prepared", "bls12381-prepared"} {
		for id := uint32(12); id <= 15; id++ {
			t.Run(fmt.Sprint(name, "/", id), func(t *testing.T) {
				data := sample(t, name)
				f := open(t, data)
				group, _ := f.groupOf(id - preparedOffset)
				test(t, f, id, data, slices.Collect(slices.Chunk(section(t, data, id), group.PointBytes))[3:7])
			})
		}
	}
}

func scaled(t *testing.T, f *File, id uint32, points []byte, factor int64) []byte {
	group, arithmetic := f.groupOf(id - preparedOffset)
	list, err := group.Decode(points, len(points)/group.PointBytes)
	require.NoError(t, err)
	list, err = arithmetic.Scale(silentMeter(), list, big.NewInt(factor))
	require.NoError(t, err)
	return group.Encode(list)
}

func TestWrongPreparedPointsAreRefused(t *testing.T) {
	eachPreparedSection(t, func(t *testing.T, f *File, id uint32, data []byte, points [][]byte) {
		block := section(t, data, id)[3*len(points[0]):][:4*len(points[0])]
		good := slices.Clone(block)
		refused := func(why string, changed ...[]byte) {
			t.Helper()
			copy(block, slices.Concat(changed...))
			require.ErrorContains(t, readAll(data), fmt.Sprintf("section %d: %s", id, why))
			copy(block, good)
		}
		const misfit = "its prepared points do not fit its powers"
		refused(misfit, points[1], points[0])
		refused(misfit, points[0], points[3], points[2], points[1]) // the order of the other root of unity
		refused(misfit, scaled(t, f, id, good, 2))                  // the right form of another list
		refused(misfit, make([]byte, len(good)))
		for i, point := range points {
			refused(misfit, slices.Concat(points[:i]...), scaled(t, f, id, point, -1))
		}
		refused("a point is not on the curve", []byte{good[0] ^ 1})
		require.NoError(t, readAll(data))
	})
}

// plusOutside adds a point of an order that is coprime to the subgroup's, to a stored point.
func plusOutside[P any, PP interface {
	*P
	Add(a, b *P) *P
}](t *testing.T, point []byte, outside P) {
	var p P
	_, err := binary.Decode(point, binary.LittleEndian, &p)
	require.NoError(t, err)
	copy(point, stored(*PP(&p).Add(&p, &outside)))
}

func TestPreparedPointsOutsideTheSubgroupAreRefused(t *testing.T) {
	eachPreparedSection(t, func(t *testing.T, f *File, id uint32, data []byte, points [][]byte) {
		isBN254, isG2 := f.Curve.ID() == bn254.ID, id-preparedOffset == tauG2Section
		switch {
		case isBN254 && isG2:
			outside := bn254.GeneratePointNotInG2(bn254.E2{A0: [4]uint64{5}})
			plusOutside(t, points[2], *new(bn254.G2Affine).FromJacobian(&outside))
		case isG2:
			outside := bls12381.GeneratePointNotInG2(bls12381.E2{A0: fp.NewElement(5)})
			plusOutside(t, points[2], *new(bls12381.G2Affine).FromJacobian(&outside))
		case isBN254:
			t.Skip("every point of the curve is in G1")
		default:
			// This one has order 3, so a random sum would miss it one time in three.
			plusOutside(t, points[2], bls12381.G1Affine{Y: fp.NewElement(2)})
		}
		require.ErrorContains(t, readAll(data), fmt.Sprintf("section %d: a point is outside the subgroup", id))
	})
}

func TestShortPreparedSectionsAreRefused(t *testing.T) {
	eachPreparedSection(t, func(t *testing.T, f *File, id uint32, data []byte, points [][]byte) {
		at, size := f.sections[id].Offset, int64(7*len(points[0])-1)
		binary.LittleEndian.PutUint64(data[at-8:], uint64(size))
		data = slices.Concat(data[:at+size], data[at+f.sections[id].Size:])
		require.ErrorContains(t, readAll(data), fmt.Sprintf("section %d has the wrong size", id))
	})
}

func TestComputedLagrangeFormIsThatOfSnarkjs(t *testing.T) {
	for _, name := range []string{"bn128-prepared", "bls12381-prepared"} {
		prepared, unprepared := open(t, sample(t, name)), open(t, sample(t, name))
		delete(unprepared.sections, tauG2Section+preparedOffset)
		require.False(t, unprepared.Prepared())
		for domain := 1; domain <= 1<<prepared.Power; domain *= 2 {
			powers, err := prepared.ReadPowers(silentMeter(), domain)
			require.NoError(t, err)
			var forms [2]curves.Lagrange
			for i, f := range []*File{prepared, unprepared} {
				forms[i], err = f.ReadLagrange(silentMeter(), powers)
				require.NoError(t, err)
			}
			require.Equal(t, forms[0], forms[1], "%s, domain %d", name, domain)
		}
	}
}
