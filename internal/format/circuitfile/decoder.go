package circuitfile

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A decoder reads what an encoder wrote. It checks every number against a bound, and every count
// against the bytes that are left. Its methods return no errors, but panic, so they must run within [decode].
type decoder struct {
	bytes   []byte
	at      int // the offset of the next byte
	pool    *field.Pool
	numbers []field.Value // the table of numbers
}

// newDecoder reads a table of numbers into a pool. Call section on the result.
func newDecoder(pool *field.Pool, numbers []byte) *decoder {
	require(len(numbers)%pool.Bytes() == 0, "a number is cut short")
	d := &decoder{pool: pool, numbers: make([]field.Value, 0, len(numbers)/pool.Bytes())}
	for number := range slices.Chunk(numbers, pool.Bytes()) {
		v, ok := pool.FromBytes(number)
		require(ok, "a number is not below the prime")
		d.numbers = append(d.numbers, v)
	}
	return d
}

// section returns a decoder for some bytes with d's table of numbers.
func (d *decoder) section(bytes []byte) *decoder {
	return &decoder{bytes: bytes, pool: d.pool, numbers: d.numbers}
}

// end requires that the whole section has been read.
func (d *decoder) end() { require(d.at == len(d.bytes), "a section is too long") }

func (d *decoder) uint64() (x uint64) {
	x, d.at = varint(d.bytes, d.at)
	return x
}

// Each byte of a varint holds seven bits, the lowest first. All bytes but the last have this bit set too.
const moreBytes = 0x80

// varint is binary.Uvarint in a form that the compiler inlines. It panics at the end of bytes.
func varint(bytes []byte, at int) (x uint64, next int) {
	for shift := uint(0); ; shift += 7 {
		b := bytes[at]
		at++
		x |= uint64(b&^moreBytes) << (shift & 63) // the mask spares the compiler a check for a huge shift
		if b < moreBytes {
			return x, at
		}
	}
}

// below reads a number that is less than bound.
func (d *decoder) below(bound int) int {
	x := d.uint64()
	require(x < uint64(bound), "a number is out of range")
	return int(x)
}

// count reads how many things follow, each of which takes a byte at least.
func (d *decoder) count() int { return d.below(len(d.bytes) - d.at + 1) }

func (d *decoder) signed() int64 { return unzigzag(d.uint64()) }

func (d *decoder) flag() bool { return d.below(2) == 1 }

// step reads a difference, and returns previous plus that. The result must be from 0 to below bound.
func (d *decoder) step(previous, bound int) int {
	x := int64(previous) + d.signed()
	require(uint64(x) < uint64(bound), "a number is out of range")
	return int(x)
}

func (d *decoder) text() string {
	length := d.count()
	require(length <= len(d.bytes)-d.at, "a text is cut short")
	d.at += length
	return string(d.bytes[d.at-length : d.at])
}

func (d *decoder) element() field.Value { return d.elementOf(d.uint64()) }

// elementOf returns the element that encoder.element wrote as x.
func (d *decoder) elementOf(x uint64) field.Value {
	if x&1 == 0 {
		return d.pool.Int(unzigzag(x >> 1))
	}
	require(x>>1 < uint64(len(d.numbers)), "a number is missing")
	return d.numbers[x>>1]
}

// readList reads what writeList wrote.
func readList[T any](d *decoder, read func() T) []T {
	list := make([]T, d.count())
	for i := range list {
		list[i] = read()
	}
	return list
}
