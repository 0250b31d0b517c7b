package zkey

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// must is for steps that other packages test.
func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// A kit is a folder of testdata.
type kit string

const bn254Kit, bls12381Kit kit = "bn254", "bls12381"

func forEachKit(t *testing.T, test func(*testing.T, kit)) {
	for _, k := range []kit{bn254Kit, bls12381Kit} {
		t.Run(string(k), func(t *testing.T) { test(t, k) })
	}
}

func (k kit) read(name string) []byte {
	return must(os.ReadFile(filepath.Join("testdata", string(k), name)))
}

func (k kit) rows() *r1cs.System { return must(iden3.ReadR1CS(k.read("kit.r1cs"))) }

func (k kit) parts() parts { return split(k.read("kit.zkey")) }

func open(data []byte) (*File, error) {
	return Open(bytes.NewReader(data), int64(len(data)), limits.Limits{})
}

func load(data []byte) (*Key, error) {
	file, err := open(data)
	if err != nil {
		return nil, err
	}
	return file.Load()
}

func bytesOf(t *testing.T, key *Key) []byte {
	var file bytes.Buffer
	require.NoError(t, key.Write(&file))
	return file.Bytes()
}

// parts holds the sections of a file by their type, to be changed.
type parts map[uint32][]byte

func split(data []byte) parts {
	p := parts{}
	for kind, section := range must(frame().Read(bytes.NewReader(data), int64(len(data)))) {
		p[kind] = must(section.ReadPart(0, section.Size))
	}
	return p
}

func (p parts) join() []byte {
	data := append([]byte("zkey"), numbers(1, uint32(len(p)))...)
	for _, kind := range slices.Sorted(maps.Keys(p)) {
		data = slices.Concat(data, numbers(kind, uint32(len(p[kind])), 0), p[kind])
	}
	return data
}

func numbers(list ...uint32) []byte { return must(binary.Append(nil, binary.LittleEndian, list)) }

func littleEndian(x *big.Int, width int) []byte {
	digits := x.FillBytes(make([]byte, width))
	slices.Reverse(digits)
	return digits
}

// baseBytes returns the width of an element of the base field.
func (p parts) baseBytes() int { return int(p[headerSection][0]) }

// setCount sets count i of the header: 0 for the wires, 1 for the public values, and 2 for the domain.
func (p parts) setCount(i int, count uint32) {
	copy(p[headerSection][4+p.baseBytes()+4+32+4*i:], numbers(count))
}

// single returns the bytes of one of the header's points.
func (p parts) single(name string) []byte {
	rest := p[headerSection][4+p.baseBytes()+4+32+12:]
	for _, other := range []string{"alpha1", "beta1", "beta2", "gamma2", "delta1", "delta2"} {
		size := 2 * p.baseBytes() * int(other[len(other)-1]-'0')
		if other == name {
			return rest[:size]
		}
		rest = rest[size:]
	}
	panic(name)
}

// terms returns the bytes of each term. Those of the kit end with three binding rows.
func (p parts) terms() [][]byte { return slices.Collect(slices.Chunk(p[termSection][4:], 44)) }

func (p parts) setTerms(terms [][]byte) {
	p[termSection] = append(numbers(uint32(len(terms))), slices.Concat(terms...)...)
}

// term returns the bytes of a term, with a coefficient times 2^512.
func term(prime *big.Int, side, row, wire uint32, coefficient int64) []byte {
	stored := new(big.Int).Lsh(big.NewInt(coefficient), 512)
	return append(numbers(side, row, wire), littleEndian(stored.Mod(stored, prime), 32)...)
}
