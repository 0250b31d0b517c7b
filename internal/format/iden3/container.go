// Package iden3 handles the files of circom and snarkjs: it reads and writes .r1cs and .wtns, and
// writes .sym. The readers trust nothing in a file.
package iden3

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

const bufferSize = 1 << 16

const (
	r1csMagic, r1csVersion       = "r1cs", 1
	witnessMagic, witnessVersion = "wtns", 2
)

// The types of sections.
const (
	headerSection   = 1
	valueSection    = 2 // of a .wtns file; those below are of a .r1cs file
	rowSection      = 2
	labelSection    = 3
	gateListSection = 4
	gateUseSection  = 5
)

// A container writes the frame that .r1cs and .wtns share: a magic word, a version and sections
// that each start with their type and length. All numbers are little-endian.
// The first error sticks, and Flush returns it.
type container struct{ *bufio.Writer }

func newContainer(w io.Writer, magic string, version, sections int) container {
	c := container{bufio.NewWriterSize(w, bufferSize)}
	c.put([]byte(magic))
	c.uint32(version)
	c.uint32(sections)
	return c
}

func (c container) put(b []byte) { _, _ = c.Write(b) }

func (c container) uint32(n int) {
	c.put(binary.LittleEndian.AppendUint32(c.AvailableBuffer(), uint32(n)))
}

func (c container) uint64(n uint64) { c.put(binary.LittleEndian.AppendUint64(c.AvailableBuffer(), n)) }

func (c container) element(pool *field.Pool, v field.Value) {
	c.put(pool.AppendBytes(c.AvailableBuffer(), v))
}

func (c container) section(kind int, length uint64) {
	c.uint32(kind)
	c.uint64(length)
}

// header starts the first section with the field; rest is the length of what follows in it.
func (c container) header(f *field.Field, rest int) {
	c.section(headerSection, uint64(4+f.Bytes()+rest))
	c.uint32(f.Bytes())
	prime := f.Prime().FillBytes(make([]byte, f.Bytes()))
	slices.Reverse(prime)
	c.put(prime)
}
