// Package points stores curve points as .ptau files do, and as llzkc's keys and ceremonies do: x and
// then y, each coordinate in little-endian Montgomery form, and the point at infinity as zeros.
package points

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/consensys/gnark-crypto/parallel"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
)

// A Group is G1 or G2 of a curve. P is gnark-crypto's affine point, which consists of limbs alone.
type Group[P comparable] struct {
	Generator  P
	Modulus    *big.Int // of the base field
	onCurve    func(*P) bool
	inSubgroup func([]P) bool
}

// Size returns the number of bytes of a point.
func (Group[P]) Size() int { return int(unsafe.Sizeof(*new(P))) }

func limbs[P comparable](list []P) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*Group[P]{}.Size()/8)
}

// Encode returns the bytes of some lists of points, one after the other.
func (g Group[P]) Encode(lists ...[]P) []byte {
	count := 0
	for _, list := range lists {
		count += len(list)
	}
	data := make([]byte, 0, count*g.Size())
	for _, list := range lists {
		for _, limb := range limbs(list) {
			data = binary.LittleEndian.AppendUint64(data, limb)
		}
	}
	return data
}

// Decode returns the count points that data consists of, which must be in the subgroup of prime order.
func (g Group[P]) Decode(data []byte, count int) ([]P, error) {
	list, err := g.DecodeOnCurve(data, count)
	if err == nil && !g.inSubgroup(list) {
		return nil, errors.New("a point is outside the subgroup of prime order")
	}
	return list, err
}

// DecodeOnCurve is Decode without the check of the subgroup, which costs more than a proof.
func (g Group[P]) DecodeOnCurve(data []byte, count int) ([]P, error) {
	size := g.Size()
	if count < 0 || len(data) != limits.Product(count, size) {
		return nil, errors.New("the number of points is wrong")
	}
	modulus := g.modulusLimbs()
	list := grow.Make[[]P](count, count)
	var bad atomic.Bool
	parallel.Execute(count, func(start, end int) {
		for i := start; i < end; i++ {
			point, bytes := limbs(list[i:i+1]), data[i*size:]
			for k := range point {
				point[k] = binary.LittleEndian.Uint64(bytes[8*k:])
			}
			if !reduced(point, modulus) || !g.onCurve(&list[i]) {
				bad.Store(true)
				return
			}
		}
	})
	if bad.Load() {
		return nil, errors.New("a point is not on the curve")
	}
	return list, nil
}

func (g Group[P]) modulusLimbs() []uint64 {
	modulus := make([]uint64, (g.Modulus.BitLen()+63)/64)
	bytes := g.Modulus.FillBytes(make([]byte, 8*len(modulus)))
	slices.Reverse(bytes)
	for k := range modulus {
		modulus[k] = binary.LittleEndian.Uint64(bytes[8*k:])
	}
	return modulus
}

// reduced reports whether each coordinate is below the modulus, as gnark-crypto's arithmetic assumes.
func reduced(coordinates, modulus []uint64) bool {
	for ; len(coordinates) > 0; coordinates = coordinates[len(modulus):] {
		k := len(modulus) - 1
		for k > 0 && coordinates[k] == modulus[k] {
			k--
		}
		if coordinates[k] >= modulus[k] {
			return false
		}
	}
	return true
}
