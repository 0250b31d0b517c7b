package iden3

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

const bufferSize = 1 << 16

// A writer writes a file of sections. Its methods return no error: the first one sticks, and Flush returns it.
type writer struct{ *bufio.Writer }

// newWriter starts a file that has the sections which its frame requires, and no others.
func newWriter(w io.Writer, frame Frame) writer {
	out := writer{bufio.NewWriterSize(w, bufferSize)}
	out.put([]byte(frame.Magic))
	out.uint32(int(frame.Version))
	out.uint32(int(frame.LastRequired))
	return out
}

func (w writer) put(b []byte) { _, _ = w.Write(b) }

func (w writer) uint32(n int) {
	w.put(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(n)))
}

func (w writer) uint64(n uint64) { w.put(binary.LittleEndian.AppendUint64(w.AvailableBuffer(), n)) }

func (w writer) element(pool *field.Pool, v field.Value) {
	w.put(pool.AppendBytes(w.AvailableBuffer(), v))
}

// startSection writes what comes before a section's contents.
func (w writer) startSection(kind int, size uint64) {
	w.uint32(kind)
	w.uint64(size)
}

// startHeader starts the first section, with the width of an element and the prime. rest is the size of what the
// caller will add to the section.
func (w writer) startHeader(f *field.Field, rest int) {
	w.startSection(headerSection, uint64(uint32Bytes+f.Bytes()+rest))
	w.uint32(f.Bytes())
	prime := f.Prime().FillBytes(make([]byte, f.Bytes()))
	slices.Reverse(prime)
	w.put(prime)
}
