package bytecode

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// cursor reads a part of the file. It reports a fault by panicking with an *ir.Error.
type cursor struct {
	file, src string // the name and the content of the whole file
	at, end   int    // the offsets of the next byte and of the end of the part
}

func (c *cursor) position() ir.Position { return ir.Position{File: c.file, Line: 1, Column: c.at + 1} }

func (c *cursor) fail(format string, args ...any) { panic(ir.Errorf(c.position(), format, args...)) }

// damaged is for what no writer of bytecode produces.
func (c *cursor) damaged(format string, args ...any) {
	c.fail("the bytecode is damaged: "+format, args...)
}

func (c *cursor) left() int { return c.end - c.at }

// finish demands that everything has been read.
func (c *cursor) finish(what string) {
	if c.left() > 0 {
		c.damaged("bytes are left over after %s", what)
	}
}

// part splits off the next n bytes.
func (c *cursor) part(n uint64) cursor {
	if n > uint64(c.left()) {
		c.damaged("it is cut short (bytes needed: %d, left: %d)", n, c.left())
	}
	part := *c
	c.at += int(n)
	part.end = c.at
	return part
}

func (c *cursor) bytes(n uint64) string {
	part := c.part(n)
	return c.src[part.at:part.end]
}

func (c *cursor) byte() byte { return c.bytes(1)[0] }

// terminated reads text that ends with a zero byte.
func (c *cursor) terminated() string {
	text, _, _ := strings.Cut(c.src[c.at:c.end], "\x00")
	c.part(uint64(len(text)) + 1)
	return text
}

func littleEndian(data string) (n uint64) {
	for i := range len(data) {
		n |= uint64(data[i]) << (8 * i)
	}
	return n
}

// varint reads a number of 1 to 9 bytes. From its lowest bit up, the first byte has a 0 for each byte that
// follows and then a 1. The rest is the number, lowest bits first. A first byte of 0 is followed by all 64 bits.
func (c *cursor) varint() uint64 {
	first := c.byte()
	more := bits.TrailingZeros8(first)
	rest := littleEndian(c.bytes(uint64(more)))
	if first == 0 {
		return rest
	}
	return (rest<<8 | uint64(first)) >> (more + 1)
}

// flagged reads a varint whose lowest bit is a flag.
func (c *cursor) flagged() (uint64, bool) {
	n := c.varint()
	return n >> 1, n&1 != 0
}

// signed reads a varint in zigzag form, where 0, 1, 2, 3 stand for 0, -1, 1, -2.
func (c *cursor) signed() int64 {
	n := c.varint()
	return int64(n>>1) ^ -int64(n&1)
}

// count reads the length of a list.
func (c *cursor) count() int { return c.fitting(c.varint()) }

// fitting returns n, the length of a list, if there is a byte left for each item. So a damaged length
// cannot cause a huge allocation.
func (c *cursor) fitting(n uint64) int {
	if n > uint64(c.left()) {
		c.damaged("a list of %d items cannot fit in the %d bytes that are left", n, c.left())
	}
	return int(n)
}

// list reads a length and then so many items.
func list[T any](c *cursor, item func(*cursor) T) []T {
	items := make([]T, c.count())
	for i := range items {
		items[i] = item(c)
	}
	return items
}

// pick returns the item of a table that the file refers to.
func pick[T any](c *cursor, table []T, i uint64, what string) *T {
	if i >= uint64(len(table)) {
		c.damaged("there is no %s number %d", what, i)
	}
	return &table[i]
}

// integer reads so many bits as an unsigned number.
func (c *cursor) integer(width uint64) *big.Int {
	n := new(big.Int)
	switch {
	case width > maxIntegerBits:
		c.fail("an integer of %d bits is too wide; the limit is %d", width, maxIntegerBits)
	case width <= 8:
		n.SetUint64(uint64(c.byte()))
	case width <= 64:
		n.SetUint64(uint64(c.signed()))
	default:
		words := c.count()
		if uint64(words) > (width+63)/64 {
			c.damaged("%d words are too many for an integer of %d bits", words, width)
		}
		data := make([]byte, 8*words)
		for end := len(data); end > 0; end -= 8 {
			binary.BigEndian.PutUint64(data[end-8:], uint64(c.signed()))
		}
		n.SetBytes(data)
	}
	if uint64(n.BitLen()) > width {
		c.damaged("an integer does not fit in its %d bits", width)
	}
	return n
}

// signedInteger reads so many bits in two's complement.
func (c *cursor) signedInteger(width uint64) *big.Int {
	n := c.integer(width)
	if width > 0 && uint64(n.BitLen()) == width {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	return n
}

// section reads the header of a section and splits off its content.
func (c *cursor) section() (id byte, content cursor) {
	const (
		aligned = 0x80 // the bit of the id that says that an alignment follows
		padding = 0xcb // the byte that fills the gap up to that alignment
	)
	id = c.byte()
	length := c.varint()
	if id&aligned != 0 {
		alignment := c.varint()
		if bits.OnesCount64(alignment) != 1 {
			c.damaged("the alignment %d is not a power of two", alignment)
		}
		for uint64(c.at)%alignment != 0 {
			if c.byte() != padding {
				c.damaged("the padding of a section holds data")
			}
		}
	}
	return id &^ aligned, c.part(length)
}

func (c *cursor) nestedSection(want byte) cursor {
	id, content := c.section()
	if id != want {
		content.damaged("expected section %d, found section %d", want, id)
	}
	return content
}
