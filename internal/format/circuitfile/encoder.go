package circuitfile

import (
	"encoding/binary"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An encoder appends varints to the bytes of one section.
type encoder struct {
	bytes   []byte
	numbers *numberTable
}

// A numberTable holds large field elements in the order of their first use. So the bytes of a file do not depend on
// where in its pool an element happens to be.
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

// zigzag moves the sign to the lowest bit, so that a small negative number takes few bytes.
func zigzag(x int64) uint64 { return uint64(x<<1) ^ uint64(x>>63) }

func unzigzag(x uint64) int64 { return int64(x>>1) ^ -int64(x&1) }

// step writes the difference from previous to x.
func (e *encoder) step(previous, x int64) { e.signed(x - previous) }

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

// element writes a small element as twice its zigzag form, and a large one as twice its index plus 1.
func (e *encoder) element(v field.Value) {
	if v.IsSmall() {
		e.uint64(zigzag(int64(v)) << 1)
		return
	}
	t := e.numbers
	i, known := t.index[v]
	if !known {
		i = uint64(len(t.index))
		t.index[v] = i
		t.bytes = t.pool.AppendBytes(grow.By(t.bytes, t.pool.Bytes()), v)
	}
	e.uint64(i<<1 | 1)
}

// writeList writes the length of a list, and then each item.
func writeList[T any](e *encoder, list []T, write func(T)) {
	e.uint(len(list))
	for _, item := range list {
		write(item)
	}
}
