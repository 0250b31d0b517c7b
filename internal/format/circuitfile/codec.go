package circuitfile

import (
	"encoding/binary"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An encoder appends varints. It numbers large field elements in the order of their first use, so
// that the bytes do not depend on the history of the pool.
type encoder struct {
	bytes   []byte
	numbers *numberTable
}

type numberTable struct {
	pool  *field.Pool
	index map[field.Value]uint64
	bytes []byte
}

func newEncoder(pool *field.Pool) *encoder {
	return &encoder{numbers: &numberTable{pool: pool, index: map[field.Value]uint64{}}}
}

// sibling returns an encoder for another section that shares e's table of numbers.
func (e *encoder) sibling() *encoder { return &encoder{numbers: e.numbers} }

func (e *encoder) uint64(x uint64) {
	e.bytes = binary.AppendUvarint(grow.By(e.bytes, binary.MaxVarintLen64), x)
}

func (e *encoder) uint(x int)     { e.uint64(uint64(x)) }
func (e *encoder) signed(x int64) { e.uint64(zigzag(x)) }

func zigzag(x int64) uint64   { return uint64(x<<1) ^ uint64(x>>63) }
func unzigzag(x uint64) int64 { return int64(x>>1) ^ -int64(x&1) }

func (e *encoder) flag(set bool) {
	if set {
		e.uint(1)
	} else {
		e.uint(0)
	}
}

func (e *encoder) text(s string) {
	e.uint(len(s))
	e.bytes = append(e.bytes, s...)
}

// element writes a small element as twice its zigzag form, and a large one as twice its number plus 1.
func (e *encoder) element(v field.Value) {
	if v.IsSmall() {
		e.uint64(zigzag(int64(v)) << 1)
		return
	}
	t := e.numbers
	i, known := t.index[v]
	if !known {
		i = uint64(len(t.index))
		t.index[v], t.bytes = i, t.pool.AppendBytes(grow.By(t.bytes, t.pool.Bytes()), v)
	}
	e.uint64(i<<1 | 1)
}

// A decoder reads what an encoder wrote. It checks every number against a bound, and every count
// against the bytes that are left. It bails out with a malformed, which decode turns into an error.
type decoder struct {
	bytes   []byte
	at      int
	pool    *field.Pool
	numbers []field.Value
}

type malformed string

func (m malformed) Error() string {
	return "the circuit file is malformed (" + string(m) + "); compile it again"
}

func decode(read func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			switch fault := cause.(type) {
			case malformed:
				err = fault
			case overLimit:
				err = fault
			default:
				err = malformed("its parts do not fit together")
			}
		}
	}()
	read()
	return nil
}

// overLimit is the fault of a file that may be sound, and was compiled with higher limits.
type overLimit string

func (o overLimit) Error() string { return string(o) }

func requireWithin(holds bool, what string, limit int, name option.Name) {
	if !holds {
		panic(overLimit(limits.Exceeded(what, limit, name)))
	}
}

func require(holds bool, fault malformed) {
	if !holds {
		panic(fault)
	}
}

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

func (d *decoder) end() { require(d.at == len(d.bytes), "a section is too long") }

func (d *decoder) uint64() (x uint64) {
	x, d.at = varint(d.bytes, d.at)
	return x
}

// varint is binary.Uvarint in a form that the compiler inlines. It panics at the end of bytes.
func varint(bytes []byte, at int) (x uint64, next int) {
	for shift := uint(0); ; shift += 7 {
		b := bytes[at]
		at++
		if x |= uint64(b&0x7f) << (shift & 63); b < 0x80 {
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

// step reads the distance from previous to a number that is less than bound.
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

func (d *decoder) elementOf(x uint64) field.Value {
	if x&1 == 0 {
		return d.pool.Int(unzigzag(x >> 1))
	}
	require(x>>1 < uint64(len(d.numbers)), "a number is missing")
	return d.numbers[x>>1]
}

func writeList[T any](e *encoder, list []T, write func(T)) {
	e.uint(len(list))
	for _, item := range list {
		write(item)
	}
}

func readList[T any](d *decoder, read func() T) []T {
	list := make([]T, d.count())
	for i := range list {
		list[i] = read()
	}
	return list
}
