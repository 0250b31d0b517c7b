package iden3

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A cursor takes little-endian numbers off the front of its bytes. Past their end it gives zeros and
// sets isShort, so a run of reads needs one check.
type cursor struct {
	rest    []byte
	isShort bool
}

// take returns the next n bytes.
func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.rest)) {
		c.rest = nil
		c.isShort = true
		return nil
	}
	head := c.rest[:n]
	c.rest = c.rest[n:]
	return head
}

// uint32 widens its result, so that sums and products of two cannot overflow.
func (c *cursor) uint32() uint64 {
	b := c.take(uint32Bytes)
	if c.isShort {
		return 0
	}
	return uint64(binary.LittleEndian.Uint32(b))
}

func (c *cursor) uint64() uint64 {
	low := c.uint32()
	high := c.uint32()
	return high<<32 | low
}

// prime reads the start of a header: the width of an element in bytes, and the prime in as many.
func (c *cursor) prime() (prime *big.Int, width int, err error) {
	n := c.uint32()
	if n > field.MaxBits/8 {
		return nil, 0, fmt.Errorf("field elements have %d bytes; at most %d are supported", n, field.MaxBits/8)
	}
	digits := slices.Clone(c.take(n))
	slices.Reverse(digits)
	return new(big.Int).SetBytes(digits), int(n), nil
}

// endHeader requires that the reads so far took exactly the bytes there were.
func (c *cursor) endHeader() error {
	if c.isShort || len(c.rest) > 0 {
		return errors.New("the header has the wrong length")
	}
	return nil
}

func checkWidth(f *field.Field, width int) error {
	if width != f.Bytes() {
		return fmt.Errorf("field elements have %d bytes, but this prime takes %d", width, f.Bytes())
	}
	return nil
}
