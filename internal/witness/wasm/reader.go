package wasm

import (
	"encoding/binary"
	"fmt"
)

// A reader steps through a part of a file. After its first fault it has nothing left, and returns zeros.
type reader struct {
	file        []byte
	offset, end int
	err         *error // shared with the readers of its parts
}

func (r *reader) ok() bool { return *r.err == nil }

func (r *reader) more() bool { return r.offset < r.end && r.ok() }

func (r *reader) fail(err error) {
	if r.ok() {
		*r.err = err
	}
	r.offset = r.end
}

func (r *reader) damaged(problem string) {
	r.fail(fmt.Errorf("the WebAssembly is damaged or cut short: %s at byte %d", problem, r.offset))
}

func (r *reader) foreign(format string, args ...any) {
	r.fail(&ForeignError{Feature: fmt.Sprintf(format, args...)})
}

func (r *reader) byte() byte {
	if r.offset >= r.end {
		r.damaged("something is missing")
		return 0
	}
	r.offset++
	return r.file[r.offset-1]
}

// unsigned reads a number of up to 32 bits in LEB128, which Go calls a varint.
func (r *reader) unsigned() int64 {
	n, size := binary.Uvarint(r.file[r.offset:r.end])
	if size <= 0 || n >= 1<<32 {
		r.damaged("a number is malformed")
		return 0
	}
	r.offset += size
	return int64(n)
}

// signed reads a number in signed LEB128, which is not Go's signed varint: the top bit of its last 7 is the sign.
func (r *reader) signed() (n int64) {
	for shift := 0; shift < 64; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7f) << shift
	}
	r.damaged("a number is malformed")
	return 0
}

// index reads the number of one of count things.
func (r *reader) index(count int) int {
	n := r.unsigned()
	if n >= int64(count) {
		r.damaged("an index is out of range")
		return 0
	}
	return int(n)
}

// count reads the length of a list. Each entry takes a byte at least, so the file bounds it.
func (r *reader) count() int {
	n := r.unsigned()
	if n > int64(r.end-r.offset) {
		r.damaged("a length goes past the end")
		return 0
	}
	return int(n)
}

// list calls read for each entry of a list that may have up to most of them.
func (r *reader) list(what string, most int, read func()) {
	n := r.count()
	if n > most {
		r.foreign("%d %s", n, what)
	}
	for i := 0; i < n && r.ok(); i++ {
		read()
	}
}

// part returns a reader for bytes that follow their length.
func (r *reader) part() *reader {
	size := r.count()
	r.offset += size
	return &reader{file: r.file, offset: r.offset - size, end: r.offset, err: r.err}
}

func (r *reader) bytes() []byte {
	part := r.part()
	return r.file[part.offset:part.end]
}

// finish refuses bytes that are left over.
func (r *reader) finish() {
	if r.more() {
		r.damaged("something is left over")
	}
}
