package iden3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// IsR1CS reports whether data starts as a .r1cs file does.
func IsR1CS(data []byte) bool { return bytes.HasPrefix(data, []byte(r1csMagic)) }

// IsWitness reports whether data starts as a .wtns file does.
func IsWitness(data []byte) bool { return bytes.HasPrefix(data, []byte(witnessMagic)) }

// A cursor takes little-endian numbers off the front of its bytes. Past their end it gives zeros and
// sets short, so a run of reads needs one check.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.rest)) {
		c.rest, c.short = nil, true
		return nil
	}
	head := c.rest[:n]
	c.rest = c.rest[n:]
	return head
}

// uint32 widens its result, so that sums and products of two cannot overflow.
func (c *cursor) uint32() uint64 {
	if b := c.take(4); !c.short {
		return uint64(binary.LittleEndian.Uint32(b))
	}
	return 0
}

func (c *cursor) uint64() uint64 { return c.uint32() | c.uint32()<<32 }

// prime reads the start of a header.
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
	if c.short || len(c.rest) > 0 {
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

// readSections returns the sections of a file by type; they may stand in any order. Types 1 to
// required must be there. One above known is refused, since it may change the meaning of the others.
func readSections(data []byte, magic string, version, required, known uint64) (map[uint64][]byte, error) {
	c := cursor{rest: data}
	if string(c.take(4)) != magic {
		return nil, fmt.Errorf("this is not a .%s file", magic)
	}
	if got := c.uint32(); got != version && !c.short {
		return nil, fmt.Errorf("the file has version %d of the .%s format; only version %d is supported", got, magic, version)
	}
	sections := map[uint64][]byte{}
	for range c.uint32() {
		kind, body := c.uint32(), c.take(c.uint64())
		if c.short {
			break
		}
		if kind == 0 || kind > known {
			return nil, fmt.Errorf("the file has a section of the unknown type %d", kind)
		}
		if _, repeated := sections[kind]; repeated {
			return nil, fmt.Errorf("the file has two sections of type %d", kind)
		}
		sections[kind] = body
	}
	if c.short {
		return nil, errors.New("the file is cut short; write or copy it again")
	}
	if len(c.rest) > 0 {
		return nil, fmt.Errorf("%d bytes follow the last section", len(c.rest))
	}
	for kind := range required {
		if _, found := sections[kind+1]; !found {
			return nil, fmt.Errorf("the file has no section of type %d", kind+1)
		}
	}
	return sections, nil
}
