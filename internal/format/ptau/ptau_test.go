package ptau

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(testenv.Root("testdata", "ptau", name+".ptau"))
	require.NoError(t, err)
	return data
}

// readAll reads what a domain of size 4 needs.
func readAll(data []byte) error {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	powers, err := f.ReadPowers(silentMeter(), 4)
	if err != nil {
		return err
	}
	_, err = f.ReadLagrange(silentMeter(), powers)
	return err
}

func silentMeter() *progress.Meter { return progress.Start(context.Background(), "reading", 1) }

// section returns the part of data that is a section.
func section(t *testing.T, data []byte, id uint32) []byte {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	return data[f.sections[id].Offset:][:f.sections[id].Size]
}

// stored returns points of gnark-crypto as files hold them, which is as their limbs.
func stored[Point any](points ...Point) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, points)
	if err != nil {
		panic(err)
	}
	return data
}

func TestFilesOfSnarkjs(t *testing.T) {
	for _, name := range []string{"bn128", "bn128-prepared", "bls12381-prepared"} {
		require.NoError(t, readAll(sample(t, name)), name)
	}
	require.ErrorIs(t, readAll(sample(t, "bn128-new")), errKnownSecret)
}

type countingReader struct {
	io.ReaderAt
	bytes int
}

func (r *countingReader) ReadAt(p []byte, at int64) (int, error) {
	r.bytes += len(p)
	return r.ReaderAt.ReadAt(p, at)
}

func TestOnlyTheNeededPartIsRead(t *testing.T) {
	data := sample(t, "bn128-prepared")
	r := &countingReader{ReaderAt: bytes.NewReader(data)}
	f, err := Open(r, int64(len(data)))
	require.NoError(t, err)
	require.Equal(t, 5, f.Power)
	header := r.bytes
	require.Less(t, header, 256)
	_, err = f.readTau(silentMeter(), 7, 2)
	require.NoError(t, err)
	require.Equal(t, 7*64+2*128, r.bytes-header)
}

func TestTrivialSecrets(t *testing.T) {
	with := func(tau, alpha, beta int64) []byte {
		data := sample(t, "bn128")
		for i := range int64(7) {
			power := new(big.Int).Exp(big.NewInt(tau), big.NewInt(i), nil)
			for id, factor := range map[uint32]int64{tauG1Section: 1, alphaSection: alpha, betaSection: beta} {
				p := new(bn254.G1Affine).ScalarMultiplicationBase(new(big.Int).Mul(power, big.NewInt(factor)))
				copy(section(t, data, id)[64*i:], stored(*p))
			}
			copy(section(t, data, tauG2Section)[128*i:], stored(*new(bn254.G2Affine).ScalarMultiplicationBase(power)))
		}
		copy(section(t, data, betaG2Section), stored(*new(bn254.G2Affine).ScalarMultiplicationBase(big.NewInt(beta))))
		return data
	}
	require.NoError(t, readAll(with(3, 5, 7)))
	for _, s := range [][3]int64{
		{0, 5, 7}, {1, 5, 7}, {-1, 5, 7}, {3, 0, 7}, {3, 1, 7}, {3, 5, 0}, {3, 5, 1}, {3, 5, 5}, {3, 9, 7},
	} {
		require.ErrorIs(t, readAll(with(s[0], s[1], s[2])), errKnownSecret, s)
	}
}

func TestEveryPointIsChecked(t *testing.T) {
	good := sample(t, "bn128")
	for _, s := range []struct {
		id, spares  uint32
		size, count int
	}{
		{tauG1Section, tauG1Section, 64, 7}, {tauG2Section, tauG2Section, 128, 4}, {alphaSection, alphaSection, 64, 4},
		{betaSection, betaSection, 64, 4}, {betaG2Section, tauG2Section, 128, 1},
	} {
		for i := range s.count {
			data := slices.Clone(good)
			point := section(t, data, s.id)[i*s.size:][:s.size]
			point[5] ^= 1
			require.ErrorContains(t, readAll(data), "not on the curve")
			copy(point, section(t, good, s.spares)[20*s.size:]) // a valid point in the wrong place
			require.ErrorContains(t, readAll(data), "damaged", "section %d, point %d", s.id, i)
		}
	}

	data, outside := slices.Clone(good), bn254.MapToCurve2(&bn254.E2{A0: [4]uint64{5}})
	copy(section(t, data, tauG2Section)[128:], stored(outside))
	require.ErrorContains(t, readAll(data), "outside the subgroup")
}

func TestDamagedStructure(t *testing.T) {
	good := sample(t, "bn128")
	for length := range len(good) {
		require.Error(t, readAll(good[:length]), length)
	}
	const powerEnd = 12 + 12 + 4 + 32 + 4
	for bit := range 8 * powerEnd {
		data := slices.Clone(good)
		data[bit/8] ^= 1 << (bit % 8)
		if bit == 8*8 {
			continue // this only drops the last section, the history of the ceremony
		}
		require.Error(t, readAll(data), bit)
	}
	twice := append(slices.Clone(good), tauG1Section, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	binary.LittleEndian.PutUint32(twice[8:], binary.LittleEndian.Uint32(twice[8:])+1)
	require.ErrorContains(t, readAll(twice), "section 2 twice")
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"bn128", "bn128-new", "bls12381-prepared"} {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if readAll(data) == nil {
			require.True(t, bytes.HasPrefix(data, []byte("ptau")))
		}
	})
}
