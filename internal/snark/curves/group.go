package curves

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/big"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"golang.org/x/sys/cpu"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
)

// A limb is one word of a large number.
const (
	limbBits  = 64
	limbBytes = limbBits / 8
)

// A Group is G1 or G2 of a curve.
//
// It stores points as the files of snarkjs do, and as llzkc's keys and ceremonies do: x and then y, each in
// little-endian Montgomery form, and the point at infinity as zeros. gnark-crypto holds them in memory that way.
type Group struct {
	Generator Point
	// PointBytes is the size of a stored point.
	PointBytes int
	// New returns a list of points at infinity.
	New func(count int) Points

	modulus    *big.Int          // the prime of the base field, which the coordinates are made of
	inSubgroup func(Points) bool // for points that are on the curve
}

func newGroup[P comparable, PP affine[P]](id ecc.ID, generator P, inSubgroup func([]P) bool) Group {
	// G1 of BN254 is its whole curve, but gnark-crypto's check of a long list would still add each point 32 times.
	_, isWholeCurve := any(generator).(bn254.G1Affine)
	return Group{
		Generator:  pointAt[P, PP](&generator),
		PointBytes: int(unsafe.Sizeof(generator)),
		New: func(count int) Points {
			list := grow.Make[[]P](count, count)
			return pointsAt[P, PP](&list)
		},
		modulus:    id.BaseField(),
		inSubgroup: func(list Points) bool { return isWholeCurve || inSubgroup(sliceOf[P](list)) },
	}
}

// Join returns a new list with copies of the points of some lists.
func (g Group) Join(lists ...Points) Points {
	joined := g.New(totalLen(lists))
	rest := joined.limbs()
	for _, list := range lists {
		rest = rest[copy(rest, list.limbs()):]
	}
	return joined
}

func totalLen(lists []Points) (count int) {
	for _, list := range lists {
		count += list.Len()
	}
	return count
}

// List returns a new list with copies of some points.
func (g Group) List(points ...Point) Points {
	list := g.New(len(points))
	for i, p := range points {
		list.At(i).Set(p)
	}
	return list
}

// Encode returns the stored form of some lists of points, one after the other.
func (g Group) Encode(lists ...Points) []byte {
	data := make([]byte, 0, totalLen(lists)*g.PointBytes)
	for _, list := range lists {
		for _, limb := range list.limbs() {
			data = binary.LittleEndian.AppendUint64(data, limb)
		}
	}
	return data
}

// The faults that stored points can have.
var (
	ErrNotOnCurve    = errors.New("a point is not on the curve")
	ErrNotInSubgroup = errors.New("a point is outside the subgroup of prime order")
)

// Decode returns the count points that data consists of. They must be in the subgroup of prime order.
func (g Group) Decode(data []byte, count int) (Points, error) {
	list, err := g.DecodeOnCurve(data, count)
	if err != nil {
		return nil, err
	}
	if !g.inSubgroup(list) {
		return nil, ErrNotInSubgroup
	}
	return list, nil
}

// DecodeOnCurve is Decode without the check of the subgroup, which for a proving key costs more than a proof.
func (g Group) DecodeOnCurve(data []byte, count int) (Points, error) {
	if count < 0 || len(data) != limits.Product(count, g.PointBytes) {
		return nil, errors.New("the number of points is wrong")
	}
	list := g.New(count)
	if err := fillLimbs(bytes.NewReader(data), list.limbs()); err != nil {
		return nil, err
	}
	if err := g.checkOnCurve(list); err != nil {
		return nil, err
	}
	return list, nil
}

func (g Group) checkOnCurve(list Points) error {
	limbs := list.limbs()
	limbsPerPoint := g.PointBytes / limbBytes
	modulus := limbsOf(g.modulus)
	var foundBadPoint atomic.Bool
	inParallel(list.Len(), quickChunk, func(from, to int) {
		for i := from; i < to; i++ {
			if !areReduced(limbs[i*limbsPerPoint:][:limbsPerPoint], modulus) || !list.isOnCurve(i) {
				foundBadPoint.Store(true)
				return
			}
		}
	})
	if foundBadPoint.Load() {
		return ErrNotOnCurve
	}
	return nil
}

// fillLimbs reads little-endian limbs straight into their memory.
func fillLimbs(r io.Reader, limbs []uint64) error {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(limbs))), len(limbs)*limbBytes)
	if _, err := io.ReadFull(r, memory); err != nil {
		return err
	}
	if cpu.IsBigEndian {
		readLimbs(limbs, memory)
	}
	return nil
}

// readLimbs fills limbs from the start of little-endian data.
func readLimbs(limbs []uint64, data []byte) {
	for k := range limbs {
		limbs[k] = binary.LittleEndian.Uint64(data[k*limbBytes:])
	}
}

// limbsOf returns the limbs of x, the lowest first.
func limbsOf(x *big.Int) []uint64 {
	limbs := make([]uint64, (x.BitLen()+limbBits-1)/limbBits)
	data := x.FillBytes(make([]byte, len(limbs)*limbBytes))
	slices.Reverse(data)
	readLimbs(limbs, data)
	return limbs
}

// areReduced reports whether each of some numbers is below the modulus, as gnark-crypto's arithmetic assumes.
// Each has as many limbs as the modulus.
func areReduced(numbers, modulus []uint64) bool {
	for len(numbers) > 0 {
		// The highest limb in which they differ decides.
		k := len(modulus) - 1
		for k > 0 && numbers[k] == modulus[k] {
			k--
		}
		if numbers[k] >= modulus[k] {
			return false
		}
		numbers = numbers[len(modulus):]
	}
	return true
}
