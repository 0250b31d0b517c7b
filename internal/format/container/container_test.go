package container_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/container"
)

func sample(t *testing.T) (container.Format, []byte) {
	format := container.Format{Name: "sample", Magic: "SAMPLE\r\n", Version: 2}
	var file bytes.Buffer
	require.NoError(t, format.Write(&file, container.Digest{1, 2}, []byte("first"), nil, []byte("third")))
	return format, file.Bytes()
}

func TestRoundTrip(t *testing.T) {
	format, data := sample(t)
	format.Version++ // a later release reads it too
	file, err := format.Read(data, 3)
	require.NoError(t, err)
	require.Equal(t, &container.File{Version: 2, Digest: container.Digest{1, 2},
		Sections: [][]byte{[]byte("first"), {}, []byte("third")}}, file)
}

func TestEveryCutAndFlipIsRefused(t *testing.T) {
	format, data := sample(t)
	for i := range data {
		_, err := format.Read(data[:i], 3)
		require.Error(t, err, "cut at %d", i)
		for bit := range 8 {
			flipped := slices.Clone(data)
			flipped[i] ^= 1 << bit
			_, err := format.Read(flipped, 3)
			require.Error(t, err, "bit %d of byte %d", bit, i)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	format, data := sample(t)
	withByte := func(at int, value byte) []byte {
		body := slices.Clone(data[:len(data)-4])
		body[at] = value
		return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
	}
	for want, data := range map[string][]byte{
		"not a sample file":        withByte(0, 'X'),
		"upgrade llzkc":            withByte(8, 3),
		"wrong number of sections": withByte(44, 4),
		"a section is cut short":   withByte(55, 0xff),
		"bytes follow":             withByte(48, 4),
	} {
		_, err := format.Read(data, 3)
		require.ErrorContains(t, err, want)
	}
}
